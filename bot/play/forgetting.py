"""A person leaves a game for good. The game stays, for the others who played it."""

from contextlib import suppress

from bot.play import endings
from bot.play.hall import Visit
from bot.play.recording import record_ending
from bot.store.records import OPEN, Status
from rules import Refused


async def leave(visit: Visit, user_id: int) -> None:
    table, player = visit.table, visit.player(user_id)
    if table.status not in OPEN:
        return
    if table.status is Status.INVITED or (table.status is Status.BIDDING and not table.event):
        await record_ending(visit, f"{player.tag} left before the game began.", None, by=player)
    elif player not in table.contenders:
        await visit.note("The umpire has left. A moderator can put someone else in their place.")
    else:
        with suppress(Refused):  # They were already out of a game that goes on.
            await endings.give_up(visit, player, f"{player.tag} resigned.", endings.RESIGNATION)
