"""Delivers the outbox. Order holds for each destination, and none holds up another."""

import logging
import sqlite3
from contextlib import suppress
from dataclasses import replace
from typing import Any, Final

import discord

from bot.messages import text
from bot.messages.errors import (
    ARCHIVED,
    HAS_A_THREAD,
    LOCKED,
    MISSING_PERMISSIONS,
    UNKNOWN_CHANNEL,
    UNKNOWN_MESSAGE,
    is_passing,
    wait_after,
)
from bot.messages.parts import Message, doors
from bot.messages.wording import word
from bot.play.hall import Hall
from bot.play.rounds import Rounds
from bot.store.records import OPEN, Destination, Kind, Letter, Table

log = logging.getLogger(__name__)

SWEEP_SECONDS = 30
_TRIES_AFTER_THE_END = 12
_A_WEEK_IN_MINUTES: Final = 10080

CANNOT_POST = (
    "I cannot post in this game’s channel. Your moves are saved, and their posts are waiting. "
    "Ask a moderator to give me View Channel and Send Messages (in threads too) there, then press Play; "
    "or use `/game here` in another channel."
)
_NO_PICTURES = (
    "-# I need Attach Files and Embed Links here. `/map` shows the map privately, "
    "and `/game export` a finished game’s files."
)


def _unsayable(letter: Letter) -> Message:
    words = "A message about this game could not be posted. The game is intact: `/log` has the news."
    content = " ".join([*(f"<@{id}>" for id in letter.pings), words])
    return Message(content, rows=[doors(letter.table_id)], pings=letter.pings)


class Courier:
    def __init__(self, client: discord.Client, hall: Hall, *, only_latest_map: bool = False) -> None:
        self._client, self._hall, self._only_latest_map = client, hall, only_latest_map
        rounds = Rounds("Delivery of a game’s posts", self._deliver_next)
        self.deliver, self.stop = rounds.call, rounds.stop

    async def sweep(self) -> None:
        """Picks up what a restart or a failure left behind."""
        async with self._hall.database.transaction() as store:
            due = await store.due_destinations(now := self._hall.clock())
            if due:
                # On a full disk this fails, before anything is sent that could not be ticked off.
                await store.save_setting("swept_at", repr(now))
        for destination in due:
            self.deliver(destination)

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
        """A fault here would come again at every try, and hold up all the letters behind."""
        try:
            async with self._hall.visit(letter.table_id) as visit:
                worded = await word(visit, letter)
            return await worded.finished(visit.table)
        except sqlite3.OperationalError:
            raise
        except Exception:
            log.exception("A %s of game %d could not be worded", letter.kind, letter.table_id)
            return [_unsayable(letter)]

    async def _send(self, channel_id: int, letter: Letter, message: Message) -> int:
        sent = await self._client.get_partial_messageable(channel_id).send(
            **message.to_send(),
            # Discord drops a repeat of a nonce, which covers a crash between sending and saving.
            nonce=f"{letter.id}.{letter.parts_sent}.{channel_id % 10**8}",
        )
        return sent.id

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
                await self._edit(table.channel_id, table.invitation_id, **message.to_edit())
        async with self._hall.visit(table.id) as visit:
            await visit.store.remove_letter(letter)
            if posted:
                visit.table.invitation_id, visit.table.trouble = posted, ""

    async def _edit(self, channel_id: int, message_id: int, **changes: Any) -> None:
        """If Discord still lets us. An old message's controls are checked when pressed in any case."""
        old = self._client.get_partial_messageable(channel_id).get_partial_message(message_id)
        try:
            await old.edit(**changes)
        except discord.HTTPException as error:
            if is_passing(error):
                raise

    async def _to_thread(self, letter: Letter, table: Table) -> None:
        thread_id = table.thread_id or await self._open_thread(table, on_invitation=True)
        messages = await self._word(letter)
        posted = None
        for message in messages[letter.parts_sent :]:
            try:
                posted = await self._post(thread_id, letter, message)
            except discord.HTTPException as error:
                if error.code not in (UNKNOWN_CHANNEL, LOCKED, ARCHIVED) or thread_id == table.channel_id:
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
            with suppress(discord.HTTPException):
                await self._edit(thread_id, previous, attachments=[], embeds=[])

    async def _post(self, channel_id: int, letter: Letter, message: Message) -> int:
        try:
            return await self._send(channel_id, letter, message)
        except discord.HTTPException as error:
            if error.code == MISSING_PERMISSIONS and (message.embeds or message.attachments):
                content = text.clip(f"{message.content}\n{_NO_PICTURES}", text.MESSAGE_LIMIT)
                plainer = replace(message, content=content, embeds=[], attachments=[])
            elif error.status in (400, 413) and error.code not in (LOCKED, ARCHIVED, UNKNOWN_CHANNEL):
                log.warning("Discord would not take a %s of game %d: %s", letter.kind, letter.table_id, error)
                plainer = _unsayable(letter)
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
            if error.code == UNKNOWN_MESSAGE and on_invitation:
                return await self._open_thread(table, on_invitation=False)
            # A thread that starts from a message has that message's id.
            thread_id = (error.code == HAS_A_THREAD and table.invitation_id) or table.channel_id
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
            letter.not_before = visit.now + wait_after(error, letter.failures)
            letter.failures += 1
            await store.save_letter(letter)
            if is_refusal and not table.trouble:
                table.trouble = CANNOT_POST
                for player in table.players:
                    if player.acceptance and player.user_id:
                        await visit.say(Kind.TROUBLE, to=player)
