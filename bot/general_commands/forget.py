"""/forget me."""

from typing import Any

import discord
from discord import app_commands

from bot.commands.support.replies import answering, show
from bot.leagues import forget
from bot.leagues.name_changes import NameChangeService
from bot.play.service import TableService
from rules.kernel.words import counted

_WARNING = """**This cannot be undone.** On every server that I am in:
- You leave {games}, which counts as resigning, and any season that you have entered.
- In a game with a teammate, the computer takes your seat instead.
- Your Discord id, your name and your settings are deleted.
- Your past games stay, as those of “{former}”, since others’ ratings rest on them.
- You cannot claim them back later.

Messages already posted stay, as does what others wrote about you.
The host’s backups keep your data until they are deleted.
To go ahead, use `/forget me confirm:True`."""
_DONE = "Done: I no longer have your id, your name or your settings. If you play again, you start afresh."


def add_forget(
    tree: app_commands.CommandTree[Any], table_service: TableService, name_changes: NameChangeService
) -> None:
    group = app_commands.Group(name="forget", description="Delete your data")

    @group.command(description="Leave all your games, and delete what the bot knows of you")
    @app_commands.describe(confirm="Leave this out to read first what would happen")
    async def me(interaction: discord.Interaction, confirm: bool = False) -> None:
        async with answering(interaction):
            if confirm:
                await name_changes.forget(interaction.user.id)
                await show(interaction, _DONE)
            else:
                games = counted(len(await table_service.tables_of(interaction.user.id)), "unfinished game")
                await show(interaction, _WARNING.format(games=games, former=forget.FORMER))

    tree.add_command(group)
