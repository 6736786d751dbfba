"""Delivers what is waiting to be said: the games' letters and the leagues' notices.

Order holds for each destination, and none holds up another.
"""

import logging
import sqlite3
from contextlib import suppress
from functools import partial

import discord

from bot.leagues import alerts, last_day
from bot.leagues.office import Office
from bot.messages import access, sending, text, threads
from bot.messages.errors import UNKNOWN_CHANNEL, Failure, classify, is_passing, wait_after
from bot.messages.leagues.showing import Showing
from bot.messages.parts import Message, doors
from bot.messages.wording import READ_AT_LENGTH, word
from bot.play import deliveries
from bot.play.rounds import Rounds
from bot.store.leagues import Chores
from bot.store.leagues.records import TO_AN_ORGANISER, Notice, Topic
from bot.store.records import OPEN, Destination, Kind, Letter, Player, Table

log = logging.getLogger(__name__)

_MOST_TRIES = 40
"""About a week of refusals. The posts of an unfinished game are never given up."""

_WITHOUT_FILES = "`/map` shows the map privately, and `/game export` a finished game’s files."


def _unsayable(letter: Letter) -> Message:
    words = "A message about this game could not be posted. `/log` has the news."
    if letter.kind is Kind.TIME_SHORT:
        words = "Your time in this game is running out. `/game status` says how much is left."
    content = " ".join([*(f"<@{id}>" for id in letter.pings), words])
    return Message(content, rows=[doors(letter.table_id)], pings=letter.pings)


def _put_off(row: Letter | Notice, error: Exception, now: float) -> bool:
    """Log the failure, and set the time of the next try. False if that try is not worth making."""
    failure = classify(error)
    what = f"A {row.kind} of game {row.table_id}" if isinstance(row, Letter) else "A league notice"
    if failure is Failure.BUG:
        log.error("%s was not delivered", what, exc_info=error)
    else:
        log.warning("%s was not delivered: %s", what, error)
    row.not_before = now + wait_after(failure, row.failures)
    row.failures += 1
    if failure is Failure.PASSING or isinstance(error, sqlite3.OperationalError):
        return True
    is_deleted = isinstance(error, discord.HTTPException) and error.code == UNKNOWN_CHANNEL
    return failure in (Failure.REFUSED, Failure.CLOSED) and not is_deleted and row.failures <= _MOST_TRIES


