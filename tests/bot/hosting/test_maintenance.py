"""backup, restore, check and status, on real files."""

import asyncio
import json
import os
import sqlite3
from datetime import UTC, datetime, timedelta
from importlib.resources import files as resources
from random import Random

import pytest

from bot.bench.game_copies import clone_games
from bot.bench.players import RandomPlayers
from bot.hosting import backups, serve
from bot.play import game_record
from bot.settings import HostError
from bot.store import Transaction, database_file
from tests.bot.hosting.hosts import make_moves, redarrow, rows

NOON = datetime(2030, 1, 1, 12, tzinfo=UTC)
MOVES = "SELECT table_id, number, snapshot FROM moves"


async def beside_the_bot(*arguments):
    return await asyncio.to_thread(redarrow, *arguments)


async def test_backup_check_and_status_work_while_the_bot_serves_and_restore_does_not(database, tmp_path):
    with database_file.exclusive_lock(database):
        async with RandomPlayers.of(database) as players:
            await make_moves(players, 1, 1)
            assert database_file.companion_path(database, "-wal").stat().st_size
            made = (await beside_the_bot("backup", "--database", database)).stdout
            [backup] = (tmp_path / "backups").iterdir()
            assert made == f"Backed up to {backup}\n"
            assert backup.stat().st_mode & 0o777 == 0o600
            assert rows(backup, MOVES) == (saved := rows(database, MOVES))

            assert (
                "carry on its 2 live games" in (await beside_the_bot("check", "--database", database)).stdout
            )
            status = json.loads((await beside_the_bot("status", "--database", database, "--json")).stdout)
            assert status["games"] == {"wotr": {"live": 2}}
            assert status["last_backup"]["path"] == str(backup)
            refused = await beside_the_bot("restore", backup, "--database", database)
            assert (refused.exit_code, "another process is serving it" in refused.stderr) == (1, True)
            assert rows(database, MOVES) == saved
            await make_moves(players, 1, 1)


async def test_status_counts_what_is_waiting(database):
    def refuse(channel_id, body):
        raise ConnectionError

    async with RandomPlayers.of(database) as players:
        players.discord.on_message = refuse
        await players.discord.command(300, "game new")
        await players.settle()
    printed = redarrow("status", "--database", database).stdout
    for words in ("wotr: 1 invited, 2 live", "1 waiting, of which 1 failed", "not connected", "backup  none"):
        assert words in printed


def test_a_backup_goes_to_a_named_file_or_folder_and_overwrites_nothing(database, tmp_path):
    (tmp_path / "far away?").mkdir()
    assert redarrow("backup", "far away?", "--database", database).exit_code == 0
    assert redarrow("backup", "far away?", "--database", database).exit_code == 0
    assert len(list((tmp_path / "far away?").iterdir())) == 2
    assert redarrow("backup", "one.db", REDARROW_DATABASE=str(database)).exit_code == 0
    assert "exists already" in redarrow("backup", database, "--database", "one.db").stderr
    assert "No such file" in redarrow("backup", "nowhere/two.db", "--database", database).stderr


def test_scheduled_backups_keep_the_newest_and_leave_other_files_alone(database, tmp_path):
    shelf = backups.BackupFolder(database, tmp_path)
    others = [shelf.make(backups.MANUAL, NOON), tmp_path / "other-20200101-000000-scheduled.db", database]
    others[1].touch()
    (left := tmp_path / ".redarrow-unfinished-x").mkdir()
    os.utime(left, (0, 0))
    for hour in range(0, 50, 4):
        shelf.make_if_due(NOON + timedelta(hours=hour), timedelta(hours=12), keep=3)
    kept = [backup.made_at - NOON for backup in shelf.all() if backup.kind == backups.SCHEDULED]
    assert kept == [timedelta(hours=hour) for hour in (24, 36, 48)]
    assert all(path.exists() for path in others)
    assert not left.exists()


def tear(path):
    with path.open("r+b") as file:
        [(page,)] = rows(path, "SELECT rootpage FROM sqlite_master WHERE name = 'draws'")
        file.seek(4096 * (page - 1))
        file.write(b"\xff" * 4096)


def test_a_damaged_database_pushes_out_no_good_backup(database, tmp_path):
    shelf = backups.BackupFolder(database, tmp_path / "shelf")
    good = shelf.make(backups.SCHEDULED, NOON, keep=1)
    tear(database)
    with pytest.raises(database_file.UnusableDatabase, match="damaged"):
        shelf.make(backups.SCHEDULED, NOON + timedelta(days=1), keep=1)
    assert list(shelf.folder.iterdir()) == [good]


def foreign(path):
    path.unlink()
    rows(path, "CREATE TABLE recipes (name)")


SPOILT = {
    "damaged": tear,
    "damaged (database disk image": lambda path: path.write_bytes(path.read_bytes()[:50_000]),
    "damaged (file is not a database": lambda path: path.write_text("Dear diary, " * 100),
    "newer release": lambda path: rows(path, "PRAGMA user_version = 999"),
    "another program": foreign,
}


