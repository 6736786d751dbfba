"""Phrases that several questions and pages share."""

from collections.abc import Iterable

from rules.confrontation.components.board import ENEMY, REGIONS, Side
from rules.confrontation.components.cards import COMBAT
from rules.confrontation.position import fighter, strength
from rules.confrontation.state import State


def card_names(side: Side, cards: Iterable[str]) -> str:
    return ", ".join(COMBAT[side][card].name for card in cards) or "none"


def matchup(state: State) -> str:
    """The fighters, the attacker first, such as "The Warg (2) against Frodo (1) in Eregion"."""
    attacker, defender = fighter(state, state.go), fighter(state, ENEMY[state.go])
    return (
        f"{attacker.subject} ({strength(state, state.go)}) against {defender.phrase} "
        f"({strength(state, ENEMY[state.go])}) in {REGIONS[state.fight.region].phrase}."
    )
