"""Fills a benchmark's database with copies of the games in it."""

import sqlite3
from contextlib import closing
from pathlib import Path

_PER_PERSON = ("players", "dm_channels", "reminder_settings")
_APART = 1_000_000
"""Added to a Discord id for each copy, so that every copy has players and a thread of its own."""


def clone_games(path: Path, total: int, *, originals: int | None = None, person: int = 0) -> None:
    """Add copies of the first games, with all their moves, until there are this many games.

    All games are `originals`, unless you say. That `person` also plays in the copies of their games.
    """
    with closing(sqlite3.connect(path)) as connection, connection:
        (games,) = connection.execute("SELECT count(*) FROM tables").fetchone()
        originals = originals or games
        connection.execute("CREATE TEMP TABLE copies (shift INTEGER)")
        connection.executemany("INSERT INTO copies VALUES (?)", zip(range(games, total, originals)))
        for (table,) in connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall():
            columns = [row[1] for row in connection.execute(f"PRAGMA table_info({table})")]
            game = "id" if table == "tables" else "table_id"
            if game not in columns and table not in _PER_PERSON:
                continue
            changed = {
                "user_id": f"user_id + shift * {_APART} * (user_id != {person})",
                "thread_id": f"thread_id + shift * {_APART}",
            }
            changed |= {"id": "NULL", game: f"{game} + shift"}
            if table == "players":
                # They get the stand-in's names, or each first press would be a change of nickname.
                named = f"iif(user_id IS NULL, {{}}, 'Player ' || ({changed['user_id']}))"
                changed |= {column: named.format(column) for column in ("name", "username")}
            values = ", ".join(changed.get(column, column) for column in columns)
            wanted = f"user_id < {_APART} AND user_id != {person}"
            if game in columns:
                wanted = f"{game} <= {originals} AND {game} + shift <= {total}"
            connection.execute(
                f"INSERT INTO {table} SELECT {values} FROM copies CROSS JOIN {table} WHERE {wanted}"
            )


def bytes_in_use(path: Path) -> int:
    """Without the free pages, which SQLite uses again before the file grows."""
    with closing(sqlite3.connect(path)) as connection:
        sql = (
            "SELECT (page_count - freelist_count) * page_size "
            "FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
        )
        return int(connection.execute(sql).fetchone()[0])
