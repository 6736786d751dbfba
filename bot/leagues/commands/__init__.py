"""Ladders and seasons, put together: their commands, their buttons and their background work."""

import logging
from collections.abc import Awaitable, Callable
from functools import partial

import discord
from discord import app_commands

from bot.leagues import referee_calls
from bot.leagues.commands import buttons, game_options
from bot.leagues.commands.context import LeagueContext
from bot.leagues.commands.disputes import dispute_commands
from bot.leagues.commands.ladder import ladder_commands
from bot.leagues.commands.ping_targets import find_ping_targets
from bot.leagues.commands.results import results_commands
from bot.leagues.commands.seasons import league_commands
from bot.leagues.scheduler import SeasonScheduler
from bot.periodic_task import PeriodicTask
from bot.play.keyed_worker import KeyedWorker
from bot.play.service import TableService
from bot.play.timers.uptime import SWEEP_SECONDS

log = logging.getLogger(__name__)


class LeagueFeature:
    def __init__(
        self,
        tree: app_commands.CommandTree[discord.Client],
        table_service: TableService,
        context: LeagueContext,
        deliver_notices: Callable[[], Awaitable[None]],
    ) -> None:
        self._client = tree.client
        self._context = context
        self._deliver_notices = deliver_notices
        self._scheduler = SeasonScheduler(
            context.league_service, context.ladders, context.progress_cache, game_options.make_table
        )
        self._worker: KeyedWorker[None] = KeyedWorker("The leagues’ background jobs", self._work)
        self._name_worker: KeyedWorker[None] = KeyedWorker(
            "Changing names", lambda _: context.name_changes.sweep()
        )
        self.sweep = PeriodicTask(SWEEP_SECONDS, self._sweep)
        table_service.on_result = context.league_service.on_pending_work = self._wake
        for command in ladder_commands(context):
            tree.add_command(command)
        for group in (league_commands, results_commands, dispute_commands):
            tree.add_command(group(context))

    def start(self) -> None:
        self.sweep.start()

    async def stop(self) -> None:
        self.sweep.cancel()
        await self._worker.stop()
        await self._name_worker.stop()
        await self._context.player_indexes.stop()

    async def on_press(self, interaction: discord.Interaction) -> None:
        await buttons.on_press(self._context, interaction)

    async def _sweep(self) -> None:
        """Keeps the seasons' dates, and picks up what a restart or a failure left behind."""
        self._wake()
        self._name_worker.call(None)

    def _wake(self) -> None:
        self._worker.call(None)

    async def _remind_referees(self) -> None:
        def is_present(guild_id: int) -> bool:
            guild = self._client.get_guild(guild_id)
            return guild is not None and not guild.unavailable

        await referee_calls.remind(
            self._context.league_service, partial(find_ping_targets, self._client), is_present
        )

    async def _work(self, _: None) -> None:
        for job in (self._scheduler.run_due, self._remind_referees):
            try:
                await job()
            except Exception:
                log.exception("A background job of the leagues failed")
        if not self._worker.is_called(None):
            await self._deliver_notices()
