"""A dispute never sits unheard."""

import gzip
import sqlite3
from contextlib import closing

import discord
import pytest

from bot.app import PERMISSIONS
from bot.leagues.store.disputes import DisputeStore
from bot.store import Database
from tests.bot.hosting.release import RELEASES
from tests.bot.leagues.seasons import DAY, ask, open_season, said


@pytest.fixture
async def roles(club, boss):
    """The bot has only what its invite link asks for, so it cannot mention every role."""
    club.env.backend.edit_role(club.guild.id, club.guild.roles["TestBot"].id, {"permissions": PERMISSIONS})
    everyone = discord.Permissions(view_channel=True, send_messages=True, use_application_commands=True)
    club.env.backend.edit_role(club.guild.id, club.guild.id, {"permissions": everyone.value})
    named = {name: club.guild.create_role(name, mentionable=True) for name in ("referees", "organisers")}
    await ask(boss, "league roles", **named)
    return named


def called(club, channel=None):
    """For each call so far, whom it pinged."""
    guild = club.env.bot.get_guild(club.guild.id)
    return [
        [guild.get_role(int(id)).name for id in body["allowed_mentions"].get("roles") or ()]
        + ["owner"] * (f"<@{guild.owner_id}>" in body["content"] and bool(body["allowed_mentions"]["users"]))
        for body in club.sent(channel or club.lobby)
        if "a referee" in body["content"]
    ]


async def dispute(club):
    await club.begin(rated=True)
    assert "is paused" in (await club.bob.type("dispute call", reason="A card looks wrong")).content


async def test_calls_go_down_the_line_until_someone_rules(club, boss, roles):
    await dispute(club)
    for days in (0.9, 0.1, 1, 1):
        await club.wait(days * DAY)
    assert called(club) == [["referees"], ["organisers"], ["organisers", "owner"]]
    assert "Bob has waited 3 days for a referee in game 1 (Ann v Bob), which is paused: A card" in said(club)

    await club.go_down(30 * DAY)
    await club.wait(1)
    assert len(called(club)) == 4
    await boss.type("dispute resume")
    await club.wait(8 * DAY)
    assert len(called(club)) == 4


async def test_a_deleted_role_is_passed_over(club, roles):
    club.env.backend.delete_role(club.guild.id, roles["referees"].id)
    await dispute(club)
    await club.wait(DAY)

    assert called(club) == [["organisers"], ["organisers", "owner"]]
    assert "The referees’ role has been deleted" in said(club)


async def test_a_role_that_cannot_be_mentioned_is_warned_of_and_passed_over(club, boss, roles):
    quiet = club.guild.create_role("Quiet")
    assert "cannot mention the role “Quiet”" in await ask(boss, "league roles", referees=quiet, clear=True)

    await dispute(club)

    assert called(club) == [["owner"]]
    assert "cannot mention the role “Quiet”" in said(club)


async def test_the_owner_is_called_too_where_the_role_may_not_see(club, roles):
    hidden = {roles["referees"]: discord.PermissionOverwrite(view_channel=False)}
    den = club.guild.create_text_channel("den", overwrites=hidden)
    await club.ann.type("game new", den, opponent=club.bob.member, rated=True)
    await club.bob.press(club.latest("Accept", den), "Accept")

    await club.bob.type("dispute call", den, reason="Help")
    assert called(club, den) == [["referees", "owner"]]

    club.env.backend.delete_channel(den.id)
    await club.wait(DAY)
    assert called(club) == [["organisers"]]


async def test_a_game_that_stops_counting_can_still_be_resumed_by_its_referee(club, boss, roles):
    await open_season(club, boss, [club.ann, club.bob], format="single round robin")
    await boss.type("mod pause")
    assert "a referee has been called" in (await club.bob.type("dispute call", reason="Why?")).content
    await boss.press(await boss.type("league end", club.lobby), "Call it off")

    referee = club.person("Dan", roles=[roles["referees"]])

    assert (await referee.type("dispute resume")).content == "Resumed game 1."
    assert "friendly game" in (await referee.type("dispute record")).content


async def test_a_game_that_an_earlier_release_paused_for_a_referee_is_reminded_of(tmp_path):
    path = tmp_path / "old.db"
    path.write_bytes(gzip.decompress((RELEASES / "0.1.0.sqlite.gz").read_bytes()))
    with closing(sqlite3.connect(path)) as old, old:
        old.execute("UPDATE tables SET paused = 1, changed_at = 100 WHERE id IN (6, 7)")
        # Game 7's dispute was over before a moderator paused it.
        old.executemany(
            "INSERT INTO notes (table_id, move, text, made_at) VALUES (?, 1, ?, ?)",
            [(id, "Bob has called a referee: Help", at) for id, at in ((6, 100), (7, 50))],
        )
    database = Database(path)
    await database.open()
    async with database.reading() as store:
        disputes = [await DisputeStore(store).of_game(id) for id in (6, 7)]
    await database.close()

    assert [dispute and dispute.due_at for dispute in disputes] == [100 + DAY, None]
