"""Turns a row of the outbox into messages. A row that events have overtaken becomes none."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import discord

import rules
from bot import render, workers
from bot.messages import bidding, boards, notices, posts, text, watch
from bot.messages.controls import GREY, UnsentMessage, lookup_buttons
from bot.messages.panel import illustrated_panel
from bot.messages.replay import open_button
from bot.play import game_record, undo
from bot.play.move_history import moves_that_stand
from bot.play.moves import PlayerContext, context_of
from bot.play.queries import TableHistory
from bot.play.service import TableTransaction
from bot.play.timers import clocks, deliveries
from bot.store.damage import DamagedGame
from bot.store.records import OPEN, DiceEpoch, MessageKind, OpenPost, OutboxMessage, Table, TableStatus
from rules import Event, Refused

READ_AT_LENGTH = (MessageKind.ENDED, MessageKind.UNDO_ASKED, MessageKind.DIGEST)
"""The rows that are composed from a whole game's log."""

_LONGEST_RUN_UP = 550
"""In characters."""


@dataclass
class ComposedMessages:
    messages: list[UnsentMessage] = field(default_factory=list)
    view: Any = None
    """A spectator's view, if the last message is to show the position."""
    events: Sequence[Event] = ()
    move: int = 0
    """The move that the view follows."""
    battle: Sequence[Event] = ()
    """The public events since the start of the battle that the post tells of."""
    joins: OpenPost | None = None
    """The post whose words the one message repeats, and whose place it is to take."""
    can_grow: bool = False
    """Later moves may join it."""
    context: PlayerContext | None = None
    """Whose panel is the message, in place of any other."""
    private_to: str | None = None
    """The seat whose secrets the events are. The message shows any cards that they give it."""
    is_digest: bool = False
    """The one message shows the view's whole board, and no more."""
    silent: bool = False
    at_length: Callable[[], UnsentMessage] | None = None
    """Words a message that takes a whole game's log, in place of any other."""

    async def finished(self, table: Table) -> list[UnsentMessage]:
        """With their pictures, which are drawn outside the transaction."""
        if self.context:
            self.messages = [await illustrated_panel(self.context, by_dm=True)]
        elif self.at_length:
            self.messages = [await workers.LONG.run(self.at_length)]
        elif self.private_to:
            if cards := await boards.drawn(table, render.cards_drawn, self.private_to, self.events):
                self.messages[0].attach(cards)
        elif self.is_digest:
            await boards.add_board(self.messages[0], table, self.view)
        elif self.view is not None:
            # The map is drawn last. In a burst, every game's would otherwise be held while the rest queue.
            battle = await boards.drawn(table, render.battle, self.view, self.battle) if self.battle else None
            pictures = await boards.pictures(table, self.view, self.events)
            if battle:
                pictures.insert(1, battle)
            headline = rules.load(table.game).headline(self.view)
            posts.add_position(self.messages[-1], table, self.move, headline, pictures)
        for message in self.messages:
            message.silent = self.silent
        return self.messages


async def compose(
    txn: TableTransaction, row: OutboxMessage, earlier: OpenPost | None = None
) -> ComposedMessages:
    """`earlier` is a post that this row's moves may join."""
    if row.kind in (MessageKind.POST, MessageKind.BOARD):
        composed = await _post(txn, row, earlier)
    elif row.kind is MessageKind.QUESTION:
        player = txn.table.player(row.user_id)
        if player is None or player.prompt_number != row.prompt_number:
            return ComposedMessages()
        composed = ComposedMessages(context=await context_of(txn, player, since=player.last_move))
    elif row.kind is MessageKind.ENDED and row.user_id is None and txn.table.status not in OPEN:
        composed = ComposedMessages(at_length=await _ended(txn, row))
    elif row.kind is MessageKind.SECRETS:
        composed = await _secrets(txn, row)
    elif row.kind is MessageKind.DIGEST:
        composed = await _digest(txn, row)
    elif message := await _single(txn, row):
        message.pings = row.pings if row.user_id is None else ()
        composed = ComposedMessages([message])
    else:
        return ComposedMessages()
    composed.silent = await _is_silent(txn, row)
    return composed


