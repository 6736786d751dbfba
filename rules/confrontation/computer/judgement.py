"""The computer's opinion of a dealt position, between turns. The numbers are rules of thumb."""

import math

from rules.confrontation.components.board import (
    FELLOWSHIP,
    MORDOR,
    REGIONS,
    SAURON,
    SHIRE,
    SIDES,
    SIDEWAYS,
    Side,
)
from rules.confrontation.components.cards import (
    CLOAK,
    COMBAT,
    EYE,
    MAGIC,
    RETREAT,
    SACRIFICE,
    SHADOWFAX,
    SPECIALS,
)
from rules.confrontation.components.characters import CHARACTERS
from rules.confrontation.movement.legal_moves import STEPS, is_rooted, moves_of
from rules.confrontation.position import face_of, is_open, pieces_at, region_of
from rules.confrontation.state import State
from rules.confrontation.victory import SHIRE_FALLS_TO

_ABILITY_WORTH = {
    "boromir": 4.5,
    "sam": 1.5,
    "merry": 1,
    "legolas": 0.5,
    "gimli": 0.5,
    "aragorn": 1,
    "gandalf": 2,
    "orcs": 2.5,
    "flying-nazgul": 2,
    "black-rider": 1,
    "warg": 1.5,
    "saruman": 0.5,
    "cave-troll": -3,
    "variant-sam": 3,
    "smeagol": 1.5,
    "wormtongue": 2,
    "variant-witch-king": 3,
    "variant-orcs": 1.5,
    "mouth-of-sauron": 1,
    "variant-saruman": 1.5,
    "gollum": 1,
    "watcher": -2,
    "theoden": 1,
}
_WORTH = {id: 3 + 0.6 * (c.strength + _ABILITY_WORTH.get(id, 0)) for id, c in CHARACTERS.items()}
_TEXT_WORTH = {MAGIC: 4.5, SACRIFICE: 4.5, CLOAK: 3.0, EYE: 3.0, RETREAT: 2.5}
CARD_WORTH = {
    side: {id: _TEXT_WORTH.get(id, card.value) for id, card in COMBAT[side].items()} for side in SIDES
}
_SPECIAL_WORTH = dict.fromkeys(SPECIALS, 2.5) | {SHADOWFAX: 7.0}
"""Shadowfax is best kept for the Ringbearer's last two steps."""
_SCALE = 22
_LAST_ROW = REGIONS[MORDOR].row


def _onward(side: Side, region: str) -> frozenset[str]:
    return frozenset((region,)).union(*(_onward(side, step) for step in STEPS[side][region]))


_ONWARD = {side: {region: _onward(side, region) for region in REGIONS} for side in SIDES}


def prospects(state: State) -> float:
    """From 0, when Sauron has won, to 1, when the Fellowship has."""
    if state.result:
        return float(FELLOWSHIP in state.result.winners) if state.result.winners else 0.5
    ringbearer = face_of(state, state.ringbearer)
    ring = region_of(state, ringbearer)
    lead = _strength(state, FELLOWSHIP) - _strength(state, SAURON) + _race(state, ring)
    hope = 0.5 + 0.45 * math.tanh(lead / _SCALE)
    if MORDOR in STEPS[FELLOWSHIP][ring]:
        hope = 0.99
        if state.go == FELLOWSHIP:
            return hope
    if state.go == SAURON and _moves_to_take_the_shire(state) == 1:
        return 0.01
    return hope * (1 - _peril(state, ringbearer, ring) * (1 if state.go == SAURON else 0.35))


def _strength(state: State, side: Side) -> float:
    player, worth = state.players[side], 0.0
    for region, characters in player.pieces.items():
        # A piece that has got to the far end has little left to do.
        rows_left = _LAST_ROW - REGIONS[region].row if side == FELLOWSHIP else REGIONS[region].row
        share = 0.45 if side == FELLOWSHIP and not rows_left else 1
        worth += sum(_WORTH[id] * (0.5 if is_rooted(state, id) else share) for id in characters)
    cards = sum(CARD_WORTH[side][card] for card in player.hand) - 3.3 * len(player.hand)
    return worth + 0.55 * cards + sum(_SPECIAL_WORTH[card] for card in player.specials)


def _moves_to_take_the_shire(state: State) -> int:
    """The fewest moves in which Sauron could win by taking the Shire.

    Each defender there costs him two more, except against the variant Witch King.
    """
    rows = {
        id: REGIONS[region].row
        for region, characters in state.players[SAURON].pieces.items()
        for id in characters
        if region == SHIRE or not is_rooted(state, id)
    }
    nearest = sorted(rows.values())[:SHIRE_FALLS_TO]
    moves = (
        sum(nearest) + 2 * len(pieces_at(state, FELLOWSHIP, SHIRE)) if len(nearest) == SHIRE_FALLS_TO else 30
    )
    return min(moves, rows.get("variant-witch-king", moves))


def _race(state: State, ring: str) -> float:
    """The Ringbearer's progress, less the pieces in his way and Sauron's progress."""
    row, road = REGIONS[ring].row, _ONWARD[FELLOWSHIP][ring]
    hunters = sum(
        len(characters) * (0.8 if region == MORDOR else 1)
        for region, characters in state.players[SAURON].pieces.items()
        if REGIONS[region].row > row and not road.isdisjoint(_ONWARD[SAURON][region] - {MORDOR})
    )
    escort = sum(
        len(characters) * (1 + 0.1 * min(REGIONS[region].row - row, 3))
        for region, characters in state.players[FELLOWSHIP].pieces.items()
        if REGIONS[region].row >= row and region not in (ring, MORDOR)
    )
    escort += len(pieces_at(state, FELLOWSHIP, ring)) - 1
    open_road = (14 + 2.5 * row) / (1 + hunters)
    return 0.5 * row + open_road + 1.2 * (escort - hunters) - 36 / (1 + _moves_to_take_the_shire(state)) + 6


def _peril(state: State, ringbearer: str, ring: str) -> float:
    """The chance that Sauron's next move brings the Ringbearer down."""
    company = pieces_at(state, FELLOWSHIP, ring)
    can_flee = ringbearer == "frodo" and any(is_open(state, FELLOWSHIP, near) for near in SIDEWAYS[ring])
    worst = 0.0
    for region, characters in state.players[SAURON].pieces.items():
        for id in characters:
            if any(move.destination == ring for move in moves_of(state, id, region)):
                odds = 0.9 if id == "orcs" else min(0.85, 0.45 + 0.07 * CHARACTERS[id].strength)
                worst = max(worst, odds * (0.15 if can_flee and id != "warg" else 1))
    has_heir = ringbearer == "variant-frodo" and "sam" in state.players[FELLOWSHIP].whereabouts
    # Sauron is less likely to strike where he is less sure of the Ring.
    doubt = len(state.players[FELLOWSHIP].whereabouts[state.ringbearer])
    is_near_the_end = MORDOR in STEPS[FELLOWSHIP][ring]
    return worst * (0.4 if has_heir else 1) / len(company) * (1 if is_near_the_end else 0.4 + 0.5 / doubt)
