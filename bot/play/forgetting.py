"""A person leaves every game for good. The games stay, for the others who played them."""

from contextlib import suppress

from bot.play import endings
from bot.play.hall import Visit
from bot.play.recording import record_ending
from bot.store import Transaction
from bot.store.records import Player, Status
from rules import Refused


async def leave_all(store: Transaction, user_id: int, now: float) -> list[Visit]:
    """The visits are saved, and have to be announced after the commit."""
    visits: dict[int, Visit] = {}
    # Resigning the first game of a match begins its second.
    while tables := [table for table in await store.tables_of(user_id) if table.id not in visits]:
        for table in tables:
            visit = visits[table.id] = Visit(store, table, now)
            await _leave(visit, visit.player(user_id))
            await store.save_table(table)
    return list(visits.values())


async def _leave(visit: Visit, player: Player) -> None:
    table = visit.table
    if table.status is Status.INVITED or (table.status is Status.BIDDING and not table.event):
        await record_ending(visit, f"{player.tag} left before the game began.", None, by=player)
    elif player not in table.contenders:
        await visit.note("The umpire has left. A moderator can put someone else in their place.")
    else:
        with suppress(Refused):  # They were already out of a game that goes on.
            await endings.give_up(visit, player, f"{player.tag} resigned.", endings.RESIGNATION)
