"""Questions about the players: who leads, who acts, and what is whose. A lone player is a team of one."""

from functools import lru_cache

from rules.kernel import Seat
from rules.wotr.components.forces import ELITES, FIGURES, Force, only, units
from rules.wotr.components.pieces import FREE, HAND_LIMIT, NATIONS, SHADOW, Side
from rules.wotr.components.seats import SEAT_NAME, SEAT_OF, SIDE_OF, TEAM_HAND_LIMIT
from rules.wotr.state import State


def all_seats(state: State) -> tuple[Seat, ...]:
    return state.teams[FREE].seats + state.teams[SHADOW].seats


def is_team_game(state: State) -> bool:
    return len(state.hands) > 2


def is_shared(state: State, side: Side) -> bool:
    """Whether two people play the side."""
    return len(state.teams[side].seats) > 1


def teammate(state: State, seat: Seat) -> Seat:
    """The other seat of the team. A lone player is his own teammate."""
    seats = state.teams[SIDE_OF[seat]].seats
    return seats[seats.index(seat) - 1]


def leading_player(state: State, side: Side, turn: int | None = None) -> Seat:
    """Gondor and Witch-king lead on odd turns, and their teammates on even ones (MULTI-2)."""
    seats = state.teams[side].seats
    return seats[((turn or state.turn) - 1) % len(seats)]


def other_player(state: State, side: Side) -> Seat:
    """The one who does not lead this turn."""
    return teammate(state, leading_player(state, side))


def acting_player(state: State, side: Side) -> Seat:
    """The player who is taking the team's go, or will take its next (TEAM-7, TEAM-8)."""
    return state.teams[side].next_seat


def with_next_seat(state: State, seat: Seat) -> State:
    """The position as if the team's next go were this seat's, for asking what the seat could do with it."""
    if acting_player(state, SIDE_OF[seat]) == seat:
        return state
    supposed = state.clone()
    supposed.teams[SIDE_OF[seat]].next_seat = seat
    return supposed


def hand_limit(seat: Seat) -> int:
    """Six cards, or four for a player with a teammate (CARD-2, MULTI-3, MULTI-12)."""
    return HAND_LIMIT if seat == SIDE_OF[seat] else TEAM_HAND_LIMIT


def is_own(seat: Seat, id: str) -> bool:
    """Whether this Nation or figure of the seat's side is the seat's, or the whole team's (TEAM-1)."""
    return seat == SIDE_OF[seat] or SEAT_OF.get(id, seat) == seat


def why_not_own(state: State, side: Side, id: str) -> str | None:
    """Why the acting player cannot use this Nation or figure of his side (MULTI-7, TEAM-10)."""
    if is_own(acting_player(state, side), id):
        return None
    name = NATIONS[id].name if id in NATIONS else FIGURES[id].name
    return f"{name}: that is for your teammate, in the {SEAT_NAME[SEAT_OF[id]]} seat (MULTI-7)."


@lru_cache(maxsize=4096)
def owners(figures: Force) -> frozenset[Seat]:
    """The seats of a team of two that have units among these figures."""
    return frozenset(SEAT_OF[id] for id in units(figures))


def seats_in(state: State, side: Side, figures: Force) -> frozenset[Seat]:
    """The seats that have units among these figures."""
    return owners(figures) if is_shared(state, side) else frozenset([side] if units(figures) else [])


def army_controller(state: State, side: Side, figures: Force) -> Seat:
    """The player with more units controls an Army, then with more Elites, then the leader (MULTI-10)."""
    leader = leading_player(state, side)
    if not is_shared(state, side):
        return leader

    def claim(seat: Seat) -> tuple[int, int, bool]:
        own = tuple([id for id in units(figures) if SEAT_OF[id] == seat])
        return len(own), len(only(own, ELITES)), seat == leader

    return max(state.teams[side].seats, key=claim)
