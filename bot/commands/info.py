"""Commands that only look: /log and /hand."""

from typing import Any

import discord
from discord import app_commands

from bot import games, render, workers
from bot.commands.help import add_help
from bot.commands.maps import add_map_command
from bot.commands.support.replies import answering, show
from bot.commands.support.resolve import (
    TABLE_HELP,
    Name,
    Number,
    find_table,
    table_suggester,
)
from bot.messages import pages, text
from bot.messages.boards import add_board, drawn
from bot.messages.controls import UnsentMessage
from bot.play import queries
from bot.play.service import TableService


async def hand_of(table_service: TableService, table_id: int, user_id: int) -> list[UnsentMessage]:
    seen, coached = await queries.own_or_coached_view(table_service, table_id, user_id)
    messages = pages.digest(seen.table, seen.game.hand(seen.view), "You hold nothing.")
    if coached:
        messages[0].content += f"\nAs their coach, you see this as {text.who(seen.table, coached)} does."
    if games.GAMES[seen.table.game].private_board:
        await add_board(messages[0], seen.table, seen.view, seen.events)
    if cards := await drawn(seen.table, render.hand, seen.view):
        if messages[0].attachments:
            messages[0].show(cards)
            # The picture comes before the text, which on a phone is several screens long.
            messages[0].embeds.insert(0, messages[0].embeds.pop())
        else:
            messages[0].attach(cards)
    return messages


async def facts_of(
    table_service: TableService, table_id: int, user_id: int, only: str = ""
) -> list[UnsentMessage]:
    seen = await queries.look(table_service, table_id, user_id)
    return pages.look_up(seen.table, seen.game.look_up(seen.view), only)


async def log_of(
    table_service: TableService,
    table_id: int,
    user_id: int,
    *,
    move: int | None = None,
    page: int | None = None,
) -> UnsentMessage:
    history = await queries.history(table_service, table_id, user_id)
    return await workers.BRIEF.run(lambda: pages.log(history, move=move, page=page), owner=user_id)


def add_info_commands(tree: app_commands.CommandTree[Any], table_service: TableService) -> None:
    tables = table_suggester(table_service)

    add_map_command(tree, table_service)
    add_help(tree, table_service)

    @tree.command(name="log", description="Page through what has happened in a game")
    @app_commands.describe(move="Open at this move. The latest, unless you say", table=TABLE_HELP)
    @app_commands.autocomplete(table=tables)
    async def show_log(
        interaction: discord.Interaction, move: Number | None = None, table: Name | None = None
    ) -> None:
        async with answering(interaction, heavy=True):
            found = await find_table(table_service, interaction, table)
            await show(interaction, await log_of(table_service, found.id, interaction.user.id, move=move))

    @tree.command(description="Your cards, with their texts. Only you see them")
    @app_commands.describe(table=TABLE_HELP)
    @app_commands.autocomplete(table=tables)
    async def hand(interaction: discord.Interaction, table: Name | None = None) -> None:
        async with answering(interaction):
            found = await find_table(table_service, interaction, table)
            await show(interaction, *await hand_of(table_service, found.id, interaction.user.id))
