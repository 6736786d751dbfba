"""The lessons, as read from bot/games/data/lessons/. docs/learning.md describes the files."""

from functools import cache
from importlib.resources import files
from typing import Any

import msgspec
from msgspec import Struct

from bot.games import GAMES
from rules import Refused


class LessonStart(Struct, frozen=True, forbid_unknown_fields=True):
    """A set position, and the seat that the learner takes in it."""

    seat: str
    options: dict[str, Any] = {}
    """For the rules' `start`."""
    moves: tuple[str, ...] = ()
    """Played before the learner looks, each written as "seat: answers"."""
    dice: tuple[int, ...] = ()
    draws: tuple[str, ...] = ()


class Exercise(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    """One move for the learner to make."""

    start: LessonStart | None = None
    """Without one, play goes on from the exercise before."""
    text: str
    task: str
    show: tuple[str, ...] = ()
    """The places to picture. With none, it is the whole board."""
    right: tuple[str, ...]
    """Each move that will do, as answers between spaces. A form's is its ids between commas, or *."""
    why: str
    """Why another move will not do."""
    wrong: dict[str, str] = {}
    """A better reason for an answer that fits one of these patterns."""
    replies: tuple[str, ...] = ()
    """The moves that follow the learner's, each written as "seat: answers"."""
    dice: tuple[int, ...] = ()
    draws: tuple[str, ...] = ()
    """What the move and its replies throw and draw, in order."""
    result: str


class Lesson(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    id: str
    game: str = ""
    title: str
    exercises: tuple[Exercise, ...] = msgspec.field(name="exercise")


class _LessonFile(Struct, forbid_unknown_fields=True):
    lesson: list[Lesson]


@cache
def all_lessons() -> dict[str, Lesson]:
    """By id, in the order in which they are taken."""
    found = {}
    for game in GAMES:
        file = files("bot.games").joinpath(f"data/lessons/{game}.toml")
        if file.is_file():
            for lesson in msgspec.toml.decode(file.read_bytes(), type=_LessonFile).lesson:
                found[lesson.id] = msgspec.structs.replace(lesson, game=game)
    return found


def lesson_called(id: str) -> Lesson:
    if id not in all_lessons():
        raise Refused("That lesson is no longer in the tutorial. /tutorial lists those that are.")
    return all_lessons()[id]


def lessons_of(game: str) -> list[Lesson]:
    return [lesson for lesson in all_lessons().values() if lesson.game == game]
