"""The win model's facts about the Free Peoples' other way to win: 4 points of Shadow's Settlements."""

from collections.abc import Iterator, Mapping
from itertools import combinations
from math import log, prod
from typing import NamedTuple

from rules.wotr.components.board import STRONGHOLDS, WORTH, distances
from rules.wotr.components.forces import nations
from rules.wotr.components.pieces import FREE, POINTS_TO_WIN, SHADOW
from rules.wotr.computer.campaign import PRIZES, steps_to_rouse
from rules.wotr.computer.forecast import SIEGE, ArmyStrength, forecast, power, terrain
from rules.wotr.computer.homeland import HOMES
from rules.wotr.position import besieged, controller, victory_points
from rules.wotr.state import State

_FURTHEST, _MOST_RAIDS = 5, 6
_UNHINDERED = 0.75
"""The chance that a raid is still open after each move, or each step toward war, that it needs."""
_KEPT = (0.6, 0.7, 0.85, 0.95)
"""The chance of keeping a Settlement, by how far off the nearest Shadow Army of some size is."""


class _Raid(NamedTuple):
    chance: float
    origin: str
    target: str


def raid_features(state: State) -> dict[str, float]:
    shadow = {
        region: host for region, figures in state.figures[SHADOW].items() if (host := power(figures)).hits
    }
    held = [prize for prize in HOMES if controller(state, prize) == FREE]
    targets = [prize for prize in PRIZES if controller(state, prize) == SHADOW]
    raids = sorted(_raids(state, targets, shadow))
    best = {raid.target: raid.chance * WORTH[raid.target] for raid in raids}
    kept = [_kept(prize, shadow) for prize in held]
    secure = sum(WORTH[prize] * chance for prize, chance in zip(held, kept, strict=True))
    wanted = POINTS_TO_WIN[FREE] - victory_points(state, FREE)
    winning = prod(kept) * _best_set([raid for raid in raids if raid.target in HOMES], wanted)
    return {
        "free_points": victory_points(state, FREE),
        "free_points_kept": secure,
        "free_points_in_reach": secure + sum(points for at, points in best.items() if at in HOMES),
        "points_to_take_back": sum(points for at, points in best.items() if at not in HOMES),
        "free_sieges": sum(WORTH[prize] for prize in HOMES if besieged(state, prize) == SHADOW),
        "raids_win": winning,
        "raids_win_log": log(0.01 + winning),
        "shadow_garrisons": -sum(min(3, shadow[prize].hits) for prize in HOMES if prize in shadow),
    }


def _raids(state: State, targets: list[str], shadow: Mapping[str, ArmyStrength]) -> Iterator[_Raid]:
    kept = {target: _kept(target, shadow) for target in targets}
    for origin, figures in state.figures[FREE].items():
        if (host := power(figures)).hits and besieged(state, origin) != FREE:
            apart = distances(origin)
            steps = min(steps_to_rouse(state, nation) for nation in nations(figures))
            for target in targets:
                if (wait := apart[target] + 0.8 * steps) <= _FURTHEST:
                    chance = _UNHINDERED**wait * kept[target]
                    if defence := shadow.get(target):
                        is_walled = target in STRONGHOLDS
                        met, ground = (defence.garrison(), SIEGE) if is_walled else (defence, terrain(target))
                        chance *= _UNHINDERED * forecast(host, met, ground).chance
                    yield _Raid(chance, origin, target)


def _kept(region: str, shadow: Mapping[str, ArmyStrength]) -> float:
    apart = distances(region)
    near = [apart[at] for at, host in shadow.items() if 0 < apart[at] < len(_KEPT) - 1 and host.hits >= 3]
    return _KEPT[min([len(_KEPT) - 1, *near])]


def _best_set(raids: list[_Raid], wanted: int) -> float:
    """The best chance of so many points, with a different Army for each target. `raids` is sorted."""
    chances = (
        prod(raid.chance for raid in plan)
        for count in range(4)
        for plan in combinations(raids[-_MOST_RAIDS:], count)
        if sum(WORTH[raid.target] for raid in plan) >= wanted
        and len({raid.origin for raid in plan}) == len({raid.target for raid in plan}) == count
    )
    return max(chances, default=0)
