"""Packs finished games into blocks, which take a tenth of the room and lose nothing.

Two kinds of move stay in `moves`: the last, whose position is the one most asked for, and those that take
others back, whose events name people who may ask to be forgotten. All other rows never change, so a block
can be made outside the transaction that saves it. A game that is reopened keeps its blocks.
"""

import logging
import zlib
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, NamedTuple

import msgspec

from bot.store.damage import UNREADABLE
from bot.store.database import Database
from bot.store.move_log import (
    DRAW_COLUMNS,
    LOST_SNAPSHOT,
    MOVE_COLUMNS,
    DrawRow,
    Loader,
    MoveRow,
    pack,
    unpack_log,
    unpack_snapshots,
)
from bot.store.queries import Transaction
from bot.store.records import OPEN

log = logging.getLogger(__name__)

MOVES_IN_A_BLOCK = 32
"""Showing one old position unpacks its whole block."""


class _UnpackedGame(NamedTuple):
    table_id: int
    moves: list[MoveRow]
    snapshots: list[bytes]
    """As `moves` holds them, each compressed by itself."""
    draws: list[DrawRow]


async def compact_next(database: Database, compute: Callable[..., Awaitable[Any]]) -> bool:
    """Pack one block of one game, by `compute` in another thread. Returns False if none was left to do."""
    async with database.reading(at_length=True) as store:
        waiting = await store._rows("SELECT table_id FROM games_to_compact LIMIT 1")
        if not waiting:
            return False
        rows = await _next_rows(store, table_id := waiting[0][0])
    block = await compute(_block, rows) if rows.moves else None
    async with database.transaction() as store:
        # The game may have been reopened or mended meanwhile.
        if await _next_rows(store, table_id) != rows:
            return True
        if block:
            await _replace(store, rows, *block)
        else:
            await store._rows("DELETE FROM games_to_compact WHERE table_id = ?", table_id)
    return True


async def _next_rows(store: Transaction, table_id: int) -> _UnpackedGame:
    found = await store._rows(
        f"SELECT {MOVE_COLUMNS}, snapshot FROM moves WHERE table_id = ?1 AND restores IS NULL"
        " AND number > (SELECT coalesce(max(last), 0) FROM move_blocks WHERE table_id = ?1)"
        " AND number < (SELECT move FROM tables WHERE id = ?1 AND status NOT IN (?3, ?4, ?5))"
        " ORDER BY number LIMIT ?2",
        *(table_id, MOVES_IN_A_BLOCK, *OPEN),
    )
    moves = [MoveRow(*row[:-1]) for row in found]
    sql = f"SELECT {DRAW_COLUMNS} FROM draws WHERE table_id = ? AND move <= ? ORDER BY epoch, counter"
    draws = await store._rows(sql, table_id, moves[-1].number) if moves else []
    return _UnpackedGame(table_id, moves, [row[-1] for row in found], [DrawRow(*row) for row in draws])


def _block(rows: _UnpackedGame) -> tuple[bytes, bytes] | None:
    """None unless the block reads back as the rows that it is to replace."""
    with suppress(*UNREADABLE):
        snapshots = {
            move.number: zlib.decompress(snapshot)
            for move, snapshot in zip(rows.moves, rows.snapshots, strict=True)
        }
        block = pack((rows.moves, rows.draws)), pack(snapshots)
        if (*unpack_log(block[0]), unpack_snapshots(block[1])) == (rows.moves, rows.draws, snapshots):
            return block
    log.warning("Game %d is damaged, so it is not compacted. Run `redarrow check`.", rows.table_id)
    return None


async def _replace(store: Transaction, rows: _UnpackedGame, packed_log: bytes, snapshots: bytes) -> None:
    table_id = rows.table_id
    first = rows.moves[0].number
    last = rows.moves[-1].number
    await store._rows(
        "INSERT INTO move_blocks VALUES (?, ?, ?, ?, ?)", table_id, first, last, packed_log, snapshots
    )
    await store._rows(
        "DELETE FROM moves WHERE table_id = ? AND number BETWEEN ? AND ? AND restores IS NULL",
        *(table_id, first, last),
    )
    await store._rows("DELETE FROM draws WHERE table_id = ? AND move <= ?", table_id, last)


async def rewrite_as_read(store: Transaction, table_id: int, loads: Loader) -> None:
    """Save a game's past afresh as plain rows, with a mark in place of each part that is damaged."""
    moves = await store.moves(table_id)
    draws = await store.draws(table_id)
    snapshots = await store.numbered_snapshots(table_id, loads)
    epochs = await store.epochs(table_id)
    for name in ("moves", "draws", "move_blocks", "epochs"):
        await store._rows(f"DELETE FROM {name} WHERE table_id = ?", table_id)
    for move in moves:
        await store.add_move(
            msgspec.structs.replace(move, snapshot=snapshots.get(move.number, LOST_SNAPSHOT))
        )
    for epoch in epochs:
        await store.add_epoch(epoch)
        await store.add_draws(epoch, [draw for draw in draws if draw.epoch == epoch.number])
    await store._rows("INSERT OR IGNORE INTO games_to_compact VALUES (?)", table_id)
