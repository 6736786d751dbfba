"""/ladder and /profile."""

import discord
from discord import app_commands

from bot.commands.finding import Name
from bot.commands.leagues import tables
from bot.commands.leagues.clerk import IN_A_SERVER, Clerk, guild_of
from bot.commands.replies import answering, show
from rules import Refused


def ladder_commands(clerk: Clerk) -> list[app_commands.Command[app_commands.Group, ..., None]]:
    @app_commands.command(description="This server’s ratings")
    @app_commands.describe(game=tables.GAME_HELP, page="Which page")
    @app_commands.choices(game=tables.game_choices())
    async def ladder(
        interaction: discord.Interaction, game: str | None = None, page: app_commands.Range[int, 1, 99999] = 1
    ) -> None:
        async with answering(interaction, heavy=True):
            await show(
                interaction, await clerk.showing.ladder(guild_of(interaction), tables.chosen(game), page - 1)
            )

    @app_commands.command(description="A player’s ratings, record by side and head-to-head")
    @app_commands.describe(
        player="Whose. Yours, unless you say", against="One opponent", game=tables.GAME_HELP
    )
    @app_commands.choices(game=tables.game_choices())
    @app_commands.autocomplete(player=clerk.suggest_player, against=clerk.suggest_player)
    async def profile(
        interaction: discord.Interaction,
        player: Name | None = None,
        against: Name | None = None,
        game: str | None = None,
    ) -> None:
        async with answering(interaction, heavy=True):
            async with clerk.office.reading(guild_of(interaction)) as desk:
                own = await desk.books.member_by_user(interaction.user.id)
            member = await clerk.player(interaction, player) if player else own
            rival = await clerk.player(interaction, against) if against else None
            if member is None:
                raise Refused("You have no games on this server yet. Start one with /game new.")
            await show(
                interaction, await clerk.showing.profile(desk.guild_id, tables.chosen(game), member, rival)
            )

    ladder.allowed_contexts = profile.allowed_contexts = IN_A_SERVER
    return [ladder, profile]
