"""What a restore tells people, the numbers that it gives up, and compressed backups."""

import asyncio
import gzip
from datetime import UTC, datetime, timedelta

import pytest

from bot.bench.fake_discord import LOBBY, FakeDiscord
from bot.bench.players import RandomPlayers
from bot.hosting import backups, restore
from bot.messages.controls import ControlId, ControlKind
from bot.store import Database
from tests.bot.hosting.hosts import redarrow, rows
from tests.bot.hosting.release import RELEASES

pytestmark = pytest.mark.usefixtures("blank_maps", "faults")


def listening():
    said, discord = [], FakeDiscord()
    discord.on_message = lambda channel_id, body: said.append((channel_id, body["content"] or ""))
    return said, discord


async def test_a_restore_tells_the_season_and_explains_the_games_that_it_lost(tmp_path):
    backup, database, now = RELEASES / "0.1.0.sqlite.gz", tmp_path / "games.db", datetime.now(UTC)
    database.write_bytes(gzip.decompress(backup.read_bytes()))
    async with RandomPlayers.of(database) as players:
        lost = await players.table(await players.begin(300, 301))
    await restore.restore_backup(backup, database, now)

    said, discord = listening()
    async with RandomPlayers.of(database, discord) as players:
        assert [where for where, words in said if "Spring: the host restored a backup" in words] == [LOBBY]
        assert [where for where, words in said if f"Game {lost.id} is lost" in words] == [lost.thread_id]
        for exchange in (
            await discord.press(300, ControlId(ControlKind.PLAY, lost.id).id),
            await discord.command(300, "game status", table=str(lost.id)),
            await discord.command(300, "mod pause", table=lost.id),
        ):
            assert f"restored a backup, and game {lost.id} is not in it" in exchange.reply.result()["content"]
        assert (
            "no game 5000"
            in (await discord.press(300, ControlId(ControlKind.PLAY, 5000).id)).reply.result()["content"]
        )
        assert await players.begin(300, 301) > lost.id


async def test_numbers_are_not_reused_when_the_database_that_knew_them_is_gone(database, tmp_path):
    backups.write(database, backup := tmp_path / "backup.db")
    given = []
    for hours in (1, 2, 3):
        async with RandomPlayers.of(database) as players:
            given.append(await players.begin(300, 301))
        database.unlink()
        # A service that restarts by itself makes an empty one.
        await (empty := Database(database)).open()
        await empty.close()
        await restore.restore_backup(backup, database, datetime.now(UTC) + timedelta(hours=hours))
    assert given == sorted(set(given))


def test_a_scheduled_backup_is_compressed_and_restores_under_any_name(database, tmp_path):
    shelf = backups.BackupFolder(database, tmp_path / "shelf")
    shelf.make(backups.SCHEDULED, datetime(2020, 1, 1, tzinfo=UTC))
    made = shelf.make_if_due(datetime.now(UTC), timedelta(hours=12), keep=1)
    assert list(shelf.folder.iterdir()) == [made]
    assert (made.name.endswith(".db.gz"), made.stat().st_mode & 0o777) == (True, 0o600)
    assert made.stat().st_size < database.stat().st_size / 2
    assert redarrow("check", "--answers", 1, "--database", made).exit_code == 0
    assert redarrow("restore", made.rename("renamed"), "--database", "new.db").exit_code == 0
    assert rows("new.db", "SELECT * FROM moves") == rows(database, "SELECT * FROM moves")


@pytest.mark.parametrize(
    "spoil",
    [
        lambda data: data[:-100],
        lambda data: gzip.compress(b"Dear diary, " * 99),
        lambda _: gzip.compress(b""),
    ],
    ids=["cut short", "no database", "empty"],
)
async def test_a_bad_compressed_backup_is_refused_by_name(database, tmp_path, spoil):
    (tmp_path / "bad.gz").write_bytes(spoil(gzip.compress(before := database.read_bytes())))
    result = await asyncio.to_thread(redarrow, "restore", "bad.gz", "--database", database)
    assert (result.exit_code, "Cannot use the database bad.gz: it is" in result.stderr) == (1, True)
    assert database.read_bytes() == before
