"""The SQLite file: opening it, bringing it up to date, and one transaction at a time."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from importlib.resources import files
from os import PathLike
from pathlib import Path
from typing import Any

import aiosqlite

from bot.store.queries import Transaction


class UnusableDatabase(Exception):
    """The file cannot be served. The message is written for the host."""


class Database:
    def __init__(self, path: str | PathLike[str]) -> None:
        self._path = Path(path)
        self._connection: aiosqlite.Connection | None = None
        # Tasks that share a connection share its transaction, so readers take the lock too.
        self._lock = asyncio.Lock()

    async def open(self) -> None:
        await self.close()
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with suppress(FileExistsError):
                self._path.touch(0o600, exist_ok=False)  # It holds every hand.
            connection = aiosqlite.connect(self._path, isolation_level=None)
            # Every commit is already on disk, so a connection that nobody closed need not hold up the exit.
            worker: Any = getattr(connection, "_thread", connection)
            worker.daemon = True
            self._connection = await connection
            connection.row_factory = sqlite3.Row
            await self._prepare(connection)
        except (OSError, sqlite3.Error, UnusableDatabase) as error:
            await self.close()
            raise UnusableDatabase(f"Cannot use the database {self._path}: {error}.") from error

    async def close(self) -> None:
        async with self._lock:
            connection, self._connection = self._connection, None
            if connection:
                await connection.close()

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Transaction]:
        """All or nothing. Never wait for Discord inside."""
        async with self._lock:
            connection = self._connection
            if connection is None:
                raise UnusableDatabase("The database is closed.")
            try:
                await connection.execute_fetchall("BEGIN IMMEDIATE")
                yield Transaction(connection)
                await connection.commit()
            except BaseException:
                await connection.rollback()
                raise

    @staticmethod
    async def _prepare(connection: aiosqlite.Connection) -> None:
        scripts = sorted(files("bot.store").joinpath("migrations").iterdir(), key=lambda file: file.name)
        [(version,)] = await connection.execute_fetchall("PRAGMA user_version")
        if version > len(scripts):
            raise UnusableDatabase("it was written by a newer release of Red Arrow")
        await connection.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;"
            " PRAGMA secure_delete = ON;"
        )
        for number, script in enumerate(scripts[version:], version + 1):
            sql = script.read_text(encoding="utf-8")
            await connection.executescript(f"BEGIN; {sql}; PRAGMA user_version = {number}; COMMIT;")
