"""The one place where the parts are put together."""

import asyncio
import logging
from contextlib import suppress
from os import PathLike
from typing import Any

import discord
from discord import app_commands

from bot import games, render, workers
from bot.commands.advice import add_advice_commands
from bot.commands.buttons import on_press
from bot.commands.coach import coach_commands
from bot.commands.game import game_commands
from bot.commands.info import add_info_commands
from bot.commands.mod import moderator_commands
from bot.commands.new_game import new_commands
from bot.commands.reference import add_reference_commands
from bot.commands.reminders import add_reminder_commands
from bot.commands.replay import add_replay_command
from bot.commands.support.command_sync import sync_if_changed
from bot.commands.support.rate_limit import RateLimiter
from bot.commands.support.replies import AlreadyAnswered, apologise
from bot.commands.tools import add_tools
from bot.commands.typed_moves import add_typed_moves
from bot.commands.undo import add_undo
from bot.gateway import ReconnectingClient
from bot.general_commands.check import add_check
from bot.general_commands.forget import add_forget
from bot.general_commands.watch import add_watch
from bot.leagues.commands import LeagueFeature
from bot.leagues.commands.context import LeagueContext
from bot.leagues.messages.controls import PREFIX
from bot.leagues.store.jobs import postpone_seasons
from bot.messages.discord_errors import no_retry_of_old_edits
from bot.messages.emoji import forget_emoji, upload_missing_emoji
from bot.messages.thread_titles import retitle
from bot.outbox import OutboxSender
from bot.periodic_task import PeriodicTask
from bot.play.computer import ComputerMover
from bot.play.keyed_worker import KeyedWorker
from bot.play.maintenance import BackgroundMaintenance
from bot.play.service import TableService
from bot.play.timers import deliveries, due_alarms
from bot.play.timers.uptime import SWEEP_SECONDS, UptimeTracker
from bot.store import Database
from bot.tutorial.commands import add_tutorial, is_lesson_control, on_lesson_press

log = logging.getLogger(__name__)

PERMISSIONS: int = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    create_public_threads=True,
    create_private_threads=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
).value
"""What the invite link asks for."""


class _RateLimitedCommandTree(app_commands.CommandTree["RedArrow"]):
    async def interaction_check(self, interaction: discord.Interaction["RedArrow"], /) -> bool:
        return await self.client.rate_limiter.admits(interaction)

    async def on_error(
        self, interaction: discord.Interaction["RedArrow"], error: app_commands.AppCommandError, /
    ) -> None:
        await apologise(interaction, error)


