"""Phrases that several questions and pages share."""

from collections.abc import Iterable

from rules.confrontation.board import ENEMY, REGIONS, Side
from rules.confrontation.cards import COMBAT
from rules.confrontation.position import fighter, strength
from rules.confrontation.state import Game


def card_names(side: Side, cards: Iterable[str]) -> str:
    return ", ".join(COMBAT[side][card].name for card in cards) or "none"


def matchup(game: Game) -> str:
    """The fighters, the attacker first, such as "The Warg (2) against Frodo (1) in Eregion"."""
    attacker, defender = fighter(game, game.go), fighter(game, ENEMY[game.go])
    return (
        f"{attacker.subject} ({strength(game, game.go)}) against {defender.phrase} "
        f"({strength(game, ENEMY[game.go])}) in {REGIONS[game.fight.region].phrase}."
    )
