"""Turns a letter of the outbox into messages. A letter that events have overtaken becomes none."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import discord

import rules
from bot.messages import boards, posts, text
from bot.messages.panel import illustrated_panel
from bot.messages.parts import GREY, Message, looking
from bot.play.hall import Visit
from bot.play.moves import Sitting, sitting_of
from bot.store.records import Kind, Letter, Status, Table
from rules import Event


@dataclass
class Worded:
    messages: list[Message] = field(default_factory=list)
    view: Any = None
    """A spectator's view, if the last message is to show the position."""
    events: Sequence[Event] = ()

    sitting: Sitting | None = None
    """Whose panel is the message, in place of any other."""

    async def finished(self, table: Table) -> list[Message]:
        """With their pictures, which are drawn outside the transaction."""
        if self.sitting:
            return [await illustrated_panel(self.sitting, by_dm=True)]
        if self.view is not None:
            pictures = await boards.pictures(table, self.view, self.events)
            posts.add_position(self.messages[-1], table, rules.load(table.game).headline(self.view), pictures)
        return self.messages


async def word(visit: Visit, letter: Letter) -> Worded:
    if letter.kind in (Kind.POST, Kind.BOARD):
        return await _post(visit, letter)
    if letter.kind is Kind.QUESTION:
        player = visit.player(letter.user_id or 0)
        is_current = player.prompt_number == letter.prompt_number
        return Worded(sitting=await sitting_of(visit, player) if is_current else None)
    message = await _single(visit, letter)
    if message is None:
        return Worded()
    if letter.user_id is None:
        message.pings = letter.pings
    return Worded([message])


async def _post(visit: Visit, letter: Letter) -> Worded:
    table, store = visit.table, visit.store
    events, before = [], [f"**{text.safe(text.title(table))}** is played here from now on."]
    if letter.kind is Kind.BOARD:
        before.append(" v ".join(text.who(table, player, mention=True) for player in table.players))
    else:
        events = [
            event for event in await store.events(table.id, letter.move, letter.move) if event.is_for(None)
        ]
        before = posts.opening(table, (await store.epochs(table.id))[0]) if letter.move == 1 else []
        if table.thread_id == table.channel_id:
            before.insert(0, text.small(text.safe(text.title(table))))

    # After an outage all the text goes out, but only the latest map, and only the pings that still hold.
    is_latest = not await store.is_followed_by(letter, Kind.POST, Kind.BOARD)
    awaited = [player.user_id for player in table.awaited]
    pings = [id for id in letter.pings if is_latest or id in awaited]
    says_who = table.status is Status.LIVE and (is_latest or pings)
    messages = posts.story(
        events, before=before, after=[text.standing(table, mention=True)] if says_who else []
    )
    for message in (messages[0], messages[-1]):
        message.pings = [id for id in pings if message is messages[-1] or id not in awaited]
    if not is_latest:
        return Worded([message for message in messages if message.content])
    return Worded(messages, visit.game.view(await visit.state(), None), events)


async def _single(visit: Visit, letter: Letter) -> Message | None:
    table = visit.table
    player = table.player(letter.user_id or letter.about)
    is_current = player is not None and player.prompt_number == letter.prompt_number
    match letter.kind:
        case Kind.INVITATION if table.invitation_id or table.status is Status.INVITED:
            return posts.invitation(table, (await visit.store.epochs(table.id))[0])
        case Kind.ENDED:
            return posts.ended(table, await visit.store.epochs(table.id))
        case Kind.BIDDING if is_current and table.status is Status.BIDDING:
            return posts.bidding(table)
        case Kind.CANCEL_ASKED if player and player.wants_to_cancel and table.status is Status.LIVE:
            return posts.cancel_asked(table, player)
        case Kind.NUDGE if player and is_current:
            return posts.nudge(table, player)
        case Kind.SECRETS if player:
            events = await visit.store.events(table.id, letter.move, letter.move)
            lines = text.told(event for event in events if event.audience and event.is_for(player.seat))
            embed = discord.Embed(description=text.clip("\n".join(lines), text.EMBED_LIMIT), colour=GREY)
            return Message(_dm_heading(table), [embed], [looking(table.id)])
        case Kind.TROUBLE if table.trouble:
            return Message(f"{_dm_heading(table)}\n⚠️ {table.trouble}")
    return None


def _dm_heading(table: Table) -> str:
    return text.small(f"{text.safe(text.title(table))} · [go to the game]({text.link(table)})")
