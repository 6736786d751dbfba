"""Standing orders: the /orders page, and the offers that the panel makes unasked."""

from collections.abc import Sequence
from typing import Any

import discord

from bot.messages import menus, text
from bot.messages.controls import (
    GREY,
    OPTIONS_IN_A_SELECT,
    ControlId,
    ControlKind,
    Row,
    UnsentMessage,
    button,
    entry,
    select,
)
from bot.messages.text import safe
from bot.play.moves import PlayerContext, with_offers
from bot.play.orders import ALL_PRESETS, can_queue, has_order, presets_of
from rules.kernel import Option, Order, Preset
from rules.kernel.words import capital

_OFFER_ROWS, _LABEL = 3, 45
_ABOUT = (
    "An order answers for you, so that nobody waits. It is secret, it stops at anything unforeseen, "
    "and you are told what it did."
)
_ABOUT_PRESETS = (
    "A preset answers for you until you turn it off, so that nobody waits. It is secret, it never reads or "
    "plays your cards, and you are told what it did. An order under Advanced comes before it."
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
    # What follows a semicolon tells two versions of a plan apart, so it stays in the label.
    label, semicolon, version = capital(label).partition("; ")
    cut = label.rfind(", ", 0, _LABEL) if len(label + semicolon + version) > _LABEL else -1
    head, rest = (label[:cut], label[cut + 2 :]) if cut > 0 else (label, "")
    return head + semicolon + version, rest


def timely(context: PlayerContext) -> list[Row]:
    """With a complete move they are ticked, and set by Confirm. With none, one is set at once."""
    offers, ticked = context.offers[:OPTIONS_IN_A_SELECT], context.player.draft.offers
    if not offers:
        return _invitation_to_presets(context)
    entries = []
    for offer in offers:
        label, rest = _worded(offer.label)
        entries.append(entry(label, offer.id, rest, chosen=offer.id in ticked))
    name = f"Save a wait (optional): {', '.join(dict.fromkeys(offer.group for offer in offers))}"
    if context.preview and context.preview.given:
        return [[select(name, ControlId(ControlKind.ATTACH, *context.key), entries, 0, len(entries))]]
    return [[select(name, ControlId(ControlKind.ORDER, *context.key), entries)]]


def _invitation_to_presets(context: PlayerContext) -> list[Row]:
    """In the first turn. It leads to the page, so that nobody sets a preset without seeing what it does."""
    player, preview = context.player, context.preview
    is_drafting = player.draft.queued or (preview and preview.given)
    if not context.table.is_running or is_drafting or context.game.turn(context.state) > 1:
        return []
    if any(order.is_preset for order in player.orders) or not presets_of(context):
        return []
    return [
        [button("Wait less: choose presets", ControlId(ControlKind.ORDERS, context.table.id, argument="0"))]
    ]


def page(context: PlayerContext, number: int = 0) -> UnsentMessage:
    """Page 0 has the presets, and the pages after it all other orders. With no presets, it is page 1."""
    table, presets = context.table, presets_of(context) if context.table.is_running else []
    is_advanced = number > 0 or not presets
    own = [order for order in context.player.orders if not order.is_preset]
    lines = [standing(own, 2500) or "You have none.", *warnings(context)[:3], text.aside(_ABOUT)]
    steer = [button("Play", ControlId(ControlKind.PLAY, table.id), discord.ButtonStyle.primary)]
    if can_queue(context):
        steer.append(button("Queue my next action", ControlId(ControlKind.QUEUE, table.id)))
    embeds = []
    if is_advanced:
        rows, more = _offer_rows(context, max(number, 1))
        steer += more + [button("Presets", ControlId(ControlKind.ORDERS, table.id, argument="0"))] * bool(
            presets
        )
        lines += ["No order can be set just now."] * (not rows)
    else:
        rows, embeds = _preset_rows(context, presets), [_preset_embed(context, presets)]
        steer.append(button("Advanced", ControlId(ControlKind.ORDERS, table.id, argument="1")))
    if own:
        entries = [entry(order.label, f"={order.slot}") for order in own[: OPTIONS_IN_A_SELECT - 1]]
        has_presets = len(own) < len(context.player.orders)
        entries += [entry("All of them" + ", and the presets" * has_presets, "all")] * (len(own) > 1)
        rows.append([select("Revoke an order", ControlId(ControlKind.REVOKE, table.id), entries)])
    if own or is_advanced:
        title = "Your other orders" if len(own) < len(context.player.orders) else "Your standing orders"
        embeds.append(discord.Embed(title=title, description="\n\n".join(lines), colour=GREY))
    heading = text.heading(table) + (f"\n⚠️ {text.clip(safe(context.notice), 1200)}" if context.notice else "")
    return UnsentMessage(heading, embeds, [*rows, steer])


def _preset_embed(context: PlayerContext, presets: Sequence[Preset]) -> discord.Embed:
    blocks = []
    for order, points in presets:
        title = f"**{safe(order.label)}**: {'✅ on' if has_order(context.player, order) else 'off'}"
        blocks.append("\n".join([title, *(f"• {safe(point)}" for point in points)]))
    description = "\n\n".join([*blocks, text.aside(_ABOUT_PRESETS)])
    return discord.Embed(title="Presets", description=description, colour=GREY)


def _preset_rows(context: PlayerContext, presets: Sequence[Preset]) -> list[Row]:
    give, switches, off = ControlId(ControlKind.ORDER_MORE, *context.key), [], 0
    for order, _ in presets:
        if has_order(context.player, order):
            revoke = ControlId(ControlKind.REVOKE, context.table.id, argument=f"={order.slot}")
            switches.append(button(f"Turn off: {order.label}", revoke))
        else:
            switches.append(button(f"Turn on: {order.label}", give._replace(argument=order.slot)))
            off += 1
    everything = button("Turn all on", give._replace(argument=ALL_PRESETS), discord.ButtonStyle.success)
    return [switches + [everything] * (off > 1)]


def _offer_rows(context: PlayerContext, number: int) -> tuple[list[Row], list[discord.ui.Button[Any]]]:
    """One page of the offers, counted from 1, and the button for the next if there is one."""
    options = []
    for offer in context.offered(context.state):
        label, rest = _worded(offer.label, offer.group)
        options.append(Option(offer.id, label, note=rest, group=offer.group or "Orders"))
    layout = menus.menu_pages(options, _OFFER_ROWS)
    place = (number - 1) % len(layout)
    rows = menus.menu_rows(layout[place], options, ControlId(ControlKind.ORDER_MORE, *context.key))
    turn = ControlId(ControlKind.ORDERS, context.table.id, argument=str(number + 1))
    return rows, [button(f"More ({place + 1} of {len(layout)})", turn)] * (len(layout) > 1)
