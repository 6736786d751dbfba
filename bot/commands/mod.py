"""/mod: a moderator's commands for a game."""

from collections.abc import Awaitable, Callable

import discord
from discord import app_commands
from discord.app_commands import Range

import rules
from bot import games
from bot.commands.support.replies import answering, show
from bot.commands.support.resolve import (
    RULED_TABLE_HELP,
    Number,
    is_manager,
    person,
    rights_at,
    seated,
    table_to_rule_on,
)
from bot.play import moderation
from bot.play.service import TableService, TableTransaction
from rules import Refused

_NOT_A_MODERATOR = "That is for moderators: it needs Manage Server, or Manage Threads in the game’s channel."
_SEAT_HELP = "Which seat, if the computer has several"
_OWN_SEAT = "You cannot give a seat to yourself, since its hand comes with it. Ask another moderator."


def moderator_commands(table_service: TableService) -> app_commands.Group:
    group = app_commands.Group(name="mod", description="Step into a game, as a moderator")
    seats = {seat: name for id in games.GAMES for seat, name in rules.load(id).seat_names.items()}
    which_seat = app_commands.choices(seat=[app_commands.Choice(name=n, value=id) for id, n in seats.items()])

    async def act(
        interaction: discord.Interaction,
        number: int | None,
        action: Callable[[TableTransaction, str], Awaitable[None]],
    ) -> None:
        async with answering(interaction):
            async with table_service.database.transaction() as store:
                found = await table_to_rule_on(store, interaction, number)
            if not (is_manager(interaction) or rights_at(interaction, found).manage_threads):
                raise Refused(_NOT_A_MODERATOR)
            if (found.rated or found.event) and found.player(interaction.user.id):
                raise Refused("This game counts, and you are playing in it. Ask another moderator.")
            if found.event and not is_manager(interaction):
                raise Refused(f"This game is part of {found.event}, so that needs Manage Server.")
            async with table_service.transaction(found.id) as txn:
                await action(txn, f"Moderator {person(interaction, interaction.user).tag}")
            await show(interaction, f"Done. It is announced in game {found.id}, and kept in its log.")

    @group.command(description="Stop a game and its clocks")
    @app_commands.describe(table=RULED_TABLE_HELP)
    async def pause(interaction: discord.Interaction, table: Number | None = None) -> None:
        await act(interaction, table, moderation.pause)

    @group.command(description="Let a paused game go on")
    @app_commands.describe(table=RULED_TABLE_HELP)
    async def resume(interaction: discord.Interaction, table: Number | None = None) -> None:
        await act(interaction, table, moderation.resume)

    @group.command(description="Take a game back to an earlier move. A finished game is reopened")
    @app_commands.describe(move="The last move to keep. /log shows the numbers", table=RULED_TABLE_HELP)
    async def rewind(interaction: discord.Interaction, move: Number, table: Number | None = None) -> None:
        await act(interaction, table, lambda txn, by: moderation.rewind(txn, by, move))

    @group.command(description="Give a player’s seat to someone else")
    @app_commands.describe(
        player="Who leaves",
        replacement="Who takes the seat. Name me for the computer",
        table=RULED_TABLE_HELP,
        seat=_SEAT_HELP,
    )
    @which_seat
    async def substitute(
        interaction: discord.Interaction,
        player: discord.User,
        replacement: discord.Member,
        table: Number | None = None,
        seat: str | None = None,
    ) -> None:
        async def replace(txn: TableTransaction, by: str) -> None:
            if replacement.id == interaction.user.id:
                raise Refused(_OWN_SEAT)
            await moderation.substitute(
                txn, by, seated(txn.table, player, seat), person(interaction, replacement)
            )

        await act(interaction, table, replace)

    @group.command(description="End a game in a player’s favour")
    @app_commands.describe(winner="Who wins, with any teammate", table=RULED_TABLE_HELP, seat=_SEAT_HELP)
    @which_seat
    async def award(
        interaction: discord.Interaction,
        winner: discord.User,
        table: Number | None = None,
        seat: str | None = None,
    ) -> None:
        await act(
            interaction, table, lambda txn, by: moderation.award(txn, by, [seated(txn.table, winner, seat)])
        )

    @group.command(description="Add time to a player’s clock")
    @app_commands.describe(player="Whose clock", hours="How many hours", table=RULED_TABLE_HELP)
    async def extend(
        interaction: discord.Interaction,
        player: discord.User,
        hours: Range[int, 1, 2160],
        table: Number | None = None,
    ) -> None:
        await act(
            interaction,
            table,
            lambda txn, by: moderation.extend(txn, by, seated(txn.table, player), hours),
        )

    return group
