"""The tutorial's screens: its contents, an exercise around the real panel, and what came of a move."""

from collections.abc import Iterator, Mapping, Sequence
from enum import StrEnum
from typing import Any

import discord

import rules
from bot import render
from bot.messages import emoji, text
from bot.messages.boards import add_board, drawn
from bot.messages.controls import (
    BUTTONS_IN_A_ROW,
    GREEN,
    GREY,
    ControlId,
    ControlKind,
    Row,
    UnsentMessage,
    button,
    entry,
    select,
)
from bot.messages.panel import illustrated_panel
from bot.store.lesson_progress import LessonProgress
from bot.tutorial import positions
from bot.tutorial.attempts import LessonAttempt
from bot.tutorial.lessons import Lesson, all_lessons, lessons_of
from rules import Event

BLUE, AMBER = 0x3B6EA5, 0xD9922E
_STORY = 1500
PANEL_CONTROLS = (
    *(ControlKind.CHOOSE, ControlKind.FILL, ControlKind.PAY, ControlKind.SUBMIT),
    *(ControlKind.BACK, ControlKind.CONFIRM, ControlKind.PAGE),
)
"""The panel's other controls need a table, as standing orders do, or would only distract."""

_INTRODUCTION = (
    "Learn by playing, a few moves to a lesson. Only you see them, the dice are fixed, and a wrong move "
    "costs nothing. Stop whenever you like: I keep your place."
)
_FAREWELL = (
    "**You are ready to play.** A game gets a thread, where **Play** opens this same panel and **My hand** "
    "shows what you hold. When in doubt, `/hint` suggests a move and `/rule` answers a question."
)


class LessonAction(StrEnum):
    """What a control does, if it is not one of the panel's."""

    CONTENTS = "contents"
    OPEN = "open"
    GO_ON = "next"
    SHOW_ME = "show-me"
    NEW_GAME = "new-game"


def control(action: LessonAction, lesson_id: str = "", prompt_number: int = 0) -> ControlId:
    """A lesson's controls are for table 0, and have the lesson's id in place of a seat."""
    return ControlId(ControlKind.LESSON, 0, lesson_id, prompt_number, action)


def title_of(lesson: Lesson) -> str:
    course = lessons_of(lesson.game)
    lead = f"{course.index(lesson) + 1}." if len(course) > 1 else f"{rules.load(lesson.game).title}:"
    return f"{lead} {lesson.title}"


def contents(progress: Mapping[str, LessonProgress]) -> UnsentMessage:
    lessons = list(all_lessons().values())
    course = lessons_of(lessons[0].game)
    finished = {id for id, one in progress.items() if one.was_finished}

    def line(lesson: Lesson) -> str:
        return f"{'✅' if lesson.id in finished else '▫️'} {title_of(lesson)}"

    lines = [
        _INTRODUCTION,
        f"\n**{rules.load(course[0].game).title}**, about 20 minutes",
        *map(line, course),
        "\n**The other games**",
        *(line(lesson) for lesson in lessons if lesson not in course),
    ]
    if due := next((lesson for lesson in course if lesson.id not in finished), None):
        is_new = not any(lesson.id in progress for lesson in course)
        first: Row = [_main_button("Start" if is_new else "Continue", control(LessonAction.OPEN, due.id))]
    else:
        first = [_new_game_button(course[-1])]
    entries = [entry(title_of(lesson), lesson.id) for lesson in lessons]
    return UnsentMessage(
        embeds=[discord.Embed(title="Tutorial", description="\n".join(lines), colour=BLUE)],
        rows=[first, [select("Go to a lesson", control(LessonAction.OPEN), entries)]],
    )


async def screen(attempt: LessonAttempt, page: int = 0) -> UnsentMessage:
    """Never call it in a transaction, since it draws."""
    message = await (_result(attempt) if attempt.progress.is_at_result else _exercise(attempt, page))
    lesson, position = attempt.lesson, attempt.position
    message.content = text.small(
        f"{title_of(lesson)} · {attempt.number + 1} of {len(lesson.exercises)}"
        f" · as {position.game.seat_names[position.seat]}"
    )
    return message


