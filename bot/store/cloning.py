"""Fills a benchmark's database with copies of the games in it."""

import sqlite3
from contextlib import closing
from pathlib import Path

_PER_PERSON = ("players", "dm_channels", "habits")
_APART = 1_000_000
"""Added to a Discord id for each copy, so that every copy has players and a thread of its own."""


def clone_games(path: Path, total: int) -> None:
    """Add copies, with all their moves, until there are this many games."""
    with closing(sqlite3.connect(path)) as connection, connection:
        (originals,) = connection.execute("SELECT count(*) FROM tables").fetchone()
        connection.execute("CREATE TEMP TABLE copies (copy INTEGER)")
        connection.executemany(
            "INSERT INTO copies VALUES (?)", ((n,) for n in range(1, total // originals + 1))
        )
        for (table,) in connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall():
            columns = [row[1] for row in connection.execute(f"PRAGMA table_info({table})")]
            game = "id" if table == "tables" else "table_id"
            if game not in columns and table not in _PER_PERSON:
                continue
            changed = {name: f"{name} + copy * {_APART}" for name in ("user_id", "thread_id")}
            changed |= {"id": "NULL", game: f"{game} + copy * {originals}"}
            values = ", ".join(changed.get(column, column) for column in columns)
            wanted = f"{changed[game]} <= {total}" if game in columns else "true"
            connection.execute(
                f"INSERT INTO {table} SELECT {values} FROM copies CROSS JOIN {table} WHERE {wanted}"
            )
