"""The hard level's search for Shadow's whole war: the Armies, routes and recruits that win for fewest dice.

Costs are in Action dice. A chance of failure counts as the dice that it would take to make up for it.
"""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from rules.wotr.cards import on_table
from rules.wotr.components.board import OWNER, REGIONS, STRONGHOLDS, WORTH, distances
from rules.wotr.components.pieces import FREE, SHADOW, STACKING_LIMIT
from rules.wotr.computer import weights
from rules.wotr.computer.campaign import DICE_FOR_A_MOVE, PRIZES, roads, tolls_for
from rules.wotr.computer.forecast import SIEGE, ArmyStrength, forecast, power, terrain
from rules.wotr.position import army, besieged, controller
from rules.wotr.state import State

Route = tuple[str, ...]
"""Settlements to take, in order."""
Battle = tuple[ArmyStrength, int, float]
"""The defenders, their ground, and the points at stake."""

# These counts cap the search.
_FIRST_TARGETS, _NEXT_TARGETS, _LONGEST_ROUTE = 4, 2, 3
_MOST_SUPPORTS, _MOST_RECRUITS = 3, 4
_SHORT_LIST, _GROWN, _BEAM = 20, 12, 6

_LEADERSHIP = 4
"""What an Army is assumed to fight with, as the Nazgûl can fly to any battle."""
_DICE_FOR_A_POINT = 3.0
_DICE_FOR_A_MISSING_POINT = 7.0


class Troops(NamedTuple):
    hits: float
    elites: int
    delay: int = 0
    """The steps that its Nations must still take toward war."""

    def plus(self, other: "Troops") -> "Troops":
        elites = min(STACKING_LIMIT, self.elites + other.elites)
        return Troops(
            min(self.hits + other.hits, STACKING_LIMIT + elites), elites, max(self.delay, other.delay)
        )

    def less(self, hits: float) -> "Troops":
        left = max(0, self.hits - hits)
        return Troops(left, min(self.elites, int(left / 2)), self.delay)


class Operation(NamedTuple):
    """One Army's route, with the Armies that are to join it and the Muster dice to be spent on it."""

    cost: float
    route: Route
    lead: str
    supports: tuple[tuple[str, str], ...] = ()
    """Each other Army's region, with where it meets the main one."""
    recruits: int = 0

    @property
    def armies(self) -> tuple[str, ...]:
        return (self.lead, *(region for region, _ in self.supports))


def risk(chance: float, points: float) -> float:
    return weights.FAILURE * points * (1 - chance) / (chance + 0.15)


