"""Setting and revoking standing orders. What they mean is up to the rules."""

from dataclasses import replace

from bot.play.hall import Hall
from bot.play.moves import STALE, Sitting, Ticket, check_running, holder, replace_orders, sitting_of
from bot.play.recording import play
from bot.store.records import Draft, Status


async def review(hall: Hall, table_id: int, user_id: int) -> Sitting:
    """Also gives up any action that was being queued."""
    async with hall.visit(table_id) as visit:
        player = visit.player(user_id)
        check_running(visit.table)
        if player.draft.queued:
            player.prompt_number += 1
            player.draft = Draft()
        return await sitting_of(visit, player)


async def give(hall: Hall, ticket: Ticket, user_id: int, offer_id: str, *, by_dm: bool) -> Sitting:
    """An order that covers the open question answers it at once."""
    async with hall.visit(ticket.table_id) as visit:
        player = holder(visit, ticket, user_id)
        check_running(visit.table)
        offers = visit.game.orders.offers(await visit.state(), ticket.seat)
        offer = next((offer for offer in offers if offer.id == offer_id), None)
        if offer is None or player.prompt_number != ticket.prompt_number:
            return replace(await sitting_of(visit, player), notice=STALE)
        notice = replace_orders(player, offer.orders)
        moved = await play(visit, player, (), by_dm=by_dm)
        if not moved and not any(order.label == offer.orders[0].label for order in player.orders):
            notice = f"That order is not set, since it would end at once: {offer.label}"
        sitting = await sitting_of(visit, player, since=visit.table.move if moved else None)
        return replace(sitting, notice=notice, moved=moved)


async def revoke(hall: Hall, table_id: int, user_id: int, slot: str | None) -> Sitting:
    """With no slot, all of them. A control of any age may do this."""
    async with hall.visit(table_id) as visit:
        player = visit.player(user_id)
        player.orders = tuple(order for order in player.orders if slot not in (None, order.slot))
        return await sitting_of(visit, player)


def can_queue(sitting: Sitting) -> bool:
    if sitting.table.status is not Status.LIVE or sitting.rehearsal:
        return False
    return sitting.game.orders.foresee(sitting.state, sitting.player.seat or "") is not None


async def start_queueing(hall: Hall, table_id: int, user_id: int) -> Sitting:
    """Open a draft out of turn. Confirm keeps it as an order."""
    async with hall.visit(table_id) as visit:
        player = visit.player(user_id)
        check_running(visit.table)
        sitting = await sitting_of(visit, player)
        if not can_queue(sitting):
            return sitting if sitting.rehearsal else replace(sitting, notice="No action can be queued now.")
        player.prompt_number += 1
        player.draft = Draft(queued=True)
        return await sitting_of(visit, player)
