"""/watch, which can be narrowed to a season."""

from typing import Any

import discord
from discord import app_commands

from bot.commands.support.replies import answering, show
from bot.commands.support.resolve import Name
from bot.commands.watch import watch_page
from bot.leagues.commands.context import LeagueContext, find_season, guild_of
from bot.messages.watch import WatchPage


def add_watch(tree: app_commands.CommandTree[Any], context: LeagueContext) -> None:
    @tree.command(description="This server’s live games, to look at or to follow by DM")
    @app_commands.describe(season="Only this season’s games")
    @app_commands.autocomplete(season=context.suggest_season)
    async def watch(interaction: discord.Interaction, season: Name | None = None) -> None:
        async with answering(interaction, heavy=True):
            page = WatchPage()
            if season:
                async with context.league_service.reading(guild_of(interaction)) as league_txn:
                    page = WatchPage(season_id=(await find_season(league_txn, season)).id)
            await show(interaction, await watch_page(context.table_service, interaction, page))
