"""Ladders and seasons, put together: their commands, their buttons and their background work."""

import logging
from functools import partial

import discord
from discord import app_commands

from bot.commands.leagues import pressing, tables
from bot.commands.leagues.audience import find_audience
from bot.commands.leagues.clerk import Clerk
from bot.commands.leagues.disputes import dispute_commands
from bot.commands.leagues.ladder import ladder_commands
from bot.commands.leagues.results import results_commands
from bot.commands.leagues.seasons import league_commands
from bot.leagues import summons
from bot.leagues.steward import Steward
from bot.messages.outbox import OutboxSender
from bot.play.hall import Hall
from bot.play.rounds import Rounds
from bot.play.uptime import SWEEP_SECONDS
from bot.repeating import Repeating

log = logging.getLogger(__name__)


class Leagues:
    def __init__(
        self, tree: app_commands.CommandTree[discord.Client], hall: Hall, clerk: Clerk, outbox: OutboxSender
    ) -> None:
        self._client, self._clerk, self._outbox = tree.client, clerk, outbox
        self._steward = Steward(clerk.office, clerk.ladders, clerk.progresses, tables.make_table)
        self._rounds: Rounds[None] = Rounds("The leagues’ work", self._work)
        self._renaming: Rounds[None] = Rounds("Changing names", lambda _: clerk.people.sweep())
        self.sweep = Repeating(SWEEP_SECONDS, self._sweep)
        hall.on_result = clerk.office.on_news = self._call
        for command in ladder_commands(clerk):
            tree.add_command(command)
        for group in (league_commands, results_commands, dispute_commands):
            tree.add_command(group(clerk))

    def start(self) -> None:
        self.sweep.start()

    async def stop(self) -> None:
        self.sweep.cancel()
        await self._rounds.stop()
        await self._renaming.stop()
        await self._clerk.rosters.stop()

    async def on_press(self, interaction: discord.Interaction) -> None:
        await pressing.on_press(self._clerk, interaction)

    async def _sweep(self) -> None:
        """Keeps the seasons' dates, and picks up what a restart or a failure left behind."""
        self._call()
        self._renaming.call(None)

    def _call(self) -> None:
        self._rounds.call(None)

    async def _remind_referees(self) -> None:
        def is_present(guild_id: int) -> bool:
            guild = self._client.get_guild(guild_id)
            return guild is not None and not guild.unavailable

        await summons.remind(self._clerk.office, partial(find_audience, self._client), is_present)

    async def _work(self, _: None) -> None:
        for chore in (self._steward.tend, self._remind_referees):
            try:
                await chore()
            except Exception:
                log.exception("The leagues could not be tended")
        if not self._rounds.is_called(None):
            await self._outbox.deliver_notices()
