"""Games outlive releases, so this one must carry on what each earlier one saved."""

import asyncio
import gzip
import json
from datetime import UTC, datetime

import discord
import pytest
from msgspec import defstruct

from bot.bench.players import Players
from tests.hosting.hosts import make_moves, redarrow, rows
from tests.hosting.release import ENTRANTS, RELEASES, SEASON
from tests.hosting.shapes import broken, describe, shapes

VERSIONS = sorted(path.stem for path in RELEASES.glob("*.json"))
ADVICE = "Raise its version and convert old saves. Before any release: python -m tests.hosting.release"


@pytest.mark.parametrize("version", VERSIONS)
async def test_its_games_and_its_season_go_on(version, tmp_path, monkeypatch, faults):
    database = tmp_path / "games.db"
    database.write_bytes(gzip.decompress((RELEASES / f"{version}.sqlite.gz").read_bytes()))
    [(then,)] = rows(database, "SELECT max(changed_at) FROM tables")
    monkeypatch.setattr(discord.utils, "utcnow", lambda: datetime.fromtimestamp(then + 60, UTC))
    checked = await asyncio.to_thread(redarrow, "check", "--database", database, "--answers", 20)
    assert checked.exit_code == 0, checked.output

    async with Players.of(database) as players:
        for table_id, game in enumerate(("wotr", "confrontation", "arnor", "skirmish"), 1):
            before = await players.table(table_id)
            await make_moves(players, table_id, 1)
            assert (before.game, (await players.table(table_id)).move) == (game, before.move + 1)
        standings = await players.discord.command(ENTRANTS[0], "league standings", season=SEASON)
        assert all(f"Player {entrant}" in str(standings.reply.result()) for entrant in ENTRANTS)
    assert rows(database, "SELECT stage FROM seasons") == [("running",)]
    assert rows(database, "SELECT count(*) FROM reports") == [(1,)]


def test_no_saved_shape_has_changed_under_its_old_version():
    assert VERSIONS
    current = shapes()
    for version in VERSIONS:
        assert not broken(json.loads((RELEASES / f"{version}.json").read_text()), current), ADVICE


@pytest.mark.parametrize(
    "fields", [[("regions", str)], [("region", int)], [("region", str), ("side", str)], []]
)
def test_a_changed_field_is_noticed_however_deep_it_lies(fields):
    def state(fields):
        return describe(defstruct("State", [("armies", dict[str, list[defstruct("Army", fields)]])]))

    recorded = {"game 1": state([("region", str)])}
    assert broken(recorded, {"game 1": state(fields)}) == ["game 1: Army"]
    assert broken(recorded, {"game 2": state(fields)}) == []
