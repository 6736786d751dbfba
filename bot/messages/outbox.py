"""Delivers what is waiting to be said: the games' letters and the leagues' notices.

Order holds for each destination, and none holds up another.
"""

import logging
import sqlite3
from contextlib import suppress
from functools import partial

import discord

from bot.leagues import alerts, last_day
from bot.leagues.messages.league_pages import LeaguePages
from bot.leagues.service import LeagueService
from bot.leagues.store import LeagueJobStore
from bot.leagues.store.records import TO_AN_ORGANISER, Notice, NoticeKind
from bot.messages import channel_access, send, text, threads
from bot.messages.compose import READ_AT_LENGTH, compose
from bot.messages.controls import Message, play_buttons
from bot.messages.discord_errors import UNKNOWN_CHANNEL, FailureKind, classify, is_transient, wait_after
from bot.play.keyed_worker import KeyedWorker
from bot.play.timers import deliveries
from bot.store.records import OPEN, Destination, MessageKind, OutboxMessage, Player, Table

log = logging.getLogger(__name__)

_MOST_TRIES = 40
"""About a week of refusals. The posts of an unfinished game are never given up."""

_WITHOUT_FILES = "`/map` shows the map privately, and `/game export` a finished game’s files."


def _unsayable(letter: OutboxMessage) -> Message:
    words = "A message about this game could not be posted. `/log` has the news."
    if letter.kind is MessageKind.TIME_SHORT:
        words = "Your time in this game is running out. `/game status` says how much is left."
    content = " ".join([*(f"<@{id}>" for id in letter.pings), words])
    return Message(content, rows=[play_buttons(letter.table_id)], pings=letter.pings)


def _put_off(row: OutboxMessage | Notice, error: Exception, now: float) -> bool:
    """Log the failure, and set the time of the next try. False if that try is not worth making."""
    failure = classify(error)
    what = f"A {row.kind} of game {row.table_id}" if isinstance(row, OutboxMessage) else "A league notice"
    if failure is FailureKind.BUG:
        log.error("%s was not delivered", what, exc_info=error)
    else:
        log.warning("%s was not delivered: %s", what, error)
    row.not_before = now + wait_after(failure, row.failures)
    row.failures += 1
    if failure is FailureKind.PASSING or isinstance(error, sqlite3.OperationalError):
        return True
    is_deleted = isinstance(error, discord.HTTPException) and error.code == UNKNOWN_CHANNEL
    return (
        failure in (FailureKind.REFUSED, FailureKind.CLOSED)
        and not is_deleted
        and row.failures <= _MOST_TRIES
    )


