"""How far each person has got in the tutorial."""

from contextlib import suppress

import msgspec

from bot.store.damage import UNREADABLE
from bot.store.records import Draft
from bot.store.rows import RecordQueries


class LessonProgress(msgspec.Struct, kw_only=True):
    """One person's place in one lesson. Its position is worked out from the lesson, and never stored."""

    moves: tuple[int, ...] = ()
    """For each exercise that is done, which of its right moves was made."""
    is_at_result: bool = False
    """They are reading what came of the last of those."""
    draft: Draft = msgspec.field(default_factory=Draft)
    prompt_number: int = 0
    """As a player's: a control with an older number changes nothing."""
    was_finished: bool = False
    """It stays true when they take the lesson again."""


class LessonStore(RecordQueries):
    async def progress(self, user_id: int) -> dict[str, LessonProgress]:
        """By the lesson's id. A lesson whose row is damaged counts as not begun."""
        found = {}
        for lesson, saved in await self._rows(
            "SELECT lesson, progress FROM lesson_progress WHERE user_id = ?", user_id
        ):
            with suppress(*UNREADABLE):
                found[lesson] = msgspec.json.decode(saved, type=LessonProgress)
        return found

    async def save(self, user_id: int, lesson: str, progress: LessonProgress) -> None:
        columns = {"user_id": user_id, "lesson": lesson, "progress": msgspec.json.encode(progress).decode()}
        await self._insert("lesson_progress", columns, "REPLACE")
