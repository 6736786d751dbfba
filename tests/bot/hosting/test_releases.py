"""Games outlive releases, so this one must carry on what each earlier one saved."""

import asyncio
import gzip
import json
import sqlite3
import zlib
from contextlib import closing
from datetime import UTC, datetime

import discord
import pytest
from msgspec import defstruct

from bot import render
from bot.bench.players import RandomPlayers
from bot.leagues.progress import progress_of
from bot.messages.controls import ControlId, ControlKind
from bot.play import endings
from bot.play.undo import request_id
from tests.bot.hosting.hosts import make_moves, redarrow, rows
from tests.bot.hosting.release import ENTRANTS, RELEASES, SEASON
from tests.bot.hosting.shapes import broken, changed_since, describe, shapes
from tests.bot.leagues.ladder_host import open_league_service

VERSIONS = sorted(path.stem for path in RELEASES.glob("*.json"))
ADVICE = "Raise its version and convert old saves. Before any release: python -m tests.bot.hosting.release"


@pytest.mark.parametrize("version", VERSIONS)
async def test_its_games_and_its_season_go_on(version, tmp_path, monkeypatch, faults):
    database = tmp_path / "games.db"
    database.write_bytes(gzip.decompress((RELEASES / f"{version}.sqlite.gz").read_bytes()))
    [(then,)] = rows(database, "SELECT max(changed_at) FROM tables")
    monkeypatch.setattr(discord.utils, "utcnow", lambda: datetime.fromtimestamp(then + 60, UTC))
    checked = await asyncio.to_thread(redarrow, "check", "--database", database, "--answers", 20)
    assert checked.exit_code == 0, checked.output

    async with RandomPlayers.of(database) as players:
        for table_id, game in enumerate(("wotr", "confrontation", "arnor", "skirmish"), 1):
            before = await players.table(table_id)
            await make_moves(players, table_id, 1)
            assert (before.game, (await players.table(table_id)).move) == (game, before.move + 1)
        variants = rows(database, "SELECT id, move FROM tables WHERE id > 4 AND event = ''")
        assert len(variants) == (0 if version == "0.1.0" else 2)
        for table_id, move in variants:
            await make_moves(players, table_id, 1)
            assert (await players.table(table_id)).move == move + 1
        standings = await players.discord.command(ENTRANTS[0], "league standings", season=SEASON)
        assert all(f"Player {entrant}" in str(standings.reply.result()) for entrant in ENTRANTS)
    assert rows(database, "SELECT stage FROM seasons") == [("running",)]
    assert rows(database, "SELECT count(*) FROM reports") == [(1,)]


async def test_a_season_of_the_first_release_ends_with_the_same_games_and_gains_an_overview(
    tmp_path, monkeypatch, faults
):
    database = tmp_path / "games.db"
    database.write_bytes(gzip.decompress((RELEASES / "0.1.0.sqlite.gz").read_bytes()))
    [(then,)] = rows(database, "SELECT max(changed_at) FROM tables")
    monkeypatch.setattr(discord.utils, "utcnow", lambda: datetime.fromtimestamp(then + 60, UTC))
    monkeypatch.setattr(render, "warm", lambda game: None)
    monkeypatch.setattr(render, "pictures", lambda *_: [])

    async with RandomPlayers.of(database) as players:
        while games := rows(database, "SELECT table_id FROM season_games"):
            table = await players.table(games[0][0])
            await endings.resign(players.bot.table_service, table.id, min(p.user_id for p in table.players))
            await players.settle()
    user = "(SELECT user_id - 900 FROM members WHERE id = {})".format
    played = rows(database, f"SELECT leg, {user('first')}, {user('second')} FROM reports")
    first_leg = [(1, 4), (2, 3), (4, 2), (3, 1), (3, 4), (1, 2)]
    assert sorted(played) == sorted([(1, *pair) for pair in first_leg] + [(2, b, a) for a, b in first_leg])
    assert rows(database, f"SELECT stage, {user('champion')} FROM seasons") == [("finished", 4)]
    assert rows(database, "SELECT tier, digest != '' FROM posted_notices WHERE topic = 'board'") == [(0, 1)]


