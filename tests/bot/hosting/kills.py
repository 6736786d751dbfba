"""Kills a playing bot again and again, and checks that nothing was lost or done twice.

    python -m tests.bot.hosting.kills 200

The bot plays a friendly War of the Ring and a rated season of The Confrontation, and new ones as those end.
The simulated Discord dies with each child, so the child reports to this process what Discord would remember.
"""

import asyncio
import gc
import json
import logging
import os
import re
import shutil
import signal
import sys
import time
import traceback
from collections import Counter
from contextlib import contextmanager
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import rules
from bot import render
from bot.app import create_bot
from bot.bench.fake_discord import FakeDiscord
from bot.bench.players import ControlPress, RandomPlayers
from bot.messages.controls import ControlId, ControlKind
from bot.store.records import TableStatus
from tests.bot.hosting.hosts import is_done, rows
from tests.bot.hosting.kill_checks import Witness

FRIENDS, ORGANISER, ENTRANTS = (10, 11), 20, (21, 22, 23)
RESIGNATIONS = 0.15
"""The share of a season's presses that resign, so that kills also fall among results."""
_FRIENDLY = "SELECT id FROM tables WHERE status = 'live' AND event = ''"
_SEASON = "SELECT id FROM seasons WHERE stage = 'running'"


class ReportingDiscord(FakeDiscord):
    """Starts with the messages and nonces of the bot's earlier lives, and reports each change to them."""

    def __init__(self, witness, report):
        super().__init__()
        self.latency, self.report, self.nonces, self.controls = 0.002, report, dict(witness.nonces), {}
        self.messages.update({channel: set(messages) for channel, messages in witness.messages.items()})

    def answer(self, method, path, body):
        route = re.fullmatch(r"/channels/(\d+)/messages(?:/(\d+))?", path)
        if route is None or method == "GET":
            return super().answer(method, path, body)
        if method == "POST" and body.get("nonce") in self.nonces:
            self.report("repeated")
            return self._message(str(self.nonces[body["nonce"]]), body)
        message = super().answer(method, path, body)
        channel, id = int(route[1]), int(message["id"])
        shown = [each for row in body.get("components") or () for each in row["components"]]
        self.controls |= {each.get("label"): each.get("custom_id") for each in shown}
        texts = [body.get("content"), *(embed.get("description") for embed in body.get("embeds") or ())]
        words = "\n".join(filter(None, texts))
        if method == "POST":
            self.nonces[body["nonce"]] = id
            ids = [each["custom_id"] for each in shown if "custom_id" in each]
            self.report("sent", channel, id, body["nonce"], words, ids)
        else:
            self.report("edited" if method == "PATCH" else "deleted", channel, id, words)
        return message


class Child:
    """One life of the bot."""

    def __init__(self, bot, witness, report):
        self.report, self.players = report, RandomPlayers(bot, ReportingDiscord(witness, report))

    async def query(self, sql):
        async with self.players.bot.database.reading() as store:
            return [row[0] for row in await store._rows(sql)]

    async def live(self, seed, last_press, *, to_the_death):
        players = self.players
        async with players.discord.serving(players.bot):
            await players.settle()
            if last_press:
                # Whether or not it went through, its player tries the button again.
                table_id, number, press = last_press
                await players.press(ControlPress(*press))
                table = await players.table(table_id)
                self.report("again", number, table.move, table.status)
            if to_the_death:
                await self.play(Random(seed))
            else:
                await players.settle()
                await self.set_up(seed)
            await players.settle()

    async def set_up(self, seed):
        players, discord = self.players, self.players.discord
        if not await self.query(_FRIENDLY):
            await players.begin(*FRIENDS)
        if not await self.query(_SEASON):
            name = f"Season {seed}"
            await discord.command(ORGANISER, "league new", name=name, game="confrontation", rated=True)
            await players.settle()
            for entrant in ENTRANTS:
                await discord.press(entrant, discord.controls["Join"])
            await discord.command(ORGANISER, "league start", season=name)

    @staticmethod
    async def was_shown(txn, player, prompt):
        """Whether this question came with the player's own last move, and so in their panel."""
        states = [await txn.state(move) for move in range(player.last_move, txn.table.move + 1)]
        return all(txn.game.prompts(state).get(player.seat) == prompt for state in states)

    async def play(self, rng):
        players = self.players
        while live := await self.query("SELECT id FROM tables WHERE status = 'live'"):
            table = await players.table(rng.choice(live))
            mover = table.awaited[0]
            if table.event and rng.random() < RESIGNATIONS:
                press = ControlPress(
                    mover.user_id, ControlId(ControlKind.RESIGN, table.id, argument="yes").id
                )
                self.report("pressed", table.id, None, press)
                reply = (await players.press(press)).reply.result()
                assert "resigned" in reply["content"], reply
                self.report("resigned", table.id)
                continue
            async with players.bot.table_service.reading(table.id) as txn:
                prompt = txn.game.question(await txn.state(), mover.seat)
                has_seen_it = mover.last_move > 0 and await self.was_shown(txn, mover, prompt)
            if prompt.secret and (prompt.topic in txn.game.news.combat_card_topics or not has_seen_it):
                # A question that its player has begun to answer is rightly never sent, so they wait for it.
                await players.settle()
                self.report("asked", table.id, mover.user_id)
            press = await players.prepare(table.id, rng, mover.user_id)
            self.report("pressed", table.id, table.move + 1, press)
            reply = (await players.press(press)).reply.result()
            assert is_done(reply) or (await players.table(table.id)).status is TableStatus.OVER, reply
            self.report("acknowledged", table.id, table.move + 1)


