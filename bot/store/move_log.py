"""Reading a game's moves, draws and snapshots, whether they are in rows or in a finished game's blocks."""

import sqlite3
import zlib
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import aiosqlite
import msgspec

from bot.store.damage import UNREADABLE, BlankedData, DamagedGame
from bot.store.records import StoredDraw, StoredMove
from rules import Answer, Event

_EVERY_MOVE = 2**31
_LOST_EVENTS = (Event("lost", "The log of this move was damaged, and is lost.", "Damage"),)
_EVENTS = msgspec.json.Decoder(tuple[Event, ...])
_ANSWERS = msgspec.json.Decoder(tuple[tuple[str, Answer], ...])
_FEW_MOVES = 16
LOST_SNAPSHOT = b"lost"
"""What mending saves in place of a damaged snapshot."""

Loader = Callable[[bytes], object]


class MoveRow(NamedTuple):
    """Blocks hold these and DrawRows as arrays, so their fields are a saved format."""

    number: int
    epoch: int
    seat: str | None
    answers: str
    resigns: int
    restores: int | None
    events: str
    made_at: float


class DrawRow(NamedTuple):
    epoch: int
    counter: int
    move: int
    among: str
    drawn: str


MOVE_COLUMNS, DRAW_COLUMNS = ", ".join(MoveRow._fields), ", ".join(DrawRow._fields)


def pack(value: object) -> bytes:
    """A snapshot differs little from the one before, which is what makes a block small."""
    return zlib.compress(msgspec.msgpack.encode(value))


def unpack_log(log: bytes) -> tuple[list[MoveRow], list[DrawRow]]:
    return msgspec.msgpack.decode(zlib.decompress(log), type=tuple[list[MoveRow], list[DrawRow]])


def unpack_snapshots(snapshots: bytes) -> dict[int, bytes]:
    return msgspec.msgpack.decode(zlib.decompress(snapshots), type=dict[int, bytes])


def unthreaded(connection: aiosqlite.Connection) -> sqlite3.Connection:
    """The connection itself. Only the task that holds its open transaction may use it."""
    return connection._conn


