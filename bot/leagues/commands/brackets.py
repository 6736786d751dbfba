"""/league bracket: an organiser's ruling on a knockout whose qualifiers a correction has changed."""

from typing import Literal

import discord
from discord import app_commands

from bot.commands.support.replies import answering, show
from bot.commands.support.resolve import Name
from bot.leagues import knockout_draw
from bot.leagues.commands.context import SEASON_HELP, LeagueContext, Reason, author, find_season
from bot.leagues.progress import progress_of
from bot.messages.text import safe
from rules import Refused


def add_bracket(group: app_commands.Group, context: LeagueContext) -> None:
    @group.command(description="Organisers: keep a knockout’s draw after a correction, or make it again")
    @app_commands.describe(
        decision="To redraw cancels the games that the new bracket does not need",
        reason="Why",
        season=SEASON_HELP,
    )
    @app_commands.autocomplete(season=context.suggest_season)
    async def bracket(
        interaction: discord.Interaction,
        decision: Literal["keep", "redraw"],
        reason: Reason,
        season: Name | None = None,
    ) -> None:
        async with answering(interaction):
            async with context.transaction(interaction, organiser=True) as league_txn:
                if not (season or any(each.needs_ruling for each in await league_txn.league_store.seasons())):
                    raise Refused(
                        "No knockout waits for a decision. To redraw one that was kept, name its season."
                    )
                found = await find_season(league_txn, season, lambda season: season.needs_ruling)
                progress = await progress_of(league_txn, found)
                what = await knockout_draw.rule(
                    league_txn, progress, author(interaction), reason, redraws=decision == "redraw"
                )
            await show(interaction, safe(what))
