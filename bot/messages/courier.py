"""Delivers the outbox. Order holds for each destination, and none holds up another."""

import asyncio
import logging
from contextlib import suppress
from dataclasses import replace
from typing import Any, Final

import aiohttp
import discord

from bot.messages import text
from bot.messages.parts import Message
from bot.messages.wording import Worded, word
from bot.play.hall import Hall
from bot.store.records import OPEN, Destination, Kind, Letter, Table

log = logging.getLogger(__name__)

SWEEP_SECONDS = 30
_FIRST_WAIT, _LONGEST_WAIT, _LONGEST_WAIT_FOR_PEOPLE = 15, 600, 6 * 3600
_TRIES_AFTER_THE_END = 12
_A_WEEK_IN_MINUTES: Final = 10080

_UNKNOWN_CHANNEL, _UNKNOWN_MESSAGE, _DMS_TOO_FAST, _MISSING_PERMISSIONS = 10003, 10008, 40003, 50013
_ARCHIVED, _HAS_A_THREAD, _LOCKED = 50083, 160004, 160005

CANNOT_POST = (
    "I cannot post in this game’s channel. Your moves are saved, and their posts are waiting. "
    "Ask a moderator to give me View Channel and Send Messages (in threads too) there, then press Play; "
    "or use `/game here` in another channel."
)
_NO_PICTURES = "-# I need Attach Files and Embed Links here to show the map. `/map` shows it privately."
_UNSAYABLE = "A message about this game could not be posted. The game is intact: `/game status` shows it."


def is_passing(error: Exception) -> bool:
    """Whether the same request may well succeed later."""
    if isinstance(error, discord.HTTPException):
        return error.status in (401, 429) or error.status >= 500 or error.code == _DMS_TOO_FAST
    return isinstance(error, OSError | aiohttp.ClientError | discord.RateLimited)


