"""SQL for the host's commands, which work on every game at once."""

from pathlib import Path
from typing import NamedTuple

import msgspec

from bot.store.damage import UNREADABLE, BlankedData
from bot.store.database import UnusableDatabase
from bot.store.database_file import reading
from bot.store.queries import _JSON_COLUMNS, Transaction
from bot.store.records import Player, Table, TableStatus

_UNKNOWN_IDS = 1000
"""The fewest ids to pass over when there is no telling how many were given out after a backup."""
_FIRST_SECRET = "SELECT secret FROM epochs ORDER BY table_id, number LIMIT 1"
_OPEN_SEASONS = "SELECT id, guild_id, channel_id FROM seasons WHERE stage IN ('sign-up', 'running')"
_OPEN_GAMES = (
    "SELECT id, guild_id, coalesce(thread_id, channel_id) FROM tables WHERE status IN ('bidding', 'live')"
)


class PostLocation(NamedTuple):
    """Where a game or a season was posted."""

    id: int
    guild_id: int
    channel_id: int


class IssuedIds(NamedTuple):
    """The numbers that a database has given out, and that Discord's messages still carry."""

    ids: dict[str, int]
    prompt_number: int
    first_secret: bytes | None
    """Its first dice secret, which all its backups share."""
    games: list[PostLocation]
    seasons: list[PostLocation]
    """Of both, only the unfinished."""


async def table_ids(store: Transaction, *statuses: TableStatus) -> list[int]:
    """With no statuses, of every table."""
    condition = f"status IN ({', '.join('?' * len(statuses))})" if statuses else "true"
    return [
        row[0] for row in await store._rows(f"SELECT id FROM tables WHERE {condition} ORDER BY id", *statuses)
    ]


async def open_seasons(store: Transaction) -> list[PostLocation]:
    return [PostLocation(*row) for row in await store._rows(_OPEN_SEASONS)]


def read_used_ids(path: Path) -> IssuedIds | None:
    """None if the file is missing, or too damaged to say."""
    try:
        with reading(path) as connection:
            return IssuedIds(
                dict(connection.execute("SELECT name, seq FROM sqlite_sequence")),
                connection.execute("SELECT max(prompt_number) FROM players").fetchone()[0] or 0,
                next((secret for (secret,) in connection.execute(_FIRST_SECRET)), None),
                [PostLocation(*row) for row in connection.execute(_OPEN_GAMES)],
                [PostLocation(*row) for row in connection.execute(_OPEN_SEASONS)],
            )
    except UnusableDatabase:
        return None


async def skip_used_ids(
    store: Transaction, used: IssuedIds | None, now: float
) -> tuple[list[PostLocation], list[PostLocation]]:
    """Move every counter past the ids given out since the backup, so that no old button fits a new row.

    Returns the games and the seasons that are known to be lost.
    """
    # A bot that lost its file starts an empty one, which knows nothing of the numbers that were used.
    is_known = used is not None and all(
        row[0] == used.first_secret for row in await store._rows(_FIRST_SECRET)
    )
    [(saved_at,)] = await store._rows("SELECT coalesce(max(changed_at + 0), ?) FROM tables", now)
    # One more for each minute, so that restoring the same backup again later gives new numbers too.
    unknown = 0 if is_known else _UNKNOWN_IDS + max(0, int(now - saved_at) // 60)
    counted = await store._rows("SELECT name FROM sqlite_master WHERE sql LIKE '%AUTOINCREMENT%'")
    own = {row[0]: row[1] for row in await store._rows("SELECT name, seq FROM sqlite_sequence")}
    await store._rows("DELETE FROM sqlite_sequence")
    for (name,) in counted:
        last = max(own.get(name, 0) + unknown, used.ids.get(name, 0) if used else 0)
        await store._rows("INSERT INTO sqlite_sequence VALUES (?, ?)", name, last)
    # Nobody answers once a second for long, so the time is beyond any number of an unreadable database.
    floor = max(int(now), used.prompt_number if used else 0)
    await store._rows("UPDATE players SET prompt_number = max(prompt_number, ?) + 1", floor)
    if not (used and is_known):
        return [], []
    games = set(await table_ids(store))
    seasons = {row[0] for row in await store._rows("SELECT id FROM seasons")}
    return [each for each in used.games if each.id not in games], [
        each for each in used.seasons if each.id not in seasons
    ]


async def blank_unreadable(store: Transaction, table_id: int) -> None:
    """Make a table's and its players' rows readable at any cost, for a game that is about to be ended."""
    for kind, name, condition in ((Table, "tables", "id = ?"), (Player, "players", "table_id = ?")):
        for row in await store._rows(f"SELECT * FROM {name} WHERE {condition}", table_id):
            for field in msgspec.structs.fields(kind):
                value = dict(row).get(field.name)
                try:
                    if value is not None:
                        decoded = msgspec.json.decode(value) if field.name in _JSON_COLUMNS else value
                        msgspec.convert(decoded, field.type, strict=False)
                except UNREADABLE:
                    store.unreadable_parts.add(BlankedData(table_id, field.name))
                    sql = f"UPDATE {name} SET {field.name} = ? WHERE {condition} AND {field.name} = ?"
                    await store._rows(sql, _blank(field), table_id, value)


def _blank(field: msgspec.structs.FieldInfo) -> object:
    if field.name == "status":
        return TableStatus.CANCELLED
    if field.name not in _JSON_COLUMNS or field.default is None:
        return 0 if field.required else field.default
    if field.default_factory is not msgspec.NODEFAULT:
        return msgspec.json.encode(field.default_factory()).decode()
    return "[]"
