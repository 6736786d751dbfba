"""A game whose saved data is damaged: finding out what is lost, stopping its clocks, and mending it."""

import logging

from bot.play import moderation
from bot.play.commit import record_ending
from bot.play.move_history import last_good_move
from bot.play.service import DAMAGE_ADVICE, TableTransaction
from bot.store import compaction
from bot.store.damage import DamagedGame
from bot.store.records import OPEN, TableStatus
from rules import Refused

log = logging.getLogger(__name__)

_BOT, _HOST = "Red Arrow", "The host"
_STUCK = f"This game is damaged: its position cannot be read. {DAMAGE_ADVICE}"


async def damaged_parts(txn: TableTransaction) -> list[str]:
    """Read all that is saved of the game. What an earlier mending gave up as lost is not listed again."""
    store, table_id = txn.store, txn.table.id
    await store.numbered_snapshots(table_id, txn.game.loads)
    for read in (store.moves, store.draws, store.epochs):
        await read(table_id)
    return sorted(unreadable.part for unreadable in store.unreadable_parts if unreadable.table_id == table_id)


async def is_stuck(txn: TableTransaction) -> bool:
    if txn.table.status is TableStatus.LIVE:
        try:
            await txn.state()
        except DamagedGame:
            return True
    return False


async def pause_if_stuck(txn: TableTransaction) -> None:
    """Nobody can move, so nobody may run out of time."""
    if not txn.table.paused and await is_stuck(txn):
        log.warning("Game %d is damaged, and has been paused. Run `redarrow check`.", txn.table.id)
        await txn.note(_STUCK)
        await moderation.pause(txn, _BOT)


async def mend(txn: TableTransaction) -> str:
    """Give up what cannot be read, and go back to the last good position if need be. Says what was done."""
    table, parts = txn.table, await damaged_parts(txn)
    if not (parts or await is_stuck(txn)):
        raise Refused(f"Game {table.id} is not damaged.")
    await _give_up_as_lost(txn)
    if not await is_stuck(txn):
        return f"Game {table.id} is mended, and stands where it did. Lost: {'; '.join(parts)}."
    if (good := await last_good_move(txn)) is None:
        raise Refused(f"No position of game {table.id} can be read. Restore a backup, or add --end.")
    # A referee's pause is for the referee to lift.
    notes = await txn.store.notes(table.id)
    was_paused_for_damage = any((note.move, note.text) == (table.move, _STUCK) for note in notes)
    await txn.note(f"The game was damaged. Its last position that can be read is that of move {good}.")
    await moderation.rewind(txn, _HOST, good)
    if table.paused and was_paused_for_damage:
        await moderation.resume(txn, _HOST)
    return f"Game {table.id} has gone back to move {good}, its last good position. Its players will be told."


async def end(txn: TableTransaction) -> str:
    """With no result."""
    table = txn.table
    if not (await damaged_parts(txn) or await is_stuck(txn)):
        raise Refused(f"Game {table.id} is not damaged.")
    await _give_up_as_lost(txn)
    if table.status not in OPEN:
        return f"Game {table.id} had already ended. What could not be read of it is marked as lost."
    await record_ending(txn, "The host cancelled the game, because it was damaged.", None, by=None)
    return f"Game {table.id} has ended with no result. Its players will be told."


async def _give_up_as_lost(txn: TableTransaction) -> None:
    await compaction.rewrite_as_read(txn.store, txn.table.id, txn.game.loads)
    await txn.store.save_table(txn.table)
