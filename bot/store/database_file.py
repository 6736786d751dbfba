"""The database as a whole file: examining, copying and counting it without changing it."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from bot.store.database import UnusableDatabase, migrations

LATEST_VERSION = len(migrations())
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


class GameCounts(NamedTuple):
    games: dict[str, dict[str, int]]
    """By game, then by status."""
    waiting: int
    """Messages in the outbox."""
    failing: int
    """Those of them that have been tried in vain."""


def companion_path(path: Path, ending: str) -> Path:
    """A companion file. It follows links, as SQLite's own do."""
    path = path.resolve()
    return path.with_name(path.name + ending)


@contextmanager
def reading(path: Path) -> Iterator[sqlite3.Connection]:
    """Raises UnusableDatabase for a missing file, another program's, or a newer release's."""
    try:
        if not os.path.isfile(path):
            raise UnusableDatabase("there is no such file, or you may not open its folder")
        # A connection that may write would fold a log into the file. One that may not would leave a new log.
        mode = "ro" if companion_path(path, "-wal").exists() else "rw"
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode={mode}", uri=True)) as connection:
            names = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
            if _version(connection) > LATEST_VERSION and "tables" in names:
                raise UnusableDatabase("it was written by a newer release of Red Arrow")
            if names and not names >= {"tables", "moves", "outbox"}:
                raise UnusableDatabase("it belongs to another program")
            yield connection
    except (sqlite3.Error, UnusableDatabase) as error:
        is_damage = getattr(error, "sqlite_errorcode", 0) & 0xFF in _DAMAGE
        cause = f"it is damaged ({error})" if is_damage else error
        raise UnusableDatabase(f"Cannot use the database {path}: {cause}.") from error


def _version(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def examine(path: Path) -> int:
    """Read every page, and return how many migrations the file has had. Raises UnusableDatabase."""
    with reading(path) as connection:
        (verdict,) = connection.execute("PRAGMA quick_check(1)").fetchone()
        if verdict != "ok":
            raise UnusableDatabase(f"it is damaged ({verdict.splitlines()[-1]})")
        return _version(connection)


def copy(source: Path, target: Path) -> None:
    """Write one moment of the database to a new file, which only its owner may read. Play may go on."""
    if not examine(source):
        raise UnusableDatabase(f"Cannot use the database {source}: it is empty.")
    target.touch(0o600, exist_ok=False)
    with reading(source) as connection:
        try:
            connection.execute("VACUUM INTO ?", (str(target.resolve()),))
        except sqlite3.OperationalError as error:
            raise OSError(str(error)) from error
    with target.open("rb+") as file:
        os.fsync(file)


def count_games(path: Path) -> GameCounts:
    games: dict[str, dict[str, int]] = {}
    with reading(path) as connection:
        if not _version(connection):
            return GameCounts(games, 0, 0)
        sql = "SELECT game, status, count(*) FROM tables GROUP BY game, status"
        for game, status, count in connection.execute(sql):
            games.setdefault(game, {})[status] = count
        backlog = connection.execute("SELECT count(*), count(nullif(failures, 0)) FROM outbox").fetchone()
    return GameCounts(games, *backlog)


@contextmanager
def exclusive_lock(path: Path) -> Iterator[None]:
    """Be the only process to serve or replace this database. The claim dies with the process."""
    lock = companion_path(path, ".lock")
    try:
        lock.parent.mkdir(parents=True, exist_ok=True)
        # An empty database of its own: SQLite knows how to lock a file on every system.
        connection = sqlite3.connect(lock, timeout=0, isolation_level=None)
    except (OSError, sqlite3.Error) as error:
        raise UnusableDatabase(f"Cannot use the database {path}: {error}.") from error
    with closing(connection):
        try:
            connection.executescript("PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            is_busy = error.sqlite_errorcode == sqlite3.SQLITE_BUSY
            cause = "another process is serving it. Stop that one first" if is_busy else f"{lock}: {error}"
            raise UnusableDatabase(f"Cannot use the database {path}: {cause}.") from error
        yield