class MoveLog:
    """The part of a Transaction that reads what was played."""

    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection
        self.unreadable_parts: set[BlankedData] = set()
        """All that this transaction has found damaged, and has read past."""

    async def _rows(self, sql: str, *values: Any) -> list[sqlite3.Row]:
        return list(await self._connection.execute_fetchall(sql, values))

    def _few_rows(self, sql: str, *values: Any) -> list[sqlite3.Row]:
        """For a few rows, found by a key. A trip to SQLite's thread would cost far more than the query."""
        return unthreaded(self._connection).execute(sql, values).fetchall()

    async def snapshot(self, table_id: int, move: int) -> bytes:
        """Raises DamagedGame."""
        sql = "SELECT snapshot FROM moves WHERE table_id = ? AND number = ?"
        with suppress(*UNREADABLE):
            for (snapshot,) in self._few_rows(sql, table_id, move):
                return zlib.decompress(snapshot)
            for block in await self._blocks("snapshots", table_id, move, move):
                if found := unpack_snapshots(block["snapshots"]).get(move):
                    return found
        raise DamagedGame(table_id, f"the position after move {move}")

    async def snapshots(self, table_id: int) -> list[bytes]:
        """In order, without any that are damaged."""
        found = await self.numbered_snapshots(table_id)
        return [found[number] for number in sorted(found) if found[number] != LOST_SNAPSHOT]

    async def numbered_snapshots(self, table_id: int, loads: Loader = len) -> dict[int, bytes]:
        """Without any that are damaged, or for which `loads` raises ValueError."""
        stored: dict[int, bytes] = {}
        for block in await self._blocks("snapshots", table_id):
            with suppress(*UNREADABLE):
                stored |= unpack_snapshots(block["snapshots"])
        sql = "SELECT number, snapshot FROM moves WHERE table_id = ?"
        for number, snapshot in await self._rows(sql, table_id):
            with suppress(*UNREADABLE):
                stored[number] = zlib.decompress(snapshot)
        found = {}
        for number, snapshot in stored.items():
            with suppress(*UNREADABLE):
                if snapshot != LOST_SNAPSHOT:
                    loads(snapshot)
                found[number] = snapshot
        missing = [number for number in range(1, await self._last_move(table_id) + 1) if number not in found]
        self._note_unreadable(table_id, "the position after", missing)
        return found

    async def moves(self, table_id: int) -> list[StoredMove]:
        """The whole log, secrets included, without the snapshots. A damaged move says that it is lost."""
        return await self._moves(table_id, 1, await self._last_move(table_id))

    async def events(self, table_id: int, first: int, last: int) -> list[Event]:
        """What happened in these moves, secrets included."""
        return [event for move in await self._moves(table_id, max(first, 1), last) for event in move.events]

    async def draws(self, table_id: int) -> list[StoredDraw]:
        """In order, without any that are damaged."""
        sql = f"SELECT {DRAW_COLUMNS} FROM draws WHERE table_id = ?"
        rows = [DrawRow(*row) for row in await self._rows(sql, table_id)]
        for block in await self._blocks("log", table_id):
            try:
                rows += unpack_log(block["log"])[1]
            except UNREADABLE:
                self._note_unreadable(table_id, "the dice of", range(block["first"], block["last"] + 1))
        draws, damaged = [], set()
        for epoch, counter, move, among, drawn in sorted(rows):
            try:
                draw = StoredDraw(
                    table_id=table_id,
                    epoch=epoch,
                    counter=counter,
                    move=move,
                    among=msgspec.json.decode(among, type=tuple[str, ...]),
                    drawn=msgspec.json.decode(drawn, type=tuple[int | str, ...]),
                )
                draws.append(draw)
            except UNREADABLE:
                damaged.add(move)
        self._note_unreadable(table_id, "the dice of", sorted(damaged))
        return draws

    async def _moves(self, table_id: int, first: int, last: int) -> list[StoredMove]:
        sql = f"SELECT {MOVE_COLUMNS} FROM moves WHERE table_id = ? AND number BETWEEN ? AND ?"
        numbers, key = range(first, last + 1), (table_id, first, last)
        found = self._few_rows(sql, *key) if len(numbers) <= _FEW_MOVES else await self._rows(sql, *key)
        rows = {row[0]: MoveRow(*row) for row in found}
        if len(rows) < len(numbers):
            for block in await self._blocks("log", table_id, first, last):
                with suppress(*UNREADABLE):
                    rows |= {row.number: row for row in unpack_log(block["log"])[0]}
        moves, damaged = [], []
        for number in numbers:
            row = rows.get(number) or MoveRow(number, 1, None, "", False, None, "", 0)
            answers, events = _decoded(_ANSWERS, row.answers), _decoded(_EVENTS, row.events)
            if answers is None or events is None:
                damaged.append(number)
            moves.append(
                StoredMove(
                    table_id=table_id,
                    number=number,
                    epoch=row.epoch,
                    seat=row.seat,
                    answers=answers or (),
                    resigns=bool(row.resigns),
                    restores=row.restores,
                    events=_LOST_EVENTS if events is None else events,
                    made_at=row.made_at,
                )
            )
        self._note_unreadable(table_id, "the log of", damaged)
        return moves

    async def _blocks(
        self, column: str, table_id: int, first: int = 0, last: int = _EVERY_MOVE
    ) -> list[sqlite3.Row]:
        sql = f"SELECT first, last, {column} FROM move_blocks WHERE table_id = ? AND first <= ? AND last >= ?"
        return await self._rows(sql, table_id, last, first)

    async def _last_move(self, table_id: int) -> int:
        """A table's row is saved after its new move, and a move's row may be lost."""
        sql = (
            "SELECT max(move, coalesce((SELECT max(number) FROM moves WHERE table_id = ?1), 0))"
            " FROM tables WHERE id = ?1"
        )
        return next((int(row[0]) for row in await self._rows(sql, table_id)), 0)

    def _note_unreadable(self, table_id: int, part_of: str, moves: Sequence[int]) -> None:
        self.unreadable_parts.update(BlankedData(table_id, f"{part_of} {run}") for run in _runs(moves))


def _decoded(decoder: msgspec.json.Decoder[Any], text: str) -> Any:
    try:
        return decoder.decode(text)
    except UNREADABLE:
        return None


def _runs(numbers: Iterable[int]) -> list[str]:
    """Such as "move 3" and "moves 33 to 64"."""
    runs: list[list[int]] = []
    for number in numbers:
        if runs and runs[-1][1] == number - 1:
            runs[-1][1] = number
        else:
            runs.append([number, number])
    return [f"move {first}" if first == last else f"moves {first} to {last}" for first, last in runs]
