"""Showing a person the computer's reply in the panel in which they have just moved.

The reply also queues their next question as a DM. That waits while the panel is being brought up to date, and
is withdrawn afterwards, so a crash or a failed edit leaves them with the DM.
"""

from collections.abc import Awaitable, Callable
from dataclasses import replace

from bot.play.computer import ComputerMover
from bot.play.moves import PlayerContext, context_of
from bot.play.service import TableService, TableTransaction
from bot.store.records import MessageDestination, MessageKind

_SOON, _LONGEST_WAIT = 2, 120
"""In seconds. If the reply does not come soon, the panel first says that the move is saved."""


async def show_with_reply(
    table_service: TableService,
    computer: ComputerMover,
    moved: PlayerContext,
    show: Callable[[PlayerContext], Awaitable[None]],
    *,
    by_dm: bool,
) -> None:
    table_id, user_id = moved.table.id, moved.player.user_id or 0
    with table_service.holding_back(MessageDestination(table_id, user_id)):
        if not await computer.finishes(table_id, _SOON):
            await show(moved)
            if not await computer.finishes(table_id, _LONGEST_WAIT):
                return
        async with table_service.reading(table_id) as txn:
            context = await context_of(txn, txn.player(user_id), since=moved.table.move)
        await show(replace(context, notice=moved.notice, moved=True))
        async with table_service.transaction(table_id) as txn:
            await _mark_shown(txn, context, by_dm)


async def _mark_shown(txn: TableTransaction, shown: PlayerContext, by_dm: bool) -> None:
    """A Combat card is still asked for by DM, though without a sound."""
    player, prompt = txn.table.players[shown.player.place], shown.start and shown.start.prompt
    player.seen = max(player.seen, shown.table.move)
    is_combat_card = prompt and prompt.secret and prompt.topic in txn.game.news.combat_card_topics
    for row in await txn.store.outbox_messages(MessageDestination(txn.table.id, shown.player.user_id)):
        if row.kind is MessageKind.QUESTION and row.move <= shown.table.move:
            if is_combat_card and not by_dm:
                row.pings = ()
                await txn.store.save_outbox_message(row)
            else:
                await txn.store.remove_outbox_message(row)