class OutboxSender:
    def __init__(
        self, client: discord.Client, office: Office, showing: Showing, *, only_latest_map: bool = False
    ) -> None:
        self._client, self._office, self._hall, self._showing = client, office, office.hall, showing
        self._only_latest_map = only_latest_map
        self._rounds: Rounds[Destination | int] = Rounds("Delivery of the outbox", self._deliver_next)
        """A game's letters are queued by their destination, and notices by the id of their channel."""
        self.deliver, self.stop = self._rounds.call, self._rounds.stop

    async def sweep(self) -> None:
        """Picks up the letters that a restart or a failure left behind."""
        async with self._hall.database.transaction() as store:
            due = await store.due_destinations(now := self._hall.clock())
            if due:
                # On a full disk this fails, before anything is sent that could not be ticked off.
                await store.save_setting("swept_at", repr(now))
        for destination in due:
            self.deliver(destination)

    async def deliver_notices(self) -> None:
        async with self._hall.database.transaction() as store:
            due = await Chores(store).channels_due(self._hall.clock())
        for channel_id in due:
            self.deliver(channel_id)

    async def _deliver_next(self, queue: Destination | int) -> bool:
        """True if the queue is to be looked at again."""
        return await (self._next_notice(queue) if isinstance(queue, int) else self._next_letter(queue))

    # A game's letters

    async def _next_letter(self, destination: Destination) -> bool:
        async with self._hall.visit(destination.table_id) as visit:
            letter = await visit.store.next_letter(destination)
            if letter is None or letter.held or letter.not_before > visit.now:
                return False
        try:
            if letter.user_id:
                await self._to_player(letter, letter.user_id)
            elif letter.kind is Kind.INVITATION:
                await self._to_lobby(letter, visit.table)
            else:
                await self._to_thread(letter, visit.table)
        except Exception as error:
            await self._letter_failed(letter, visit.table.guild_id, error)
        return True

    async def _word(self, letter: Letter) -> list[Message]:
        """A fault here would come again at every try, and hold up all the letters behind."""
        try:
            opened = (
                partial(self._hall.reading, at_length=True)
                if letter.kind in READ_AT_LENGTH
                else self._hall.visit
            )
            async with opened(letter.table_id) as visit:
                worded = await word(visit, letter)
            return await worded.finished(visit.table)
        except sqlite3.OperationalError:
            raise
        except Exception:
            log.exception("A %s of game %d could not be worded", letter.kind, letter.table_id)
            return [_unsayable(letter)]

    async def _send(self, channel_id: int, letter: Letter, message: Message) -> int:
        key = f"{letter.id}.{letter.parts_sent}"
        return await sending.post(self._client, channel_id, message, key, advice=_WITHOUT_FILES)

    async def _dm_channel(self, user_id: int) -> int:
        async with self._hall.database.transaction() as store:
            channel_id = await store.dm_channel(user_id)
        if channel_id is None:
            channel_id = (await self._client.create_dm(discord.Object(user_id))).id
            async with self._hall.database.transaction() as store:
                await store.save_dm_channel(user_id, channel_id)
        return channel_id

    async def _to_player(self, letter: Letter, user_id: int) -> None:
        if letter.kind is Kind.DM_CHANNEL:
            await self._dm_channel(user_id)
        for message in await self._word(letter):
            await self._send(await self._dm_channel(user_id), letter, message)
        async with self._hall.database.transaction() as store:
            await store.remove_letter(letter)

    async def _to_lobby(self, letter: Letter, table: Table) -> None:
        posted = None
        for message in await self._word(letter):
            if table.invitation_id is None:
                posted = await self._send(table.channel_id, letter, message)
            else:
                await sending.edit(self._client, table.channel_id, table.invitation_id, **message.to_edit())
        async with self._hall.visit(table.id) as visit:
            await visit.store.remove_letter(letter)
            if posted:
                visit.table.invitation_id = posted
            await deliveries.succeeded(visit, has_posted=posted is not None)

    async def _to_thread(self, letter: Letter, table: Table) -> None:
        thread_id = table.thread_id or await threads.open_thread(self._client, self._hall, table)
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
                if classify(error) is not Failure.CLOSED:
                    raise
                if not (new_id := await threads.replace_thread(self._client, self._hall, table, thread_id)):
                    raise
                thread_id = new_id
                posted = await self._post(thread_id, letter, message)
            letter.parts_sent += 1
            if letter.parts_sent < len(messages):
                async with self._hall.database.transaction() as store:
                    await store.save_letter(letter)

        has_map = bool(posted and letter.kind in (Kind.POST, Kind.BOARD) and messages[-1].attachments)
        async with self._hall.visit(table.id) as visit:
            await visit.store.remove_letter(letter)
            previous = visit.table.last_post_id
            if player and (messages or letter.kind is Kind.ACCESS_CHECK):
                await deliveries.seen(visit, letter)
            await deliveries.succeeded(visit, has_posted=posted is not None)
            if has_map:
                visit.table.last_post_id = posted
        if has_map and previous and self._only_latest_map:
            with suppress(discord.HTTPException):
                await sending.edit(self._client, thread_id, previous, attachments=[], embeds=[])

    async def _can_see(self, player: Player, table: Table, thread_id: int) -> bool:
        if not (player.user_id and player.is_present):
            return True  # They asked to be forgotten, so there is nobody to warn.
        member = await access.member_of(await access.guild_of(self._client, table.guild_id), player.user_id)
        try:
            return member is not None and await access.can_read(member, thread_id)
        except discord.NotFound:
            # The thread is about to be made again, in the game's channel.
            return member is not None and await access.can_read(member, table.channel_id)

    async def _keep_back(self, letter: Letter, table: Table, player: Player) -> None:
        async with self._office.desk(table.guild_id) as desk:
            visit = await desk.visit(table.id)
            await visit.store.remove_letter(letter)
            await deliveries.unseen(visit, letter)
            await alerts.game_is_hidden(desk, table, player)

    async def _post(self, channel_id: int, letter: Letter, message: Message) -> int:
        try:
            return await self._send(channel_id, letter, message)
        except discord.HTTPException as error:
            if classify(error) is not Failure.MALFORMED:
                raise
            log.warning("Discord would not take a %s of game %d: %s", letter.kind, letter.table_id, error)
        return await self._send(channel_id, letter, _unsayable(letter))

    async def _letter_failed(self, letter: Letter, guild_id: int, error: Exception) -> None:
        failure = classify(error)
        async with self._office.desk(guild_id) as desk:
            visit = await desk.visit(letter.table_id)
            table, store = visit.table, visit.store
            is_worth_a_try = _put_off(letter, error, visit.now)
            if letter.user_id and failure is not Failure.PASSING:
                await store.remove_letter(letter)
                if isinstance(error, discord.NotFound):
                    await store.forget_dm_channel(letter.user_id)
                player = table.player(letter.user_id)
                if letter.pings and player and player.prompt_number == letter.prompt_number:
                    await visit.say(Kind.NUDGE, about=player, pings=[player])
            elif not is_worth_a_try and table.status not in OPEN:
                await store.remove_letter(letter)
            else:
                await store.save_letter(letter)
                if letter.user_id is None and table.status in OPEN:
                    await deliveries.failed(visit, is_refused=failure.needs_a_person)
                    if failure.needs_a_person:
                        await alerts.game_refuses(desk, table)

    # The leagues' notices

    async def _next_notice(self, channel_id: int) -> bool:
        async with self._hall.database.transaction() as store:
            notice = await Chores(store).next_notice(channel_id)
            if notice is None or notice.not_before > self._hall.clock():
                return False
            earlier = await Chores(store).posted(notice)
        try:
            posted = None
            if channel_id == TO_AN_ORGANISER:
                await self._to_an_organiser(notice)
            elif not await self._is_overtaken(notice):
                posted = await self._show(notice, await self._showing.notice(notice), earlier)
        except Exception as error:
            await self._notice_failed(notice, error)
            return True
        async with self._office.desk(notice.guild_id) as desk:
            await Chores(desk.store).remove_notice(notice)
            if posted and notice.topic is Topic.LAST_DAY:
                await last_day.delivered(desk, notice)
            elif posted and notice.topic is not Topic.NEWS:
                await Chores(desk.store).save_posted(notice, posted)
        return True

    async def _is_overtaken(self, notice: Notice) -> bool:
        if notice.topic is not Topic.LAST_DAY:
            return False
        async with self._office.reading(notice.guild_id) as desk:
            return await last_day.waiting_season(desk, notice) is None

    async def _to_an_organiser(self, notice: Notice) -> None:
        """To the first who is still an organiser and whose DMs are open. The server's owner is the last."""
        async with self._office.reading(notice.guild_id) as desk:
            likely, role = await alerts.likely_organisers(desk), (await desk.books.server()).organiser_role
        guild, message = (
            await access.guild_of(self._client, notice.guild_id),
            await self._showing.notice(notice),
        )
        message.content = f"{text.small(text.safe(guild.name))}\n{message.content}"
        for user_id in dict.fromkeys(filter(None, [*likely, guild.owner_id])):
            member = await access.member_of(guild, user_id)
            if member and (member.guild_permissions.manage_guild or member.get_role(role or 0)):
                try:
                    await sending.post(
                        self._client, await self._dm_channel(user_id), message, f"n{notice.id}"
                    )
                    return
                except discord.HTTPException as error:
                    if is_passing(error):
                        raise
        log.warning("No organiser of server %d could be told that a season cannot post", notice.guild_id)

    async def _show(self, notice: Notice, message: Message, earlier: tuple[int, int] | None) -> int:
        """Standings are posted afresh, below the news. The rest is edited where Discord still allows it."""
        is_editable = earlier and earlier[0] == notice.channel_id and notice.topic is not Topic.BOARD
        if earlier and is_editable and await sending.edit(self._client, *earlier, **message.to_edit()):
            return earlier[1]
        posted = await sending.post(
            self._client, notice.channel_id, message, f"n{notice.id}", role=notice.role
        )
        if earlier and earlier[1] != posted:
            with suppress(discord.HTTPException):
                await self._client.http.delete_message(*earlier)
        return posted

    async def _notice_failed(self, notice: Notice, error: Exception) -> None:
        async with self._office.desk(notice.guild_id) as desk:
            # A season cannot end until its warning is delivered, so that one is never given up.
            is_kept = _put_off(notice, error, desk.now) or notice.topic is Topic.LAST_DAY
            await (Chores(desk.store).save_notice if is_kept else Chores(desk.store).remove_notice)(notice)
            if classify(error) in (Failure.REFUSED, Failure.CLOSED):
                await alerts.channel_refuses(desk, notice.channel_id)
