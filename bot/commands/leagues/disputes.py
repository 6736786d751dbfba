"""/dispute: a player calls a referee, who reads the record and rules."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.commands.finding import (
    RULED_TABLE_HELP,
    TABLE_HELP,
    Name,
    Number,
    find_table,
    seated,
    table_suggester,
    table_to_rule_on,
)
from bot.commands.leagues.clerk import IN_A_SERVER, Clerk, Reason, author, guild_of, is_referee
from bot.commands.replies import answering, show
from bot.leagues import disputes
from bot.leagues.office import Desk
from bot.messages import reading, text
from bot.messages.parts import Message
from bot.play import refereeing
from bot.play.hall import Visit
from rules import Refused

_REASON_HELP = "Why. It is announced and logged"


@asynccontextmanager
async def _refereeing(
    clerk: Clerk, interaction: discord.Interaction, table_id: int | None, *, only_reads: bool = False
) -> AsyncIterator[tuple[Desk, Visit]]:
    async with (
        clerk.office.reading(guild_of(interaction), at_length=True)
        if only_reads
        else clerk.desk(interaction) as desk
    ):
        if not is_referee(interaction, await desk.books.server()):
            raise Refused("Only a referee or an organiser can do that. To call one, use /dispute call.")
        yield desk, await desk.visit((await table_to_rule_on(desk.store, interaction, table_id)).id)


async def _ruled(desk: Desk, visit: Visit, interaction: discord.Interaction, what: str, reason: str) -> str:
    await visit.note(f"The referee’s reason: {reason}")
    await desk.log(author(interaction), what, reason)
    return text.safe(what)


def dispute_commands(clerk: Clerk) -> app_commands.Group:
    group = app_commands.Group(
        name="dispute", description="Call a referee, or be one", allowed_contexts=IN_A_SERVER
    )
    _add_reading(group, clerk)
    _add_rulings(group, clerk)
    return group


def _add_reading(group: app_commands.Group, clerk: Clerk) -> None:
    @group.command(description="Pause your rated or league game, stop its clock, and call a referee")
    @app_commands.describe(reason="What is wrong. Everyone can read it", table=TABLE_HELP)
    @app_commands.autocomplete(table=table_suggester(clerk.hall))
    async def call(interaction: discord.Interaction, reason: Reason, table: Name | None = None) -> None:
        async with answering(interaction):
            found = await find_table(clerk.hall, interaction, table)
            async with clerk.desk(interaction) as desk:
                owner_id = interaction.guild.owner_id if interaction.guild else None
                await disputes.call(desk, await desk.visit(found.id), author(interaction), reason, owner_id)
            await show(interaction, f"Game {found.id} is paused, and a referee has been called.")

    @group.command(description="Referees: a game’s public record, move by move, as a file")
    @app_commands.describe(table=RULED_TABLE_HELP)
    async def record(interaction: discord.Interaction, table: Number | None = None) -> None:
        async with answering(interaction, heavy=True):
            async with _refereeing(clerk, interaction, table, only_reads=True) as (_, visit):
                file = (f"game-{visit.table.id}-moves.txt", (await disputes.record(visit)).encode(), "")
            found = visit.table
            lines = [f"**{text.safe(text.title(found))}** · [open]({text.link(found)})", text.standing(found)]
            await show(interaction, Message("\n".join(lines), attachments=[file]))

    @group.command(description="Referees: look at a hand. Both players are told")
    @app_commands.describe(player="Whose", reason=_REASON_HELP, table=RULED_TABLE_HELP)
    async def hand(
        interaction: discord.Interaction, player: discord.User, reason: Reason, table: Number | None = None
    ) -> None:
        async with answering(interaction):
            async with _refereeing(clerk, interaction, table) as (desk, visit):
                pages = await disputes.hand(
                    desk, visit, seated(visit.table, player), author(interaction), reason
                )
            await show(interaction, *reading.digest(visit.table, pages, "They hold nothing."))


def _add_rulings(group: app_commands.Group, clerk: Clerk) -> None:
    @group.command(description="Referees: give a player more time")
    @app_commands.describe(player="Who", hours="How many", reason=_REASON_HELP, table=RULED_TABLE_HELP)
    async def extend(
        interaction: discord.Interaction,
        player: discord.User,
        hours: Range[int, 1, 720],
        reason: Reason,
        table: Number | None = None,
    ) -> None:
        async with answering(interaction):
            async with _refereeing(clerk, interaction, table) as (desk, visit):
                disputes.check_impartial(visit, author(interaction))
                await refereeing.extend(
                    visit, author(interaction).tag, given := seated(visit.table, player), hours
                )
                what = f"Gave {given.tag} {hours} h more in game {visit.table.id}."
                reply = await _ruled(desk, visit, interaction, what, reason)
            await show(interaction, reply)

    @group.command(description="Referees: go back to the position after a move. It reopens a finished game")
    @app_commands.describe(
        move="Its number, from /dispute record", reason=_REASON_HELP, table=RULED_TABLE_HELP
    )
    async def rewind(
        interaction: discord.Interaction, move: Number, reason: Reason, table: Number | None = None
    ) -> None:
        async with answering(interaction):
            async with _refereeing(clerk, interaction, table) as (desk, visit):
                disputes.check_impartial(visit, author(interaction))
                await refereeing.rewind(visit, author(interaction).tag, move)
                reply = await _ruled(
                    desk, visit, interaction, f"Rewound game {visit.table.id} to move {move}.", reason
                )
            await show(interaction, reply + " It stays paused until `/dispute resume`." * visit.table.paused)

    @group.command(description="Referees: end a game, with a winner or as a draw")
    @app_commands.describe(reason=_REASON_HELP, winner="Who wins", draw="Nobody wins", table=RULED_TABLE_HELP)
    async def award(
        interaction: discord.Interaction,
        reason: Reason,
        winner: discord.User | None = None,
        draw: bool = False,
        table: Number | None = None,
    ) -> None:
        async with answering(interaction):
            async with _refereeing(clerk, interaction, table) as (desk, visit):
                disputes.check_impartial(visit, author(interaction))
                if draw == (winner is not None):
                    raise Refused("Give either “winner” or “draw”.")
                winners = [seated(visit.table, winner)] if winner else []
                await refereeing.award(visit, author(interaction).tag, winners)
                what = f"Awarded game {visit.table.id} " + (
                    f"to {winners[0].tag}." if winners else "as a draw."
                )
                reply = await _ruled(desk, visit, interaction, what, reason)
            await show(interaction, reply)

    @group.command(description="Referees: let a paused game go on")
    @app_commands.describe(table=RULED_TABLE_HELP)
    async def resume(interaction: discord.Interaction, table: Number | None = None) -> None:
        async with answering(interaction):
            async with _refereeing(clerk, interaction, table) as (desk, visit):
                await refereeing.resume(visit, author(interaction).tag)
                await desk.log(author(interaction), what := f"Resumed game {visit.table.id}.")
            await show(interaction, what)