async def _is_silent(txn: TableTransaction, row: OutboxMessage) -> bool:
    """A DM that asks nothing new makes no sound, and nor does a ping in quiet hours."""
    called = row.pings
    if row.kind in (MessageKind.ENDED, MessageKind.DIGEST) and row.user_id:
        called = () if row.user_id == row.about else (row.user_id,)
    if not called:
        return row.kind in (MessageKind.SECRETS, MessageKind.QUESTION, MessageKind.ENDED)
    reminder_settings = [await txn.store.reminder_settings(user_id) for user_id in called]
    return all(clocks.after_quiet_hours(theirs, txn.now) > txn.now for theirs in reminder_settings)


async def _first_epoch(txn: TableTransaction) -> DiceEpoch:
    """The one whose seal the players accept. Only a restored backup has an earlier one."""
    epochs = await txn.store.epochs(txn.table.id)
    return next((epoch for epoch in epochs if epoch.acceptances), epochs[-1])


async def _post(txn: TableTransaction, row: OutboxMessage, earlier: OpenPost | None) -> ComposedMessages:
    table, store = txn.table, txn.store

    # After an outage all the text goes out, but only the latest map, and only the pings that still hold.
    is_latest = not (
        table.computer_to_play or await store.is_followed_by(row, MessageKind.POST, MessageKind.BOARD)
    )
    move = table.move if is_latest else row.move
    view = txn.game.view(await txn.state(move), None)
    awaited = [player.user_id for player in table.awaited]
    pings = [id for id in row.pings if is_latest or row.first_move == 1 or id in awaited]
    says_who = table.status is TableStatus.LIVE and (is_latest or any(id in awaited for id in pings))
    after = [text.status_line(table, mentioned=True)] if says_who else []

    async def story(first_move: int) -> tuple[list[Event], list[UnsentMessage]]:
        events, before = [], [text.heading(table)] if table.thread_id == table.channel_id else []
        if row.kind is MessageKind.BOARD:
            before += [*filter(None, [text.safe(row.text)]), text.versus(table)]
        else:
            events = await _public_events(txn, first_move, row.move)
            before += posts.opening(table, await _first_epoch(txn)) if first_move == 1 else []
        return events, posts.story(table, events, view, before=before, after=after)

    if earlier:
        events, messages = await story(earlier.first_move)
        if len(messages) > 1 or await _has_long_run_up(txn, row, earlier):
            earlier = None
    if not earlier:
        events, messages = await story(row.first_move)
    for message in (messages[0], messages[-1]):
        message.pings = [id for id in pings if message is messages[-1] or id not in awaited]
    can_grow = row.kind is MessageKind.POST and len(messages) == 1 and not row.ends_post

    # A battle's last picture is drawn even in a backlog, since no later post will show it.
    if not (is_latest or (row.battle_from and row.ends_post)):
        messages = [message for message in messages if message.content]
        return ComposedMessages(messages, joins=earlier if messages else None, can_grow=can_grow)
    battle = await _public_events(txn, row.battle_from, row.move) if row.battle_from else []
    return ComposedMessages(
        messages, view, events, move=move, battle=battle, joins=earlier, can_grow=can_grow
    )


async def _has_long_run_up(txn: TableTransaction, row: OutboxMessage, earlier: OpenPost) -> bool:
    """Whether the row begins a battle, for which the earlier post would leave too little room."""
    if row.battle_from is None or row.battle_from < row.first_move:
        return False
    events = await _public_events(txn, earlier.first_move, row.first_move - 1)
    return len("".join(text.told(events, details=posts.brief_detail, emoji=False))) > _LONGEST_RUN_UP


async def _public_events(txn: TableTransaction, first_move: int, last_move: int) -> list[Event]:
    events = await txn.store.events(txn.table.id, first_move, last_move)
    return [event for event in events if event.is_for(None)]


async def _secrets(txn: TableTransaction, row: OutboxMessage) -> ComposedMessages:
    """What one player alone learnt from a move, such as the cards that they drew."""
    table, player = txn.table, txn.table.player(row.user_id)
    if player is None:
        return ComposedMessages()
    events = await txn.store.events(table.id, row.move, row.move)
    own = [event for event in events if event.audience and event.is_for(player.seat)]
    lines = text.told(own, details=text.aside)
    embed = discord.Embed(description=text.clip("\n".join(lines), text.EMBED_LIMIT), colour=GREY)
    message = UnsentMessage(text.dm_heading(table), [embed], [lookup_buttons(table.id)])
    return ComposedMessages([message], events=own, private_to=player.seat)


