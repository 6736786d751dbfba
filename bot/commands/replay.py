"""/replay and its buttons: stepping through a game, its review, and playing on from a move."""

from collections.abc import Sequence
from typing import Any

import discord
from discord import app_commands

from bot.commands.support.replies import answering, show
from bot.commands.support.resolve import (
    TABLE_HELP,
    Name,
    Number,
    find_table,
    person,
    reachable_place,
    table_suggester,
    visible_table,
)
from bot.messages import replay as replay_pages
from bot.messages import text
from bot.messages.controls import ControlId, ControlKind, UnsentMessage
from bot.messages.replay import WHOLE_MAP, PracticeOpponent
from bot.messages.review import add_review
from bot.play import lobby, replay, review
from bot.play.replay import ReplayDirection
from bot.play.service import TableService
from bot.store.records import OPEN, Table
from rules import Refused


def add_replay_command(tree: app_commands.CommandTree[Any], table_service: TableService) -> None:
    @tree.command(name="replay", description="Step through a game, and play on from any point of it")
    @app_commands.describe(move="Open at this move", turn="Open at the start of this turn", table=TABLE_HELP)
    @app_commands.autocomplete(table=table_suggester(table_service))
    async def open_replay(
        interaction: discord.Interaction,
        move: Number | None = None,
        turn: Number | None = None,
        table: Name | None = None,
    ) -> None:
        async with answering(interaction, heavy=True):
            if move and turn:
                raise Refused("Say where to open with “move” or with “turn”, not both.")
            found = await find_table(table_service, interaction, table, finished=True)
            step = await replay.step(
                table_service, found.id, interaction.user.id, move or _usual_start(found), turn=turn
            )
            await show(interaction, await _step_message(step, is_whole=False))


def _usual_start(table: Table) -> int:
    return table.move if table.status in OPEN else 1


async def _step_message(step: replay.ReplayStep, *, is_whole: bool) -> UnsentMessage:
    return await replay_pages.step_message(step, is_whole=is_whole, has_review=review.has_review(step.table))


async def on_replay_control(
    table_service: TableService, interaction: discord.Interaction, control: ControlId, values: Sequence[str]
) -> UnsentMessage | str:
    """The control's number is a move."""
    number = control.table_id or int(values[0])  # /watch has one select for several games.
    table, move = await visible_table(table_service, interaction, number), control.prompt_number
    if control.verb is ControlKind.PLAY_ON:
        return await _play_on(table_service, interaction, table, control, values)
    if control.verb is ControlKind.REVIEW:
        message = UnsentMessage(text.heading(table))
        await add_review(message, table, await review.review_of(table_service, table.id))
        return message
    direction = ReplayDirection(control.argument.removesuffix(WHOLE_MAP) or ReplayDirection.HERE)
    step = await replay.step(
        table_service, table.id, interaction.user.id, move or _usual_start(table), direction
    )
    return await _step_message(step, is_whole=control.argument.endswith(WHOLE_MAP))


async def _play_on(
    table_service: TableService,
    interaction: discord.Interaction,
    source: Table,
    control: ControlId,
    values: Sequence[str],
) -> UnsentMessage | str:
    move, opponent = control.prompt_number, PracticeOpponent(control.argument)
    practice = await replay.practice_from(table_service, source.id, move)
    await _place(interaction, source, practice)
    if opponent is PracticeOpponent.UNDECIDED:
        own = source.player(interaction.user.id)
        seat = next(each for each in (*values, own and own.seat, *source.seats) if each in source.seats)
        return replay_pages.play_on_message(source, practice, move, seat or "")
    host = person(interaction, interaction.user)
    guests = {
        PracticeOpponent.COMPUTER: [lobby.COMPUTER] * (len(source.seats) - 1),
        PracticeOpponent.ONESELF: [host],
        PracticeOpponent.ANYONE: [],
    }
    # The position may be waiting for an umpire, so that seat has to be filled.
    umpire = next((player.seat for player in source.players if player not in source.contenders), None)
    await lobby.invite(
        table_service,
        practice,
        host,
        guests[opponent] if opponent in guests else await _friends(interaction, values),
        seat=control.seat,
        acceptance=str(interaction.id),
        umpire=(umpire, host) if umpire else None,
    )
    state = "has begun" if practice.move else "is open"
    return f"Game {practice.id} {state}. You will find it in <#{practice.channel_id}>."


async def _place(interaction: discord.Interaction, source: Table, practice: Table) -> None:
    """Where /new would put it, except that it gets a thread of its own beside the game that it comes from."""
    practice.guild_id, practice.channel_id = await reachable_place(interaction)
    thread, guild, user = interaction.channel, interaction.guild, interaction.user
    if not isinstance(thread, discord.Thread):
        return
    parent = thread.parent if (thread.id, thread.parent_id) == (source.thread_id, source.channel_id) else None
    if (
        isinstance(parent, discord.TextChannel)
        and guild
        and isinstance(user, discord.Member)
        and all(parent.permissions_for(member).send_messages for member in (user, guild.me))
    ):
        practice.channel_id = parent.id
    else:
        practice.thread_id = thread.id


async def _friends(interaction: discord.Interaction, ids: Sequence[str]) -> list[lobby.DiscordPerson]:
    assert interaction.guild
    try:
        return [person(interaction, await interaction.guild.fetch_member(int(id))) for id in ids]
    except discord.NotFound:
        raise Refused("You can only invite a member of this server.") from None
