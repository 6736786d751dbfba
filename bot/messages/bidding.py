"""Bidding for a seat. The thread's post has only Play, so no menu of a finished round is left in it."""

import discord

from bot.messages import text
from bot.messages.controls import ControlId, ControlKind, UnsentMessage, button, entry, select
from bot.messages.text import safe
from bot.store.records import Player, Table

_NO_BID = "no"


def post(table: Table) -> UnsentMessage:
    play = button("Play", ControlId(ControlKind.PLAY, table.id), discord.ButtonStyle.primary)
    return UnsentMessage(_standing(table), rows=[[play]])


def panel(table: Table, player: Player) -> UnsentMessage:
    """Only the player whose turn it is gets the menu."""
    auction, message = table.auction, UnsentMessage(_standing(table))
    assert auction
    if player.place != auction.bidders[0]:
        return message
    control = ControlId(ControlKind.BID, table.id, "", player.prompt_number)
    amounts = range(0 if auction.high is None else auction.high + 1, len(auction.amounts))
    for seat in auction.seat_choices or [""]:
        entries = [entry(_bid_label(table, index, seat), str(index)) for index in amounts]
        placeholder = f"Bid to play {text.seat_name(table, seat)}" if seat else f"Bid {auction.currency}"
        message.rows.append([select(placeholder, control._replace(seat=seat), entries)])
    if auction.high is not None:
        message.rows.append([button(_bid_label(table, None), control._replace(argument=_NO_BID))])
    return message


def confirmation(table: Table, prompt_number: int, amount: int | None, seat: str = "") -> UnsentMessage:
    """`amount` is an index of the auction's amounts, or None for no bid."""
    control = ControlId(
        ControlKind.CONFIRM_BID, table.id, seat, prompt_number, _NO_BID if amount is None else str(amount)
    )
    lines = [
        _rules(table),
        f"**{safe(_bid_label(table, amount, seat))}?**",
        text.small("A bid cannot be taken back."),
    ]
    back = button("Back", control._replace(argument=""))
    return UnsentMessage(
        "\n".join(lines), rows=[[button("Confirm", control, discord.ButtonStyle.success), back]]
    )


def prize(table: Table) -> str:
    """What is bid for, as the end of a sentence."""
    assert table.auction
    return (
        "for sides" if table.auction.seat_choices else f"to play {text.seat_name(table, table.auction.seat)}"
    )


def _bid_label(table: Table, amount: int | None, seat: str = "") -> str:
    auction = table.auction
    assert auction
    side = text.seat_name(table, seat or auction.seat)
    if amount is None:
        return f"No: let {table.players[auction.bidders[-1]].name} play {side}"
    return f"Give {auction.amounts[amount]} to play {side}"


def _rules(table: Table) -> str:
    assert table.auction
    return f"A bid is the number of {table.auction.currency} given to the other side."


def _standing(table: Table) -> str:
    auction = table.auction
    assert auction
    bidder, leader = table.players[auction.bidders[0]], table.players[auction.bidders[-1]]
    lines = [f"**Bidding {prize(table)}**", _rules(table)]
    if auction.high is None:
        lines.append(f"<@{bidder.user_id}> {'names a side and ' * bool(auction.seat_choices)}bids first.")
    else:
        lines.append(f"{safe(leader.name)} bids **{auction.amounts[auction.high]}**.")
        lines.append(f"<@{bidder.user_id}>, will you bid more?")
    return "\n".join(lines)
