"""A game whose saved data is damaged: finding out what is lost, stopping its clocks, and mending it."""

import logging

from bot.play import refereeing
from bot.play.hall import WAYS_OUT, Visit
from bot.play.past import last_good_move
from bot.play.recording import record_ending
from bot.store import compaction
from bot.store.damage import DamagedGame
from bot.store.records import OPEN, Status
from rules import Refused

log = logging.getLogger(__name__)

_BOT, _HOST = "Red Arrow", "The host"
_STUCK = f"This game is damaged: its position cannot be read. {WAYS_OUT}"


async def damaged_parts(visit: Visit) -> list[str]:
    """Read all that is saved of the game. What an earlier mending gave up as lost is not listed again."""
    store, table_id = visit.store, visit.table.id
    await store.numbered_snapshots(table_id, visit.game.loads)
    for read in (store.moves, store.draws, store.epochs):
        await read(table_id)
    return sorted(loss.part for loss in store.losses if loss.table_id == table_id)


async def is_stuck(visit: Visit) -> bool:
    if visit.table.status is Status.LIVE:
        try:
            await visit.state()
        except DamagedGame:
            return True
    return False


async def pause_if_stuck(visit: Visit) -> None:
    """Nobody can move, so nobody may run out of time."""
    if not visit.table.paused and await is_stuck(visit):
        log.warning("Game %d is damaged, and has been paused. Run `redarrow check`.", visit.table.id)
        await visit.note(_STUCK)
        await refereeing.pause(visit, _BOT)


async def mend(visit: Visit) -> str:
    """Give up what cannot be read, and go back to the last good position if need be. Says what was done."""
    table, parts = visit.table, await damaged_parts(visit)
    if not (parts or await is_stuck(visit)):
        raise Refused(f"Game {table.id} is not damaged.")
    await _give_up_as_lost(visit)
    if not await is_stuck(visit):
        return f"Game {table.id} is mended, and stands where it did. Lost: {'; '.join(parts)}."
    if (good := await last_good_move(visit)) is None:
        raise Refused(f"No position of game {table.id} can be read. Restore a backup, or add --end.")
    # A referee's pause is for the referee to lift.
    notes = await visit.store.notes(table.id)
    was_paused_for_damage = any((note.move, note.text) == (table.move, _STUCK) for note in notes)
    await visit.note(f"The game was damaged. Its last position that can be read is that of move {good}.")
    await refereeing.rewind(visit, _HOST, good)
    if table.paused and was_paused_for_damage:
        await refereeing.resume(visit, _HOST)
    return f"Game {table.id} has gone back to move {good}, its last good position. Its players will be told."


async def end(visit: Visit) -> str:
    """With no result."""
    table = visit.table
    if not (await damaged_parts(visit) or await is_stuck(visit)):
        raise Refused(f"Game {table.id} is not damaged.")
    await _give_up_as_lost(visit)
    if table.status not in OPEN:
        return f"Game {table.id} had already ended. What could not be read of it is marked as lost."
    await record_ending(visit, "The host cancelled the game, because it was damaged.", None, by=None)
    return f"Game {table.id} has ended with no result. Its players will be told."


async def _give_up_as_lost(visit: Visit) -> None:
    await compaction.rewrite_as_read(visit.store, visit.table.id, visit.game.loads)
    await visit.store.save_table(visit.table)
