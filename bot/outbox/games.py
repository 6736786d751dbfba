"""Delivers a game's messages: to its thread, its lobby and its players' DMs."""

import logging
import sqlite3
from contextlib import suppress
from functools import partial

import discord

from bot.leagues import alerts, overview
from bot.leagues.service import LeagueService
from bot.messages import channel_access, send, team_threads, threads
from bot.messages.compose import READ_AT_LENGTH, ComposedMessages, compose
from bot.messages.controls import UnsentMessage, play_buttons
from bot.messages.discord_errors import FailureKind, classify, is_transient
from bot.outbox.dm_channels import dm_channel
from bot.outbox.retries import put_off
from bot.outbox.reviews import deliver_review, queue_review
from bot.play import follows
from bot.play.timers import deliveries
from bot.store.follows import FollowStore
from bot.store.records import OPEN, MessageDestination, MessageKind, OpenPost, OutboxMessage, Player, Table

log = logging.getLogger(__name__)

_WITHOUT_FILES = "`/map` shows the map privately, and `/game export` a finished game’s files."
_EDITABLE_SECONDS = 55 * 60
"""Discord rations edits of messages that are over an hour old."""
_MOST_DELETE_TRIES = 10
_STORY = (MessageKind.POST, MessageKind.BOARD, MessageKind.NOTE, MessageKind.ENDED)
"""A post that grew past one of these would tell things out of order. It may pass a warning or a request."""


def _plain_notice(row: OutboxMessage) -> UnsentMessage:
    words = "A message about this game could not be posted. `/log` has the news."
    if row.kind is MessageKind.TIME_SHORT:
        words = "Your time in this game is running out. `/game status` says how much is left."
    content = " ".join([*(f"<@{id}>" for id in row.pings), words])
    return UnsentMessage(content, rows=[play_buttons(row.table_id)], pings=row.pings)


