"""The military plan: which Armies take which Settlements, cheapest Victory points first.

It is worked out afresh for each answer. It holds steady because each step toward a target makes it cheaper.
"""

from functools import lru_cache
from heapq import heappop, heappush
from typing import NamedTuple

from rules.wotr.cards import on_table
from rules.wotr.components.board import NEIGHBOURS, OWNER, REGIONS, STRONGHOLDS, WORTH, distances
from rules.wotr.components.forces import NATION_OF, units
from rules.wotr.components.pieces import ENEMY, POINTS_TO_WIN, SHADOW, STACKING_LIMIT, Side
from rules.wotr.computer.forecast import SIEGE, ArmyStrength, forecast, hits_needed, power, terrain
from rules.wotr.position import army, besieged, controller, victory_points
from rules.wotr.state import State

PRIZES = tuple(region for region, worth in WORTH.items() if worth)
DICE_FOR_A_MOVE = 0.6
"""The average cost of one move, since an Army die moves two Armies and a Character die moves one."""
_DICE_FOR_A_RECRUIT = 0.9
"""The cost of recruiting one more hit of strength and marching it to the Army."""
_FURTHEST_SUPPORT = 5

Tolls = tuple[tuple[str, float], ...]


class MarchDistances(NamedTuple):
    cost: dict[str, float]
    """The cost in moves from each region to the goal, allowing for the fighting on the way."""
    onward: dict[str, str]


@lru_cache(maxsize=512)
def roads(goal: str, tolls: Tolls) -> MarchDistances:
    toll = dict(tolls) | {goal: 0}
    cost, onward, edge = {goal: 0.0}, {}, [(0.0, goal)]
    while edge:
        so_far, region = heappop(edge)
        if so_far <= cost[region]:
            through = so_far + 1 + toll.get(region, 0)
            for neighbour in NEIGHBOURS[region]:
                if through < cost.get(neighbour, 999):
                    cost[neighbour], onward[neighbour] = through, region
                    heappush(edge, (through, neighbour))
    return MarchDistances(cost, onward)


def tolls_for(state: State, side: Side) -> Tolls:
    tolls = {}
    for region, figures in state.figures[ENEMY[side]].items():
        if (hits := power(figures).hits) and besieged(state, region) != ENEMY[side]:
            tolls[region] = 1 + hits * 0.4 + 3 * (region in STRONGHOLDS)
    for _, rule in on_table.in_force(state) if side == SHADOW else ():
        tolls |= dict.fromkeys(rule.closed_to_shadow, 9.0)
    return tuple(sorted(tolls.items()))


class AttackPlan(NamedTuple):
    target: str
    lead: str
    """The region of the main Army."""
    supports: dict[str, str]
    """Each other Army's region, with where it is to meet the main one."""
    short: float
    """The strength, in hits, that has still to be recruited."""
    need: float
    cost: float
    """The expected cost of the whole campaign, in Action dice."""
    merit: float


def plan(state: State, side: Side, hosts: dict[str, ArmyStrength], tolls: Tolls) -> list[AttackPlan]:
    hosts, chosen = dict(hosts), []
    wanted = POINTS_TO_WIN[side] - victory_points(state, side)
    delays = {region: _steps_to_war(state, side, region) for region in hosts}
    open_targets: dict[str, AttackPlan | None] = dict.fromkeys(
        region for region in PRIZES if controller(state, region) != side
    )
    # One campaign more than is needed covers a failure, and gives idle Armies something to do.
    while hosts and open_targets and wanted > -2:
        for target, campaign in open_targets.items():
            if campaign is None or not hosts.keys() >= {campaign.lead, *campaign.supports}:
                open_targets[target] = _best_campaign(state, side, target, hosts, delays, tolls)
        best = max(filter(None, open_targets.values()), key=lambda campaign: campaign.merit)
        chosen.append(best)
        del open_targets[best.target]
        for region in (best.lead, *best.supports):
            del hosts[region]
        wanted -= WORTH[best.target] * (OWNER[best.target] != side)
    return chosen


