"""Ways of running a season on the simulated server, and of reading what it posts."""

import json
import re
from typing import NamedTuple

from tests.bot.club import words

HOUR, DAY = 3600, 86400


class Open(NamedTuple):
    id: int
    event: str
    names: list[str]
    """Seat by seat or, during the bidding, the first bidder first."""


async def ask(person, command, **options):
    """All that can be read in the reply to a command typed in the lobby."""
    return words(await person.type(command, person.club.lobby, **options))


async def open_season(club, organiser, players, name="Spring", *, start=True, **options):
    reply = await ask(organiser, "league new", name=name, **options)
    assert "is open for sign-up" in reply, reply
    post = club.latest("Join", club.lobby)
    for player in players:
        await player.press(post, "Join")
    if start:
        assert "has started" in await ask(organiser, "league start", season=name)


def open_games(club):
    rows = club.rows(
        "SELECT id, event, (SELECT json_group_array(name) FROM (SELECT name FROM players WHERE table_id = id "
        "ORDER BY place)) FROM tables WHERE status IN ('live', 'bidding') ORDER BY id"
    )
    return [Open(id, event, json.loads(names)) for id, event, names in rows]


async def resign(person, table_id):
    question = await person.type("game resign", person.club.lobby, table=str(table_id))
    await person.press(question, "Resign")


def thread_of(club, table_id):
    [(thread_id,)] = club.rows("SELECT thread_id FROM tables WHERE id = ?", table_id)
    return next(thread for thread in club.lobby.threads if thread.id == thread_id)


def said(club, channel=None):
    return "\n".join(message.content for message in club.public(channel or club.lobby))


def overview(club):
    """The one overview in the lobby."""
    posts = club.public(club.lobby)
    [post] = [post for post in posts if post.embeds and (post.embeds[0].title or "").endswith(": overview")]
    return post


def table(text):
    """The names and points of standings or a ladder, in order."""
    return [(name, points) for name, points in re.findall(r"`\d+` \*\*(.+)\*\* · \*\*(\S+)\*\*", text)]


async def ladder(club):
    return dict(table(await ask(club.cat, "ladder")))


async def change(person, panel, option, value):
    return await person.pick(await person.pick(panel, option), value)


async def new_season(boss, **options):
    return await boss.type("league new", boss.club.lobby, name="Spring", **options)


async def start(club, boss, *players):
    for player in players:
        await player.press(club.latest("Join", club.lobby), "Join")
    assert "has started" in await ask(boss, "league start")


def sign_up_post(club):
    return words(club.latest("Join", club.lobby))
