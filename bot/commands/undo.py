"""/undo: asking to take back one's last move."""

from typing import Any

import discord
from discord import app_commands

from bot.commands.support.replies import answering, show
from bot.commands.support.resolve import TABLE_HELP, Name, find_table, table_suggester
from bot.play import undo
from bot.play.service import TableService


def add_undo(tree: app_commands.CommandTree[Any], table_service: TableService) -> None:
    @tree.command(name="undo", description="Ask to take back your last move")
    @app_commands.describe(table=TABLE_HELP)
    @app_commands.autocomplete(table=table_suggester(table_service))
    async def ask_to_undo(interaction: discord.Interaction, table: Name | None = None) -> None:
        async with answering(interaction):
            found = await find_table(table_service, interaction, table)
            found = await undo.ask(table_service, found.id, interaction.user.id)
            asked = "You have asked for an undo. The thread shows what it takes back, and the others decide."
            await show(interaction, asked if found.undo else "Your move is taken back.")
