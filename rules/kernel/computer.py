"""What every game's computer player has in common: its levels, and the form of its hints."""

from typing import NamedTuple

from rules.kernel.errors import Refused
from rules.kernel.prompts import Answer

EASY, NORMAL, HARD = LEVELS = ("easy", "normal", "hard")
MOST_HINTS = 3


class Hint(NamedTuple):
    """A move that the computer recommends."""

    answers: tuple[Answer, ...]
    """To the open question, and to any that follow it before a throw, a draw or a secret."""
    reason: str
    """A sentence for the player, from what their seat can see."""
    summary: str = ""
    """The move in a line, where its answers are too many to list."""


def check_level(level: str) -> None:
    if level not in LEVELS:
        raise Refused(f"There is no level {level!r}. The levels are: {', '.join(LEVELS)}.")
