"""Delivers the leagues' notices."""

import logging
from contextlib import suppress

import discord

from bot.leagues import alerts, last_day
from bot.leagues.messages.controls import drawn
from bot.leagues.messages.league_pages import LeaguePages
from bot.leagues.service import LeagueService
from bot.leagues.store import LeagueJobStore
from bot.leagues.store.records import TO_AN_ORGANISER, LeagueNotice, NoticeKind, PostedNotice
from bot.messages import channel_access, send, text
from bot.messages.controls import UnsentMessage
from bot.messages.discord_errors import FailureKind, classify, is_transient
from bot.outbox.dm_channels import dm_channel
from bot.outbox.retries import put_off

log = logging.getLogger(__name__)


class NoticeSender:
    def __init__(self, client: discord.Client, league_service: LeagueService, pages: LeaguePages) -> None:
        self._client, self._league_service, self._league_pages = client, league_service, pages
        self._table_service = league_service.table_service

    async def deliver_next(self, channel_id: int) -> bool:
        async with self._table_service.database.transaction() as store:
            notice = await LeagueJobStore(store).next_notice(channel_id)
            if notice is None or notice.not_before > self._table_service.clock():
                return False
            earlier = await LeagueJobStore(store).posted(notice)
        try:
            posted, digest = None, ""
            if channel_id == TO_AN_ORGANISER:
                await self._to_an_organiser(notice)
            elif notice.topic is NoticeKind.OVERVIEW:
                posted, digest = await self._show_overview(notice, earlier)
            elif not await self._is_overtaken(notice):
                posted = await self._show(notice, await self._league_pages.notice(notice), earlier)
        except Exception as error:
            await self._failed(notice, error)
            return True
        async with self._league_service.transaction(notice.guild_id) as league_txn:
            await LeagueJobStore(league_txn.store).remove_notice(notice)
            if posted and notice.topic is NoticeKind.LAST_DAY:
                await last_day.delivered(league_txn, notice)
            elif posted and notice.topic is not NoticeKind.NEWS:
                await LeagueJobStore(league_txn.store).save_posted(notice, posted, digest)
        return True

    async def _is_overtaken(self, notice: LeagueNotice) -> bool:
        if notice.topic is not NoticeKind.LAST_DAY:
            return False
        async with self._league_service.reading(notice.guild_id) as league_txn:
            return await last_day.waiting_season(league_txn, notice) is None

    async def _to_an_organiser(self, notice: LeagueNotice) -> None:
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
                    await send.post(
                        self._client,
                        await dm_channel(self._client, self._table_service.database, user_id),
                        message,
                        f"n{notice.id}",
                    )
                    return
                except discord.HTTPException as error:
                    if is_transient(error):
                        raise
        log.warning("No organiser of server %d could be told that a season cannot post", notice.guild_id)

    async def _show_overview(self, notice: LeagueNotice, earlier: PostedNotice | None) -> tuple[int, str]:
        """Nothing is drawn or sent if the post is there, and shows the same already."""
        overview = await self._league_pages.overview(notice.guild_id, notice.about)
        digest = overview.digest()
        is_same = earlier and (earlier.channel_id, earlier.digest) == (notice.channel_id, digest)
        if earlier and is_same and not await self._is_deleted(earlier):
            return earlier.message_id, digest
        return await self._show(notice, await drawn(overview), earlier), digest

    async def _is_deleted(self, post: PostedNotice) -> bool:
        try:
            await self._client.http.get_message(post.channel_id, post.message_id)
        except discord.HTTPException as error:
            return isinstance(error, discord.NotFound)
        return False

    async def _show(self, notice: LeagueNotice, message: UnsentMessage, earlier: PostedNotice | None) -> int:
        """The earlier post is edited where Discord still allows it, and otherwise replaced."""
        if earlier and earlier.channel_id == notice.channel_id and await self._edit(earlier, message):
            return earlier.message_id
        posted = await send.post(self._client, notice.channel_id, message, f"n{notice.id}", role=notice.role)
        if earlier and earlier.message_id != posted:
            with suppress(discord.HTTPException):
                await self._client.http.delete_message(earlier.channel_id, earlier.message_id)
        return posted

    async def _edit(self, post: PostedNotice, message: UnsentMessage) -> bool:
        if message.attachments:
            # Where pictures are refused, this still edits the words.
            return await send.rewrite(self._client, post.channel_id, post.message_id, message, "")
        return await send.edit(self._client, post.channel_id, post.message_id, **message.to_edit())

    async def _failed(self, notice: LeagueNotice, error: Exception) -> None:
        async with self._league_service.transaction(notice.guild_id) as league_txn:
            # A season cannot end until its warning is delivered, so that one is never given up.
            is_kept = put_off(notice, error, league_txn.now) or notice.topic is NoticeKind.LAST_DAY
            await (
                LeagueJobStore(league_txn.store).save_notice
                if is_kept
                else LeagueJobStore(league_txn.store).remove_notice
            )(notice)
            if classify(error) in (FailureKind.REFUSED, FailureKind.CLOSED):
                await alerts.channel_refuses(league_txn, notice.channel_id)