class Courier:
    def __init__(self, client: discord.Client, hall: Hall, *, only_latest_map: bool = False) -> None:
        self._client, self._hall, self._only_latest_map = client, hall, only_latest_map
        self._rounds: dict[Destination, asyncio.Task[None]] = {}
        self._called: set[Destination] = set()

    def deliver(self, destination: Destination) -> None:
        self._called.add(destination)
        if destination not in self._rounds:
            self._rounds[destination] = asyncio.create_task(self._round(destination))

    async def sweep(self) -> None:
        """Picks up what a restart or a failure left behind."""
        async with self._hall.database.transaction() as store:
            due = await store.due_destinations(now := self._hall.clock())
            if due:
                # On a full disk this fails, before anything is sent that could not be ticked off.
                await store.save_setting("swept_at", repr(now))
        for destination in due:
            self.deliver(destination)

    async def stop(self) -> None:
        rounds = list(self._rounds.values())
        for task in rounds:
            task.cancel()
        await asyncio.gather(*rounds, return_exceptions=True)

    async def _round(self, destination: Destination) -> None:
        try:
            while destination in self._called:
                self._called.remove(destination)
                while await self._deliver_next(destination):
                    pass
        except Exception:
            log.exception("Delivery for game %d stopped", destination.table_id)
        finally:
            del self._rounds[destination]

    async def _deliver_next(self, destination: Destination) -> bool:
        async with self._hall.visit(destination.table_id) as visit:
            letter = await visit.store.next_letter(destination)
            if letter is None or letter.held or letter.not_before > visit.now:
                return False
        table = visit.table
        try:
            if letter.user_id:
                await self._to_player(letter, letter.user_id)
            elif letter.kind is Kind.INVITATION:
                await self._to_lobby(letter, table)
            else:
                await self._to_thread(letter, table)
        except Exception as error:
            await self._failed(letter, error)
        return True

    async def _word(self, letter: Letter) -> list[Message]:
        async with self._hall.visit(letter.table_id) as visit:
            try:
                worded = await word(visit, letter)
            except Exception:
                log.exception("A %s of game %d could not be worded", letter.kind, letter.table_id)
                worded = Worded([Message(_UNSAYABLE, pings=letter.pings)])
        return await worded.finished(visit.table)

    async def _send(self, channel_id: int, letter: Letter, message: Message) -> int:
        sent = await self._client.get_partial_messageable(channel_id).send(
            **message.to_send(),
            # Discord drops a repeat of a nonce, which covers a crash between sending and saving.
            nonce=f"{letter.id}.{letter.parts_sent}.{channel_id % 10**8}",
        )
        return sent.id

    async def _to_player(self, letter: Letter, user_id: int) -> None:
        for message in await self._word(letter):
            async with self._hall.database.transaction() as store:
                channel_id = await store.dm_channel(user_id)
            if channel_id is None:
                channel_id = (await self._client.create_dm(discord.Object(user_id))).id
                async with self._hall.database.transaction() as store:
                    await store.save_dm_channel(user_id, channel_id)
            await self._send(channel_id, letter, message)
        async with self._hall.database.transaction() as store:
            await store.remove_letter(letter)

    async def _to_lobby(self, letter: Letter, table: Table) -> None:
        posted = None
        for message in await self._word(letter):
            if table.invitation_id is None:
                posted = await self._send(table.channel_id, letter, message)
            else:
                await self._tidy(table.channel_id, table.invitation_id, **message.to_edit())
        async with self._hall.visit(table.id) as visit:
            await visit.store.remove_letter(letter)
            if posted:
                visit.table.invitation_id, visit.table.trouble = posted, ""

    async def _tidy(self, channel_id: int, message_id: int, **changes: Any) -> None:
        """Edit an old message if Discord lets us. Its controls are checked when pressed in any case."""
        with suppress(discord.HTTPException):
            old = self._client.get_partial_messageable(channel_id).get_partial_message(message_id)
            await old.edit(**changes)

    async def _to_thread(self, letter: Letter, table: Table) -> None:
        thread_id = table.thread_id or await self._open_thread(table, on_invitation=True)
        messages = await self._word(letter)
        posted = None
        for message in messages[letter.parts_sent :]:
            try:
                posted = await self._post(thread_id, letter, message)
            except discord.HTTPException as error:
                if error.code not in (_UNKNOWN_CHANNEL, _LOCKED, _ARCHIVED) or thread_id == table.channel_id:
                    raise
                thread_id = await self._open_thread(table, on_invitation=False)
                names = text.versus(table)
                everyone = [
                    player.user_id for player in table.players if player.user_id and player.is_present
                ]
                notice = Message(
                    f"{names}: game {table.id} lost its thread, and carries on here.", pings=everyone
                )
                await self._client.get_partial_messageable(thread_id).send(**notice.to_send())
                posted = await self._post(thread_id, letter, message)
            letter.parts_sent += 1
            if letter.parts_sent < len(messages):
                async with self._hall.database.transaction() as store:
                    await store.save_letter(letter)

        has_map = bool(posted and letter.kind in (Kind.POST, Kind.BOARD) and messages[-1].attachments)
        async with self._hall.visit(table.id) as visit:
            await visit.store.remove_letter(letter)
            previous = visit.table.last_post_id
            if posted:
                visit.table.trouble = ""
            if has_map:
                visit.table.last_post_id = posted
        if has_map and previous and self._only_latest_map:
            await self._tidy(thread_id, previous, attachments=[], embeds=[])

    async def _post(self, channel_id: int, letter: Letter, message: Message) -> int:
        try:
            return await self._send(channel_id, letter, message)
        except discord.HTTPException as error:
            if error.code == _MISSING_PERMISSIONS and (message.embeds or message.attachments):
                content = text.clip(f"{message.content}\n{_NO_PICTURES}", text.MESSAGE_LIMIT)
                plainer = replace(message, content=content, embeds=[], attachments=[])
            elif error.status in (400, 413) and error.code not in (_LOCKED, _ARCHIVED, _UNKNOWN_CHANNEL):
                log.warning("Discord would not take a %s of game %d: %s", letter.kind, letter.table_id, error)
                mentions = " ".join(f"<@{id}>" for id in message.pings)
                plainer = Message(f"{mentions} {_UNSAYABLE}".strip(), pings=message.pings)
            else:
                raise
        return await self._send(channel_id, letter, plainer)

    async def _open_thread(self, table: Table, *, on_invitation: bool) -> int:
        """Make the game's thread, or settle for the channel where there can be none."""
        http, name = self._client.http, text.clip(text.title(table), 100)
        try:
            if on_invitation and table.invitation_id:
                thread = await http.start_thread_with_message(
                    table.channel_id, table.invitation_id, name=name, auto_archive_duration=_A_WEEK_IN_MINUTES
                )
            else:
                thread = await http.start_thread_without_message(
                    table.channel_id, name=name, auto_archive_duration=_A_WEEK_IN_MINUTES, type=11
                )
            thread_id = int(thread["id"])
        except discord.HTTPException as error:
            if is_passing(error):
                raise
            if error.code == _UNKNOWN_MESSAGE and on_invitation:
                return await self._open_thread(table, on_invitation=False)
            # A thread that starts from a message has that message's id.
            thread_id = (error.code == _HAS_A_THREAD and table.invitation_id) or table.channel_id
        async with self._hall.visit(table.id) as visit:
            visit.table.thread_id, visit.table.last_post_id = thread_id, None
        return thread_id

    async def _failed(self, letter: Letter, error: Exception) -> None:
        may_pass = is_passing(error)
        is_refusal = isinstance(error, discord.HTTPException) and not may_pass
        if may_pass or is_refusal:
            log.warning("A %s of game %d was not delivered: %s", letter.kind, letter.table_id, error)
        else:
            log.error("A %s of game %d was not delivered", letter.kind, letter.table_id, exc_info=error)

        async with self._hall.visit(letter.table_id) as visit:
            table, store = visit.table, visit.store
            player = table.player(letter.user_id)
            if letter.user_id and not may_pass:
                await store.remove_letter(letter)
                if isinstance(error, discord.NotFound):
                    await store.forget_dm_channel(letter.user_id)
                if letter.pings and player and player.prompt_number == letter.prompt_number:
                    await visit.say(Kind.NUDGE, about=player, pings=[player])
                return
            if is_refusal and table.status not in OPEN and letter.failures >= _TRIES_AFTER_THE_END:
                await store.remove_letter(letter)
                return
            # Discord bans a bot that keeps making refused requests, so those wait longest.
            longest = _LONGEST_WAIT_FOR_PEOPLE if is_refusal else _LONGEST_WAIT
            letter.not_before = visit.now + min(_FIRST_WAIT * 2 ** min(letter.failures, 16), longest)
            letter.failures += 1
            await store.save_letter(letter)
            if is_refusal and not table.trouble:
                table.trouble = CANNOT_POST
                for player in table.players:
                    if player.acceptance and player.user_id:
                        await visit.say(Kind.TROUBLE, to=player)
