"""The Free Peoples' other way to win: taking 4 points of Settlements that Shadow has left thinly held."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import combinations
from math import prod
from typing import NamedTuple

from rules.wotr.components.board import OWNER, STRONGHOLDS, WORTH, distances, reach
from rules.wotr.components.forces import Force, has_units, nations, without
from rules.wotr.components.pieces import FREE, POINTS_TO_WIN, SHADOW
from rules.wotr.computer import weights
from rules.wotr.computer.campaign import DICE_FOR_A_MOVE, PRIZES, steps_to_rouse
from rules.wotr.computer.forecast import SIEGE, forecast, power, terrain
from rules.wotr.computer.war import MilitaryEvaluator, parties
from rules.wotr.position import armies, army, besieged

# These counts cap the search.
_FURTHEST, _RAIDS_A_TARGET, _MOST_RAIDS, _MOST_PLANS = 5, 2, 10, 3
_NEARLY_WORTH_IT = -1.5


class Raid(NamedTuple):
    origin: str
    target: str
    chance: float
    """That the target is still weak when the raiders come, and is taken and kept."""
    dice: float


Plan = tuple[Raid, ...]


class RaidSearch:
    """Finds the sets of raids that would win, and what a change on the board does to the best of them."""

    def __init__(self, war: MilitaryEvaluator) -> None:
        self._war, self._state = war, war.state
        self._wanted = POINTS_TO_WIN[FREE] - war.points[FREE]
        self._roads: dict[str, dict[str, int]] = {}
        self._shadow = {
            region: power(army(war.state, SHADOW, region)) for region in armies(war.state, SHADOW)
        }

    def _road(self, target: str) -> dict[str, int]:
        if target not in self._roads:
            self._roads[target] = reach(target, _FURTHEST, lambda region: region not in self._shadow)
        return self._roads[target]

    def _kept(self, region: str) -> float:
        """The chance that Shadow does not take this Settlement back before the turn ends."""
        apart = distances(region)
        near = [apart[at] for at, host in self._shadow.items() if host.hits >= 3 and at != region]
        return (0.7, 0.7, 0.88, 0.95)[min(3, *near, 3)] ** (1 if region in STRONGHOLDS else 1.5)

    @cached_property
    def _prize(self) -> float:
        """What the win is worth, if the points that are held already may yet be lost."""
        held = (region for region in self._state.captured if OWNER[region] == SHADOW and WORTH[region])
        kept = (0.5 if region in self._shadow else self._kept(region) for region in held)
        # Shadow's ten points are checked first (VIC-3).
        is_in_time = 1 - 0.12 * max(0, self._war.points[SHADOW] - 6)
        return weights.MILITARY_WIN * is_in_time * prod(sorted(kept))

    def _raids(self, origin: str, present: Force, target: str, roused: str = "") -> Iterator[Raid]:
        """By each group that could be sent. `roused` is a Nation that is one step nearer to war."""
        moves, defence = self._road(target).get(origin), self._shadow.get(target)
        if moves is None or not has_units(present) or besieged(self._state, origin) == FREE:
            return
        groups = parties(present)
        for party in dict.fromkeys(groups[:2] if defence else (groups[0], groups[-1])):
            steps = max(steps_to_rouse(self._state, nation) - (nation == roused) for nation in nations(party))
            dice, wait, chance = DICE_FOR_A_MOVE * moves + 0.3 * steps, moves + 0.8 * steps, 1.0
            if defence:
                host, is_walled = power(party), target in STRONGHOLDS
                ground = SIEGE if is_walled else terrain(target)
                chance, rounds, _ = forecast(host, defence.garrison() if is_walled else defence, ground)
                fights = 0.5 * bool(moves) + is_walled * (1 + 0.7 * max(0, rounds - 1 - host.elites))
                dice, wait = dice + fights, wait + fights
            dice += self._war.holding(origin, present) - self._war.holding(origin, without(present, party))
            yield Raid(origin, target, chance * weights.UNGUARDED**wait * self._kept(target), dice)

    def _worth(self, plan: Plan) -> float:
        return self._prize * prod(raid.chance for raid in plan) - sum(raid.dice for raid in plan)

    @cached_property
    def plans(self) -> list[Plan]:
        """The best few, if any is near to being worth its dice."""
        state, raids = self._state, []
        for target in PRIZES if self._wanted > 0 else ():
            if OWNER[target] == SHADOW and target not in state.captured:
                best = (
                    max(self._raids(origin, figures, target), key=_promise, default=None)
                    for origin, figures in sorted(state.figures[FREE].items())
                    if origin in self._road(target)
                )
                raids += sorted(filter(None, best), key=_promise)[-_RAIDS_A_TARGET:]
        raids = sorted(raids, key=_promise)[-_MOST_RAIDS:]
        plans = [
            plan
            for count in (1, 2, 3)
            for plan in combinations(raids, count)
            if len({raid.origin for raid in plan}) == len({raid.target for raid in plan}) == count
            and sum(WORTH[raid.target] for raid in plan) >= self._wanted
            and self._worth(plan) > _NEARLY_WORTH_IT
        ]
        return sorted(plans, key=self._worth, reverse=True)[:_MOST_PLANS]

    @cached_property
    def worth(self) -> float:
        return max([0, *map(self._worth, self.plans)])

    def raid_from(self, origin: str) -> Raid | None:
        """What the best plan has the Army here do, if that plan is worth playing for."""
        best = self.plans[0] if self.worth else ()
        return next((raid for raid in best if raid.origin == origin), None)

    def gain(self, origin: str, stacks: Mapping[str, Force], roused: str = "") -> float:
        """What the best plan gains if the Army in `origin` becomes these, or a Nation steps toward war."""
        if not (roused or any(raid.origin == origin for plan in self.plans for raid in plan)):
            return 0
        best = 0.0
        for plan in self.plans:
            for place, raid in enumerate(plan):
                if roused or raid.origin == origin:
                    there = stacks or {raid.origin: self._state.figures[FREE][raid.origin]}
                    ways = [way for at in there for way in self._raids(at, there[at], raid.target, roused)]
                    lost = raid._replace(chance=0)
                    plan = (*plan[:place], max(ways, key=_promise, default=lost), *plan[place + 1 :])
            best = max(best, self._worth(plan))
        return best - self.worth


def _promise(raid: Raid) -> float:
    return 5 * WORTH[raid.target] * raid.chance - raid.dice
