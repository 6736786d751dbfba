"""SQL for the host's commands, which work on every game at once."""

from pathlib import Path
from typing import NamedTuple

from bot.store.database import UnusableDatabase
from bot.store.files import reading
from bot.store.queries import Transaction
from bot.store.records import Status

_UNKNOWN_IDS = 1000
"""How many ids to pass over when there is no telling how many were given out after a backup."""


class Spent(NamedTuple):
    """The numbers that a database has given out, and that Discord's messages still carry."""

    ids: dict[str, int]
    prompt_number: int


async def table_ids(store: Transaction, *statuses: Status) -> list[int]:
    sql = f"SELECT id FROM tables WHERE status IN ({', '.join('?' * len(statuses))}) ORDER BY id"
    return [row[0] for row in await store._rows(sql, *statuses)]


def spent_in(path: Path) -> Spent | None:
    try:
        with reading(path) as connection:
            ids = dict(connection.execute("SELECT name, seq FROM sqlite_sequence"))
            return Spent(ids, connection.execute("SELECT max(prompt_number) FROM players").fetchone()[0] or 0)
    except UnusableDatabase:
        return None


async def pass_over(store: Transaction, spent: Spent | None, now: float) -> None:
    """Move every counter past the numbers of a lost future, so that none of its controls fits again."""
    counted = await store._rows("SELECT name FROM sqlite_master WHERE sql LIKE '%AUTOINCREMENT%'")
    own = {row[0]: row[1] for row in await store._rows("SELECT name, seq FROM sqlite_sequence")}
    await store._rows("DELETE FROM sqlite_sequence")
    for (name,) in counted:
        last = own.get(name, 0)
        last = max(last, spent.ids.get(name, 0)) if spent else last + _UNKNOWN_IDS
        await store._rows("INSERT INTO sqlite_sequence VALUES (?, ?)", name, last)
    # Nobody answers once a second for long, so the time is beyond any number of an unreadable database.
    floor = max(int(now), spent.prompt_number if spent else 0)
    await store._rows("UPDATE players SET prompt_number = max(prompt_number, ?) + 1", floor)