class GameSender:
    def __init__(
        self, client: discord.Client, league_service: LeagueService, *, only_latest_map: bool
    ) -> None:
        self._client, self._league_service = client, league_service
        self._table_service = league_service.table_service
        self._only_latest_map = only_latest_map

    async def deliver_next(self, destination: MessageDestination) -> bool:
        async with self._table_service.transaction(destination.table_id) as txn:
            row = await txn.store.next_outbox_message(destination)
            if row is None or row.held or row.not_before > txn.now:
                return False
            if self._table_service.is_held_back(destination):
                return False
        try:
            if row.kind is MessageKind.DELETE:
                await self._delete(row)
            elif row.kind is MessageKind.REVIEW:
                await deliver_review(self._client, self._table_service, row, txn.table)
            elif row.kind is MessageKind.TEAM_THREAD:
                await team_threads.follow_substitution(self._client, self._table_service, row)
            elif row.kind is MessageKind.DIGEST and row.user_id:
                await self._to_follower(row, row.user_id, txn.table)
            elif row.user_id:
                await self._to_player(row, row.user_id)
            # A season's game needs no invitation, so its terms and seal go in its own thread.
            elif row.kind is MessageKind.INVITATION and (txn.table.invitation_id or not txn.table.event):
                await self._to_lobby(row, txn.table)
            else:
                await self._to_thread(row, txn.table)
        except Exception as error:
            await self._failed(row, txn.table.guild_id, error)
        return True

    async def _compose(self, row: OutboxMessage, earlier: OpenPost | None = None) -> ComposedMessages:
        """A fault here would come again at every try, and hold up all the rows behind."""
        try:
            opened = (
                partial(self._table_service.reading, at_length=True)
                if row.kind in READ_AT_LENGTH
                else self._table_service.transaction
            )
            async with opened(row.table_id) as txn:
                composed = await compose(txn, row, earlier)
            await composed.finished(txn.table)
            return composed
        except sqlite3.OperationalError:
            raise
        except Exception:
            log.exception("A %s of game %d could not be composed", row.kind, row.table_id)
            return ComposedMessages([_plain_notice(row)])

    async def _send(
        self, channel_id: int, row: OutboxMessage, message: UnsentMessage, *, joins: bool = False
    ) -> int:
        # A post that repeats an earlier one's words must never be taken for a repeat of one that does not.
        key = f"{row.id}.{'j' if joins else row.parts_sent}"
        return await send.post(self._client, channel_id, message, key, advice=_WITHOUT_FILES)

    async def _to_player(self, row: OutboxMessage, user_id: int) -> None:
        if row.kind is MessageKind.DM_CHANNEL:
            await dm_channel(self._client, self._table_service.database, user_id)
        for message in (await self._compose(row)).messages:
            await self._send(
                await dm_channel(self._client, self._table_service.database, user_id), row, message
            )
        async with self._table_service.database.transaction() as store:
            await store.remove_outbox_message(row)

    async def _to_follower(self, row: OutboxMessage, user_id: int, table: Table) -> None:
        if await channel_access.can_watch(self._client, table, user_id):
            await self._to_player(row, user_id)
        else:
            await follows.stop(self._table_service, table.id, user_id)

    async def _to_lobby(self, row: OutboxMessage, table: Table) -> None:
        posted = None
        for message in (await self._compose(row)).messages:
            if table.invitation_id is None:
                posted = await self._send(table.channel_id, row, message)
            else:
                await send.edit(self._client, table.channel_id, table.invitation_id, **message.to_edit())
        async with self._table_service.transaction(table.id) as txn:
            await txn.store.remove_outbox_message(row)
            if posted:
                txn.table.invitation_id = posted
            await deliveries.succeeded(txn, has_posted=posted is not None)

    async def _to_thread(self, row: OutboxMessage, table: Table) -> None:
        thread_id = table.thread_id or await threads.open_thread(self._client, self._table_service, table)
        if row.kind is MessageKind.INVITATION:
            async with self._league_service.transaction(table.guild_id) as league_txn:
                await overview.game_has_thread(league_txn, table.id)
        player = deliveries.who_must_see(table, row)
        if player and not await self._can_see(player, table, thread_id):
            await self._keep_back(row, table, player)
            return
        earlier = table.open_post if row.kind is MessageKind.POST and not row.parts_sent else None
        composed = await self._compose(row, earlier if earlier and earlier.channel_id == thread_id else None)
        post = await self._join(row, table, composed) if composed.joins else None
        if post is None:
            composed = await self._compose(row) if composed.joins else composed
            post = await self._post_parts(row, table, thread_id, composed)
        await self._delivered(row, composed, post, is_seen=player is not None)

    async def _join(self, row: OutboxMessage, table: Table, composed: ComposedMessages) -> OpenPost | None:
        """Edit the earlier post, or post all its words afresh. None if the new moves must stand alone."""
        earlier, [message], now = composed.joins, composed.messages, self._table_service.clock()
        assert earlier
        place = earlier.channel_id, earlier.message_id
        if (
            not message.pings
            and now - earlier.posted_at < _EDITABLE_SECONDS
            and await send.is_newest(self._client, *place)
            and await send.rewrite(self._client, *place, message, _WITHOUT_FILES)
        ):
            return earlier
        # Deleting a post would take its ping from someone who has yet to answer it.
        unanswered = (
            p for p in table.awaited if p.place in earlier.pinged and p.last_move < earlier.pinged_at
        )
        if any(player.user_id not in message.pings for player in unanswered):
            return None
        try:
            posted = await self._send(earlier.channel_id, row, message, joins=True)
        except discord.HTTPException as error:
            if classify(error) in (FailureKind.CLOSED, FailureKind.MALFORMED):
                return None
            raise
        return self._record(row, table, message, earlier.channel_id, posted, earlier.first_move)

    async def _post_parts(
        self, row: OutboxMessage, table: Table, thread_id: int, composed: ComposedMessages
    ) -> OpenPost | None:
        """Returns the last message, if any was posted."""
        post = None
        for message in composed.messages[row.parts_sent :]:
            try:
                posted = await self._post(thread_id, row, message)
            except discord.HTTPException as error:
                if classify(error) is not FailureKind.CLOSED:
                    raise
                new_id = await threads.replace_thread(self._client, self._table_service, table, thread_id)
                if not new_id:
                    raise
                thread_id = new_id
                posted = await self._post(thread_id, row, message)
            post = self._record(row, table, message, thread_id, posted, row.first_move)
            row.parts_sent += 1
            if row.parts_sent < len(composed.messages):
                async with self._table_service.database.transaction() as store:
                    await store.save_outbox_message(row)
        return post

    def _record(
        self,
        row: OutboxMessage,
        table: Table,
        message: UnsentMessage,
        channel_id: int,
        id: int,
        first_move: int,
    ) -> OpenPost:
        return OpenPost(
            channel_id=channel_id,
            message_id=id,
            first_move=first_move,
            posted_at=self._table_service.clock(),
            pinged=tuple(player.place for player in table.players if player.user_id in message.pings),
            pinged_at=row.move,
        )

    async def _delivered(
        self, row: OutboxMessage, composed: ComposedMessages, post: OpenPost | None, *, is_seen: bool
    ) -> None:
        messages, earlier = composed.messages, composed.joins
        async with self._table_service.transaction(row.table_id) as txn:
            table, previous = txn.table, txn.table.last_post_id
            await txn.store.remove_outbox_message(row)
            if is_seen and (messages or row.kind is MessageKind.ACCESS_CHECK):
                await deliveries.seen(txn, row)
            await deliveries.succeeded(txn, has_posted=post is not None)
            if row.kind is MessageKind.ENDED and post and composed.at_length:
                await queue_review(txn, post)
            if row.kind in _STORY:
                table.open_post = post if composed.can_grow else None
            if post and earlier and post.message_id != earlier.message_id:
                await txn.enqueue(MessageKind.DELETE, text=f"{earlier.channel_id}/{earlier.message_id}")
            has_map = post and composed.view is not None and messages[-1].attachments
            if post and has_map:
                table.last_post_id = post.message_id
        is_replaced = earlier and earlier.message_id == previous
        if post and has_map and previous and not is_replaced and self._only_latest_map:
            with suppress(discord.HTTPException):
                await send.edit(self._client, post.channel_id, previous, attachments=[], embeds=[])

    async def _delete(self, row: OutboxMessage) -> None:
        """A failure only leaves words standing twice, so it holds up no other row and stops no clock."""
        is_worth_a_try = False
        try:
            await self._client.http.delete_message(*row.text.split("/"))
        except Exception as error:
            is_worth_a_try = is_transient(error) and put_off(row, error, self._table_service.clock())
        async with self._table_service.transaction(row.table_id) as txn:
            await txn.store.remove_outbox_message(row)
            await deliveries.succeeded(txn, has_posted=False)
            if is_worth_a_try and row.failures < _MOST_DELETE_TRIES:
                await txn.store.add_outbox_message(row)  # At the back of the queue.

    async def _can_see(self, player: Player, table: Table, thread_id: int) -> bool:
        if not (player.user_id and player.is_present):
            return True  # They asked to be forgotten, so there is nobody to warn.
        member = await channel_access.member_of(
            await channel_access.guild_of(self._client, table.guild_id), player.user_id
        )
        try:
            return member is not None and await channel_access.can_read(member, thread_id)
        except discord.NotFound:
            # The thread is about to be made again, in the game's channel.
            return member is not None and await channel_access.can_read(member, table.channel_id)

    async def _keep_back(self, row: OutboxMessage, table: Table, player: Player) -> None:
        async with self._league_service.transaction(table.guild_id) as league_txn:
            txn = await league_txn.table_transaction(table.id)
            await txn.store.remove_outbox_message(row)
            await deliveries.unseen(txn, row)
            await alerts.game_is_hidden(league_txn, table, player)

    async def _post(self, channel_id: int, row: OutboxMessage, message: UnsentMessage) -> int:
        try:
            return await self._send(channel_id, row, message)
        except discord.HTTPException as error:
            if classify(error) is not FailureKind.MALFORMED:
                raise
            log.warning("Discord would not take a %s of game %d: %s", row.kind, row.table_id, error)
        return await self._send(channel_id, row, _plain_notice(row))

    async def _failed(self, row: OutboxMessage, guild_id: int, error: Exception) -> None:
        failure = classify(error)
        async with self._league_service.transaction(guild_id) as league_txn:
            txn = await league_txn.table_transaction(row.table_id)
            table, store = txn.table, txn.store
            is_worth_a_try = put_off(row, error, txn.now)
            if row.user_id and failure is not FailureKind.PASSING:
                await store.remove_outbox_message(row)
                if isinstance(error, discord.NotFound):
                    await store.forget_dm_channel(row.user_id)
                elif row.kind is MessageKind.DIGEST and failure is FailureKind.REFUSED:
                    await FollowStore(store).remove(table.id, row.user_id)
                player = table.player(row.user_id)
                if row.pings and player and player.prompt_number == row.prompt_number:
                    await txn.enqueue(MessageKind.NUDGE, about=player, pings=[player])
            elif not is_worth_a_try and table.status not in OPEN:
                await store.remove_outbox_message(row)
            else:
                await store.save_outbox_message(row)
                if row.user_id is None and table.status in OPEN:
                    await deliveries.failed(txn, is_refused=failure.needs_a_person)
                    if failure.needs_a_person:
                        await alerts.game_refuses(league_txn, table)
