"""Which moves are legal (CF-3.1), with the abilities that add to them."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.confrontation.components.board import (
    ADJACENT,
    FANGORN,
    FELLOWSHIP,
    FORWARD,
    REGIONS,
    RIVER,
    SAURON,
    SIDES,
    SIDEWAYS,
    TUNNEL,
    Side,
)
from rules.confrontation.components.characters import CHARACTERS
from rules.confrontation.position import has_enemy, is_empty, is_full, is_open, occupied, on_board, pieces_at
from rules.confrontation.secrecy.whereabouts import suspects
from rules.confrontation.state import State

STEPS = {
    side: {
        region: FORWARD[side][region]
        + tuple(end for start, end in (TUNNEL, *RIVER) if start == region and side == FELLOWSHIP)
        for region in REGIONS
    }
    for side in SIDES
}
"""Where any piece may go: forward, and for the Fellowship by the tunnel and the river (CF-1.4, CF-1.5)."""


class Move(NamedTuple):
    character: str
    source: str
    destination: str
    by_ability: bool = False

    @property
    def id(self) -> str:
        return ":".join(self[:3]) + ":ability" * self.by_ability

    @property
    def is_tunnel(self) -> bool:
        return (self.source, self.destination) == TUNNEL and not self.by_ability

    @classmethod
    def read(cls, id: str) -> "Move | None":
        """The move that an option's id stands for, if it is one."""
        match id.split(":"):
            case [character, source, destination, *rest] if (
                character in CHARACTERS and source in REGIONS and destination in REGIONS
            ):
                return cls(character, source, destination, bool(rest))
        return None


def is_rooted(state: State, character: str) -> bool:
    """Once revealed, the Watcher cannot move forward (CF-8.18)."""
    return character == "watcher" and character in state.revealed


def steps_from(state: State, side: Side, region: str) -> list[str]:
    return [destination for destination in STEPS[side][region] if not is_full(state, side, destination)]


def moves_of(state: State, character: str, source: str) -> list[Move]:
    if is_rooted(state, character):
        return []
    steps = steps_from(state, CHARACTERS[character].side, source)
    moves = [Move(character, source, destination) for destination in steps]
    for destination in _by_ability(state, character, source):
        # Treebeard can reach Fangorn from Eregion in two ways, and only one passes the Balrog.
        if destination not in steps or (source, destination) == TUNNEL:
            moves.append(Move(character, source, destination, by_ability=True))
    return moves


def legal_moves(state: State, side: Side, besides: str | None = None) -> list[Move]:
    """The side's moves with any character but `besides`.

    After A King Revealed, only the summoned character may make Sauron's move (CF-9.4).
    """
    return [
        move
        for character, region in on_board(state, side)
        if character != besides and (side == FELLOWSHIP or state.summoned in (None, character))
        for move in moves_of(state, character, region)
    ]


def has_ordinary_move(state: State, side: Side) -> bool:
    """Whether the side can move without an ability. Both players can tell this from the board."""
    return any(
        not is_rooted(state, character) and steps_from(state, side, region)
        for region, characters in state.players[side].pieces.items()
        for character in characters
    )


def is_plainly_forced(state: State, side: Side, regions: list[str] | None = None) -> bool:
    """Whether anyone can tell that the pieces in these regions have just one move among them (CF-2.5)."""
    ways = {
        move[1:]
        for region in regions or occupied(state, side)
        for character in suspects(state, side, region)
        for move in moves_of(state, character, region)
    }
    return len(ways) == 1 and len(pieces_at(state, side, min(ways)[0])) == 1


def _by_ability(state: State, character: str, source: str) -> list[str]:
    side = CHARACTERS[character].side
    match character:
        case "aragorn":
            targets = list(ADJACENT[source])
        case "treebeard":
            targets = [FANGORN] if len(pieces_at(state, SAURON, FANGORN)) == 1 else []
        case "witch-king":
            targets = list(SIDEWAYS[source])
        case "flying-nazgul":
            targets = [region for region in REGIONS if len(pieces_at(state, FELLOWSHIP, region)) == 1]
        case "variant-flying-nazgul":
            targets = [far for near in FORWARD[side][source] for far in FORWARD[side][near]]
        case "black-rider":
            targets = list(_ahead(state, source))
        case "uruk-hai":
            return [region for region in dict.fromkeys(_ahead(state, source)) if is_empty(state, region)]
        case _:
            return []
    return [region for region in dict.fromkeys(targets) if has_enemy(state, side, region)]


def _ahead(state: State, source: str) -> Iterator[str]:
    """The regions that a Sauron piece reaches by going forward through open ones (CF-6.14)."""
    for region in FORWARD[SAURON][source]:
        yield region
        if is_open(state, SAURON, region):
            yield from _ahead(state, region)
