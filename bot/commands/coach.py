"""/coach: naming and dismissing someone who may see your hand."""

import discord
from discord import app_commands

from bot.commands.support.replies import answering, show
from bot.commands.support.resolve import TABLE_HELP, Name, find_table, table_suggester
from bot.messages import channel_access, text
from bot.play import coaches
from bot.play.service import TableService, player_of
from rules import Refused


def coach_commands(table_service: TableService) -> app_commands.Group:
    group = app_commands.Group(name="coach", description="Let someone see your hand, in an unrated game")
    which_table = app_commands.autocomplete(table=table_suggester(table_service))

    @group.command(name="name", description="Let someone see your hand, to advise you. The table is told")
    @app_commands.describe(coach="Who may see your hand", table=TABLE_HELP)
    @which_table
    async def name_coach(
        interaction: discord.Interaction, coach: discord.User, table: Name | None = None
    ) -> None:
        async with answering(interaction):
            found = await find_table(table_service, interaction, table)
            coaches.check_allowed(found, player_of(found, interaction.user.id))
            if coach.bot:
                raise Refused("A coach has to be a person. For my advice, use /hint.")
            guild = await channel_access.guild_of(interaction.client, found.guild_id)
            member = await channel_access.member_of(guild, coach.id)
            if not (member and await channel_access.can_read(member, found.thread_id or found.channel_id)):
                raise Refused(f"{coach.display_name} cannot see the channel of game {found.id}.")
            async with table_service.transaction(found.id) as txn:
                await coaches.name_coach(txn, txn.player(interaction.user.id), member.id, member.display_name)
            await show(
                interaction,
                f"{text.safe(member.display_name)} can see your hand in game {found.id}. "
                "The table is told. Talk about your cards by DM, since the others read the thread.",
            )

    @group.command(description="Dismiss your coach, or stop being one")
    @app_commands.describe(table=TABLE_HELP)
    @which_table
    async def dismiss(interaction: discord.Interaction, table: Name | None = None) -> None:
        async with answering(interaction):
            found = await find_table(table_service, interaction, table)
            async with table_service.transaction(found.id) as txn:
                await coaches.dismiss(txn, interaction.user.id)
            await show(interaction, f"The coaching in game {found.id} has ended, and the table is told.")

    return group