def live_once(bot, seed, witness, *, to_the_death):
    """What a child reports. It is killed a random time after a random number of reports."""
    reading, writing = os.pipe()
    if not (child := os.fork()):

        def report(*facts):
            os.write(writing, json.dumps(facts).encode() + b"\n")

        faults = logging.Handler(logging.ERROR)
        faults.emit = lambda record: report("fault", faults.format(record))
        logging.root.addHandler(faults)
        try:
            asyncio.run(Child(bot, witness, report).live(seed, witness.last_press, to_the_death=to_the_death))
        except BaseException:
            report("fault", traceback.format_exc())
        os._exit(0)
    os.close(writing)
    rng = Random(seed)
    with open(reading) as pipe:
        lines = []
        if to_the_death:
            lines = [pipe.readline() for _ in range(rng.randrange(14))]
            time.sleep(rng.choice((0.002, 0.02)) * rng.random())
            os.kill(child, signal.SIGKILL)
        lines += pipe
    _, status = os.waitpid(child, 0)
    reports = [json.loads(line) for line in lines if line.endswith("\n")]
    return reports + [["killed"]] * os.WIFSIGNALED(status)


@contextmanager
def copy_of(database):
    """Reading a copy leaves the recovery to the next child."""
    with TemporaryDirectory() as folder:
        for file in database.parent.glob(f"{database.name}*"):
            shutil.copy(file, folder)
        yield Path(folder, database.name)


def main(kills):
    # Maps are most of a move's cost, and no part of what is saved.
    render.warm = lambda game: None
    render.whole = lambda *scene: render.Picture("map.jpg", b"a map", "A map")
    render.pictures = lambda *scene: [render.whole()]
    tally, witness, needs_games = Counter(), Witness(), True
    with TemporaryDirectory() as folder:
        # Every child inherits a bot that has not started, and rules that are already loaded.
        bot = create_bot(database := Path(folder, "games.db"))
        for game in map(rules.load, ("wotr", "confrontation")):
            game.loads(game.dumps(game.start({}, rules.Seeded(b"warm")).state))
        gc.freeze()
        while True:
            is_last = tally["killed"] >= kills
            tally["lives"] += 1
            to_the_death = not (needs_games or is_last)
            reports = live_once(bot, tally["lives"], witness, to_the_death=to_the_death)
            tally.update(kind for kind, *_ in reports)
            with copy_of(database) as copy:
                witness.hear(reports, copy)
                needs_games = not (rows(copy, _FRIENDLY) and rows(copy, _SEASON))
            if is_last:
                break
        found = witness.check_all(database)
    unanswered = tally["pressed"] - tally["acknowledged"] - tally["resigned"]
    print(
        f"{tally['killed']} kills, {unanswered} of them between a press and its reply. "
        f"{tally['acknowledged']} moves acknowledged. None lost or made twice, and all announced in order. "
        f"{tally['asked']} secret questions and {found.secrets} lines of secret news came by DM. "
        f"{found.results} results in {found.seasons} seasons were each recorded and announced once. "
        f"{tally['repeated']} of {tally['sent']} messages were sent again, under their first nonce. "
        f"There were {tally['edited']} edits, and {tally['deleted']} messages were replaced. "
        f"{sum(os.times()[:4]):.1f} s of CPU."
    )


if __name__ == "__main__":
    main(int(sys.argv[1]))
