"""One damaged game stops nothing else, is named, and can be mended or left."""

import asyncio
import zlib
from pathlib import Path
from time import time

import pytest

from bot.bench import disk
from bot.bench.players import RandomPlayers
from bot.play import endings
from bot.play.service import TableService
from bot.store import Database
from bot.store.records import DAY
from tests.bot.club import words
from tests.bot.hosting.hosts import make_moves, redarrow, rows
from tests.bot.leagues.seasons import resign, said

LAST = "table_id = 1 AND number = (SELECT move FROM tables WHERE id = 1)"
NO_POSITION = f"UPDATE moves SET snapshot = x'00' WHERE {LAST}"
DAMAGE = {
    "last snapshot": (NO_POSITION, "the position after move 4"),
    "no save": (f"UPDATE moves SET snapshot = x'{zlib.compress(b'{}').hex()}' WHERE {LAST}", "after move 4"),
    "missing move": (f"DELETE FROM moves WHERE {LAST}", "the log of move 4"),
    "old snapshots": ("UPDATE moves SET snapshot = 7 WHERE table_id = 1 AND number < 3", "moves 1 to 2"),
    "events": (f"UPDATE moves SET events = CAST(x'ff' AS TEXT) WHERE {LAST}", "the log of move 4"),
    "draws": ("UPDATE draws SET drawn = '{' WHERE table_id = 1 AND move = 1", "the dice of move 1"),
    "drafts": ("UPDATE players SET draft = '{\"answers\": 3}' WHERE table_id = 1", "a player’s draft"),
    "orders": ("UPDATE players SET orders = '[' WHERE table_id = 1", "a player’s orders"),
    "terms": ("UPDATE tables SET terms = '[' WHERE id = 1", "its terms"),
}


@pytest.fixture(autouse=True)
def only_damage_is_logged(blank_maps, faults):
    yield
    faults[:] = [fault for fault in faults if "DamagedGame: Game 1" not in fault]


async def host(*arguments, database):
    return await asyncio.to_thread(redarrow, *arguments, "--database", database)


async def check(database):
    return await host("check", "--answers", 1, database=database)


@pytest.mark.parametrize("kind", DAMAGE)
async def test_damage_is_named_survives_a_restore_and_is_mended(database, kind):
    sql, part = DAMAGE[kind]
    rows(database, sql)
    checked = await check(database)
    assert (checked.exit_code, checked.stdout.count("Game "), part in checked.stdout) == (1, 1, True)

    assert (await host("backup", "backup.db.gz", database=database)).exit_code == 0
    restored = await host("restore", "backup.db.gz", database="restored.db")
    assert "with 2 unfinished games" in restored.stdout
    assert rows("restored.db", "SELECT epoch FROM tables") == [(2,), (2,)]

    async with RandomPlayers.of(database) as players:
        await make_moves(players, 2, 1)
        assert (await host("mend", 1, database=database)).exit_code == 0
        await make_moves(players, 1, 1)
    assert (await check(database)).exit_code == 0


async def test_a_restore_names_and_pauses_the_game_that_has_no_position(database):
    rows(database, NO_POSITION)
    restored = await host("restore", database, database="restored.db")
    assert (restored.exit_code, "Game 1: it is damaged" in restored.stdout) == (0, True)
    assert rows("restored.db", "SELECT paused FROM tables") == [(1,), (0,)]
    assert "gone back to move 3" in (await host("mend", 1, database="restored.db")).stdout
    assert rows("restored.db", "SELECT paused FROM tables") == [(0,), (0,)]


@pytest.mark.parametrize("kind", ["last snapshot", "missing move", "events", "orders"])
async def test_its_players_can_be_forgotten(database, kind):
    rows(database, DAMAGE[kind][0])
    async with RandomPlayers.of(database) as players:
        reply = (await players.discord.command(100, "forget me", confirm=True)).reply.result()
        await players.settle()
    assert reply["content"].startswith("Done")
    assert rows(database, "SELECT status, ending LIKE '%Player 100%' FROM tables WHERE id = 1") == [
        ("over", 0)
    ]


@pytest.mark.parametrize(
    "sql",
    ["UPDATE moves SET snapshot = x'00' WHERE table_id = 1", "UPDATE tables SET seats = '' WHERE id = 1"],
)
async def test_a_game_that_cannot_be_mended_is_ended(database, sql):
    rows(database, sql)
    assert "Game 1: it is damaged" in (await check(database)).stdout
    assert (await host("restore", database, database="restored.db")).exit_code == 0
    assert "--end" in (await host("mend", 1, database=database)).stderr
    assert "ended with no result" in (await host("mend", 1, "--end", database=database)).stdout
    async with RandomPlayers.of(database) as players:
        await make_moves(players, 2, 1)
    assert rows(database, "SELECT status FROM tables") == [("cancelled",), ("live",)]
    assert (await check(database)).exit_code == 0


@pytest.mark.parametrize("options", [[], ["--end"]])
def test_a_sound_game_is_neither_mended_nor_ended(database, options):
    assert "is not damaged" in redarrow("mend", 1, *options, "--database", database).stderr
    assert "no game 9" in redarrow("mend", 9, *options, "--database", database).stderr
    assert not list(Path("backups").iterdir())


async def test_a_damaged_block_costs_only_its_own_moves(tmp_path):
    await (database := Database(path := tmp_path / "new.db")).open()
    await disk.finish(database, await disk.play_game(database, "wotr", 40))
    await disk.compact(database)
    rows(path, "UPDATE move_blocks SET snapshots = x'00', log = x'00' WHERE first = 33")
    assert "the position after moves 33 to 39" in (await check(path)).stdout
    assert (await host("mend", 1, database=path)).exit_code == 0
    await disk.compact(database)
    async with database.reading() as store:
        assert (len(await store.snapshots(1)), len(await store.moves(1))) == (33, 40)
    await database.close()
    assert (await check(path)).exit_code == 0


async def test_players_are_told_the_truth_and_can_resign(game):
    rows(game.database, NO_POSITION)
    reply = words(await game.bob.play())
    assert "Game 1 is damaged" in reply and "intact" not in reply
    assert "This game is damaged" in said(game, game.place)
    await resign(game.bob, 1)
    assert "Game 1 is over" in said(game, game.place)


async def test_nobody_loses_a_damaged_game_on_time(club):
    await club.begin(clock="fast")
    rows(club.database, "UPDATE tables SET clock = json_set(clock, '$.claim', json('false'))")
    rows(club.database, NO_POSITION)
    for _ in range(3):
        await club.wait(DAY)
    assert club.rows("SELECT status, paused FROM tables") == [("live", 1)]


async def test_players_hear_that_damaged_orders_are_cleared(game):
    rows(game.database, "UPDATE players SET orders = '[' WHERE place = 0")
    await game.bob.play()
    await game.wait(30)
    assert said(game, game.place).count("has been cleared: a player’s orders") == 1


async def test_when_one_of_several_resigns_a_damaged_game_the_rest_play_on(tmp_path):
    await (database := Database(path := tmp_path / "new.db")).open()
    await disk.play_game(database, "arnor", 3, players=4)
    rows(path, NO_POSITION)
    table = await endings.resign(TableService(database, time), 1, 11)
    await database.close()
    assert table.status == "live"
    assert rows(path, "SELECT restores, resigns FROM moves WHERE number > 3") == [(2, 0), (None, 1)]
