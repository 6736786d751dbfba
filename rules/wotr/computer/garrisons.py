"""What it is worth to have figures in a Settlement that the enemy may come for, in Action dice.

The worth depends on the enemy's Armies and never on the present garrison, so no march pays both ways.
"""

from abc import ABC, abstractmethod
from functools import cached_property
from typing import NamedTuple

from rules.wotr.components.board import OWNER, REGIONS, STRONGHOLDS, WORTH, distances
from rules.wotr.components.forces import Force
from rules.wotr.components.pieces import (
    COMPANIONS,
    ENEMY,
    FREE,
    GANDALF_GREY,
    GANDALF_WHITE,
    GARRISON_LIMIT,
    POINTS_TO_WIN,
    SARUMAN,
    SHADOW,
    Side,
)
from rules.wotr.computer import weights
from rules.wotr.computer.campaign import PRIZES
from rules.wotr.computer.forecast import SIEGE, ArmyStrength, forecast, power, terrain
from rules.wotr.politics import is_held_back
from rules.wotr.position import (
    armies,
    army,
    besieged,
    controller,
    figures_at,
    is_at_war,
    victory_points,
    where,
)
from rules.wotr.state import State

ENTS = tuple(f"the-ents-awake-{name}" for name in ("treebeard", "huorns", "entmoot"))
ENTS_KILL = (1, 7 / 8, 1 / 2, 1 / 8, 0)
"""The chance that the Ents destroy Orthanc's garrison, by its hits."""

_SHADOW_NEARNESS = (1.15, 1.15, 0.8, 0.5, 0.28, 0.15, 0.08)
_FREE_NEARNESS = (1, 0.7, 0.35, 0.12)
"""How much an enemy Army matters, by how many regions away it is."""
_SCREENS = {"fords-of-isen": "helms-deep", "osgiliath": "minas-tirith"}
"""Fortifications, each with the Stronghold behind it. One unit there costs Shadow an attack."""


class Threat(NamedTuple):
    nearness: float
    host: ArmyStrength


def leisure(state: State) -> float:
    """From 0 to 1: how far Shadow's conquest has fallen behind the pace of a real war."""
    sieges = sum(besieged(state, region) == FREE for region in PRIZES)
    return max(0, min(1, (state.turn - 5 - 1.5 * victory_points(state, SHADOW) - 2 * sieges) / 3))


def at_war(state: State, figures: Force) -> Force:
    return tuple([id for id in figures if not is_held_back(state, id)])


class Garrisons(ABC):
    """The Cities and Strongholds that one side holds."""

    def __init__(self, state: State, side: Side) -> None:
        self.state, self.side = state, side
        self._known: dict[tuple[str, Force], float] = {}

    @abstractmethod
    def _raiders(self) -> list[tuple[str, float, ArmyStrength]]:
        """Each enemy Army's region, how free it is to march, and its strength."""

    @abstractmethod
    def _worth(self, region: str, figures: Force) -> float: ...

    @cached_property
    def threats(self) -> dict[str, list[Threat]]:
        nearness = _SHADOW_NEARNESS if self.side == FREE else _FREE_NEARNESS
        raiders = [(distances(region), freedom, host) for region, freedom, host in self._raiders()]
        return {
            prize: [
                Threat(nearness[apart[prize]] * freedom, host)
                for apart, freedom, host in raiders
                if apart[prize] < len(nearness) and host.hits
            ]
            for prize in PRIZES
            if controller(self.state, prize) == self.side
        }

    def _unbesieged(self) -> list[str]:
        enemy = ENEMY[self.side]
        return [region for region in armies(self.state, enemy) if besieged(self.state, region) != enemy]

    def holding(self, region: str, figures: Force) -> float:
        """What it is worth to have these figures here."""
        if not figures or not (region in self.threats or region in _SCREENS):
            return 0
        if (region, figures) not in self._known:
            self._known[region, figures] = self._worth(region, figures) if power(figures).hits else 0
        return self._known[region, figures]


