"""`redarrow mend`. The bot may be serving the database, and posts the news at its next sweep."""

from datetime import datetime
from pathlib import Path

from bot.hosting import backups
from bot.play import repair
from bot.play.service import TableService, TableTransaction
from bot.settings import HostError
from bot.store import Database, database_file, maintenance
from rules import Refused


async def mend_game(
    database_backups: backups.BackupFolder, table_id: int, now: datetime, *, end: bool
) -> tuple[str, Path]:
    """Mend or end a damaged game. Returns what was done, and the path of the backup made before it."""
    if database_file.examine(database_backups.database) < database_file.LATEST_VERSION:
        raise HostError("This database is from an older release. Start the bot once, to upgrade it.")
    kept = database_backups.make(backups.BEFORE_MENDING, now)
    database = Database(database_backups.database)
    await database.open()
    try:
        if end:
            return await _end(database, table_id, now.timestamp()), kept
        async with TableService(database, now.timestamp).transaction(table_id) as txn:
            return await repair.mend(txn), kept
    except Refused:
        kept.unlink()
        raise
    finally:
        await database.close()


async def _end(database: Database, table_id: int, now: float) -> str:
    """A TableTransaction needs the table's own row, so any damage to that row is blanked first."""
    async with database.transaction() as store:
        await maintenance.blank_unreadable(store, table_id)
        if (table := await store.table(table_id)) is None:
            raise Refused(f"There is no game {table_id}.")
        done = await repair.end(TableTransaction(store, table, now))
        await store.save_table(table)
    return done
