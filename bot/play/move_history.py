"""A game's history without the moves that were taken back."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Protocol, TypeVar

from msgspec import structs

from bot.play.service import TableTransaction
from bot.store.damage import DamagedGame
from bot.store.move_log import LOST_SNAPSHOT
from bot.store.records import Player, StoredMove


class _MoveOrUndo(Protocol):
    @property
    def restores(self) -> int | None: ...


M = TypeVar("M", bound=_MoveOrUndo)


def moves_that_stand(moves: Sequence[M]) -> list[M]:
    """The moves that led to the present position."""
    line, number = [], len(moves)
    while number:
        move = moves[number - 1]
        if move.restores is None:
            line.append(move)
        number = move.restores or number - 1
    return line[::-1]


async def positions_that_stand(txn: TableTransaction) -> list[StoredMove]:
    """The moves that stand, each with its snapshot, and without any whose snapshot is lost."""
    snapshots = await txn.store.numbered_snapshots(txn.table.id)
    return [
        structs.replace(move, snapshot=snapshots[move.number])
        for move in moves_that_stand(await txn.store.moves(txn.table.id))
        if snapshots.get(move.number, LOST_SNAPSHOT) != LOST_SNAPSHOT
    ]


async def last_good_move(txn: TableTransaction) -> int | None:
    """The latest move that stands and whose position can be read."""
    for move in reversed(moves_that_stand(await txn.store.moves(txn.table.id))):
        with suppress(DamagedGame):
            await txn.state(move.number)
            return move.number
    return None


async def with_a_say(txn: TableTransaction, at_move: int) -> list[Player]:
    """The people whose consent counts: those who had a side at that move, and had not given it up."""
    line = moves_that_stand(await txn.store.moves(txn.table.id))
    gone = {move.seat for move in line if move.resigns and move.number <= at_move}
    return [player for player in txn.table.contenders if player.is_present and player.seat not in gone]
