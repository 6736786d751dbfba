"""Finished games take little room, and lose nothing by it."""

import gzip
import shutil
from importlib.resources import files as resources

import discord
import pytest

from bot import workers
from bot.bench import disk
from bot.play.game_record import verify
from bot.store import Database, compaction, database_file
from bot.store import database as store_database
from tests.bot.club import words
from tests.bot.hosting.hosts import rows
from tests.bot.hosting.release import RELEASES
from tests.bot.leagues.seasons import resign

MODERATE = discord.Permissions(manage_guild=True)


@pytest.fixture
async def empty(tmp_path):
    await (database := Database(tmp_path / "new.db")).open()
    yield database
    await database.close()


@pytest.fixture
def small_blocks(monkeypatch):
    monkeypatch.setattr(compaction, "MOVES_IN_A_BLOCK", 2)


async def past(database, table_id):
    async with database.reading() as store:
        moves = await store.moves(table_id)
        positions = [await store.snapshot(table_id, move.number) for move in moves]
        assert positions == await store.snapshots(table_id)
        found = moves, positions, await store.draws(table_id), await store.events(table_id, 2, 4)
        assert not store.unreadable_parts
    return found


async def test_a_finished_game_takes_at_most_one_and_a_half_kilobytes_a_move():
    figures = await disk.measure(100)
    assert figures["finished_kb_per_move"] <= 1.5 < figures["live_kb_per_move"]
    assert figures["live_backup_kb_per_move"] < 0.7 * figures["live_kb_per_move"]


@pytest.mark.parametrize("game", ["wotr", "confrontation", "arnor", "skirmish"])
async def test_every_move_draw_and_position_reads_the_same_after_compacting(empty, tmp_path, game):
    table_id = await disk.play_game(empty, game, 40)
    await disk.finish(empty, table_id)
    before = await past(empty, table_id)
    await disk.compact(empty)
    assert rows(tmp_path / "new.db", "SELECT number FROM moves") == [(len(before[0]),)]
    assert await past(empty, table_id) == before


async def test_the_releases_finished_games_are_compacted_and_its_file_shrinks(tmp_path):
    path = tmp_path / "old.db"
    path.write_bytes(gzip.decompress((RELEASES / "0.1.0.sqlite.gz").read_bytes()))
    rows(path, "UPDATE tables SET status = 'over' WHERE id = 1")
    await (database := Database(path)).open()
    before, [(pages,)] = await past(database, 1), rows(path, "PRAGMA page_count")
    await disk.compact(database)
    assert await past(database, 1) == before
    await database.close()
    assert rows(path, "SELECT DISTINCT table_id FROM move_blocks") == [(1,)]
    assert rows(path, "PRAGMA page_count")[0][0] < pages


async def test_a_game_can_change_while_a_block_is_made_and_that_block_is_dropped(empty, tmp_path):
    await disk.finish(empty, await disk.play_game(empty, "wotr", 5))

    async def reopen_meanwhile(*work):
        async with empty.transaction() as store:
            await store._rows("UPDATE tables SET status = 'live'")
        return await workers.BRIEF.run(*work)

    while await compaction.compact_next(empty, reopen_meanwhile):
        pass
    assert rows(tmp_path / "new.db", "SELECT count(*) FROM moves") == [(5,)]


async def test_a_damaged_game_is_left_as_it_is_and_the_next_is_compacted(empty, tmp_path):
    for _ in range(2):
        await disk.finish(empty, await disk.play_game(empty, "wotr", 5))
    rows(tmp_path / "new.db", "UPDATE moves SET snapshot = x'00' WHERE table_id = 1 AND number = 2")
    await disk.compact(empty)
    assert rows(tmp_path / "new.db", "SELECT table_id, count(*) FROM moves GROUP BY 1") == [(1, 5), (2, 1)]


async def test_a_compacted_game_is_shown_exported_reopened_and_compacted_again(club, small_blocks):
    moderator = club.person("Mod", roles=[club.guild.create_role("Mods", permissions=MODERATE)])
    await club.begin()
    await club.ann.type("fellowship", action="stay")
    await club.bob.type("hunt", dice="1")
    await resign(club.ann, 1)

    async def shown():
        export = await club.ann.type("game export")
        maps = [await club.ann.type("map", move=number) for number in (1, 2)]
        files = [await file.read() for file in (*export.attachments, *(each.attachments[0] for each in maps))]
        return files, words(await club.ann.type("log"))

    before = await shown()
    await club.wait(30)
    assert club.rows("SELECT number FROM moves") == [(3,)]
    assert await shown() == before

    assert "Done" in (await moderator.type("mod rewind", move=2)).content
    await club.bob.type("hunt", dice="0")
    await resign(club.bob, 1)
    await club.wait(30)
    assert club.rows("SELECT number, restores FROM moves") == [(4, 2), (5, None)]
    record = await (await club.ann.type("game export")).attachments[1].read()
    assert verify(record)[1:] == ([], [])


async def test_a_stray_file_among_the_migrations_is_not_one(tmp_path, monkeypatch):
    folder = shutil.copytree(resources("bot.store") / "migrations", tmp_path / "package" / "migrations")
    for name in (".DS_Store", "._001_tables.sql", "002_leagues.sql~", "Thumbs.db"):
        (folder / name).write_bytes(b"\x00\xff")
    monkeypatch.setattr(store_database, "files", lambda package: folder.parent)
    await (database := Database(tmp_path / "new.db")).open()
    await database.close()
    assert database_file.examine(tmp_path / "new.db") == database_file.LATEST_VERSION
