"""Quick estimates of a battle. The exact odds are too slow to ask for dozens of times in one answer."""

from functools import lru_cache
from math import exp, sqrt
from typing import NamedTuple

from rules.wotr.components.board import CITY, FORTIFICATION, REGIONS
from rules.wotr.components.forces import ELITES, LEADERS, NAMED_FIGURES, NAZGUL, REGULARS, Force
from rules.wotr.components.pieces import CHARACTERS, GARRISON_LIMIT, MOST_DICE

OPEN, WALLS, SIEGE = 0, 1, 2
_LONGEST_BATTLE = 15


class ArmyStrength(NamedTuple):
    regulars: float
    elites: float
    leadership: int
    captains: int = 0

    @property
    def units(self) -> float:
        return self.regulars + self.elites

    @property
    def hits(self) -> float:
        """How many hits the Army can absorb."""
        return self.regulars + 2 * self.elites

    def garrison(self) -> "ArmyStrength":
        elites = min(self.elites, GARRISON_LIMIT)
        return ArmyStrength(
            min(self.regulars, GARRISON_LIMIT - elites), elites, self.leadership, self.captains
        )


@lru_cache(maxsize=8192)
def power(figures: Force) -> ArmyStrength:
    """Sum up an Army. Isengard's Elites count as Leaders, since Saruman is nearly always in play."""
    named = [CHARACTERS[id] for id in figures if id in NAMED_FIGURES]
    leaders = sum(id in LEADERS or id in (NAZGUL, "isengard-elite") for id in figures)
    return ArmyStrength(
        sum(id in REGULARS for id in figures),
        sum(id in ELITES for id in figures),
        leaders + sum(character.leadership for character in named),
        sum(character.captain_of_the_west for character in named),
    )


def terrain(site: str) -> int:
    return WALLS if REGIONS[site].feature in (CITY, FORTIFICATION) else OPEN


def mean_hits(dice: float, leadership: float, chance: float, reroll_chance: float) -> float:
    return dice * chance + min(leadership, dice * (1 - chance)) * reroll_chance


class BattleForecast(NamedTuple):
    chance: float
    """The chance that the attacker wins, however many rounds and assaults it takes."""
    rounds: float
    losses: float
    """The attacker's expected losses, in hits."""


@lru_cache(maxsize=65536)
def forecast(attacker: ArmyStrength, defender: ArmyStrength, ground: int) -> BattleForecast:
    """Estimate a battle by giving both sides their average hits in each round.

    The strength left at the end is turned into a chance of winning.
    """
    ours, theirs, rounds = attacker.hits, defender.hits, 0.0
    if not (ours and theirs):
        return BattleForecast(float(ours > 0), 0, 0)
    while min(ours, theirs) > 1e-6 and rounds < _LONGEST_BATTLE:
        chance = 1 / 6 if ground == SIEGE or (ground == WALLS and not rounds) else 1 / 3
        dealt, taken = _round(attacker, ours, chance), _round(defender, theirs, 1 / 3)
        share = min(1, theirs / dealt, ours / taken)
        ours, theirs, rounds = ours - taken * share, theirs - dealt * share, rounds + share
    margin = (ours - theirs) / sqrt((attacker.hits + defender.hits) / 2)
    return BattleForecast(1 / (1 + exp(-1.2 * margin)), rounds, attacker.hits - ours)


def _round(side: ArmyStrength, hits_left: float, chance: float) -> float:
    dice = min(MOST_DICE, max(1, min(side.units, hits_left)) + side.captains)
    return mean_hits(dice, side.leadership, chance, chance)


@lru_cache(maxsize=4096)
def hits_needed(defender: ArmyStrength, ground: int, leadership: int) -> int:
    """The size of Army that would very likely win."""
    for hits in range(1, 16):
        if forecast(ArmyStrength(hits, 0, leadership), defender, ground).chance >= 0.82:
            return hits
    return 16
