"""The one place where the parts are put together."""

import logging
from contextlib import suppress
from os import PathLike
from typing import Any

import discord
from discord import app_commands

from bot import games, render, workers
from bot.commands.advising import add_advising_commands
from bot.commands.checking import add_check
from bot.commands.forget import add_forget
from bot.commands.game import game_commands
from bot.commands.leagues import Leagues
from bot.commands.leagues.clerk import Clerk
from bot.commands.looking import add_looking_commands
from bot.commands.moderating import moderator_commands
from bot.commands.pace import Pace
from bot.commands.pressing import on_press
from bot.commands.referee import referee_commands
from bot.commands.reference import add_reference_commands
from bot.commands.registering import sync_if_changed
from bot.commands.replies import AlreadyAnswered, apologise
from bot.commands.timing import add_timing_commands
from bot.commands.typed import add_typed_moves
from bot.gateway import ReconnectingClient
from bot.messages.errors import no_retry_of_old_edits
from bot.messages.leagues.parts import PREFIX
from bot.messages.outbox import OutboxSender
from bot.messages.thread_titles import retitle
from bot.play import deliveries, timekeeper
from bot.play.computer import Computer
from bot.play.hall import Hall
from bot.play.housekeeping import Housekeeping
from bot.play.rounds import Rounds
from bot.play.uptime import SWEEP_SECONDS, Uptime
from bot.repeating import Repeating
from bot.store import Database

log = logging.getLogger(__name__)

PERMISSIONS: int = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    create_public_threads=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
).value
"""What the invite link asks for."""


class _Tree(app_commands.CommandTree["RedArrow"]):
    async def interaction_check(self, interaction: discord.Interaction["RedArrow"], /) -> bool:
        return await self.client.pace.admits(interaction)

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
    ) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            shard_count=shard_count,
            http_trace=no_retry_of_old_edits(),
        )
        self.pace = Pace(per_minute)
        self.database = Database(database_path)
        self.hall = Hall(self.database, clock=lambda: discord.utils.utcnow().timestamp())
        clerk = Clerk(self.hall)
        self.outbox = OutboxSender(self, clerk.office, clerk.showing, only_latest_map=only_latest_map)
        self.computer = Computer(self.hall)
        self.housekeeping = Housekeeping(self.hall)
        self.people = clerk.people
        self._titles: Rounds[tuple[int, int]] = Rounds(
            "Renaming threads", lambda ids: retitle(self, self.hall, *ids)
        )
        self.people.on_renamed = lambda *ids: self._titles.call(ids)
        self.hall.on_mail, self.hall.on_computer = self.outbox.deliver, self.computer.call
        self.sweep = Repeating(SWEEP_SECONDS, self._sweep)
        self.uptime = Uptime(self.database, self.hall.clock, self.sweep.is_running)
        self.hall.catch_up = self.uptime.catch_up
        self._connected_shards: set[int] = set()

        self.tree: app_commands.CommandTree[Any] = _Tree(
            self,
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=False
            ),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
        )
        self.tree.add_command(game_commands(self.hall))
        self.tree.add_command(moderator_commands(self.hall))
        self.tree.add_command(referee_commands())
        add_typed_moves(self.tree, self.hall)
        add_looking_commands(self.tree, self.hall)
        add_reference_commands(self.tree, self.hall)
        add_advising_commands(self.tree, self.hall)
        add_timing_commands(self.tree, self.hall)
        add_forget(self.tree, self.hall)
        add_check(self.tree, self.hall)
        self.leagues = Leagues(self.tree, self.hall, clerk, self.outbox)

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

    async def _sweep(self) -> None:
        """Does what has fallen due, and picks up what a restart or a failure left behind."""
        for chore in (self._keep_time, self.outbox.sweep, self.computer.sweep, self.housekeeping.sweep):
            try:
                await chore()
            except Exception:
                log.exception("A part of the sweep failed")

    async def _keep_time(self) -> None:
        if self.uptime.is_connected:
            await self.uptime.beat()
            await timekeeper.sweep(self.hall)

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
            await store.hurry_guild(guild.id)
        await self.outbox.sweep()

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await deliveries.channel_deleted(self.hall, channel.id)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        is_press = interaction.type is discord.InteractionType.component
        if not (is_press and await self.pace.admits(interaction)):
            return
        with suppress(AlreadyAnswered):
            if str(dict(interaction.data or {}).get("custom_id")).startswith(PREFIX):
                await self.leagues.on_press(interaction)
            else:
                await on_press(self.hall, interaction)

    async def stop_work(self) -> None:
        """Stop all that runs in the background. Whatever it leaves undone is in the database."""
        self.sweep.cancel()
        await self.leagues.stop()
        await self.computer.stop()
        await self.housekeeping.stop()
        await self._titles.stop()
        await self.outbox.stop()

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
) -> RedArrow:
    """The client, ready to log in.

    `only_latest_map` takes the pictures off a game's previous post. `per_minute` limits each person's
    commands and presses. With no `shard_count`, Discord chooses one.
    """
    return RedArrow(database_path, only_latest_map, per_minute, shard_count)
