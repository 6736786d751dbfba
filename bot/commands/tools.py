"""The commands that a game declares for itself, as a `ToolGroup` in its entry."""

from functools import partial
from typing import Any

import discord
from discord import app_commands

from bot import games
from bot.commands.support.builder import CommandParameter, build, ranged
from bot.commands.support.replies import refusal_message
from bot.commands.support.retry import send_with_retry
from bot.games.entry import Tool
from bot.messages import text
from bot.messages.controls import GREY, UnsentMessage
from rules import Refused


def add_tools(tree: app_commands.CommandTree[Any]) -> None:
    for declared in games.tool_groups():
        group = app_commands.Group(name=declared.name, description=declared.help)
        for tool in declared.tools:
            parameters = [
                CommandParameter(one.name, one.help, ranged(one.kind, one.span), one.required, one.choices)
                for one in tool.options
            ]
            group.add_command(build(tool.name, tool.help, parameters, partial(_answer, tool)))
        tree.add_command(group)


async def _answer(tool: Tool, interaction: discord.Interaction, given: dict[str, Any]) -> None:
    """Replies without deferring, since a deferral would fix whether the reply is public or private."""
    try:
        page = tool.run(given)
    except Refused as refusal:
        complaint = refusal_message(refusal)
        await send_with_retry(
            lambda: interaction.response.send_message(ephemeral=True, **complaint.to_send())
        )
        return
    first, *rest = (
        UnsentMessage(embeds=[discord.Embed(title=page.title, description=part, colour=GREY)])
        for part in text.split([text.safe(page.text)], text.EMBED_LIMIT)
    )
    await send_with_retry(lambda: interaction.response.send_message(**first.to_send()))
    for message in rest:
        await interaction.followup.send(**message.to_send())
