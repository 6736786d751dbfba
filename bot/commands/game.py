"""/game: starting, finding and ending games."""

import discord
from discord import app_commands

from bot.commands.export import AnimationLimits, send_export
from bot.commands.new_game import LEVEL_LABELS, new_game
from bot.commands.support.replies import answering, show
from bot.commands.support.resolve import TABLE_HELP, Name, find_table, reachable_place, table_suggester
from bot.messages import channel_access, notices, pages, team_threads, text
from bot.messages.controls import GREY, UnsentMessage, play_buttons
from bot.play import coaches, computer, endings, lobby, queries
from bot.play.service import TableService
from bot.play.timers import clocks
from bot.store.records import HOUR, Table, TableStatus
from rules import Refused

_FINISHED_LISTED = 3


def game_commands(table_service: TableService) -> app_commands.Group:
    group = app_commands.Group(name="game", description="Start, find and end games")
    group.add_command(new_game(table_service))
    animation_limits = AnimationLimits()
    which_table = app_commands.autocomplete(table=table_suggester(table_service))

    @group.command(name="list", description="Your games, those waiting for you first")
    async def list_games(interaction: discord.Interaction) -> None:
        async with answering(interaction):
            tables = await table_service.tables_of(interaction.user.id, finished=_FINISHED_LISTED)
            await show(interaction, *pages.listing(tables, interaction.user.id))

    @group.command(description="What a game is waiting for, and from whom")
    @app_commands.describe(table=TABLE_HELP)
    @which_table
    async def status(interaction: discord.Interaction, table: Name | None = None) -> None:
        async with answering(interaction):
            await show(
                interaction, await _status(table_service, await find_table(table_service, interaction, table))
            )

    @group.command(description="Give a game up. You are asked to confirm")
    @app_commands.describe(table=TABLE_HELP)
    @which_table
    async def resign(interaction: discord.Interaction, table: Name | None = None) -> None:
        async with answering(interaction):
            found = await find_table(table_service, interaction, table)
            player = endings.resigner(found, interaction.user.id)
            await show(interaction, notices.resignation_asked(found, player))

    @group.command(description="Open a private thread for you and your teammate")
    @app_commands.describe(table=TABLE_HELP)
    @which_table
    async def confer(interaction: discord.Interaction, table: Name | None = None) -> None:
        async with answering(interaction):
            found = await find_table(table_service, interaction, table)
            id = await team_threads.thread_for(
                interaction.client, table_service, found.id, interaction.user.id
            )
            await show(interaction, f"Your team’s private thread is <#{id}>.")

    @group.command(description="Withdraw an invitation, or ask to end a game with no result")
    @app_commands.describe(table=TABLE_HELP)
    @which_table
    async def cancel(interaction: discord.Interaction, table: Name | None = None) -> None:
        async with answering(interaction):
            found = await find_table(table_service, interaction, table)
            found = await endings.cancel(table_service, found.id, interaction.user.id)
            asked = f"You have asked to cancel game {found.id}. It ends only if all its players agree."
            await show(interaction, text.safe(found.ending) or asked)

    @group.command(description="Change how well the computer plays, from its next move")
    @app_commands.describe(level="Not every game has every level", table=TABLE_HELP)
    @app_commands.choices(
        level=[app_commands.Choice(name=name, value=id) for id, name in LEVEL_LABELS.items()]
    )
    @which_table
    async def level(interaction: discord.Interaction, level: str, table: Name | None = None) -> None:
        async with answering(interaction):
            found = await find_table(table_service, interaction, table)
            await computer.change_level(table_service, found.id, interaction.user.id, level)
            await show(interaction, f"The computer’s level in game {found.id} is {level}.")

    @group.command(description="Post a game in this channel or thread from now on")
    @app_commands.describe(table=TABLE_HELP)
    @which_table
    async def here(interaction: discord.Interaction, table: Name | None = None) -> None:
        async with answering(interaction):
            guild_id, channel_id = await reachable_place(interaction)
            found = await find_table(table_service, interaction, table)
            # Whoever can read a game's channel can look at the game, so a private thread is its own channel.
            channel, parent_id = interaction.channel, channel_id
            if isinstance(channel, discord.Thread) and not channel.is_private():
                parent_id = channel.parent_id
            lobby.check_movable(found, interaction.user.id, guild_id)
            await _check_all_can_see(interaction, found, channel_id)
            await lobby.relocate(
                table_service, found.id, interaction.user.id, guild_id, parent_id, channel_id
            )
            await show(interaction, f"Game {found.id} is posted here from now on.")

    @group.command(description="A finished game’s log, record, positions and animation, as files")
    @app_commands.describe(table=TABLE_HELP)
    @which_table
    async def export(interaction: discord.Interaction, table: Name | None = None) -> None:
        async with answering(interaction, heavy=True):
            found = await find_table(table_service, interaction, table, finished=True)
            await send_export(table_service, animation_limits, interaction, found.id)

    return group


async def _check_all_can_see(interaction: discord.Interaction, table: Table, channel_id: int) -> None:
    """Someone who has left the server sees no channel, so they hold no move up."""
    others = [p for p in table.players if p.is_present and p.user_id != interaction.user.id]
    for player in others:
        guild = await channel_access.guild_of(interaction.client, table.guild_id)
        member = await channel_access.member_of(guild, player.user_id or 0)
        if member and not await channel_access.can_read(member, channel_id):
            raise Refused(
                f"{player.name} cannot see this channel or its history, so game {table.id} stays put. "
                "Let them in first, or choose another channel."
            )


async def _status(table_service: TableService, table: Table) -> UnsentMessage:
    sides = text.line_up(table, lambda player: player.name and text.who(table, player))
    umpires = [text.who(table, player) for player in table.players if player not in table.contenders]
    lines = [", with ".join([sides, *umpires]), *text.conditions(table)]
    async with table_service.reading(table.id) as txn:
        lines += [f"<@{c.user_id}> coaches {text.who(table, p)}." for c, p in await coaches.active(txn)]
    if table.clock:
        left = (
            f"{text.safe(p.name)} {clocks.time_left(p, table_service.clock()) / HOUR:.1f} h"
            + " (stopped)" * p.clock_stopped
            for p in table.contenders
            if p.user_id
        )
        lines.append(f"Time left: {', '.join(left)}.")
    lines += [
        f"**{text.status_line(table)}** Last change: {text.moment(table.changed_at)}.",
        *text.requests(table),
        f"[Go to the game]({text.link(table)})",
    ]
    if table.trouble:
        lines.append(f"⚠️ {table.trouble}")
    embed = discord.Embed(title=text.safe(text.title(table))[:256], description="\n".join(lines), colour=GREY)
    if table.move:
        seen = await queries.look(table_service, table.id, None)
        embed.set_footer(text=seen.game.headline(seen.view))
    has_begun = table.move or table.status is TableStatus.BIDDING
    rows = [play_buttons(table.id)] if has_begun else []
    return UnsentMessage(embeds=[embed], rows=[*rows, notices.undo_buttons(table)] if table.undo else rows)