class Obstacles:
    """What stands in Shadow's way. It reads nothing that a Shadow march changes, so its sums can be kept."""

    def __init__(self, state: State) -> None:
        self.tolls = tolls_for(state, SHADOW)
        self.targets = [prize for prize in PRIZES if controller(state, prize) == FREE]
        self.defenders = {region: power(army(state, FREE, region)) for region in state.figures[FREE]}
        self.sieges = {region for region in self.targets if besieged(state, region) == FREE}
        self.closed = {region for region in OWNER if on_table.closed_by(state, SHADOW, region)}
        self._musters = {target: _mustering(state, target) for target in self.targets}
        self._paths: dict[tuple[str, str], tuple[str, ...]] = {}
        self._costs: dict[tuple[str, Route, float, int, bool], float] = {}
        self._battles: dict[tuple[str, str, bool], tuple[float, list[Battle]]] = {}
        self._meetings: dict[tuple[str, str, str], tuple[float, str]] = {}
        self._routes: dict[Route, list[Route]] = {}

    def away(self, region: str, target: str) -> float:
        return roads(target, self.tolls).cost[region]

    def path(self, region: str, target: str) -> tuple[str, ...]:
        """The regions on the road, both ends included."""
        if (region, target) not in self._paths:
            onward, path = roads(target, self.tolls).onward, [region]
            while path[-1] != target:
                path.append(onward[path[-1]])
            self._paths[region, target] = tuple(path)
        return self._paths[region, target]

    def blocks(self, region: str) -> bool:
        return region in self.defenders and bool(self.defenders[region].hits) and region not in self.sieges

    def nearest(self, region: str) -> list[str]:
        """The targets that an Army here might go for first."""
        return sorted(self.targets, key=lambda target: self.away(region, target))[:_FIRST_TARGETS]

    def extended(self, route: Route) -> list[Route]:
        """The route with each target that might come next."""
        if route not in self._routes:
            apart = distances(route[-1])
            near = [target for target in self.targets if target not in route and apart[target] <= 4]
            near.sort(key=apart.__getitem__)
            self._routes[route] = [(*route, target) for target in near[:_NEXT_TARGETS]]
        return self._routes[route]

    def meeting(self, lead: str, target: str, region: str) -> tuple[float, str]:
        """The moves that an Army in `region` needs to join the main one on its road, and where they meet."""
        key = (lead, target, region)
        if key not in self._meetings:
            apart = distances(region)
            away, found = self.away(region, target), []
            for place, meeting in enumerate(self.path(lead, target)):
                if place and self.blocks(meeting) and not (meeting == target and target in STRONGHOLDS):
                    break
                found.append((max(apart[meeting], away - self.away(meeting, target)), -place, meeting))
            moves, _, meeting = min(found)
            self._meetings[key] = moves, meeting
        return self._meetings[key]

    def cost(self, region: str, route: Route, hits: float, elites: int, *, is_later: bool = False) -> float:
        """What it costs this Army to take the whole route with no more help."""
        key = (region, route, hits, elites, is_later)
        if (cost := self._costs.get(key)) is None:
            cost, hits, elites = self._leg(region, route[0], hits, elites, is_later)
            if len(route) > 1:
                cost += self.cost(route[0], route[1:], hits, elites, is_later=True)
            self._costs[key] = cost
        return cost

    def _leg(
        self, region: str, target: str, hits: float, elites: int, is_later: bool
    ) -> tuple[float, float, int]:
        """The cost of taking one Settlement, and the hits and Elites that can march on from it."""
        if (region, target, is_later) not in self._battles:
            self._battles[region, target, is_later] = self._battles_on(region, target, is_later)
        cost, battles = self._battles[region, target, is_later]
        for battle in battles:
            dice, hits, elites = _fight(hits, elites, *battle)
            cost += dice
        return cost, hits, elites

    def _battles_on(self, region: str, target: str, is_later: bool) -> tuple[float, list[Battle]]:
        """The dice for the march and the attacks, and the battles, with that for the target last."""
        path = self.path(region, target)
        blocked = [site for site in path[1:-1] if self.blocks(site)]
        battles: list[Battle] = [(self.defenders[site], terrain(site), 0.7) for site in blocked]
        moves = 0 if target in self.sieges else len(path) - 1
        defence = self._defence(target, moves + 2 * (is_later and moves > 0))
        battles.append((defence, SIEGE if target in STRONGHOLDS else terrain(target), WORTH[target]))
        attacks = len(blocked) + bool(moves and defence.hits)
        detours = 2.5 * (target in self.closed) + 4 * len(STRONGHOLDS.intersection(blocked))
        return DICE_FOR_A_MOVE * (len(path) - 1 - attacks) + attacks + detours, battles

    def _defence(self, target: str, moves: int) -> ArmyStrength:
        """The defenders, with those who will be mustered while the Army makes this many moves."""
        defence = self.defenders.get(target, ArmyStrength(0, 0, 0))
        steps, spare = self._musters[target]
        growth = min(spare, 4, max(0.5, weights.GROWTH * (moves + 1.5 - 1.7 * steps))) if moves else 0
        if target not in STRONGHOLDS:
            return defence._replace(regulars=defence.regulars + round(growth) / 2)
        return defence._replace(elites=defence.elites + round(2 * growth) / 4).garrison()


def _mustering(state: State, target: str) -> tuple[int, float]:
    """How many steps from war the Settlement's Nation is, and how many hits it could still muster there."""
    nation = REGIONS[target].nation
    if not nation or OWNER[target] != FREE:
        return 0, 0
    spare = 2 * state.reinforcements[f"{nation}-elite"] + state.reinforcements[f"{nation}-regular"] / 2
    return state.politics[nation].steps, spare


