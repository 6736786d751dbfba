"""What everyone reads: the invitation, the bidding, each move and the end."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import discord

import rules
from bot.messages import text
from bot.messages.parts import Control, Message, Row, Verb, button, doors, entry, select
from bot.messages.text import safe, small
from bot.play import dice
from bot.store.records import Epoch, Player, Status, Table
from rules import Event

if TYPE_CHECKING:
    from bot.render import Picture


def invitation(table: Table, epoch: Epoch) -> Message:
    host, *guests = table.players
    lines = [f"## {rules.load(table.game).title}, game {table.id}"]
    if table.status is Status.INVITED:
        invited = " and ".join(f"<@{guest.user_id}>" if guest.user_id else "anyone" for guest in guests)
        lines.append(f"<@{host.user_id}> invites {invited} to play.")
        if auction := table.auction:
            lines.append(f"Players bid {auction.currency} to play {text.seat_name(table, auction.seat)}.")
        elif host.seat:
            lines.append(f"{safe(host.name)} plays {text.seat_name(table, host.seat)}.")
        else:
            lines.append("Sides are drawn by lot.")
    else:
        players = [text.who(table, player, mention=True) for player in table.players if player.user_id]
        lines.append(safe(table.ending) or " v ".join(players))
    lines += map(safe, table.terms)
    if table.practice:
        lines.append("This is a practice game, and is never rated.")
    lines.append(small(f"Dice seal, opened when the game ends: `{dice.commitment(epoch)}`"))
    row = [
        button("Accept", Control(Verb.ACCEPT, table.id), discord.ButtonStyle.success),
        button("Decline" if any(g.user_id for g in guests) else "Withdraw", Control(Verb.WITHDRAW, table.id)),
    ]
    return Message("\n".join(lines), rows=[row] if table.status is Status.INVITED else [])


def bidding(table: Table) -> Message:
    auction = table.auction
    assert auction
    bidder, leader = table.players[auction.bidders[0]], table.players[auction.bidders[-1]]
    prize = text.seat_name(table, auction.seat)
    lines = [
        f"**Bidding to play {prize}**",
        f"A bid is the number of {auction.currency} given to the other side.",
    ]
    if auction.high is None:
        lines.append(f"<@{bidder.user_id}> was drawn to bid first.")
    else:
        lines.append(f"{safe(leader.name)} bids **{auction.amounts[auction.high]}**.")
        lines.append(f"<@{bidder.user_id}>, will you bid more?")
    control = Control(Verb.BID, table.id, "", bidder.prompt_number)
    entries = [
        entry(f"Give {amount} to play {prize}", str(index))
        for index, amount in enumerate(auction.amounts)
        if auction.high is None or index > auction.high
    ]
    rows: list[Row] = [[select(f"Bid {auction.currency}", control, entries)]]
    if auction.high is not None:
        rows.append([button(f"No: let {leader.name} play {prize}", control._replace(argument="no"))])
    return Message("\n".join(lines), rows=rows)


def opening(table: Table, epoch: Epoch) -> list[str]:
    return [
        " v ".join(text.who(table, player, mention=True) for player in table.players),
        small(
            "**Play** opens your private panel. Nothing counts until you confirm it. `/help` has the rest."
        ),
        small(f"Acceptances mixed into the dice: `{','.join(epoch.acceptances)}`"),
    ]


def story(events: Sequence[Event], *, before: Sequence[str] = (), after: Sequence[str] = ()) -> list[Message]:
    """The public events, in as many messages as they need. Their number does not depend on `after`."""
    lines = [*before, *text.told(event for event in events if event.is_for(None))]
    parts = text.split(lines, text.MESSAGE_LIMIT - 400) or [""]
    parts[-1] = "\n\n".join(filter(None, [parts[-1], text.clip("\n".join(after), 398)]))
    return [Message(part) for part in parts]


def add_position(message: Message, table: Table, headline: str, pictures: Sequence["Picture"]) -> None:
    """The pictures, the score and the buttons, under the last message of a post."""
    for picture in pictures:
        message.show(picture)
    if not message.embeds:
        message.embeds.append(discord.Embed(description=text.standing(table)))
    message.embeds[-1].set_footer(text=text.clip(headline, 1000))
    message.rows = [doors(table.id)]


def ended(table: Table, epochs: Sequence[Epoch]) -> Message:
    lines = [
        f"## Game {table.id} is {table.status}",
        safe(table.ending),
        " v ".join(text.who(table, player, mention=True) for player in table.players),
    ]
    for epoch in epochs:
        lines.append(
            small(
                f"Dice secret `{epoch.secret.hex()}`, whose SHA-256 is the seal `{dice.commitment(epoch)}`. "
                f"Acceptances `{','.join(epoch.acceptances)}`."
            )
        )
    return Message("\n".join(lines))


def cancel_asked(table: Table, asker: Player) -> Message:
    others = " ".join(f"<@{player.user_id}>" for player in table.players if player is not asker)
    content = (
        f"{others} {safe(asker.name)} asks to cancel game {table.id}, with no result. "
        "To refuse, just play on: the request lapses at the next move."
    )
    agree = button("Agree to cancel", Control(Verb.CANCEL, table.id), discord.ButtonStyle.danger)
    return Message(content, rows=[[agree]])


def nudge(table: Table, player: Player) -> Message:
    content = (
        f"<@{player.user_id}>, you have to {safe(player.waiting_for or 'play')}, and I could not DM you. "
        "Press **Play** to do it privately here."
    )
    return Message(content, rows=[doors(table.id)])
