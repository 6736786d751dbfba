"""Setting and revoking standing orders. What they mean is up to the rules."""

from dataclasses import replace

from bot.play.commit import play
from bot.play.moves import (
    STALE,
    PlayerContext,
    PromptKey,
    check_running,
    context_of,
    key_holder,
    replace_orders,
)
from bot.play.service import TableService
from bot.store.records import Draft, Player, TableStatus
from rules.kernel import Offer, Order, Preset

ALL_PRESETS = "presets"


async def review(table_service: TableService, table_id: int, user_id: int) -> PlayerContext:
    """What /orders shows. It also drops any action that was being queued."""
    async with table_service.transaction(table_id) as txn:
        player = txn.player(user_id)
        check_running(txn.table)
        if player.draft.queued:
            player.prompt_number += 1
            player.draft = Draft()
        return await context_of(txn, player)


async def give(
    table_service: TableService, key: PromptKey, user_id: int, offer_id: str, *, by_dm: bool
) -> PlayerContext:
    """Set an offer's orders, or a preset. An order that covers the open question answers it at once."""
    async with table_service.transaction(key.table_id) as txn:
        player = key_holder(txn, key, user_id)
        check_running(txn.table)
        state, book = await txn.state(), txn.game.orders
        presets = tuple(
            preset.order
            for preset in book.presets(state, key.seat)
            if offer_id in (preset.order.slot, ALL_PRESETS)
        )
        if presets:
            # A preset means the same at any time, so its control is never out of date.
            if not (unset := tuple(order for order in presets if not has_order(player, order))):
                return await context_of(txn, player)
            offer: Offer | None = Offer(offer_id, unset[0].label, "", unset)
        elif player.prompt_number == key.prompt_number:
            offer = next((offer for offer in book.offers(state, key.seat) if offer.id == offer_id), None)
        else:
            offer = None
        if offer is None:
            return replace(await context_of(txn, player), notice=STALE)
        notice = replace_orders(player, offer.orders)
        moved = await play(txn, player, (), by_dm=by_dm)
        if not moved and not any(order.label == offer.orders[0].label for order in player.orders):
            notice = f"That order is not set, since it would end at once: {offer.label}"
        context = await context_of(txn, player, since=txn.table.move if moved else None)
        return replace(context, notice=notice, moved=moved)


def presets_of(context: PlayerContext) -> list[Preset]:
    return context.game.orders.presets(context.state, context.player.seat or "")


def preset_ids(context: PlayerContext) -> list[str]:
    """What `give` takes for the presets."""
    return [ALL_PRESETS, *(preset.order.slot for preset in presets_of(context))]


def has_order(player: Player, order: Order) -> bool:
    return any(own.slot == order.slot for own in player.orders)


async def revoke(table_service: TableService, table_id: int, user_id: int, slot: str | None) -> PlayerContext:
    """With no slot, all of them. A control of any age may do this."""
    async with table_service.transaction(table_id) as txn:
        player = txn.player(user_id)
        player.orders = tuple(order for order in player.orders if slot not in (None, order.slot))
        return await context_of(txn, player)


def can_queue(context: PlayerContext) -> bool:
    is_asked = context.preview and (context.player.waiting_for is not None or context.player.draft.queued)
    if context.table.status is not TableStatus.LIVE or is_asked:
        return False
    return context.game.orders.foresee(context.state, context.player.seat or "") is not None


async def start_queueing(table_service: TableService, table_id: int, user_id: int) -> PlayerContext:
    """Open a draft out of turn. Confirm keeps it as an order."""
    async with table_service.transaction(table_id) as txn:
        player = txn.player(user_id)
        check_running(txn.table)
        context = await context_of(txn, player)
        if not can_queue(context):
            return context if context.preview else replace(context, notice="No action can be queued now.")
        player.prompt_number += 1
        player.draft = Draft(queued=True)
        return await context_of(txn, player)