async def _exercise(attempt: LessonAttempt, page: int) -> UnsentMessage:
    """The task stands last, since a phone shows the end of a long message."""
    exercise, lesson_id, number = attempt.exercise, attempt.lesson.id, attempt.progress.prompt_number
    context, is_begun = attempt.context(), bool(attempt.progress.draft.answers)
    message = await illustrated_panel(context, page=page, with_pictures=is_begun)
    if not is_begun:
        teaching = emoji.with_dice(exercise.text, context.game.seat_names)
        message.embeds.insert(0, discord.Embed(description=teaching, colour=BLUE))
        await _add_board(message, attempt, ())
    task = f"👉 {'That is the move. Press **Confirm**.' if attempt.is_ready else exercise.task}"
    mistake = f"⚠️ {text.safe(attempt.notice)}\n" * bool(attempt.notice)
    message.embeds.append(discord.Embed(description=mistake + task, colour=AMBER if mistake else BLUE))

    *choices, steering = [list(_for_lesson(row, lesson_id)) for row in message.rows]
    # My hand and Look up have gone from the last row, which leaves room for these.
    steering += [button("Show me", control(LessonAction.SHOW_ME, lesson_id, number)), _contents_button()]
    message.rows = [*filter(None, choices), steering[:BUTTONS_IN_A_ROW]]
    return message


def _for_lesson(row: Row, lesson_id: str) -> Iterator[discord.ui.Item[Any]]:
    """The panel's controls, addressed to the lesson instead of a table."""
    for item in row:
        assert isinstance(item, discord.ui.Button | discord.ui.Select)
        own = ControlId.parse(item.custom_id or "")
        if own and own.verb in PANEL_CONTROLS:
            item.custom_id = own._replace(seat=lesson_id).id
            yield item


async def _result(attempt: LessonAttempt) -> UnsentMessage:
    lesson, position = attempt.lesson, attempt.position
    known = len(positions.position_before(lesson.id, attempt.progress.moves[:-1]).events)
    events = position.events[known:]
    story = discord.Embed(description=text.latest(text.told(events, causes=False), _STORY), colour=GREY)
    story.set_footer(text=position.game.headline(position.view))
    moral = discord.Embed(description=attempt.exercise.result, colour=GREEN)
    message = UnsentMessage(embeds=[story, moral])
    battles = render.battles(lesson.game, [event for event in position.events if event.is_for(None)])
    is_battle = battles and battles[-1].stop > sum(event.is_for(None) for event in position.events[:known])
    table = attempt.table
    if is_battle:
        picture = await drawn(table, render.battle, position.view, position.events)
    else:
        picture = (
            None if attempt.exercise.show else await drawn(table, render.cards_drawn, position.seat, events)
        )
    if picture:
        message.put_in(0, picture)
    else:
        await _add_board(message, attempt, events)

    course = lessons_of(lesson.game)
    if not attempt.is_at_end:
        onward = _main_button("Next", control(LessonAction.GO_ON, lesson.id, attempt.progress.prompt_number))
    elif lesson != course[-1]:
        following = course[course.index(lesson) + 1]
        onward = _main_button(f"Next lesson: {following.title}", control(LessonAction.OPEN, following.id))
    else:
        moral.description = f"{moral.description}\n\n{_FAREWELL}"
        onward = _new_game_button(lesson)
    message.rows = [[onward, _contents_button()]]
    return message


async def _add_board(message: UnsentMessage, attempt: LessonAttempt, events: Sequence[Event]) -> None:
    table, view, places = attempt.table, attempt.position.view, attempt.exercise.show
    if not places:
        await add_board(message, table, view, events)
    elif picture := await drawn(table, render.move, view, events, places):
        message.put_in(0, picture)


def _main_button(label: str, target: ControlId) -> discord.ui.Button[Any]:
    return button(label, target, discord.ButtonStyle.primary)


def _new_game_button(lesson: Lesson) -> discord.ui.Button[Any]:
    return button(
        "Play the easy computer", control(LessonAction.NEW_GAME, lesson.id), discord.ButtonStyle.success
    )


def _contents_button() -> discord.ui.Button[Any]:
    return button("Lessons", control(LessonAction.CONTENTS))
