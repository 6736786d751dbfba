"""Questions about the position. Nothing here changes it."""

from collections.abc import Iterable

from rules.confrontation.components.board import ENEMY, FELLOWSHIP, REGIONS, SAURON, Side
from rules.confrontation.components.cards import COMBAT
from rules.confrontation.components.characters import CHARACTERS, VARIANT, Character
from rules.confrontation.state import State


def pieces_at(state: State, side: Side, region: str) -> tuple[str, ...]:
    return state.players[side].pieces.get(region, ())


def hidden_at(state: State, side: Side, region: str) -> list[str]:
    return [character for character in pieces_at(state, side, region) if character not in state.revealed]


def occupied(state: State, side: Side) -> list[str]:
    """The regions where the side has a piece, in the board's order."""
    pieces = state.players[side].pieces
    return [region for region in REGIONS if region in pieces]


def on_board(state: State, side: Side) -> list[tuple[str, str]]:
    """Each character with its region, in the board's order."""
    pieces = state.players[side].pieces
    return [(character, region) for region in REGIONS for character in pieces.get(region, ())]


def where(state: State, character: str) -> str | None:
    for region, characters in state.players[CHARACTERS[character].side].pieces.items():
        if character in characters:
            return region
    return None


def region_of(state: State, character: str) -> str:
    """The region of a character who must be on the board."""
    region = where(state, character)
    assert region, character
    return region


def face_of(state: State, tile: str) -> str:
    """The character that its side plays this tile as."""
    return tile if tile in state.players[CHARACTERS[tile].side].drafted else VARIANT[tile]


def is_full(state: State, side: Side, region: str) -> bool:
    """A region is full for a side once that side's own pieces reach its limit (CF-1.3)."""
    return len(state.players[side].pieces.get(region, ())) >= REGIONS[region].limit


def has_enemy(state: State, side: Side, region: str) -> bool:
    return region in state.players[ENEMY[side]].pieces


def is_open(state: State, side: Side, region: str) -> bool:
    """The side may enter it, or pass through it, with no battle."""
    return not has_enemy(state, side, region) and not is_full(state, side, region)


def is_empty(state: State, region: str) -> bool:
    return not any(region in player.pieces for player in state.players.values())


def retreats(state: State, side: Side, regions: Iterable[str]) -> list[str]:
    """Which of these regions the side may retreat to: those with room and with no enemy (CF-3.5)."""
    return [region for region in regions if is_open(state, side, region)]


def fighter(state: State, side: Side) -> Character:
    return CHARACTERS[state.fight.fighters[side].character]


def ability(state: State, side: Side) -> str | None:
    """The fighter whose ability counts in this battle: none against the Warg (CF-6.17)."""
    fighters = state.fight.fighters
    return None if fighters[ENEMY[side]].character == "warg" else fighters[side].character


def strength(state: State, side: Side) -> int:
    """The fighter's strength in this battle, before cards."""
    battle, is_attacker = state.fight, state.go == side
    match ability(state, side):
        case "sam" if battle.frodo_shown:
            own = 5
        case "variant-sam" if not is_attacker:
            own = strength(state, SAURON)
        case None:
            own = fighter(state, side).strength
        case _:
            own = fighter(state, side).strength_in(battle.region, attacking=is_attacker)
    return own + (side == FELLOWSHIP and battle.aided)


def total(state: State, side: Side) -> int:
    """A fighter's total is its strength plus its number card (CF-4.6)."""
    card = state.fight.fighters[side].card
    return strength(state, side) + (COMBAT[side][card].value if card else 0)


def is_within_a_point(state: State) -> bool:
    """Whether +1 for the Fellowship would change how this battle ends."""
    return total(state, SAURON) - total(state, FELLOWSHIP) in (0, 1)
