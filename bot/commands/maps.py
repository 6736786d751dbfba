"""/map, and its buttons for each theatre."""

from typing import Any

import discord
from discord import app_commands

from bot import games, render
from bot.commands.support.replies import answering, show
from bot.commands.support.resolve import (
    TABLE_HELP,
    Name,
    Number,
    autocomplete_from,
    find_table,
    table_suggester,
)
from bot.games import reference
from bot.messages import text
from bot.messages.controls import ControlId, ControlKind, UnsentMessage, button, in_rows
from bot.play import names, queries
from bot.play.service import TableService

_WHOLE = ""
_BUTTONS_ACROSS = 4


async def theatre_of(table_service: TableService, control: ControlId, user_id: int) -> UnsentMessage:
    """The control's number is the move that was asked for, or 0 for the latest."""
    move, theatre = control.prompt_number or None, control.argument
    seen = await queries.look(table_service, control.table_id, user_id, move=move)
    scene = seen.table.game, seen.view, seen.events
    if theatre == _WHOLE:
        picture = await render.off_loop(render.whole, *scene)
    else:
        picture = await render.off_loop(render.theatre, *scene, theatre)
    return _message(seen, move, picture, theatre)


def _message(
    seen: queries.TableView, move: int | None, picture: render.Picture, shown: str | None
) -> UnsentMessage:
    table = seen.table
    when = f"After move {move} of {table.move}." if move else text.status_line(table)
    message = UnsentMessage(f"{text.heading(table)}\n{when}")
    message.attach(picture)
    close_ups, _ = render.close_ups_for(table.game, seen.view)
    if labels := {id: theatre.name for id, theatre in close_ups.theatres().items()}:
        buttons = [
            button(
                label,
                ControlId(ControlKind.MAP, table.id, "", move or 0, id),
                discord.ButtonStyle.primary if id == shown else discord.ButtonStyle.secondary,
            )
            for id, label in (labels | {_WHOLE: "Whole map"}).items()
        ]
        message.rows = in_rows(buttons, _BUTTONS_ACROSS)
    return message


def add_map_command(tree: app_commands.CommandTree[Any], table_service: TableService) -> None:
    tables = table_suggester(table_service)

    async def places(interaction: discord.Interaction) -> names.Names:
        table = await find_table(table_service, interaction, interaction.namespace.table)
        seen = await queries.look(
            table_service, table.id, interaction.user.id, move=interaction.namespace.move
        )
        at_hand = reference.with_inner(table.game, seen.view)
        return {id: known for one in at_hand for id, known in games.GAMES[one.game].places.items()}

    @tree.command(name="map", description="The whole map, or a close-up of one region")
    @app_commands.describe(
        region="The region to look at closely", move="The board as it was after this move", table=TABLE_HELP
    )
    @app_commands.autocomplete(region=autocomplete_from(places), table=tables)
    async def show_map(
        interaction: discord.Interaction,
        region: Name | None = None,
        move: Number | None = None,
        table: Name | None = None,
    ) -> None:
        async with answering(interaction, heavy=True):
            found = await find_table(table_service, interaction, table)
            seen = await queries.look(table_service, found.id, interaction.user.id, move=move)
            if region:
                at_hand = reference.with_inner(found.game, seen.view)
                choices = [(one, games.GAMES[one.game].places) for one in at_hand]
                (game, view), place = reference.which_has(region, choices, "region")
                picture = await render.off_loop(render.close_up, game, view, place)
            else:
                picture = await render.off_loop(render.whole, found.game, seen.view, seen.events)
            await show(interaction, _message(seen, move, picture, None if region else _WHOLE))
