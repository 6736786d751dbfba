"""A simulated server with the bot and a few people in it, and their ways of pressing things."""

import asyncio
import json
import os
import re
import sqlite3
import zlib
from contextlib import closing
from functools import cache
from pathlib import Path

import discord
import jsonschema
import simcord

import rules
from bot.app import create_bot

_NEARBY = Path(__file__).parents[3].glob("*/discord-openapi.json")
OPENAPI = os.environ.get("REDARROW_OPENAPI") or next(_NEARBY, None)
"""Discord's description of its requests, which is not ours to include."""


NEXT_WARNING = """
SELECT min(at) FROM (
    SELECT due_at AS at FROM tables JOIN players ON table_id = id
    WHERE id <= ?1 AND clock IS NOT NULL AND waiting_since AND warning = 'none' AND NOT clock_stopped
    UNION SELECT ends_at - 86400 FROM seasons WHERE stage = 'running' AND end_warning = 'none'
) WHERE at > ?2 + 0.001 AND at < ?3
"""


def controls(message):
    """Every button and select of a message, as Discord has them."""
    rows = [row if isinstance(row, dict) else row.to_dict() for row in message.components]
    return [control for row in rows for control in row["components"]]


def unnumbered(label):
    return re.sub(r"\d+ · ", "", label, count=1)


def labels(message):
    return [control["label"] for control in controls(message) if "label" in control]


def selects(message):
    return [control for control in controls(message) if "options" in control]


def offered(message):
    """The ids of a panel's menu options, each with the control that offers it."""
    found = {}
    for control in controls(message):
        if control.get("custom_id", "").startswith("choose:"):
            ids = [o["value"] for o in control.get("options", ())] or [control["custom_id"].split(":", 4)[4]]
            found |= dict.fromkeys(ids, control)
    return found


def words(message):
    """All that can be read in a message, hidden ids included."""
    parts = [message.content or ""]
    for embed in message.embeds:
        parts += [embed.title, embed.description, embed.footer.text]
    parts += [file.description for file in message.attachments]
    parts += [json.dumps(control, ensure_ascii=False) for control in controls(message)]
    return "\n".join(filter(None, parts))


class Person:
    def __init__(self, club, name, **membership):
        self.club, self.name = club, name
        self.user = club.env.create_user(name)
        self.member = club.guild.add_member(self.user, **membership)
        self.id = self.user.id
        club.people.append(self)
        self.presses, self.replies, self.shown = 0, [], []

    @property
    def dms(self):
        return self.user.dm_channel.history()

    def _actor(self, message):
        channel_id = getattr(message, "channel_id", None) or message.channel.id
        return self.user if channel_id == self.user.dm_channel.id else self.member

    def _reply(self, result):
        assert result.acknowledged
        self.replies.append(result.followups[-1] if result.followups else result.response)
        self.shown.append((len(self.club.env.http_requests), words(self.replies[-1])))
        return self.replies[-1]

    async def type(self, command, where=None, **options):
        reply = self._reply(await self.member.slash(where or self.club.place, command, **options))
        assert reply.ephemeral
        return reply

    async def suggestions(self, command, option, typed="", **filled):
        return await self.member.autocomplete(self.club.place, command, option, typed, **filled)

    async def press(self, message, label=None, custom_id=None):
        self.presses += 1
        label = next((full for full in labels(message) if unnumbered(full) == label), label)
        return self._reply(await self._actor(message).click(message, label=label, custom_id=custom_id))

    async def select(self, message, control, values):
        self.presses += 1
        return self._reply(await self._actor(message).select(message, values, custom_id=control["custom_id"]))

    async def pick(self, message, *entries):
        """Choose entries of one select by their labels, with or without a place's number."""

        def called(control, names):
            return [o["value"] for o in control["options"] if {o["label"], unnumbered(o["label"])} & {*names}]

        control = next(c for c in selects(message) if called(c, entries[:1]))
        return await self.select(message, control, called(control, entries))

    async def choose(self, panel, option_id):
        """Choose a menu's option, turning pages to find it."""
        for _ in range(10):
            if control := offered(panel).get(option_id):
                if "options" in control:
                    return await self.select(panel, control, [option_id])
                return await self.press(panel, custom_id=control["custom_id"])
            more = [label for label in labels(panel) if label.startswith("More (")]
            assert more, f"{option_id} is not offered in:\n{words(panel)}"
            panel = await self.press(panel, more[0])
        raise AssertionError(f"{option_id} is on no page")

    async def play(self):
        return await self.press(self.club.post, "Play")


