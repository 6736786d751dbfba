"""/tutorial, and the presses of its controls."""

from typing import Any

import discord
from discord import app_commands

from bot.commands.buttons import draft_press
from bot.commands.new_game import invite_to
from bot.commands.support.replies import answering, show
from bot.messages.controls import ControlId, ControlKind, UnsentMessage
from bot.play.service import TableService
from bot.store.lesson_progress import LessonStore
from bot.tutorial import messages
from bot.tutorial.attempts import saved_attempt
from bot.tutorial.lessons import Lesson, all_lessons, lesson_called, lessons_of
from bot.tutorial.messages import PANEL_CONTROLS, LessonAction
from rules.kernel import EASY


def is_lesson_control(control_id: str) -> bool:
    control = ControlId.parse(control_id)
    return bool(control and not control.table_id and control.verb in (ControlKind.LESSON, *PANEL_CONTROLS))


def add_tutorial(tree: app_commands.CommandTree[Any], table_service: TableService) -> None:
    choices = [
        app_commands.Choice(name=messages.title_of(one), value=id) for id, one in all_lessons().items()
    ]

    @tree.command(description="Learn a game by playing short lessons. Your place is kept")
    @app_commands.describe(lesson="Go straight to this lesson")
    @app_commands.choices(lesson=choices)
    async def tutorial(interaction: discord.Interaction, lesson: str | None = None) -> None:
        async with answering(interaction, heavy=True):
            await show(interaction, await _open(table_service, interaction.user.id, lesson))


async def _open(table_service: TableService, user_id: int, lesson_id: str | None) -> UnsentMessage:
    """The contents, or a lesson where it was left. One that was left at its end starts again."""
    if not lesson_id:
        async with table_service.database.reading() as store:
            return messages.contents(await LessonStore(store).progress(user_id))
    async with saved_attempt(table_service.database, lesson_called(lesson_id), user_id) as attempt:
        if attempt.is_at_end:
            attempt.restart()
    return await messages.screen(attempt)


async def on_lesson_press(table_service: TableService, interaction: discord.Interaction) -> None:
    data: dict[str, Any] = dict(interaction.data or {})
    control, values = ControlId.parse(data["custom_id"]), [str(value) for value in data.get("values", ())]
    assert control
    user_id, lesson_id = interaction.user.id, control.seat
    action = control.argument if control.verb is ControlKind.LESSON else None
    if action == LessonAction.NEW_GAME and lesson_id in all_lessons():
        await _play_the_computer(table_service, interaction, all_lessons()[lesson_id])
        return
    async with answering(interaction, in_place=True):
        if action in (LessonAction.OPEN, LessonAction.CONTENTS):
            await show(interaction, await _open(table_service, user_id, values[0] if values else lesson_id))
            return
        page = 0
        async with saved_attempt(table_service.database, lesson_called(lesson_id), user_id) as attempt:
            if control.prompt_number != attempt.progress.prompt_number:
                pass  # A doubled press, or one on an old message, only brings the screen up to date.
            elif action == LessonAction.GO_ON:
                attempt.go_on()
            elif action == LessonAction.SHOW_ME:
                attempt.show_right_move()
            elif press := draft_press(control, values):
                attempt.press(press)
                page = int(control.argument) if control.verb is ControlKind.PAGE else 0
        await show(interaction, await messages.screen(attempt, page))


async def _play_the_computer(
    table_service: TableService, interaction: discord.Interaction, lesson: Lesson
) -> None:
    """On the side that the game's first lesson began with."""
    start = lessons_of(lesson.game)[0].exercises[0].start
    assert start
    options = {"opponent": interaction.client.user, "side": start.seat, "level": EASY}
    await invite_to(lesson.game, table_service, interaction, options)