async def test_a_knockout_of_the_first_release_still_gives_a_forfeited_match_to_the_higher_seed(
    tmp_path, faults
):
    database = tmp_path / "games.db"
    database.write_bytes(gzip.decompress((RELEASES / "0.1.0.sqlite.gz").read_bytes()))
    with closing(sqlite3.connect(database)) as connection, connection:
        connection.executescript(
            "UPDATE seasons SET charter = json_set(charter, '$.format', 'knockout'); DELETE FROM reports;"
            "INSERT INTO reports (guild_id, game, at, first, second, ending, rated, details, season_id, leg) "
            "SELECT 2, 'wotr', 0, 1, 4, 'double forfeit', 0, '{}', 1, value FROM json_each('[1, 2, 3]')"
        )
    async with open_league_service(database) as league_service, league_service.reading(2) as league_txn:
        progress = await progress_of(league_txn, await league_txn.season(1))
    assert progress.bracket.upper[1][0].players == (1, None)


def test_no_saved_shape_has_changed_under_its_old_version():
    assert VERSIONS
    current = shapes()
    for version in VERSIONS:
        assert not broken(json.loads((RELEASES / f"{version}.json").read_text()), current), ADVICE


def test_all_that_has_changed_under_a_new_format_is_what_the_upgrades_convert():
    recorded = json.loads((RELEASES / "0.1.0.json").read_text())
    converted = ["ElvesSail", "Fellowship", "Game", "Player"]
    given_defaults = [
        "Battle",
        "ChooseDeck",
        "DiscardAtRandom",
        "Draw",
        "DrawCards",
        "Fighter",
        "Fly",
        "HobbitLeaves",
        "March",
        "Milestones",
        "Move",
        "NextGo",
        "Part",
        "RideMouth",
        "SpendRing",
        "Trim",
        "Walk",
    ]
    assert changed_since(recorded, shapes()) == {"wotr 1": sorted(converted + given_defaults)}, ADVICE


async def test_the_old_snapshots_of_a_released_game_are_upgraded_for_the_map_undo_and_export(
    tmp_path, faults
):
    database = tmp_path / "games.db"
    database.write_bytes(gzip.decompress((RELEASES / "0.1.0.sqlite.gz").read_bytes()))
    [(first,)] = rows(database, "SELECT snapshot FROM moves WHERE table_id = 1 AND number = 1")
    assert json.loads(zlib.decompress(first))["format"] == 1

    async with RandomPlayers.of(database) as players:

        async def reply(user_id, command, **options):
            answered = await players.discord.command(user_id, command, table="1", **options)
            await players.settle()
            return str(answered.reply.result())

        assert "After move 2 of" in await reply(100, "map", move=2)
        await reply(100, "undo")
        table = await players.table(1)
        await players.discord.press(101, ControlId(ControlKind.ALLOW_UNDO, 1, argument=request_id(table)).id)
        await players.settle()
        assert (await players.table(1)).move == table.move + 1
        await endings.resign(players.bot.table_service, 1, 100)
        assert "Its positions are one to a line" in await reply(100, "game export")


async def test_each_released_game_can_be_replayed_and_played_on_from(tmp_path, faults):
    database = tmp_path / "games.db"
    database.write_bytes(gzip.decompress((RELEASES / "0.1.0.sqlite.gz").read_bytes()))
    async with RandomPlayers.of(database) as players:
        for table_id in (1, 2, 3, 4):
            host, seat = 100 * table_id, (await players.table(table_id)).seats[0]
            step = await players.discord.command(host, "replay", table=str(table_id), move=3)
            assert "Turn " in step.reply.result()["embeds"][0]["title"]
            begun = await players.discord.press(
                host, ControlId(ControlKind.PLAY_ON, table_id, seat, 3, "self").id
            )
            assert "has begun" in begun.reply.result()["content"]


@pytest.mark.parametrize(
    "fields", [[("regions", str)], [("region", int)], [("region", str), ("side", str)], []]
)
def test_a_changed_field_is_noticed_however_deep_it_lies(fields):
    def state(fields):
        return describe(defstruct("State", [("armies", dict[str, list[defstruct("Army", fields)]])]))

    recorded = {"game 1": state([("region", str)])}
    assert broken(recorded, {"game 1": state(fields)}) == ["game 1: Army"]
    assert broken(recorded, {"game 2": state(fields)}) == []