class Club:
    def __init__(self, env, database):
        self.env, self.database = env, database
        self.guild = env.create_guild()
        self.bot_user = simcord.UserHandle(env, env.backend.bot_user)
        self.lobby = self.guild.create_text_channel("lobby")
        self.people = []
        self.ann, self.bob, self.cat = (Person(self, name) for name in ("Ann", "Bob", "Cat"))

    @property
    def place(self):
        """The newest game's thread, or the lobby if there is none."""
        threads = [thread for thread in self.lobby.threads if not thread.name.endswith(" only")]
        return threads[-1] if threads else self.lobby

    def public(self, channel=None):
        history = (channel or self.place).history()
        return [message for message in history if not (message.flags.ephemeral or message.is_system())]

    @property
    def post(self):
        """The newest public message that has Play."""
        return self.latest("Play")

    def latest(self, label, channel=None):
        return next(m for m in reversed(self.public(channel)) if label in labels(m))

    async def begin(self, **options):
        """Ann invites Bob, and plays the Free Peoples."""
        reply = await self.ann.type(
            "game new", self.lobby, opponent=self.bob.member, **{"side": "free"} | options
        )
        assert "is open" in reply.content, reply.content
        await self.bob.press(self.latest("Accept", self.lobby), "Accept")

    async def begin_for_four(self, **options):
        """Ann and Bob play Cat and Eve. Returns the person in each seat."""
        seats = {"gondor": self.ann, "rohan": self.bob, "witch-king": self.cat, "saruman": self.person("Eve")}
        named = {seat.replace("-", "_"): person.member for seat, person in seats.items()}
        await self.ann.type("new wotr", self.lobby, **named, **options)
        for guest in list(seats.values())[1:]:
            await guest.press(self.latest("Accept", self.lobby), "Accept")
        return seats

    async def solo(self, **options):
        """Ann plays the computer."""
        return await self.ann.type("game new", self.lobby, opponent=self.bot_user, **options)

    def person(self, name, **membership):
        return Person(self, name, **membership)

    def told(self, person, since=0):
        """All that this person could read, from that request on: in public, in their DMs and in replies."""
        others = [f"/channels/{p.user.dm_channel.id}/" for p in self.people if p is not person]
        sent = [
            json.dumps(request.json, ensure_ascii=False)
            for request in self.env.http_requests[since:]
            if request.path.startswith("/channels/") and not request.path.startswith(tuple(others))
        ]
        return "\n".join([*sent, *(text for at, text in person.shown if at > since)])

    async def restart(self, **options):
        old = self.env.bot
        await self.env.restart_bot(create_bot(self.database, **options))
        await old.database.close()
        await self.env.settle()

    async def _skip(self, seconds):
        self.env.bot.sweep.cancel()
        self.env.bot.leagues.sweep.cancel()
        await self.env.settle()
        await self.env.advance_time(seconds)

    async def wait(self, seconds):
        """Let time pass with the bot up. It sweeps at the end, and on the way when a warning may be due."""
        end = self.env.now().timestamp() + seconds
        [(last_game,)] = self.rows("SELECT max(id) FROM tables")
        swept = 0
        while swept < end:
            now = self.env.now().timestamp()
            [(due,)] = self.rows(NEXT_WARNING, last_game, swept, end)
            swept = max(due, now) if due else end
            await self.sweep_after(max(swept - now, 0))

    async def sweep_after(self, seconds):
        await self._skip(seconds)
        # SimCord waits only for tasks that it takes to be the bot's.
        with self.env._bot_scope():
            self._sweeps = [
                asyncio.create_task(part.sweep()) for part in (self.env.bot, self.env.bot.leagues)
            ]
        await self.env.settle()

    async def go_down(self, seconds):
        await self._skip(seconds)
        await self.restart()

    def rows(self, sql, *values):
        with closing(sqlite3.connect(self.database)) as connection:
            return connection.execute(sql, values).fetchall()

    def state(self, table=1):
        """The saved state, read as a host could."""
        [(game,)] = self.rows("SELECT game FROM tables WHERE id = ?", table)
        [(saved,)] = self.rows(
            "SELECT snapshot FROM moves WHERE table_id = ? ORDER BY number DESC LIMIT 1", table
        )
        return rules.load(game).loads(zlib.decompress(saved))

    @property
    def moves(self):
        return self.rows("SELECT coalesce(sum(move), 0) FROM tables")[0][0]

    def sent(self, channel):
        """The bodies of the messages that the bot has tried to post there."""
        path = f"/channels/{channel.id}/messages"
        return [r.json for r in self.env.http_requests if (r.method, r.path) == ("POST", path)]

    def pings(self, person, channel=None):
        return sum(
            str(person.id) in map(str, body["allowed_mentions"].get("users", ()))
            and f"<@{person.id}>" in body["content"]
            for body in self.sent(channel or self.place)
        )


