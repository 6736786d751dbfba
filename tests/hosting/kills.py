"""Kills a playing bot again and again, and checks that nothing was lost or done twice.

    python -m tests.hosting.kills 200

The simulated Discord dies with each child, so the child reports to this process what Discord would remember.
"""

import asyncio
import json
import logging
import os
import shutil
import signal
import sys
import time
import traceback
from collections import Counter, defaultdict
from itertools import count
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import msgspec

from bot import render
from bot.bench.players import Players, Press
from bot.bench.stand_in import StandIn
from bot.games import GAMES
from bot.messages.text import safe
from rules import Event
from tests.hosting.hosts import is_done, rows

TABLES = (1, 2)


async def play(database, report, seed, last_press, *, to_the_death):
    discord = StandIn()
    discord.latency = 0.002
    discord.on_message = lambda channel, body: report(
        "sent", channel, body.get("nonce"), body["content"] or ""
    )
    async with Players.of(database, discord) as players:
        if seed == 0:
            for table in TABLES:
                await players.begin(10 * table, 10 * table + 1)
        if last_press:
            # Whether or not it went through, its player tries the button again.
            table, number, press = last_press
            await players.press(Press(*press))
            report("again", table, number, (await players.table(table)).move)
        rng = Random(seed)
        for table in (TABLES[turn % len(TABLES)] for turn in count(seed)) if to_the_death else ():
            press = await players.prepare(table, rng)
            number = (await players.table(table)).move + 1
            report("pressed", table, number, press)
            reply = (await players.press(press)).reply.result()
            assert is_done(reply), reply
            report("acknowledged", table, number)
        await players.settle()


def live_once(database, seed, last_press, *, to_the_death):
    """What a child reports. It is killed a random time after a random number of reports."""
    reading, writing = os.pipe()
    if not (child := os.fork()):

        def report(*facts):
            os.write(writing, json.dumps(facts).encode() + b"\n")

        faults = logging.Handler(logging.ERROR)
        faults.emit = lambda record: report("fault", faults.format(record))
        logging.root.addHandler(faults)
        try:
            asyncio.run(play(database, report, seed, last_press, to_the_death=to_the_death))
        except BaseException:
            report("fault", traceback.format_exc())
        os._exit(0)
    os.close(writing)
    rng = Random(seed)
    with open(reading) as pipe:
        lines = []
        if to_the_death:
            lines = [pipe.readline() for _ in range(rng.randrange(12))]
            time.sleep(rng.choice((0.002, 0.06)) * rng.random())
            os.kill(child, signal.SIGKILL)
        lines += pipe
    os.waitpid(child, 0)
    return [json.loads(line) for line in lines if line.endswith("\n")]


def saved_moves(database):
    """From a copy, which leaves the recovery to the next child."""
    with TemporaryDirectory() as folder:
        for file in database.parent.glob(f"{database.name}*"):
            shutil.copy(file, folder)
        copy = Path(folder, database.name)
        assert rows(copy, "PRAGMA integrity_check") == [("ok",)]
        return {row[:2]: row[2] for row in rows(copy, "SELECT table_id, number, snapshot FROM moves")}


def check_announcements(database, messages):
    assert rows(database, "SELECT * FROM outbox") == []
    for table, thread in rows(database, "SELECT id, thread_id FROM tables"):
        logged = rows(database, "SELECT events FROM moves WHERE table_id = ? ORDER BY number", table)
        events = [event for (move,) in logged for event in msgspec.json.decode(move, type=list[Event])]
        news = [line for event in events if event.is_for(None) for line in safe(event.text).splitlines()]
        posted = "\n".join(messages[thread].values()).splitlines()
        assert list(filter(set(news).__contains__, posted)) == news


def main(kills):
    for game in GAMES:
        render.warm(game)  # Once, for every child to inherit.
    messages, tally, known, last_press = defaultdict(dict), Counter(), {}, None
    with TemporaryDirectory() as folder:
        database = Path(folder, "games.db")
        for seed in range(kills + 2):
            reports = live_once(database, seed, last_press, to_the_death=0 < seed <= kills)
            saved = saved_moves(database)
            assert saved.items() >= known.items(), "A saved move has changed."
            known = saved
            for kind, *facts in reports:
                tally[kind] += 1
                match kind, *facts:
                    case "fault", words:
                        raise AssertionError(words)
                    case "pressed", *_:
                        last_press = facts
                    case "acknowledged", table, number:
                        assert (table, number) in saved, "An acknowledged move is lost."
                    case "again", table, number, now:
                        assert now == number, "A move was lost, or made twice."
                        last_press = None
                    case "sent", channel, nonce, content:
                        tally["repeats"] += nonce in messages[channel]
                        messages[channel].setdefault(nonce or object(), content)
        check_announcements(database, messages)
    print(
        f"{kills} kills, {tally['pressed'] - tally['acknowledged']} of them between a press and its reply. "
        f"{tally['acknowledged']} moves acknowledged. None lost or made twice, and all announced in order. "
        f"{tally['repeats']} of {tally['sent']} messages were sent again, under their first nonce."
    )


if __name__ == "__main__":
    main(int(sys.argv[1]))