class OutboxSender:
    def __init__(
        self,
        client: discord.Client,
        league_service: LeagueService,
        league_pages: LeaguePages,
        *,
        only_latest_map: bool = False,
    ) -> None:
        self._client, self._league_service, self._table_service, self._league_pages = (
            client,
            league_service,
            league_service.table_service,
            league_pages,
        )
        self._only_latest_map = only_latest_map
        self._rounds: KeyedWorker[Destination | int] = KeyedWorker(
            "Delivery of the outbox", self._deliver_next
        )
        """A game's letters are queued by their destination, and notices by the id of their channel."""
        self.deliver, self.stop = self._rounds.call, self._rounds.stop

    async def sweep(self) -> None:
        """Picks up the letters that a restart or a failure left behind."""
        async with self._table_service.database.transaction() as store:
            due = await store.due_destinations(now := self._table_service.clock())
            if due:
                # On a full disk this fails, before anything is sent that could not be ticked off.
                await store.save_setting("swept_at", repr(now))
        for destination in due:
            self.deliver(destination)

    async def deliver_notices(self) -> None:
        async with self._table_service.database.transaction() as store:
            due = await LeagueJobStore(store).channels_due(self._table_service.clock())
        for channel_id in due:
            self.deliver(channel_id)

    async def _deliver_next(self, queue: Destination | int) -> bool:
        """True if the queue is to be looked at again."""
        return await (self._next_notice(queue) if isinstance(queue, int) else self._next_letter(queue))

    # A game's letters

    async def _next_letter(self, destination: Destination) -> bool:
        async with self._table_service.transaction(destination.table_id) as txn:
            letter = await txn.store.next_outbox_message(destination)
            if letter is None or letter.held or letter.not_before > txn.now:
                return False
        try:
            if letter.user_id:
                await self._to_player(letter, letter.user_id)
            elif letter.kind is MessageKind.INVITATION:
                await self._to_lobby(letter, txn.table)
            else:
                await self._to_thread(letter, txn.table)
        except Exception as error:
            await self._letter_failed(letter, txn.table.guild_id, error)
        return True

    async def _word(self, letter: OutboxMessage) -> list[Message]:
        """A fault here would come again at every try, and hold up all the letters behind."""
        try:
            opened = (
                partial(self._table_service.reading, at_length=True)
                if letter.kind in READ_AT_LENGTH
                else self._table_service.transaction
            )
            async with opened(letter.table_id) as txn:
                worded = await compose(txn, letter)
            return await worded.finished(txn.table)
        except sqlite3.OperationalError:
            raise
        except Exception:
            log.exception("A %s of game %d could not be worded", letter.kind, letter.table_id)
            return [_unsayable(letter)]

    async def _send(self, channel_id: int, letter: OutboxMessage, message: Message) -> int:
        key = f"{letter.id}.{letter.parts_sent}"
        return await send.post(self._client, channel_id, message, key, advice=_WITHOUT_FILES)

    async def _dm_channel(self, user_id: int) -> int:
        async with self._table_service.database.transaction() as store:
            channel_id = await store.dm_channel(user_id)
        if channel_id is None:
            channel_id = (await self._client.create_dm(discord.Object(user_id))).id
            async with self._table_service.database.transaction() as store:
                await store.save_dm_channel(user_id, channel_id)
        return channel_id

    async def _to_player(self, letter: OutboxMessage, user_id: int) -> None:
        if letter.kind is MessageKind.DM_CHANNEL:
            await self._dm_channel(user_id)
        for message in await self._word(letter):
            await self._send(await self._dm_channel(user_id), letter, message)
        async with self._table_service.database.transaction() as store:
            await store.remove_outbox_message(letter)

    async def _to_lobby(self, letter: OutboxMessage, table: Table) -> None:
        posted = None
        for message in await self._word(letter):
            if table.invitation_id is None:
                posted = await self._send(table.channel_id, letter, message)
            else:
                await send.edit(self._client, table.channel_id, table.invitation_id, **message.to_edit())
        async with self._table_service.transaction(table.id) as txn:
            await txn.store.remove_outbox_message(letter)
            if posted:
                txn.table.invitation_id = posted
            await deliveries.succeeded(txn, has_posted=posted is not None)

    async def _to_thread(self, letter: OutboxMessage, table: Table) -> None:
        thread_id = table.thread_id or await threads.open_thread(self._client, self._table_service, table)
        player = deliveries.who_must_see(table, letter)
        if player and not await self._can_see(player, table, thread_id):
            await self._keep_back(letter, table, player)
            return
        messages = await self._word(letter)
        posted = None
        for message in messages[letter.parts_sent :]:
            try:
                posted = await self._post(thread_id, letter, message)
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
                posted = await self._post(thread_id, letter, message)
            letter.parts_sent += 1
            if letter.parts_sent < len(messages):
                async with self._table_service.database.transaction() as store:
                    await store.save_outbox_message(letter)

        has_map = bool(
            posted and letter.kind in (MessageKind.POST, MessageKind.BOARD) and messages[-1].attachments
        )
        async with self._table_service.transaction(table.id) as txn:
            await txn.store.remove_outbox_message(letter)
            previous = txn.table.last_post_id
            if player and (messages or letter.kind is MessageKind.ACCESS_CHECK):
                await deliveries.seen(txn, letter)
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

    async def _keep_back(self, letter: OutboxMessage, table: Table, player: Player) -> None:
        async with self._league_service.transaction(table.guild_id) as league_txn:
            txn = await league_txn.table_transaction(table.id)
            await txn.store.remove_outbox_message(letter)
            await deliveries.unseen(txn, letter)
            await alerts.game_is_hidden(league_txn, table, player)

    async def _post(self, channel_id: int, letter: OutboxMessage, message: Message) -> int:
        try:
            return await self._send(channel_id, letter, message)
        except discord.HTTPException as error:
            if classify(error) is not FailureKind.MALFORMED:
                raise
            log.warning("Discord would not take a %s of game %d: %s", letter.kind, letter.table_id, error)
        return await self._send(channel_id, letter, _unsayable(letter))

    async def _letter_failed(self, letter: OutboxMessage, guild_id: int, error: Exception) -> None:
        failure = classify(error)
        async with self._league_service.transaction(guild_id) as league_txn:
            txn = await league_txn.table_transaction(letter.table_id)
            table, store = txn.table, txn.store
            is_worth_a_try = _put_off(letter, error, txn.now)
            if letter.user_id and failure is not FailureKind.PASSING:
                await store.remove_outbox_message(letter)
                if isinstance(error, discord.NotFound):
                    await store.forget_dm_channel(letter.user_id)
                player = table.player(letter.user_id)
                if letter.pings and player and player.prompt_number == letter.prompt_number:
                    await txn.enqueue(MessageKind.NUDGE, about=player, pings=[player])
            elif not is_worth_a_try and table.status not in OPEN:
                await store.remove_outbox_message(letter)
            else:
                await store.save_outbox_message(letter)
                if letter.user_id is None and table.status in OPEN:
                    await deliveries.failed(txn, is_refused=failure.needs_a_person)
                    if failure.needs_a_person:
                        await alerts.game_refuses(league_txn, table)

    # The leagues' notices

    async def _next_notice(self, channel_id: int) -> bool:
        async with self._table_service.database.transaction() as store:
            notice = await LeagueJobStore(store).next_notice(channel_id)
            if notice is None or notice.not_before > self._table_service.clock():
                return False
            earlier = await LeagueJobStore(store).posted(notice)
        try:
            posted = None
            if channel_id == TO_AN_ORGANISER:
                await self._to_an_organiser(notice)
            elif not await self._is_overtaken(notice):
                posted = await self._show(notice, await self._league_pages.notice(notice), earlier)
        except Exception as error:
            await self._notice_failed(notice, error)
            return True
        async with self._league_service.transaction(notice.guild_id) as league_txn:
            await LeagueJobStore(league_txn.store).remove_notice(notice)
            if posted and notice.topic is NoticeKind.LAST_DAY:
                await last_day.delivered(league_txn, notice)
            elif posted and notice.topic is not NoticeKind.NEWS:
                await LeagueJobStore(league_txn.store).save_posted(notice, posted)
        return True

    async def _is_overtaken(self, notice: Notice) -> bool:
        if notice.topic is not NoticeKind.LAST_DAY:
            return False
        async with self._league_service.reading(notice.guild_id) as league_txn:
            return await last_day.waiting_season(league_txn, notice) is None

    async def _to_an_organiser(self, notice: Notice) -> None:
        """To the first who is still an organiser and whose DMs are open. The server's owner is the last."""
        async with self._league_service.reading(notice.guild_id) as league_txn:
            likely, role = (
                await alerts.likely_organisers(league_txn),
                (await league_txn.league_store.server()).organiser_role,
            )
        guild, message = (
            await channel_access.guild_of(self._client, notice.guild_id),
            await self._league_pages.notice(notice),
        )
        message.content = f"{text.small(text.safe(guild.name))}\n{message.content}"
        for user_id in dict.fromkeys(filter(None, [*likely, guild.owner_id])):
            member = await channel_access.member_of(guild, user_id)
            if member and (member.guild_permissions.manage_guild or member.get_role(role or 0)):
                try:
                    await send.post(self._client, await self._dm_channel(user_id), message, f"n{notice.id}")
                    return
                except discord.HTTPException as error:
                    if is_transient(error):
                        raise
        log.warning("No organiser of server %d could be told that a season cannot post", notice.guild_id)

    async def _show(self, notice: Notice, message: Message, earlier: tuple[int, int] | None) -> int:
        """Standings are posted afresh, below the news. The rest is edited where Discord still allows it."""
        is_editable = earlier and earlier[0] == notice.channel_id and notice.topic is not NoticeKind.BOARD
        if earlier and is_editable and await send.edit(self._client, *earlier, **message.to_edit()):
            return earlier[1]
        posted = await send.post(self._client, notice.channel_id, message, f"n{notice.id}", role=notice.role)
        if earlier and earlier[1] != posted:
            with suppress(discord.HTTPException):
                await self._client.http.delete_message(*earlier)
        return posted

    async def _notice_failed(self, notice: Notice, error: Exception) -> None:
        async with self._league_service.transaction(notice.guild_id) as league_txn:
            # A season cannot end until its warning is delivered, so that one is never given up.
            is_kept = _put_off(notice, error, league_txn.now) or notice.topic is NoticeKind.LAST_DAY
            await (
                LeagueJobStore(league_txn.store).save_notice
                if is_kept
                else LeagueJobStore(league_txn.store).remove_notice
            )(notice)
            if classify(error) in (FailureKind.REFUSED, FailureKind.CLOSED):
                await alerts.channel_refuses(league_txn, notice.channel_id)
