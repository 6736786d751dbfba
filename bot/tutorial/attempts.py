"""One person taking one lesson, and what each of their presses does."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import rules
from bot.games import GAMES
from bot.play.moves import PlayerContext, Press
from bot.store import Database
from bot.store.lesson_progress import LessonProgress, LessonStore
from bot.store.records import Draft, Player, Table, TableStatus
from bot.tutorial import positions
from bot.tutorial.lessons import Exercise, Lesson
from bot.tutorial.positions import LessonPosition
from rules import Refused


class LessonAttempt:
    def __init__(self, lesson: Lesson, user_id: int, progress: LessonProgress) -> None:
        self.lesson, self.user_id, self.progress = lesson, user_id, progress
        self.notice = ""
        """Why the last press changed nothing."""
        if not self._fits_the_lesson():
            self.restart()

    def _fits_the_lesson(self) -> bool:
        """A new release may have changed the lesson since the progress was saved."""
        made = zip(self.progress.moves, self.lesson.exercises, strict=False)
        if any(move >= len(exercise.right) for move, exercise in made):
            return False
        try:
            if self.progress.is_at_result:
                return bool(self.position)
            return bool(self.position.drafted_answers(self.progress.draft.answers))
        except (IndexError, Refused):
            return False

    @property
    def number(self) -> int:
        """Of the exercise that is being done, or whose result is showing, from 0."""
        return len(self.progress.moves) - self.progress.is_at_result

    @property
    def exercise(self) -> Exercise:
        return self.lesson.exercises[self.number]

    @property
    def is_at_end(self) -> bool:
        return len(self.progress.moves) == len(self.lesson.exercises)

    @property
    def is_ready(self) -> bool:
        """The draft is a right move, and needs only Confirm."""
        complete = self.position.drafted_answers(self.progress.draft.answers).complete
        right = positions.right_moves(self.exercise, self.position)
        return complete is not None and positions.in_order(complete.answers) in right

    @property
    def position(self) -> LessonPosition:
        find = positions.position_after if self.progress.is_at_result else positions.position_before
        return find(self.lesson.id, self.progress.moves)

    @property
    def table(self) -> Table:
        """What the panel and the pictures need of a table. It is never stored."""
        progress, seat = self.progress, self.position.seat
        player = Player(
            place=0,
            user_id=self.user_id,
            seat=seat,
            draft=progress.draft,
            prompt_number=progress.prompt_number,
        )
        return Table(
            game=self.lesson.game,
            seats=rules.load(self.lesson.game).seats(self.position.state),
            players=[player],
            status=TableStatus.LIVE,
            move=1,
            guild_id=0,
            channel_id=0,
        )

    def context(self) -> PlayerContext:
        position, table = self.position, self.table
        start = position.drafted_answers(())
        preview, shortcuts = start.replayed(self.progress.draft.answers), GAMES[table.game].panel
        return PlayerContext(
            table, table.players[0], start.view, preview, start, state=position.state, shortcuts=shortcuts
        )

    def press(self, action: Press) -> None:
        """A press of the panel. One that strays from every right move is explained, and changes nothing."""
        context = self.context()
        assert context.preview
        try:
            edit = action(context, context.preview)
        except Refused as refusal:
            self.notice = refusal.reason
            return
        right = positions.right_moves(self.exercise, self.position)
        answers = positions.in_order(edit.draft.answers)
        if mistake := positions.first_mistake(self.position.drafted_answers(edit.draft.answers), right):
            so_far = self.progress.draft.answers
            is_extra = self.is_ready and edit.draft.answers[: len(so_far)] == so_far
            reason = (
                "Nothing more is needed." if is_extra else positions.reason_against(self.exercise, mistake)
            )
            self.notice = f"Not that. {reason}"
            # New controls take the place of a select that shows the wrong pick.
            self.progress.prompt_number += 1
        elif not edit.confirms:
            self._set_draft(edit.draft)
        elif answers not in right:
            self.notice = "Not yet. That is right so far, but the move has one more part."
        else:
            self._go_to((*self.progress.moves, right.index(answers)), is_at_result=True)
            self.progress.was_finished |= self.is_at_end

    def show_right_move(self) -> None:
        """Draft it, so that only Confirm is left."""
        preview = self.position.drafted(self.exercise.right[0])
        self._set_draft(Draft(preview.answers))

    def go_on(self) -> None:
        """From a result to the next exercise or, after the last, to the first."""
        if self.is_at_end:
            self.restart()
        elif self.progress.is_at_result:
            self._go_to(self.progress.moves)

    def restart(self) -> None:
        self._go_to(())

    def _go_to(self, moves: tuple[int, ...], *, is_at_result: bool = False) -> None:
        self.progress.moves, self.progress.is_at_result, self.progress.draft = moves, is_at_result, Draft()
        self.progress.prompt_number += 1

    def _set_draft(self, draft: Draft) -> None:
        self.progress.prompt_number += draft.answers != self.progress.draft.answers
        self.progress.draft = draft


@asynccontextmanager
async def saved_attempt(database: Database, lesson: Lesson, user_id: int) -> AsyncIterator[LessonAttempt]:
    """Its progress is saved on leaving."""
    async with database.transaction() as transaction:
        store = LessonStore(transaction)
        progress = (await store.progress(user_id)).get(lesson.id) or LessonProgress()
        yield LessonAttempt(lesson, user_id, progress)
        await store.save(user_id, lesson.id, progress)