@lru_cache(maxsize=65536)
def _fight(
    hits: float, elites: int, defence: ArmyStrength, ground: int, points: float
) -> tuple[float, float, int]:
    """The dice that a battle costs beyond the attack that starts it, and the hits and Elites left after."""
    dice = 0.0
    if defence.hits:
        chance, rounds, losses = forecast(
            ArmyStrength(hits - 2 * elites, elites, _LEADERSHIP), defence, ground
        )
        dice, hits = risk(chance, points), hits - losses
        if ground == SIEGE:
            # Combat cards shorten an assault, and each Elite buys a round that would cost a die.
            further = max(0, 0.75 * rounds - 0.8)
            bought = min(elites, further)
            dice += 1 + 0.2 * further + 0.7 * (further - bought)
            hits, elites = hits - bought, elites - round(bought)
    # Some stay behind as a garrison. Rounding to half a hit leaves few different battles to forecast.
    hits = max(0, round(2 * hits - 1) / 2)
    return dice, hits, min(elites, int(hits / 2))


class ConquestSearch:
    def __init__(self, obstacles: Obstacles, depots: Mapping[str, int], recruit_cost: float) -> None:
        """`depots` has each Settlement where Shadow can muster, with the Elites that its Nation has left."""
        self.obstacles, self._depots, self._recruit_cost = obstacles, depots, recruit_cost
        self._nearest_depots: dict[tuple[str, str], tuple[float, int]] = {}

    def plan(self, hosts: Mapping[str, Troops], points: int) -> tuple[list[Operation], float]:
        """The cheapest Operations found that take these points, and their cost with any points lacking."""
        chosen = self._combine(self._candidates(hosts, points), points)
        for place, one in enumerate(chosen):
            busy = {region for other in chosen if other is not one for region in other.armies}
            free = {region: troops for region, troops in hosts.items() if region not in busy}
            chosen[place] = min(one, self.operation(one.lead, one.route, free))
        lacking = max(0, points - sum(map(self._points, chosen)))
        return chosen, sum(one.cost for one in chosen) + _DICE_FOR_A_MISSING_POINT * lacking

    def reserves(self, hosts: Mapping[str, Troops], taken: Iterable[str], count: int) -> list[Operation]:
        """Work for Armies that the plan leaves idle, in case a part of it fails."""
        used, found = set(taken), list[Operation]()
        singles = (one for one in self._singles(hosts) if one.route[0] not in used)
        busy = set[str]()
        for one in sorted(singles, key=lambda one: (one.cost + 1) / max(0.5, self._points(one))):
            if len(found) < count and one.route[0] not in used and busy.isdisjoint(one.armies):
                found.append(one)
                used.add(one.route[0])
                busy.update(one.armies)
        return found

    def _excess(self, one: Operation, wanted: int) -> float:
        return one.cost - _DICE_FOR_A_POINT * min(wanted, self._points(one))

    def _points(self, one: Operation) -> int:
        return sum(WORTH[target] for target in one.route if OWNER[target] == FREE)

    def _singles(self, hosts: Mapping[str, Troops]) -> Iterator[Operation]:
        """Each Army's Operations against one target."""
        for lead, troops in hosts.items():
            is_a_base = troops.hits >= 4 or (lead in self._depots and lead in STRONGHOLDS and troops.hits > 1)
            for target in self.obstacles.nearest(lead):
                if self.obstacles.away(lead, target) <= (9 if is_a_base else 4):
                    yield self.operation(lead, (target,), hosts)

    def _candidates(self, hosts: Mapping[str, Troops], points: int) -> list[Operation]:
        """The best Operations of each length. Only those are made longer."""
        found, latest = list[Operation](), list(self._singles(hosts))
        for length in range(1, _LONGEST_ROUTE + 1):
            latest.sort(key=lambda one: self._excess(one, points))
            found += latest[:_SHORT_LIST]
            growing = [one for one in latest if self._points(one) < points][: _GROWN // length]
            latest = [
                self.operation(one.lead, route, hosts)
                for one in (growing if length < _LONGEST_ROUTE else ())
                for route in self.obstacles.extended(one.route)
            ]
        # An Operation's supports may be wanted elsewhere.
        alone = [
            self.operation(one.lead, one.route, {one.lead: hosts[one.lead]}) for one in found if one.supports
        ]
        return found + [one for one in alone if self._excess(one, points) < 4]

    def _combine(self, candidates: list[Operation], points: int) -> list[Operation]:
        """A beam search over sets of Operations that share no Army and no target."""
        entries = [
            (frozenset(one.armies), frozenset(one.route), self._points(one), one) for one in candidates
        ]
        Partial = tuple[float, int, frozenset[str], frozenset[str], tuple[Operation, ...]]
        beam: list[Partial] = [(0, points, frozenset(), frozenset(), ())]
        best, cheapest = tuple[Operation, ...](), _DICE_FOR_A_MISSING_POINT * points
        while beam:
            wider: dict[tuple[frozenset[str], frozenset[str]], Partial] = {}
            for cost, wanted, armies, targets, chosen in beam:
                for its_armies, its_targets, gain, one in entries:
                    if gain and armies.isdisjoint(its_armies) and targets.isdisjoint(its_targets):
                        total, left = cost + one.cost, max(0, wanted - gain)
                        if total + _DICE_FOR_A_MISSING_POINT * left < cheapest:
                            best, cheapest = (*chosen, one), total + _DICE_FOR_A_MISSING_POINT * left
                        if left and total < cheapest:
                            key = (armies | its_armies, targets | its_targets)
                            if key not in wider or total < wider[key][0]:
                                wider[key] = (total, left, *key, (*chosen, one))
            beam = sorted(wider.values(), key=lambda one: one[0] + _DICE_FOR_A_POINT * one[1])[:_BEAM]
        return list(best)

    def operation(self, lead: str, route: Route, hosts: Mapping[str, Troops]) -> Operation:
        """The cheapest way found for this Army to take the route, helped by any of the other `hosts`."""
        if not route:
            return Operation(0, route, lead)
        troops, marching, supports = hosts[lead], 0.0, tuple[tuple[str, str], ...]()
        best = self._with_recruits(lead, route, troops, 0, ())
        helpers, apart = [], distances(route[0])
        reach = apart[lead] + 4
        for region, helper in hosts.items():
            if region != lead and helper.hits and apart[region] <= reach:
                moves, meeting = self.obstacles.meeting(lead, route[0], region)
                if moves <= min(6, 1 + helper.hits):
                    helpers.append(
                        ((moves + 0.3) / min(helper.hits + helper.elites, 7), region, moves, meeting)
                    )
        for _, region, moves, meeting in sorted(helpers)[:_MOST_SUPPORTS]:
            joined, further = troops.plus(hosts[region]), marching + DICE_FOR_A_MOVE * moves
            tried = self._with_recruits(lead, route, joined, further, (*supports, (region, meeting)))
            if tried.cost < best.cost:
                best, troops, marching, supports = tried, joined, further, tried.supports
        return best

    def _with_recruits(
        self, lead: str, route: Route, troops: Troops, marching: float, supports: tuple[tuple[str, str], ...]
    ) -> Operation:
        cost_of, (hits, elites, delay) = self.obstacles.cost, troops
        best, recruits = cost_of(lead, route, hits, elites), 0
        haul, spare = self._depot(lead, route[0])
        for region, _ in supports:
            if haul and region in self._depots:
                haul, spare = 0, self._depots[region]
        for count in range(1, _MOST_RECRUITS + 1):
            spent = haul + count * self._recruit_cost
            if spent + len(route) >= best or count > recruits + 2:
                break
            is_elite = count <= spare
            elites += is_elite
            hits = min(hits + 1 + is_elite, STACKING_LIMIT + elites)
            if (cost := spent + cost_of(lead, route, hits, elites)) < best:
                best, recruits = cost, count
        return Operation(best + marching + weights.DELAY * delay, route, lead, supports, recruits)

    def _depot(self, lead: str, target: str) -> tuple[float, int]:
        """The cost of bringing recruits to the main Army from the best Settlement, and its Elites."""
        if (lead, target) not in self._nearest_depots:
            hauls = [
                (DICE_FOR_A_MOVE * self.obstacles.meeting(lead, target, region)[0], elites)
                for region, elites in self._depots.items()
                if distances(region)[target] <= distances(lead)[target] + 4
            ]
            self._nearest_depots[lead, target] = min(
                hauls, key=lambda pair: pair[0] - 0.4 * min(3, pair[1]), default=(99, 0)
            )
        return self._nearest_depots[lead, target]