@pytest.mark.parametrize("cause", SPOILT)
def test_an_unusable_file_is_refused_and_left_untouched(database, tmp_path, cause, monkeypatch):
    monkeypatch.setattr(serve.app, "create_bot", None)
    SPOILT[cause](database)
    before = database.read_bytes()
    with pytest.raises(database_file.UnusableDatabase) as refusal:
        asyncio.run(serve.serve("token", database, print))
    assert cause in str(refusal.value)
    for arguments in (["backup"], ["check"], ["restore", database, "--database", "new.db"]):
        result = redarrow(*arguments, REDARROW_DATABASE=str(database))
        assert (result.exit_code, cause in result.stderr) == (1, True), arguments
    assert database.read_bytes() == before
    assert list(tmp_path.rglob("*.db")) == [database]


@pytest.mark.parametrize("arguments", [["backup"], ["check"], ["status"], ["restore", "no/games.db"]])
def test_a_missing_file_is_not_made(arguments, tmp_path):
    assert "there is no such file" in redarrow(*arguments, "--database", "no/games.db").stderr
    assert not list(tmp_path.iterdir())


def test_an_older_database_is_backed_up_before_it_is_upgraded(tmp_path, monkeypatch):
    def create_bot(database, **options):
        raise HostError("This is as far as the test goes.")

    monkeypatch.setattr(serve.app, "create_bot", create_bot)
    first = min(resources("bot.store").joinpath("migrations").iterdir(), key=str)
    with sqlite3.connect(old := tmp_path / "old.db") as connection:
        connection.executescript(f"{first.read_text()}; PRAGMA user_version = 1")
    connection.close()
    assert redarrow("check", "--database", old).exit_code == 0
    with pytest.raises(HostError, match="as far as"):
        asyncio.run(serve.serve("token", old, print))
    [backup] = (tmp_path / "backups").glob("old-*-version-1.db")
    assert database_file.examine(backup) == database_file.examine(old) == 1


def test_check_names_the_game_that_cannot_go_on(database):
    rows(database, "UPDATE moves SET snapshot = x'00' WHERE table_id = 2")
    before = database.read_bytes()
    result = redarrow("check", "--database", database)
    assert (result.exit_code, result.stdout[:8]) == (1, "Game 2: ")
    assert "cannot carry on 1 of 2 live games" in result.stderr
    assert database.read_bytes() == before


@pytest.mark.parametrize(
    "loss", [lambda path: None, tear, lambda path: path.unlink()], ids=["sound", "torn", "gone"]
)
async def test_a_restored_game_is_told_and_has_fresh_dice_and_controls(database, tmp_path, loss):
    async with RandomPlayers.of(database) as players:
        confirm = await players.prepare(1, Random(1))
        await beside_the_bot("backup", "backup.db", "--database", database)
        await players.press(confirm)
        lost_game = await players.begin(300, 301)
    loss(database)
    replaced = database.read_bytes() if database.exists() else None
    backup = (tmp_path / "backup.db").read_bytes()

    result = await beside_the_bot("restore", "backup.db", "--database", database)

    assert "with 2 unfinished games" in result.stdout
    assert [path.read_bytes() for path in tmp_path.glob("*.replaced-*[0-9]")] == [replaced] * bool(replaced)
    assert (tmp_path / "backup.db").read_bytes() == backup
    assert rows(database, "SELECT count(DISTINCT secret) FROM epochs WHERE table_id = 1") == [(2,)]
    said, discord = [], type(players.discord)()
    discord.on_message = lambda channel_id, body: said.append(body["content"] or "")
    async with RandomPlayers.of(database, discord) as players:
        assert sum("restored a backup" in words for words in said) == 2
        assert "out of date" in (await players.press(confirm)).reply.result()["content"]
        assert rows(database, MOVES) == rows(tmp_path / "backup.db", MOVES)
        await make_moves(players, 1, 2)
        assert await players.begin(300, 301) > lost_game


async def test_verify_checks_a_record_across_a_restore_and_catches_a_changed_draw(database, tmp_path):
    await beside_the_bot("restore", database, "--database", restored := tmp_path / "restored.db")
    async with RandomPlayers.of(restored) as players, players.bot.table_service.transaction(1) as txn:
        record = json.loads(await game_record.write_record(txn))
    (tmp_path / "record.json").write_text(json.dumps(record))
    sound = redarrow("verify", "record.json")
    assert (sound.exit_code, "in 2 epochs follow from the secrets" in sound.stdout) == (0, True)

    throw = record["epochs"][0]["draws"][0]
    throw["drawn"] = [other for other in throw["among"] if other not in throw["drawn"]][:1]
    (tmp_path / "record.json").write_text(json.dumps(record))
    assert redarrow("verify", "record.json").exit_code == 1
    assert "not a game's record" in redarrow("verify", database).stderr
    assert "No such file" in redarrow("verify", "missing.json").stderr


async def test_starting_and_sweeping_load_no_idle_game(database, monkeypatch):
    clone_games(database, 300)
    loaded, load = [], Transaction._with_players

    def counting(*arguments, **options):
        loaded.extend(tables := load(*arguments, **options))
        return tables

    monkeypatch.setattr(Transaction, "_with_players", counting)
    async with RandomPlayers.of(database) as players:
        await players.bot.sweep()
        await players.settle()
        assert loaded == []
        await make_moves(players, 300, 1)
    assert {table.id for table in loaded} == {300}
