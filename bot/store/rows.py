"""Records to rows and back."""

from typing import Any, TypeVar

import msgspec

from bot.store.queries import Transaction, _columns, _record

R = TypeVar("R", bound=msgspec.Struct)


def columns(record: msgspec.Struct) -> dict[str, Any]:
    """All but the id, which SQLite gives."""
    return _columns(record, without=("id",))


class RecordQueries:
    def __init__(self, store: Transaction) -> None:
        self._rows = store._rows
        self._insert = store._insert
        self._update = store._update
        self._connection = store._connection

    async def _all(self, kind: type[R], sql: str, *values: Any) -> list[R]:
        return [_record(kind, row) for row in await self._rows(sql, *values)]

    async def _one(self, kind: type[R], sql: str, *values: Any) -> R | None:
        return next(iter(await self._all(kind, sql, *values)), None)

    async def _save(self, table: str, item: Any) -> None:
        """Insert a record that has no id yet, and otherwise update it."""
        if item.id:
            await self._update(table, item.id, columns(item))
        else:
            item.id = await self._insert(table, columns(item))
