"""What one seat knows. A view holds the position and no history."""

from msgspec import Struct

from rules.confrontation.components.board import SIDES, Side
from rules.confrontation.position import hidden_at, occupied, pieces_at, region_of, strength
from rules.confrontation.state import Fighter, State
from rules.kernel import Result


class PiecesInRegion(Struct, frozen=True):
    """One side's pieces in one region."""

    named: tuple[str, ...]
    """The seat's own characters, or the opponent's revealed ones."""
    backs: int


class PlayerView(Struct, frozen=True, kw_only=True):
    pieces: dict[str, PiecesInRegion]
    characters: tuple[str, ...]
    """The side's nine characters. Where the seat cannot know which face of a tile is played, it has both."""
    defeated: tuple[str, ...]
    hand: tuple[str, ...]
    discards: tuple[str, ...]
    specials: tuple[str, ...]


class BattleView(Struct, frozen=True, kw_only=True):
    region: str
    fighters: dict[Side, Fighter]
    strengths: dict[Side, int]


class View(Struct, frozen=True, kw_only=True):
    seat: Side | None
    turn: int
    go: Side
    waiting: tuple[Side, ...]
    result: Result | None
    players: dict[Side, PlayerView]
    revealed: frozenset[str]
    ringbearer: str
    """A tile: "frodo" or "sam"."""
    summoned_from: str | None
    """The region of the piece that must make Sauron's next move."""
    battle: BattleView | None


def view_of(state: State, seat: Side | None, waiting: tuple[Side, ...], *, is_open: bool = False) -> View:
    return View(
        seat=seat,
        turn=state.turn,
        go=state.go,
        waiting=waiting,
        result=state.result,
        players={side: _player(state, side, is_own=is_open or side == seat) for side in SIDES},
        revealed=frozenset(state.revealed),
        ringbearer=state.ringbearer,
        summoned_from=state.summoned and region_of(state, state.summoned),
        battle=_battle(state) if state.battle else None,
    )


def _battle(state: State) -> BattleView:
    return BattleView(
        region=state.fight.region,
        fighters={side: state.fight.fighters[side] for side in SIDES},
        strengths={side: strength(state, side) for side in SIDES},
    )


def _player(state: State, side: Side, *, is_own: bool) -> PlayerView:
    player, groups = state.players[side], {}
    for region in occupied(state, side):
        hidden = [] if is_own else hidden_at(state, side, region)
        groups[region] = PiecesInRegion(
            tuple(id for id in pieces_at(state, side, region) if id not in hidden), len(hidden)
        )
    return PlayerView(
        pieces=groups,
        characters=(is_own and player.drafted) or player.faces,
        defeated=player.defeated,
        hand=player.hand,
        discards=player.discards,
        specials=player.specials,
    )