class FreeGarrisons(Garrisons):
    def _raiders(self) -> list[tuple[str, float, ArmyStrength]]:
        found = []
        for region in self._unbesieged():
            figures = army(self.state, SHADOW, region)
            hits = (power(at_war(self.state, figures)).hits + 3 * power(figures).hits) / 4
            found.append((region, 1.0, ArmyStrength(hits, 0, 0)))
        return found

    @cached_property
    def _vigilance(self) -> float:
        """Shadow will come for most of them sooner or later."""
        return weights.VIGILANCE * (1 - leisure(self.state))

    @cached_property
    def danger(self) -> dict[str, float]:
        """The worth of one more hit of garrison in each."""
        found = {}
        for prize, threats in self.threats.items():
            held = power(army(self.state, FREE, prize)).hits * (1.5 if prize in STRONGHOLDS else 1)
            pressure = max((near * min(1, host.hits / (held + 3)) ** 2 for near, host in threats), default=0)
            found[prize] = max(pressure, self._vigilance) * _stake(prize)
        return found

    def _worth(self, region: str, figures: Force) -> float:
        if region in _SCREENS:
            behind = _SCREENS[region]
            pressure = max(
                (near * min(1, host.hits / 5) for near, host in self.threats.get(behind, ())), default=0
            )
            return weights.SCREEN * pressure * (not besieged(self.state, behind))
        host, walls = power(figures), 1.5 if region in STRONGHOLDS else 1
        inside = host.garrison() if region in STRONGHOLDS else host
        dice = min(GARRISON_LIMIT, host.units + host.captains)
        strength = (
            inside.hits
            + 0.2 * (host.hits - inside.hits)
            + 0.45 * min(host.leadership, dice)
            + 0.3 * host.captains
        )
        raid = max(
            (near * _useful(strength, raider.hits, walls) for near, raider in self.threats[region]), default=0
        )
        return _stake(region) * (raid * (1 - self._vigilance) + self._vigilance * (1.5 + strength))


def _stake(prize: str) -> float:
    return (0.8 if prize in STRONGHOLDS else 0.35) * (1.5 if OWNER[prize] == SHADOW else 1)


def _useful(strength: float, raiders: float, walls: float) -> float:
    """How much of a garrison's strength counts. Each hit counts less once the raiders are outmatched."""
    enough = max(0, (raiders - 3) / walls)
    first_unit = 1.5 * min(1, raiders / 3) ** 2
    if strength <= enough:
        return first_unit + strength
    return first_unit + enough + raiders**2 / walls * (1 / (walls * enough + 3) - 1 / (walls * strength + 3))


class ShadowGarrisons(Garrisons):
    def _raiders(self) -> list[tuple[str, float, ArmyStrength]]:
        state = self.state
        found = [
            (region, 0.6 if region in STRONGHOLDS and not besieged(state, region) else 1, host)
            for region in self._unbesieged()
            if (host := power(at_war(state, army(state, FREE, region)))).hits
        ]
        # An Army can be mustered in any Settlement that is left to a Nation At War.
        for region, owner in OWNER.items():
            if owner == FREE and region not in state.captured and not army(state, SHADOW, region):
                nation = REGIONS[region].nation
                if nation and is_at_war(state, nation):
                    found.append((region, 0.5, ArmyStrength(1, 1, 0)))
        return found

    @cached_property
    def _points(self) -> dict[Side, int]:
        return {side: victory_points(self.state, side) for side in (FREE, SHADOW)}

    @cached_property
    def danger(self) -> dict[str, float]:
        """The worth of the first hit of garrison in each."""
        return {prize: self.holding(prize, ("sauron-regular",)) / 2.5 for prize in self.threats}

    def _loss(self, prize: str) -> float:
        if OWNER[prize] == FREE:
            return (
                WORTH[prize]
                * weights.HOLDING_CONQUESTS
                * (1 + (self._points[SHADOW] >= POINTS_TO_WIN[SHADOW]))
            )
        wins = self._points[FREE] + WORTH[prize] >= POINTS_TO_WIN[FREE]
        return WORTH[prize] * weights.HOLDING_HOME * (1 + self._points[FREE] + 6 * wins)

    def _worth(self, region: str, figures: Force) -> float:
        if region in _SCREENS:
            return 0
        host, threats, is_walled = power(figures), self.threats[region], region in STRONGHOLDS
        host, ground = (host.garrison(), SIEGE) if is_walled else (host, terrain(region))
        if_empty = max((near for near, _ in threats), default=0)
        if_held = max((near * forecast(raider, host, ground).chance for near, raider in threats), default=0)
        value = self._loss(region) * (if_empty - if_held * (0.5 if is_walled else 0.8))
        if SARUMAN in figures_at(self.state, SHADOW, region):
            value += self._fear_of_ents * (1 - ENTS_KILL[min(4, int(host.hits))])
        return value

    @cached_property
    def _fear_of_ents(self) -> float:
        """What Saruman's die is worth, times the chance that the Ents will come for him."""
        state = self.state
        unplayed = sum(card not in state.teams[FREE].played for card in ENTS) / len(ENTS)
        if not COMPANIONS.isdisjoint(figures_at(state, FREE, "fangorn")):
            chance = 0.6
        elif where(state, GANDALF_WHITE) or GANDALF_GREY in state.fellowship.companions:
            chance = 0.15
        else:
            chance = 0.4 * (GANDALF_WHITE not in state.eliminated)
        return weights.SARUMAN * unplayed * chance * max(0.2, 1 - self._points[SHADOW] / 10)
