"""The one place where the parts are put together."""

import asyncio
import hashlib
import json
import logging
from os import PathLike

import discord
from discord import app_commands

from bot import games, render
from bot.commands.game import game_commands
from bot.commands.looking import add_looking_commands
from bot.commands.pressing import on_press
from bot.commands.typed import add_typed_moves
from bot.messages.courier import Courier
from bot.play.hall import Hall
from bot.store import Database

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


class RedArrow(discord.Client):
    def __init__(self, database_path: str | PathLike[str], *, only_latest_map: bool) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
        )
        self.database = Database(database_path)
        self.hall = Hall(self.database, clock=lambda: discord.utils.utcnow().timestamp())
        self.courier = Courier(self, self.hall, only_latest_map=only_latest_map)
        self.hall.on_mail = self.courier.deliver

        self.tree = app_commands.CommandTree(
            self,
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=False
            ),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
        )
        self.tree.add_command(game_commands(self.hall))
        add_typed_moves(self.tree, self.hall)
        add_looking_commands(self.tree, self.hall)

    async def setup_hook(self) -> None:
        await self.database.open()
        await self._sync_commands()
        for game in games.GAMES:
            await asyncio.to_thread(render.warm, game)
        self.courier.sweep.start()

    async def _sync_commands(self) -> None:
        """Only when they have changed, since Discord limits how often commands are made."""
        commands = [command.to_dict(self.tree) for command in self.tree.get_commands()]
        digest = hashlib.sha256(
            json.dumps([self.application_id, commands], sort_keys=True).encode()
        ).hexdigest()
        async with self.database.transaction() as store:
            synced = await store.setting("commands")
        if synced != digest:
            await self.tree.sync()
            async with self.database.transaction() as store:
                await store.save_setting("commands", digest)
            log.info("Synced %d commands", len(commands))

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type is discord.InteractionType.component:
            await on_press(self.hall, interaction)

    async def close(self) -> None:
        await self.courier.stop()
        try:
            await super().close()
        finally:
            await self.database.close()


def create_bot(database_path: str | PathLike[str], *, only_latest_map: bool = False) -> RedArrow:
    """The client, ready to log in. `only_latest_map` takes the pictures off a game's previous post."""
    return RedArrow(database_path, only_latest_map=only_latest_map)
