"""Something that an Action die can buy."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from rules.wotr.components.pieces import (
    ARMY,
    CHARACTER,
    EVENT,
    EYE,
    FACE_NAME,
    MUSTER,
    MUSTER_ARMY,
    WILL,
    Side,
)
from rules.wotr.state import State, Step, Steps

# The faces that can be used as each result (DICE-6, DICE-8, ACT-5).
AS_CHARACTER = (CHARACTER, WILL)
AS_ARMY = (ARMY, MUSTER_ARMY, WILL)
AS_MUSTER = (MUSTER, MUSTER_ARMY, WILL)
AS_EVENT = (EVENT, WILL)
ANY_FACE = (*(face for face in FACE_NAME if face not in (WILL, EYE)), WILL)
NOT_WILL = ANY_FACE[:-1]


@dataclass(frozen=True, slots=True, eq=False)
class DieAction:
    """Something that a die can be spent on. Two actions may share an id if no face pays for both."""

    id: str
    label: str
    faces: tuple[str, ...]
    steps: tuple[Step, ...]
    why_not: Callable[[State], str | None]
    note: str = ""


class Payment(NamedTuple):
    """A die that is about to be spent, and on what."""

    side: Side
    face: str
    action: DieAction
    special: str | None
    """The die's kind, if it is a special die."""


ActionAmendment = Callable[[State, Payment, Steps], Steps]
"""Changes the steps of an action. It reads the state as it is before the die is spent."""
