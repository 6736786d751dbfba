"""Records what this release saves, for every later one to be held to. Run it when making a release:

    python -m tests.bot.hosting.release

It writes the files of the version in pyproject.toml, in place of any that it has. Never run it for a
version that somebody hosts: raise the version first.
"""

import asyncio
import gzip
import json
import tomllib
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from bot.bench import map_and_rules
from bot.bench.fake_discord import FakeUser
from bot.bench.players import RandomPlayers
from bot.commands.new_game import OPPONENTS
from bot.messages.controls import ControlId, ControlKind
from bot.play import endings
from bot.store import database_file
from tests.bot.hosting.hosts import make_moves
from tests.bot.hosting.shapes import shapes

RELEASES = Path(__file__).with_name("releases")
SEASON, ORGANISER, ENTRANTS = "Spring", 900, (901, 902, 903, 904)


async def play(players):
    games = [
        ({"position": map_and_rules.positions(1)[0]}, 14),
        ({"game": "confrontation"}, 10),
        ({"game": "arnor"}, 10),
        ({"game": "skirmish"}, 4),
    ]
    for number, (options, moves) in enumerate(games, 1):
        table_id = await players.begin(100 * number, 100 * number + 1, **options)
        await make_moves(players, table_id, moves)
        assert await players.prepare(table_id, Random(0)), "Each game is left with a draft."

    controls = {}

    def note_controls(channel_id, body):
        rows = body.get("components") or ()
        controls.update({each.get("label"): each["custom_id"] for row in rows for each in row["components"]})

    players.discord.on_message = note_controls
    await players.discord.command(ORGANISER, "league new", name=SEASON)
    await players.settle()
    for entrant in ENTRANTS:
        await players.discord.press(entrant, controls["Join"])
    await players.discord.command(ORGANISER, "league start", season=SEASON)
    await players.settle()
    table = (await players.bot.table_service.tables_of(ENTRANTS[0]))[0]
    await endings.resign(players.bot.table_service, table.id, ENTRANTS[0])
    await players.settle()
    await play_variants(players)


async def play_variants(players):
    """The expansion, and a game for four. They come last, so that the other games keep their numbers."""
    for host, size, options in ((500, 2, {"lome": True, "council": True}), (600, 4, {})):
        guests = range(host + 1, host + size)
        opponents = {name: FakeUser(guest) for name, guest in zip(OPPONENTS, guests, strict=False)}
        await players.discord.command(host, "new wotr", **opponents, **options)
        [table] = await players.bot.table_service.tables_of(host)
        for guest in guests:
            await players.discord.press(guest, ControlId(ControlKind.ACCEPT, table.id).id)
        await players.settle()
        await make_moves(players, table.id, 30)


async def record():
    project = tomllib.loads((Path(__file__).parents[3] / "pyproject.toml").read_text(encoding="utf-8"))
    version = project["project"]["version"]
    with TemporaryDirectory() as folder:
        async with RandomPlayers.of(Path(folder, "games.db")) as players:
            await play(players)
        database_file.copy(Path(folder, "games.db"), copy := Path(folder, "copy.db"))
        (RELEASES / f"{version}.sqlite.gz").write_bytes(gzip.compress(copy.read_bytes(), mtime=0))
    (RELEASES / f"{version}.json").write_text(json.dumps(shapes(), indent=1, sort_keys=True) + "\n")
    print(f"Recorded release {version} in {RELEASES}")


if __name__ == "__main__":
    asyncio.run(record())
