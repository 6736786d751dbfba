"""A person leaves a game for good. The game stays, for the others who played it."""

from contextlib import suppress

from bot.play import endings, moderation
from bot.play.commit import record_ending
from bot.play.service import TableTransaction
from bot.store.damage import DamagedGame
from bot.store.records import OPEN, TableStatus
from rules import Refused


async def leave(txn: TableTransaction, user_id: int) -> None:
    table, player = txn.table, txn.player(user_id)
    if table.status not in OPEN:
        return
    if table.status is TableStatus.INVITED or (table.status is TableStatus.BIDDING and not table.event):
        await record_ending(txn, f"{player.tag} left before the game began.", None, by=player)
    elif table.is_solo:
        await record_ending(txn, f"{player.tag} cancelled the game, and left.", None, by=player)
    elif player not in table.contenders:
        await txn.note("The umpire has left. A moderator can put someone else in their place.")
    elif moderation.can_leave_to_computer(table, player):
        with suppress(DamagedGame):  # The seat has changed hands, and mending the game asks its question.
            await moderation.leave_to_computer(txn, player)
    else:
        with suppress(Refused):  # They were already out of a game that goes on.
            await endings.give_up(txn, player, f"{player.tag} resigned.", endings.RESIGNATION)
