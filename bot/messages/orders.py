"""Standing orders: the /orders page, and the offers that the panel makes unasked."""

from collections.abc import Sequence

import discord

from bot.messages import menus, text
from bot.messages.controls import (
    GREY,
    OPTIONS_IN_A_SELECT,
    Control,
    Message,
    Row,
    Verb,
    button,
    entry,
    select,
)
from bot.messages.text import safe
from bot.play.moves import PlayerContext, with_offers
from bot.play.orders import can_queue
from rules.kernel import Option, Order
from rules.kernel.words import capital

_OFFER_ROWS, _LABEL = 3, 45
_ABOUT = (
    "An order answers for you, so that nobody waits. It is secret, it stops at anything unforeseen, "
    "and you are told what it did."
)


def standing(orders: Sequence[Order], most: int) -> str:
    return text.clip("\n".join(f"• {safe(order.label)}" for order in orders), most)


def warnings(context: PlayerContext) -> list[str]:
    """A line for each standing order that cannot do what it says."""
    return [
        f"⚠️ Your order “{safe(order.label)}” cannot be carried out. {safe(reason)}"
        for order, reason in context.stuck_orders
    ]


def after_confirm(context: PlayerContext, most: int) -> list[str]:
    """The orders that will stand with a complete move, where it is a move that orders go with."""
    offers, ticked = context.offers, context.player.draft.offers
    if not (context.preview and context.preview.given and context.preview.complete):
        return []
    attached = [offer for offer in offers if offer.id in ticked]
    lines = ["⚠️ An order that you ticked does not go with this move."] * (len(attached) < len(ticked))
    if offers and (orders := with_offers(context.player.orders, attached)):
        heading = "With Confirm, your standing orders become:" if attached else "Your standing orders:"
        lines += ["", heading, standing(orders, most)]
    return lines


def _worded(label: str, group: str = "") -> tuple[str, str]:
    """A label that a phone can show, and the rest of it as small print."""
    label = label.removeprefix(f"{group}: ")
    label = capital(label)
    cut = max(label.rfind(mark, 0, _LABEL) for mark in (", ", "; ")) if len(label) > _LABEL else -1
    return (label[:cut], label[cut + 2 :]) if cut > 0 else (label, "")


def timely(context: PlayerContext) -> list[Row]:
    """With a complete move they are ticked, and set by Confirm. With none, one is set at once."""
    offers, ticked = context.offers[:OPTIONS_IN_A_SELECT], context.player.draft.offers
    if not offers:
        return []
    entries = []
    for offer in offers:
        label, rest = _worded(offer.label)
        entries.append(entry(label, offer.id, rest, chosen=offer.id in ticked))
    name = f"Save a wait (optional): {', '.join(dict.fromkeys(offer.group for offer in offers))}"
    if context.preview and context.preview.given:
        return [[select(name, Control(Verb.ATTACH, *context.key), entries, 0, len(entries))]]
    return [[select(name, Control(Verb.ORDER, *context.key), entries)]]


def page(context: PlayerContext, number: int = 0) -> Message:
    table, own = context.table, context.player.orders
    offers = context.offered(context.state)
    options = []
    for offer in offers:
        label, rest = _worded(offer.label, offer.group)
        options.append(Option(offer.id, label, note=rest, group=offer.group or "Orders"))
    layout = menus.menu_pages(options, _OFFER_ROWS)
    rows = menus.menu_rows(layout[number % len(layout)], options, Control(Verb.ORDER_MORE, *context.key))
    if own:
        entries = [entry(order.label, f"={order.slot}") for order in own[: OPTIONS_IN_A_SELECT - 1]]
        entries += [entry("All of them", "all")] * (len(own) > 1)
        rows.append([select("Revoke an order", Control(Verb.REVOKE, table.id), entries)])
    steer = [button("Play", Control(Verb.PLAY, table.id), discord.ButtonStyle.primary)]
    if can_queue(context):
        steer.append(button("Queue my next action", Control(Verb.QUEUE, table.id)))
    if len(layout) > 1:
        turn = Control(Verb.ORDERS, table.id, argument=str(number + 1))
        steer.append(button(f"More ({number % len(layout) + 1} of {len(layout)})", turn))
    lines = [standing(own, 2500) or "You have none.", *warnings(context)[:3], text.aside(_ABOUT)]
    if not offers:
        lines.append("No order can be set just now.")
    embed = discord.Embed(title="Your standing orders", description="\n\n".join(lines), colour=GREY)
    heading = text.heading(table) + (f"\n⚠️ {text.clip(safe(context.notice), 1200)}" if context.notice else "")
    return Message(heading, [embed], [*rows, steer])