class RedArrow(ReconnectingClient):
    def __init__(
        self,
        database_path: str | PathLike[str],
        only_latest_map: bool,
        per_minute: int | None,
        shard_count: int | None,
        uses_emoji: bool = False,
    ) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            shard_count=shard_count,
            http_trace=no_retry_of_old_edits(),
        )
        self.rate_limiter = RateLimiter(per_minute)
        self.database = Database(database_path)
        self.table_service = TableService(self.database, clock=lambda: discord.utils.utcnow().timestamp())
        self.table_service.panel_shortcuts = {id: entry.panel for id, entry in games.GAMES.items()}
        league_context = LeagueContext(self.table_service)
        self.outbox = OutboxSender(
            self, league_context.league_service, league_context.league_pages, only_latest_map=only_latest_map
        )
        self.computer = ComputerMover(self.table_service)
        self.maintenance = BackgroundMaintenance(self.table_service)
        self.name_changes = league_context.name_changes
        self._titles: KeyedWorker[tuple[int, int]] = KeyedWorker(
            "Renaming threads", lambda ids: retitle(self, self.table_service, *ids)
        )
        self.name_changes.on_renamed = lambda *ids: self._titles.call(ids)
        self.table_service.on_outbox, self.table_service.on_computer = self.outbox.deliver, self.computer.call
        self.sweep = PeriodicTask(SWEEP_SECONDS, self._sweep)
        self.uptime = UptimeTracker(
            self.database, self.table_service.clock, self.sweep.is_running, postpone_seasons
        )
        self.table_service.catch_up = self.uptime.catch_up
        self._connected_shards: set[int] = set()
        self._uses_emoji = uses_emoji
        self.emoji_upload: asyncio.Task[None] | None = None

        self.tree: app_commands.CommandTree[Any] = _RateLimitedCommandTree(
            self,
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=False
            ),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
        )
        self.tree.add_command(new_commands(self.table_service))
        self.tree.add_command(game_commands(self.table_service))
        self.tree.add_command(moderator_commands(self.table_service))
        self.tree.add_command(coach_commands(self.table_service))
        add_tutorial(self.tree, self.table_service)
        add_tools(self.tree)
        add_typed_moves(self.tree, self.table_service)
        add_info_commands(self.tree, self.table_service)
        add_reference_commands(self.tree, self.table_service)
        add_advice_commands(self.tree, self.table_service)
        add_replay_command(self.tree, self.table_service)
        add_watch(self.tree, league_context)
        add_undo(self.tree, self.table_service)
        add_reminder_commands(self.tree, self.table_service)
        add_forget(self.tree, self.table_service, self.name_changes)
        add_check(self.tree, self.table_service)
        self.leagues = LeagueFeature(
            self.tree, self.table_service, league_context, self.outbox.deliver_notices
        )

    async def setup_hook(self) -> None:
        workers.yield_promptly()
        await self.database.open()
        await sync_if_changed(self.tree)
        for game in games.GAMES:
            await render.off_loop(render.warm, game)
        workers.freeze_what_is_loaded()
        await self.uptime.start()
        self.sweep.start()
        self.leagues.start()
        if self._uses_emoji:
            # Discord rations uploads, so play begins without waiting for them.
            self.emoji_upload = asyncio.create_task(upload_missing_emoji(self))

    async def _sweep(self) -> None:
        """Does what has fallen due, and picks up what a restart or a failure left behind."""
        for task in (self._fire_due_alarms, self.outbox.sweep, self.computer.sweep, self.maintenance.sweep):
            try:
                await task()
            except Exception:
                log.exception("A part of the sweep failed")

    async def _fire_due_alarms(self) -> None:
        if self.uptime.is_connected:
            await self.uptime.beat()
            await due_alarms.sweep(self.table_service)

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._connected_shards.discard(shard_id)
        self.uptime.set_connected(False)

    async def on_shard_resumed(self, shard_id: int) -> None:
        self._connected_shards.add(shard_id)
        self.uptime.set_connected(self._connected_shards.issuperset(range(self.shard_count or 1)))

    on_shard_connect = on_shard_resumed

    async def on_guild_join(self, guild: discord.Guild) -> None:
        """The bot may have been here before, and have posts waiting."""
        async with self.database.transaction() as store:
            await store.deliver_soon_in_guild(guild.id)
        await self.outbox.sweep()

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await deliveries.channel_deleted(self.table_service, channel.id)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        is_press = interaction.type in (
            discord.InteractionType.component,
            discord.InteractionType.modal_submit,
        )
        if not (is_press and await self.rate_limiter.admits(interaction)):
            return
        control_id = str(dict(interaction.data or {}).get("custom_id"))
        with suppress(AlreadyAnswered):
            if control_id.startswith(PREFIX):
                await self.leagues.on_press(interaction)
            elif is_lesson_control(control_id):
                await on_lesson_press(self.table_service, interaction)
            else:
                await on_press(self.table_service, interaction)

    async def stop_work(self) -> None:
        """Stop all that runs in the background. Whatever it leaves undone is in the database."""
        self.sweep.cancel()
        if self.emoji_upload:
            self.emoji_upload.cancel()
            await asyncio.wait([self.emoji_upload])
            forget_emoji()
        await self.leagues.stop()
        await self.computer.stop()
        await self.maintenance.stop()
        await self._titles.stop()
        await self.outbox.stop()
        await workers.stop_processes()

    async def close(self) -> None:
        await self.stop_work()
        try:
            await super().close()
        finally:
            await self.database.close()


def create_bot(
    database_path: str | PathLike[str],
    *,
    only_latest_map: bool = False,
    per_minute: int | None = None,
    shard_count: int | None = 1,
    emoji: bool = False,
) -> RedArrow:
    """The client, ready to log in.

    `only_latest_map` takes the pictures off a game's previous post. `per_minute` limits each person's
    commands and presses. With no `shard_count`, Discord chooses one. `emoji` adds the bot's own emoji to
    its application, and uses them.
    """
    return RedArrow(database_path, only_latest_map, per_minute, shard_count, emoji)