def _steps_to_war(state: State, side: Side, region: str) -> int:
    return max(state.politics[NATION_OF[id]].steps for id in units(army(state, side, region)))


def steps_to_rouse(state: State, nation: str) -> int:
    """The Nation's steps to war. Being passive counts as two more."""
    standing = state.politics[nation]
    return standing.steps + 2 * (not standing.active)


def expected_defence(state: State, side: Side, target: str) -> ArmyStrength:
    """The defence that `side` expects to meet. A Settlement not yet besieged will probably be reinforced."""
    defence = power(army(state, ENEMY[side], target))
    nation = REGIONS[target].nation
    if nation and target not in state.captured and not besieged(state, target):
        growth = 2 if state.politics[nation].steps <= 1 else 1
        defence = defence._replace(regulars=defence.regulars + growth * (1 if target in STRONGHOLDS else 0.5))
    return defence.garrison() if target in STRONGHOLDS else defence


def _best_campaign(
    state: State,
    side: Side,
    target: str,
    hosts: dict[str, ArmyStrength],
    delays: dict[str, int],
    tolls: Tolls,
) -> AttackPlan:
    way, defence = roads(target, tolls), expected_defence(state, side, target)
    ground = SIEGE if target in STRONGHOLDS else terrain(target)
    leadership = 4 if side == SHADOW else 2
    need = hits_needed(defence, ground, leadership)
    fight = forecast(ArmyStrength(need, 0, leadership), defence, ground)
    storming = 0.0
    if army(state, ENEMY[side], target):
        storming = 0.4 if ground != SIEGE else 0.5 + fight.rounds * 0.45 + 0.4 * (not besieged(state, target))
    fixed = storming + 0.12 * fight.losses + 3 * bool(on_table.closed_by(state, side, target))
    stake = WORTH[target] * (1.0 if OWNER[target] != side else _worth_of_retaking(state, side))

    def led_by(lead: str) -> AttackPlan:
        path = [lead]
        while path[-1] != target:
            path.append(way.onward[path[-1]])
        on_the_way = way.cost[lead] - (len(path) - 1)
        short = need + 0.6 * on_the_way - hosts[lead].hits
        room = STACKING_LIMIT - hosts[lead].units
        cost = fixed + DICE_FOR_A_MOVE * way.cost[lead] + 0.5 * delays[lead]
        meeting_places = path[:-1] or path
        supports = {}
        for _, moves, region, meeting in _nearest(hosts, lead, meeting_places) if short > 0 else ():
            brought = min(short, hosts[region].hits)
            price = DICE_FOR_A_MOVE * moves + 0.5 * max(0, delays[region] - delays[lead])
            if short > 0 and room > 0 and price < brought * _DICE_FOR_A_RECRUIT:
                supports[region] = meeting
                short, room, cost = short - brought, room - hosts[region].units, cost + price
        short = max(0, short)
        cost += short * _DICE_FOR_A_RECRUIT * (1 if lead in OWNER and OWNER[lead] == side else 1.4)
        return AttackPlan(target, lead, supports, short, need, cost, stake / (cost + 1.5))

    leads = sorted(
        hosts, key=lambda region: way.cost[region] * DICE_FOR_A_MOVE - 0.5 * min(need, hosts[region].hits)
    )
    return max(map(led_by, leads[:2]), key=lambda campaign: campaign.merit)


def _worth_of_retaking(state: State, side: Side) -> float:
    enemy = ENEMY[side]
    return 1 + 2.5 * (victory_points(state, enemy) / POINTS_TO_WIN[enemy]) ** 2


def _nearest(
    hosts: dict[str, ArmyStrength], lead: str, places: list[str]
) -> list[tuple[float, int, str, str]]:
    """The Armies that could support the main one, each with its nearest meeting place.

    Those that bring the most strength for the least marching come first.
    """
    found = []
    for region, host in hosts.items():
        if region != lead:
            apart = distances(region)
            meeting = min(reversed(places), key=apart.__getitem__)
            if apart[meeting] <= _FURTHEST_SUPPORT:
                found.append(((apart[meeting] + 0.3) / min(host.hits, 6), apart[meeting], region, meeting))
    return sorted(found)
