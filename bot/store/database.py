"""The SQLite file: opening it, bringing it up to date, and its transactions."""

import asyncio
import logging
import re
import sqlite3
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, nullcontext, suppress
from contextvars import ContextVar
from functools import partial
from importlib.resources import files
from importlib.resources.abc import Traversable
from os import PathLike
from pathlib import Path
from typing import Any

import aiosqlite

from bot.store.move_log import unthreaded
from bot.store.queries import Transaction

log = logging.getLogger(__name__)

_MIGRATION = re.compile(r"\d{3}_\w+\.sql")
_BUSY_MS = 5000

in_background = ContextVar("in_background", default=False)
"""Set by a task that nobody is waiting for. Its transactions let others' go first."""


class UnusableDatabase(Exception):
    """The file cannot be served. The message is written for the host."""


def migrations() -> list[Traversable]:
    """In order. File managers and editors leave other files in the folder, such as .DS_Store."""
    found = files("bot.store").joinpath("migrations").iterdir()
    return sorted((file for file in found if _MIGRATION.fullmatch(file.name)), key=lambda file: file.name)


class _Connection:
    """Tasks that share a connection share its transaction, so they take turns."""

    def __init__(self) -> None:
        self._connection: aiosqlite.Connection | None = None
        self._lock = asyncio.Lock()
        # Only one background task at a time joins the queue, so a press never waits for a whole backlog.
        self._background = asyncio.Lock()

    async def open(self, path: Path) -> aiosqlite.Connection:
        connection = aiosqlite.connect(path, isolation_level=None, check_same_thread=False)
        # Every commit is already on disk, so a connection that nobody closed need not hold up the exit.
        worker: Any = getattr(connection, "_thread", connection)
        worker.daemon = True
        self._connection = await connection
        connection.row_factory = sqlite3.Row
        # One damaged byte would otherwise fail every query that meets its row.
        connection.text_factory = partial(str, encoding="utf-8", errors="replace")
        return connection

    async def close(self) -> None:
        async with self._lock:
            connection, self._connection = self._connection, None
            if connection:
                await connection.close()

    @asynccontextmanager
    async def transaction(self, begin: str) -> AsyncIterator[Transaction]:
        async with self._background if in_background.get() else nullcontext(), self._lock:
            connection = self._connection
            if connection is None:
                raise UnusableDatabase("The database is closed.")
            try:
                await _begin(connection, begin)
                changes = connection.total_changes
                yield Transaction(connection)
                if connection.total_changes == changes:
                    unthreaded(connection).commit()  # There is nothing to wait for the disk about.
                else:
                    await connection.commit()
            except BaseException:
                await connection.rollback()
                raise


async def _begin(connection: aiosqlite.Connection, statement: str) -> None:
    """At once if nothing is in the way. A wait for another process's lock is left to SQLite's thread."""
    await asyncio.sleep(0)  # A loop of short transactions must let other tasks run.
    direct = unthreaded(connection)
    direct.execute("PRAGMA busy_timeout = 0").fetchall()
    try:
        with suppress(sqlite3.OperationalError):
            direct.execute(statement)
            return
    finally:
        direct.execute(f"PRAGMA busy_timeout = {_BUSY_MS}").fetchall()
    await connection.execute_fetchall(statement)


async def _shrink_when_rows_go(connection: aiosqlite.Connection) -> None:
    """Have the file give back the space that compacting a game frees. An older file is rewritten for it."""
    [(is_set,)] = await connection.execute_fetchall("PRAGMA auto_vacuum")
    if not is_set:
        try:
            await connection.executescript(
                "PRAGMA auto_vacuum = FULL; VACUUM; PRAGMA wal_checkpoint(TRUNCATE)"
            )
        except sqlite3.OperationalError as error:
            log.warning("The database will reuse its free room, but will not shrink: %s", error)


class Database:
    """One connection writes. In WAL mode the two that only read wait neither for it nor for each other."""

    def __init__(self, path: str | PathLike[str]) -> None:
        self._path = Path(path)
        self._writer = _Connection()
        self._brief_reader = _Connection()
        self._long_reader = _Connection()

    async def open(self) -> None:
        await self.close()
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with suppress(FileExistsError):
                self._path.touch(0o600, exist_ok=False)  # It holds every hand.
            await self._prepare(await self._writer.open(self._path))
            for reader in (self._brief_reader, self._long_reader):
                await (await reader.open(self._path)).execute_fetchall("PRAGMA query_only = ON")
        except (OSError, sqlite3.Error, UnusableDatabase) as error:
            await self.close()
            raise UnusableDatabase(f"Cannot use the database {self._path}: {error}.") from error

    async def close(self) -> None:
        # The writer is last, since the last to close folds the WAL into the file.
        for connection in (self._brief_reader, self._long_reader, self._writer):
            await connection.close()

    def transaction(self) -> AbstractAsyncContextManager[Transaction]:
        """All or nothing. Every move waits for it, so never wait inside for Discord or a shared worker."""
        return self._writer.transaction("BEGIN IMMEDIATE")

    def reading(self, *, at_length: bool = False) -> AbstractAsyncContextManager[Transaction]:
        """The database as of the last commit. Nothing can be changed through it.

        Autocomplete waits for the other brief readers, so ask `at_length` for whatever grows with a game's
        moves or a server's results. Fetch the rows inside, work on them afterwards, and never nest readings.
        """
        return (self._long_reader if at_length else self._brief_reader).transaction("BEGIN")

    @staticmethod
    async def _prepare(connection: aiosqlite.Connection) -> None:
        scripts = migrations()
        [(version,)] = await connection.execute_fetchall("PRAGMA user_version")
        if version > len(scripts):
            raise UnusableDatabase("it was written by a newer release of Red Arrow")
        if version < len(scripts):
            await _shrink_when_rows_go(connection)
        await connection.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;"
            " PRAGMA secure_delete = ON;"
        )
        for number, script in enumerate(scripts[version:], version + 1):
            sql = script.read_text(encoding="utf-8")
            await connection.executescript(f"BEGIN; {sql}; PRAGMA user_version = {number}; COMMIT;")
