"""Putting a backup in the database's place."""

import shutil
import sqlite3
from datetime import datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from bot.hosting import backups
from bot.play.hall import Hall
from bot.play.refereeing import new_epoch
from bot.settings import HostError
from bot.store import Database, files, upkeep
from bot.store.records import OPEN

_NEWS = "The host restored a backup, so any moves made after it are lost. Play goes on from here."


class Restored(NamedTuple):
    open_games: int
    replaced: Path | None
    """Where the database that was there has been kept."""


async def restore(backup: Path, database: Path, now: datetime) -> Restored:
    """The database is replaced in one step, once the backup is ready to be served."""
    files.examine(backup)
    database = database.resolve()
    if backup.resolve() == database:
        raise HostError(f"{backup} is the database itself. Name a backup of it.")
    try:
        with (
            files.claimed(database),
            backups.workshop(database.parent) as folder,
        ):
            ready = Path(folder, "restored.db")
            backups.write(backup, ready)
            open_games = await _start_afresh(ready, upkeep.spent_in(database), now.timestamp())
            replaced = _set_aside(database, now) if database.exists() else None
            # SQLite would play the old file's log into the new one.
            for ending in ("-wal", "-shm"):
                files.beside(database, ending).unlink(missing_ok=True)
            ready.replace(database)
    except (OSError, sqlite3.Error) as error:
        raise HostError(f"Cannot restore {database}: {error}.") from error
    return Restored(open_games, replaced)


async def _start_afresh(path: Path, spent: upkeep.Spent | None, now: float) -> int:
    """Players have seen the dice that the old keys would throw next, and still have the old buttons."""
    database = Database(path)
    await database.open()
    try:
        async with database.transaction() as store:
            await upkeep.pass_over(store, spent, now)
            ids = await upkeep.table_ids(store, *OPEN)
        hall = Hall(database, lambda: now)
        for table_id in ids:
            async with hall.visit(table_id) as visit:
                await new_epoch(visit, _NEWS)
    finally:
        await database.close()
    return len(ids)


def _set_aside(database: Path, now: datetime) -> Path:
    """Byte for byte, since it may be damaged or from a newer release."""
    while (kept := files.beside(database, f".replaced-{now:{backups.STAMP}}")).exists():
        now += timedelta(seconds=1)
    for ending in ("", "-wal"):
        if (source := files.beside(database, ending)).exists():
            shutil.copy2(source, files.beside(kept, ending))
    return kept
