"""Delivers the leagues' notices. Order holds in each channel, and none holds up another."""

import logging
from contextlib import suppress
from dataclasses import replace

import discord

from bot.messages.errors import MISSING_PERMISSIONS, UNKNOWN_CHANNEL, is_passing, wait_after
from bot.messages.leagues.showing import Showing
from bot.messages.parts import Message
from bot.play.hall import Hall
from bot.play.rounds import Rounds
from bot.store.leagues import Chores
from bot.store.leagues.records import Notice, Topic

log = logging.getLogger(__name__)

_MOST_REFUSALS = 40


class Herald:
    def __init__(self, client: discord.Client, hall: Hall, showing: Showing) -> None:
        self._client, self._hall, self._showing = client, hall, showing
        self._rounds = Rounds("Delivery of league notices", self._deliver_next)
        self.stop = self._rounds.stop

    async def deliver(self) -> None:
        async with self._hall.database.transaction() as store:
            due = await Chores(store).channels_due(self._hall.clock())
        for channel_id in due:
            self._rounds.call(channel_id)

    async def _deliver_next(self, channel_id: int) -> bool:
        async with self._hall.database.transaction() as store:
            notice = await Chores(store).next_notice(channel_id)
            if notice is None or notice.not_before > self._hall.clock():
                return False
            earlier = await Chores(store).posted(notice)
        try:
            posted = await self._show(notice, await self._showing.notice(notice), earlier)
        except Exception as error:
            await self._failed(notice, error)
            return True
        async with self._hall.database.transaction() as store:
            await Chores(store).remove_notice(notice)
            if notice.topic is not Topic.NEWS:
                await Chores(store).save_posted(notice, posted)
        return True

    async def _show(self, notice: Notice, message: Message, earlier: tuple[int, int] | None) -> int:
        """Standings are posted afresh, below the news. The rest is edited where Discord still allows it."""
        old = earlier and self._client.get_partial_messageable(earlier[0]).get_partial_message(earlier[1])
        if old and old.channel.id == notice.channel_id and notice.topic is not Topic.BOARD:
            try:
                await old.edit(**message.to_edit())
                return old.id
            except discord.HTTPException as error:
                if is_passing(error):
                    raise
        try:
            posted = await self._send(notice, message)
        except discord.HTTPException as error:
            if error.code != MISSING_PERMISSIONS or not message.attachments:
                raise
            words = [embed for embed in message.embeds if embed.description]
            posted = await self._send(notice, replace(message, embeds=words, attachments=[]))
        if old and old.id != posted:
            with suppress(discord.HTTPException):
                await old.delete()
        return posted

    async def _send(self, notice: Notice, message: Message) -> int:
        parts = message.to_send()
        if notice.role:
            parts["allowed_mentions"].roles = [discord.Object(notice.role)]
        channel = self._client.get_partial_messageable(notice.channel_id)
        # Discord drops a repeat of a nonce, which covers a crash between sending and saving.
        sent = await channel.send(**parts, nonce=f"n{notice.id}.{notice.channel_id % 10**8}")
        return sent.id

    async def _failed(self, notice: Notice, error: Exception) -> None:
        if isinstance(error, discord.HTTPException) or is_passing(error):
            log.warning("A league notice was not delivered: %s", error)
            is_hopeless = not is_passing(error) and (
                getattr(error, "code", 0) == UNKNOWN_CHANNEL
                or getattr(error, "status", 0) in (400, 413)
                or notice.failures >= _MOST_REFUSALS
            )
        else:
            log.error("A league notice could not be worded", exc_info=error)
            is_hopeless = True
        notice.not_before = self._hall.clock() + wait_after(error, notice.failures)
        notice.failures += 1
        async with self._hall.database.transaction() as store:
            await (Chores(store).remove_notice if is_hopeless else Chores(store).save_notice)(notice)
