"""Delivers a game's messages: to its thread, its lobby and its players' DMs."""

import logging
import sqlite3
from contextlib import suppress
from functools import partial

import discord

from bot.leagues import alerts
from bot.leagues.service import LeagueService
from bot.messages import channel_access, send, threads
from bot.messages.compose import READ_AT_LENGTH, compose
from bot.messages.controls import Message, play_buttons
from bot.messages.discord_errors import FailureKind, classify
from bot.outbox.dm_channels import dm_channel
from bot.outbox.retries import put_off
from bot.play.timers import deliveries
from bot.store.records import OPEN, Destination, MessageKind, OutboxMessage, Player, Table

log = logging.getLogger(__name__)

_WITHOUT_FILES = "`/map` shows the map privately, and `/game export` a finished game’s files."


def _plain_notice(row: OutboxMessage) -> Message:
    words = "A message about this game could not be posted. `/log` has the news."
    if row.kind is MessageKind.TIME_SHORT:
        words = "Your time in this game is running out. `/game status` says how much is left."
    content = " ".join([*(f"<@{id}>" for id in row.pings), words])
    return Message(content, rows=[play_buttons(row.table_id)], pings=row.pings)


class GameSender:
    def __init__(
        self, client: discord.Client, league_service: LeagueService, *, only_latest_map: bool
    ) -> None:
        self._client, self._league_service = client, league_service
        self._table_service = league_service.table_service
        self._only_latest_map = only_latest_map

    async def deliver_next(self, destination: Destination) -> bool:
        async with self._table_service.transaction(destination.table_id) as txn:
            row = await txn.store.next_outbox_message(destination)
            if row is None or row.held or row.not_before > txn.now:
                return False
        try:
            if row.user_id:
                await self._to_player(row, row.user_id)
            elif row.kind is MessageKind.INVITATION:
                await self._to_lobby(row, txn.table)
            else:
                await self._to_thread(row, txn.table)
        except Exception as error:
            await self._failed(row, txn.table.guild_id, error)
        return True

    async def _compose(self, row: OutboxMessage) -> list[Message]:
        """A fault here would come again at every try, and hold up all the rows behind."""
        try:
            opened = (
                partial(self._table_service.reading, at_length=True)
                if row.kind in READ_AT_LENGTH
                else self._table_service.transaction
            )
            async with opened(row.table_id) as txn:
                composed = await compose(txn, row)
            return await composed.finished(txn.table)
        except sqlite3.OperationalError:
            raise
        except Exception:
            log.exception("A %s of game %d could not be composed", row.kind, row.table_id)
            return [_plain_notice(row)]

    async def _send(self, channel_id: int, row: OutboxMessage, message: Message) -> int:
        key = f"{row.id}.{row.parts_sent}"
        return await send.post(self._client, channel_id, message, key, advice=_WITHOUT_FILES)

    async def _to_player(self, row: OutboxMessage, user_id: int) -> None:
        if row.kind is MessageKind.DM_CHANNEL:
            await dm_channel(self._client, self._table_service.database, user_id)
        for message in await self._compose(row):
            await self._send(
                await dm_channel(self._client, self._table_service.database, user_id), row, message
            )
        async with self._table_service.database.transaction() as store:
            await store.remove_outbox_message(row)

    async def _to_lobby(self, row: OutboxMessage, table: Table) -> None:
        posted = None
        for message in await self._compose(row):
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
        player = deliveries.who_must_see(table, row)
        if player and not await self._can_see(player, table, thread_id):
            await self._keep_back(row, table, player)
            return
        messages = await self._compose(row)
        posted = None
        for message in messages[row.parts_sent :]:
            try:
                posted = await self._post(thread_id, row, message)
            except discord.HTTPException as error:
                if classify(error) is not FailureKind.CLOSED:
                    raise
                if not (
                    new_id := await threads.replace_thread(
                        self._client, self._table_service, table, thread_id
                    )
                ):
                    raise
                thread_id = new_id
                posted = await self._post(thread_id, row, message)
            row.parts_sent += 1
            if row.parts_sent < len(messages):
                async with self._table_service.database.transaction() as store:
                    await store.save_outbox_message(row)

        has_map = bool(
            posted and row.kind in (MessageKind.POST, MessageKind.BOARD) and messages[-1].attachments
        )
        async with self._table_service.transaction(table.id) as txn:
            await txn.store.remove_outbox_message(row)
            previous = txn.table.last_post_id
            if player and (messages or row.kind is MessageKind.ACCESS_CHECK):
                await deliveries.seen(txn, row)
            await deliveries.succeeded(txn, has_posted=posted is not None)
            if has_map:
                txn.table.last_post_id = posted
        if has_map and previous and self._only_latest_map:
            with suppress(discord.HTTPException):
                await send.edit(self._client, thread_id, previous, attachments=[], embeds=[])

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

    async def _post(self, channel_id: int, row: OutboxMessage, message: Message) -> int:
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
