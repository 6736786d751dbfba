"""Which of two teammates did better. It only orders the winners: both have won (MULTI-14, TEAM-30)."""

from rules.kernel import Seat
from rules.wotr.components.board import OWNER, REGIONS, WORTH
from rules.wotr.components.pieces import SHADOW
from rules.wotr.components.seats import SIDE_OF
from rules.wotr.state import State
from rules.wotr.teams import is_own


def points_taken(state: State, seat: Seat) -> int:
    """Each enemy Settlement held is credited to the seat that controlled the Army which last captured it."""
    side, captors = SIDE_OF[seat], dict(state.captors)
    held = (region for region in state.captured if OWNER[region] != side)
    return sum(WORTH[region] for region in held if captors.get(region, side) == seat)


def points_lost(state: State, seat: Seat) -> int:
    """Each Settlement that the enemy holds is charged to the seat of its Nation."""
    lost = (region for region in state.captured if OWNER[region] == SIDE_OF[seat])
    return sum(WORTH[region] for region in lost if is_own(seat, REGIONS[region].nation or ""))


def score(state: State, seat: Seat) -> int:
    """A Shadow player counts what he took less what he lost, and a Free Peoples player only his losses."""
    return points_taken(state, seat) * (SIDE_OF[seat] == SHADOW) - points_lost(state, seat)