async def _digest(txn: TableTransaction, row: OutboxMessage) -> ComposedMessages:
    table, view = txn.table, txn.game.view(await txn.state(row.move), None)
    line = moves_that_stand((await txn.store.moves(table.id))[: row.move])
    news = [move for move in line if move.number >= row.first_move]
    events = [event for move in news for event in move.events if event.is_for(None)]
    message = watch.digest(
        table,
        int(row.text),
        news[0].number if news else row.move,
        events,
        txn.game.headline(view),
        is_last=not await txn.store.is_followed_by(row, MessageKind.DIGEST),
    )
    return ComposedMessages([message], view, is_digest=True)


async def _single(txn: TableTransaction, row: OutboxMessage) -> UnsentMessage | None:
    table = txn.table
    player = table.player(row.user_id or row.about)
    is_current = player is not None and player.prompt_number == row.prompt_number
    is_awaited = player is not None and player.waiting_since is not None
    match row.kind:
        case MessageKind.INVITATION if table.invitation_id or table.status in OPEN:
            return posts.invitation(table, await _first_epoch(txn))
        case MessageKind.ENDED if table.status not in OPEN:
            return notices.ended(table)
        case MessageKind.BIDDING if is_current and table.status is TableStatus.BIDDING:
            return bidding.post(table)
        case MessageKind.NOTE:
            return notices.note(table, row.text, row.pings)
        case MessageKind.CANCEL_ASKED if (
            player and player.wants_to_cancel and table.status is TableStatus.LIVE
        ):
            return notices.cancel_asked(table, player)
        case MessageKind.UNDO_ASKED if player and table.undo and table.undo.agreed[0] == player.place:
            return notices.undo_asked(table, player, await undo.effects_of(txn, table.undo))
        case MessageKind.NUDGE if player and is_current:
            return notices.nudge(table, player)
        case MessageKind.REMINDER if player and is_awaited and player.reminders:
            return notices.reminder(table, player)
        case MessageKind.TIME_SHORT if player and deliveries.who_must_see(table, row):
            return notices.time_short(table, player, txn.now)
        case MessageKind.TIME_UP if player and deliveries.who_must_see(table, row):
            return notices.time_up(table, player)
        case MessageKind.HIDDEN if player and player.clock_stopped:
            return notices.hidden(table)
        case MessageKind.TROUBLE if table.trouble:
            return UnsentMessage(f"{text.dm_heading(table)}\n⚠️ {table.trouble}")
    return None


async def _ended(txn: TableTransaction, row: OutboxMessage) -> Callable[[], UnsentMessage]:
    table, game, epochs = txn.table, txn.game, await txn.store.epochs(txn.table.id)
    files = await last_files(txn) if table.move else None
    ranking = await _ranking(txn)

    def message() -> UnsentMessage:
        line = moves_that_stand(files.history.moves) if files else []
        luck = game.luck([event for move in line for event in move.events if event.is_for(None)])
        ended = posts.ended(table, epochs, luck, ranking)
        ended.attachments = files.attachments() if files else []
        ended.rows = [[open_button(table.id)]] if files else []
        ended.pings = row.pings if row.user_id is None else ()
        return ended

    return message


async def _ranking(txn: TableTransaction) -> dict[str, int]:
    """Of a team that has won by the rules."""
    if txn.table.teams and txn.table.move:
        with suppress(DamagedGame):
            state = await txn.state()
            if (result := txn.game.result(state)) and txn.game.ending(result) == txn.table.ending:
                return txn.game.ranking(state, result.winners[0])
    return {}


class EndOfGameFiles(NamedTuple):
    history: TableHistory
    record: bytes

    def attachments(self) -> list[tuple[str, bytes, str]]:
        """Slow for a long game, so it is for a worker."""
        name = f"game-{self.history.table.id}"
        log = posts.transcript(self.history).encode()
        return [(f"{name}-log.txt", log, ""), (f"{name}-record.json", self.record, "")]


async def last_files(txn: TableTransaction) -> EndOfGameFiles:
    """The log and the record. The record holds every secret, so this is refused until the game has ended."""
    table, store = txn.table, txn.store
    if table.status in OPEN:
        raise Refused(
            f"Game {table.id} has not ended, and its record shows every hand. Export it afterwards."
        )
    if not table.move:
        raise Refused(f"Game {table.id} never began, so it has no record.")
    history = TableHistory(table, None, await store.moves(table.id), await store.notes(table.id))
    return EndOfGameFiles(history, await game_record.write_record(txn))
