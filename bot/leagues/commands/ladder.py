"""/ladder and /profile."""

import discord
from discord import app_commands

from bot.commands.support.replies import answering, show
from bot.commands.support.resolve import Name
from bot.leagues.commands import game_options
from bot.leagues.commands.context import IN_A_SERVER, LeagueContext, guild_of
from rules import Refused


def ladder_commands(context: LeagueContext) -> list[app_commands.Command[app_commands.Group, ..., None]]:
    @app_commands.command(description="This server’s ratings")
    @app_commands.describe(game=game_options.GAME_HELP, page="Which page")
    @app_commands.choices(game=game_options.game_choices())
    async def ladder(
        interaction: discord.Interaction, game: str | None = None, page: app_commands.Range[int, 1, 99999] = 1
    ) -> None:
        async with answering(interaction, heavy=True):
            await show(
                interaction,
                await context.league_pages.ladder(guild_of(interaction), game_options.chosen(game), page - 1),
            )

    @app_commands.command(description="A player’s ratings, record by side and head-to-head")
    @app_commands.describe(
        player="Whose. Yours, unless you say", against="One opponent", game=game_options.GAME_HELP
    )
    @app_commands.choices(game=game_options.game_choices())
    @app_commands.autocomplete(player=context.suggest_player, against=context.suggest_player)
    async def profile(
        interaction: discord.Interaction,
        player: Name | None = None,
        against: Name | None = None,
        game: str | None = None,
    ) -> None:
        async with answering(interaction, heavy=True):
            async with context.league_service.reading(guild_of(interaction)) as league_txn:
                own = await league_txn.league_store.member_by_user(interaction.user.id)
            member = await context.player(interaction, player) if player else own
            rival = await context.player(interaction, against) if against else None
            if member is None:
                raise Refused("You have no games on this server yet. Start one with /new.")
            await show(
                interaction,
                await context.league_pages.profile(
                    league_txn.guild_id, game_options.chosen(game), member, rival
                ),
            )

    ladder.allowed_contexts = profile.allowed_contexts = IN_A_SERVER
    return [ladder, profile]