@cache
def _validators():
    spec = json.loads(Path(OPENAPI).read_text("utf-8"))
    return [
        (
            re.compile(re.sub(r"{\w+}", "[^/]+", route)),
            jsonschema.Draft202012Validator({**schema, "components": spec["components"]}),
        )
        for route, schema in spec["routes"].items()
    ]


_checked = set()


def _shape(body):
    """Bodies that differ only in their ids need checking once."""
    return re.sub(r"\d{15,}", lambda id: "1" * len(id[0]), json.dumps(body))


def _without_checked_rows(body):
    """Rows of controls are slow to validate, and most come again with only other numbers in their strings."""
    if not (isinstance(body, dict) and body.get("components")):
        return body
    rows = {
        re.sub(r'"[^"]*"', lambda string: re.sub(r"\d", "1", string[0]), json.dumps(row)): row
        for row in body["components"]
    }
    unchecked = [row for shape, row in rows.items() if shape not in _checked]
    _checked.update(rows)
    return body | {"components": unchecked}


def check_requests(requests):
    """Hold each request to Discord's schema, where that file is at hand, and to the limits it leaves out."""
    for request in requests:
        if request.json is None:
            continue
        route = f"{request.method} {request.path}"
        if (key := (re.sub(r"/[^/]*\d[^/]*", "/", route), _shape(request.json))) in _checked:
            continue
        _checked.add(key)
        for pattern, validator in _validators() if OPENAPI else ():
            if pattern.fullmatch(route):
                validator.validate(_without_checked_rows(request.json))
        if isinstance(request.json, dict):
            _check_limits(request.json)


def _check_limits(body):
    embeds = body.get("embeds") or ()
    texts = [
        t
        for e in embeds
        for t in (e.get("title"), e.get("description"), e.get("footer", {}).get("text"))
        if t
    ]
    assert sum(map(len, texts)) <= 6000
    assert len(body.get("content") or "") <= 2000
    rows = body.get("components") or ()
    assert len(rows) <= 5
    found = [control for row in rows for control in row["components"]]
    assert len({control["custom_id"] for control in found}) == len(found)
    for control in found:
        if options := control.get("options"):
            assert len({option["value"] for option in options}) == len(options)
            assert (
                sum(option.get("default", False) for option in options)
                <= control["max_values"]
                <= len(options)
            )
            assert control["min_values"] or not control["required"]
        elif control["type"] == discord.ComponentType.button.value:
            assert control["label"].strip()
