"""Something that an Action die can buy."""

from collections.abc import Callable
from dataclasses import dataclass

from rules.wotr.components.pieces import ARMY, CHARACTER, EVENT, MUSTER, MUSTER_ARMY, WILL
from rules.wotr.state import State, Step

# The faces that can be used as each result (DICE-6, DICE-8, ACT-5).
AS_CHARACTER = (CHARACTER, WILL)
AS_ARMY = (ARMY, MUSTER_ARMY, WILL)
AS_MUSTER = (MUSTER, MUSTER_ARMY, WILL)
AS_EVENT = (EVENT, WILL)
ANY_FACE = (CHARACTER, ARMY, MUSTER, MUSTER_ARMY, EVENT, WILL)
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
