"""Plays a lesson's moves on the real rules, and compares a learner's draft with the right ones."""

from collections import deque
from collections.abc import Sequence
from fnmatch import fnmatchcase
from functools import lru_cache
from itertools import takewhile
from typing import Any, NamedTuple

import rules
from bot.play.drafts.preview import DraftPreview, GivenAnswer
from bot.tutorial.lessons import Exercise, lesson_called
from rules import Answer, Event, Form, Game, Seeded


class FixedChance:
    """Throws and draws what the lesson says, and after that always the same."""

    def __init__(self, dice: Sequence[int], draws: Sequence[str]) -> None:
        self._dice, self._draws, self._rest = deque(dice), deque(draws), Seeded(b"tutorial")

    def roll(self, count: int, /) -> list[int]:
        return [self._dice.popleft() if self._dice else self._rest.roll(1)[0] for _ in range(count)]

    def pick(self, ids: Sequence[str], /) -> str:
        return self._draws.popleft() if self._draws and self._draws[0] in ids else self._rest.pick(ids)


class LessonPosition(NamedTuple):
    game: Game[Any, Any]
    seat: str
    state: Any
    events: tuple[Event, ...] = ()
    """What the seat has been told since the lesson's last set position."""

    @property
    def view(self) -> Any:
        return self.game.view(self.state, self.seat)

    def drafted_answers(self, answers: Sequence[Answer]) -> DraftPreview:
        return DraftPreview.of(self.game, self.state, self.seat, answers)

    def drafted(self, move: str, seat: str | None = None) -> DraftPreview:
        """A lesson leaves out what the panel does not ask: forced answers, and a closing "nothing more"."""
        preview = DraftPreview.of(self.game, self.state, seat or self.seat)
        for word in move.split():
            preview = preview.continued()
            suggested = preview.prompt.suggested if isinstance(preview.prompt, Form) else ()
            preview = preview.after(suggested if word == "*" else tuple(word.split(","))).onward()
        return preview

    def answers_of(self, move: str, seat: str | None = None) -> tuple[Answer, ...]:
        """All that Confirm would give."""
        preview = self.drafted(move, seat)
        return (preview.complete or preview).answers

    def after(self, moves: Sequence[str], chance: FixedChance) -> "LessonPosition":
        position = self
        for move in moves:
            seat, _, words = move.partition(":")
            for answer in position.answers_of(words, seat):
                state, events, _ = self.game.apply(position.state, seat, answer, chance)
                told = (event for event in events if event.is_for(self.seat))
                position = position._replace(state=state, events=(*position.events, *told))
        return position


@lru_cache(maxsize=128)
def position_before(lesson_id: str, moves: tuple[int, ...]) -> LessonPosition:
    """Where the next exercise begins. `moves` says which right move was made in each exercise so far."""
    lesson = lesson_called(lesson_id)
    start, game = lesson.exercises[len(moves)].start, rules.load(lesson.game)
    if start is None:
        return position_after(lesson_id, moves)
    chance = FixedChance(start.dice, start.draws)
    opening = LessonPosition(game, start.seat, game.start(start.options, chance).state)
    return opening.after(start.moves, chance)._replace(events=())


@lru_cache(maxsize=128)
def position_after(lesson_id: str, moves: tuple[int, ...]) -> LessonPosition:
    """Where the last of these moves, and the replies to it, leave the game."""
    exercise, before = (
        lesson_called(lesson_id).exercises[len(moves) - 1],
        position_before(lesson_id, moves[:-1]),
    )
    own = f"{before.seat}: {exercise.right[moves[-1]]}"
    return before.after([own, *exercise.replies], FixedChance(exercise.dice, exercise.draws))


def right_moves(exercise: Exercise, position: LessonPosition) -> list[list[Answer]]:
    return [in_order(position.answers_of(move)) for move in exercise.right]


def in_order(answers: Sequence[Answer]) -> list[Answer]:
    """A form's ids may be given in any order."""
    return [tuple(sorted(answer)) for answer in answers]


def first_mistake(preview: DraftPreview, right: Sequence[Sequence[Answer]]) -> GivenAnswer | None:
    """The first answer after which the draft can become none of the right moves."""
    answers = in_order(preview.answers)
    good = max(
        len(list(takewhile(lambda pair: pair[0] == pair[1], zip(answers, move, strict=False))))
        for move in right
    )
    return preview.given[good] if good < len(answers) else None


def reason_against(exercise: Exercise, mistake: GivenAnswer) -> str:
    written = ",".join(mistake.answer)
    return next(
        (why for pattern, why in exercise.wrong.items() if fnmatchcase(written, pattern)), exercise.why
    )
