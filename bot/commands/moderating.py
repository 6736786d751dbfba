"""/mod: a moderator's say in a game."""

from collections.abc import Awaitable, Callable

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.commands.finding import Name, find_table, person
from bot.commands.replies import answering, show
from bot.play import refereeing
from bot.play.hall import Hall, Visit
from bot.store.records import Player
from rules import Refused

_TABLE_HELP = "The game’s number, if it is not this thread’s"


def _player(visit: Visit, user: discord.User) -> Player:
    table = visit.table
    found = table.player(user.id) or next((p for p in table.players if p.computer and user.bot), None)
    if found is None:
        raise Refused(f"{user.display_name} is not playing in game {table.id}.")
    return found


def moderator_commands(hall: Hall) -> app_commands.Group:
    group = app_commands.Group(name="mod", description="Step into a game, as a moderator")

    async def act(
        interaction: discord.Interaction, named: str | None, deed: Callable[[Visit, str], Awaitable[None]]
    ) -> None:
        async with answering(interaction):
            rights = interaction.permissions
            is_manager = rights.manage_guild or rights.administrator
            if not (interaction.guild_id and (is_manager or rights.manage_threads)):
                raise Refused("That is for a server’s moderators: it needs Manage Server or Manage Threads.")
            found = await find_table(hall, interaction, named)
            if found.guild_id != interaction.guild_id:
                raise Refused(f"Game {found.id} belongs to another server.")
            if (found.rated or found.event) and found.player(interaction.user.id):
                raise Refused("This game counts, and you are playing in it. Ask another moderator.")
            if found.event and not is_manager:
                raise Refused(f"This game is part of {found.event}, so that needs Manage Server.")
            async with hall.visit(found.id) as visit:
                await deed(visit, f"Moderator {interaction.user.display_name}")
            await show(interaction, f"Done. It is announced in game {found.id}, and kept in its log.")

    @group.command(description="Stop a game and its clocks")
    @app_commands.describe(table=_TABLE_HELP)
    async def pause(interaction: discord.Interaction, table: Name | None = None) -> None:
        await act(interaction, table, refereeing.pause)

    @group.command(description="Let a paused game go on")
    @app_commands.describe(table=_TABLE_HELP)
    async def resume(interaction: discord.Interaction, table: Name | None = None) -> None:
        await act(interaction, table, refereeing.resume)

    @group.command(description="Take a game back to an earlier move. A finished game is reopened")
    @app_commands.describe(move="The last move to keep. /log shows the numbers", table=_TABLE_HELP)
    async def rewind(
        interaction: discord.Interaction, move: Range[int, 1, 10**6], table: Name | None = None
    ) -> None:
        await act(interaction, table, lambda visit, by: refereeing.rewind(visit, by, move))

    @group.command(description="Give a player’s seat to someone else")
    @app_commands.describe(
        player="Who leaves", replacement="Who takes the seat. Name me for the computer", table=_TABLE_HELP
    )
    async def substitute(
        interaction: discord.Interaction,
        player: discord.User,
        replacement: discord.User,
        table: Name | None = None,
    ) -> None:
        await act(
            interaction,
            table,
            lambda visit, by: refereeing.substitute(
                visit, by, _player(visit, player), person(interaction, replacement)
            ),
        )

    @group.command(description="End a game in a player’s favour")
    @app_commands.describe(winner="Who wins", table=_TABLE_HELP)
    async def award(
        interaction: discord.Interaction, winner: discord.User, table: Name | None = None
    ) -> None:
        await act(interaction, table, lambda visit, by: refereeing.award(visit, by, [_player(visit, winner)]))

    @group.command(description="Add time to a player’s clock")
    @app_commands.describe(player="Whose clock", hours="How many hours", table=_TABLE_HELP)
    async def extend(
        interaction: discord.Interaction,
        player: discord.User,
        hours: Range[int, 1, 2160],
        table: Name | None = None,
    ) -> None:
        await act(
            interaction, table, lambda visit, by: refereeing.extend(visit, by, _player(visit, player), hours)
        )

    return group
