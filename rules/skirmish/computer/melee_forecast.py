"""What the melees on a table may cost each side, worked out rather than thrown.

One die decides a melee and its morale, so a few trial throws would mostly measure luck.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from rules.skirmish import dice_tables
from rules.skirmish.combat.melee import fighters, melees
from rules.skirmish.dice_tables import MORALE_NEEDED, POST_MELEE, PRE_MELEE
from rules.skirmish.figures import ENT, SIDES, WEST, Figure, Side
from rules.skirmish.position import character_of, is_sheltered, leaders_near
from rules.skirmish.state import Piece, Skirmish

Forecast = list[tuple[float, float, float]]
"""The chance of each outcome, with the West's loss and Sauron's."""

_DIE = range(1, 7)
_MAY_RALLY = 0.8
"""The share of a routing piece that is written off, if it has room to rally."""
_GRAIN, _NEGLIGIBLE = 12, 0.0002
"""To keep a forecast short, losses are grouped by this many points, and rarer ones are left out."""
_PEACE: Forecast = [(1, 0, 0)]


class _Troops(NamedTuple):
    figure: Figure
    figures: int
    has_charged: bool
    cost: float
    """Of one figure, in points of loss."""
    rout_share: float
    pre_melee_failure: float
    post_melee_failure: tuple[float, float]
    """At strength, and at half strength."""
    started: int


class _MeleeSide(NamedTuple):
    troops: tuple[_Troops, ...]
    others: tuple[tuple[Figure, int, bool], ...]
    """The Ents and characters, as fighters."""
    great: tuple[tuple[int, float], ...]
    """The melee points and cost of each of them that can be killed."""

    def kill_points(self, die: int) -> int:
        return dice_tables.kill_points([*(troops[:3] for troops in self.troops), *self.others], die)


def forecast(table: Skirmish, charged: set[str], *, two_rounds: bool = False) -> Forecast:
    """For every melee, with its morale tests. A second round is taken to be like the first."""
    whole = _PEACE
    for group in melees(table):
        west, sauron = (_side(table, group, side, charged) for side in SIDES)
        melee = _melee(west, sauron, two_rounds)
        whole = melee if whole is _PEACE else _shortened(_both(whole, melee))
    return whole


def mean_losses(outcomes: Forecast) -> dict[Side, float]:
    return {side: sum(p * losses[n] for p, *losses in outcomes) for n, side in enumerate(SIDES)}


def rout_share(table: Skirmish, piece: Piece, flights: int) -> float:
    """How much of the piece is lost if it has to flee so many times before it may rally."""
    behind = piece.at[1] if piece.side == WEST else table.size[1] - piece.at[1]
    return 1 if behind < flights * piece.stats.charge else _MAY_RALLY


@lru_cache
def _failure(needed: int) -> float:
    return 1 - dice_tables.ways_to_reach(needed) / 36


def _side(table: Skirmish, group: Sequence[Piece], side: Side, charged: set[str]) -> _MeleeSide:
    own, scale = [piece for piece in group if piece.side == side], 100 / table.commands[side].cost
    is_charged = any(piece.id in charged for piece in group if piece.side != side)
    troops = []
    for unit in (piece for piece in own if piece.is_unit):
        whole = dice_tables.morale_modifier(unit.stats, leaders_near(table, unit), at_half=False)
        half = whole + dice_tables.HALF_STRENGTH
        before = _failure(MORALE_NEEDED[PRE_MELEE] - (half if 2 * unit.count <= unit.started else whole))
        after = _failure(MORALE_NEEDED[POST_MELEE] - whole), _failure(MORALE_NEEDED[POST_MELEE] - half)
        fighting, cost = (unit.stats, unit.count, unit.id in charged), unit.stats.cost * scale
        troops.append(
            _Troops(*fighting, cost, rout_share(table, unit, 2), before * is_charged, after, unit.started)
        )
    others = fighters([piece for piece in own if not piece.is_unit], charged)
    others += [(p.attached.stats, 1, character_of(p.id) in charged) for p in own if p.attached]
    great = [(p.stats.melee, p.cost * scale) for p in own if p.kind == ENT and not is_sheltered(table, p)]
    great += [(p.character.stats.melee, p.character.cost * scale) for p in own if p.character]
    return _MeleeSide(tuple(troops), tuple(others), tuple(great))


def _both(one: Forecast, other: Forecast) -> Forecast:
    return [(p * q, a + c, b + d) for (p, a, b), (q, c, d) in product(one, other)]


def _shortened(outcomes: Forecast) -> Forecast:
    """With each group of like outcomes replaced by its mean."""
    groups = defaultdict[tuple[float, float], list[float]](lambda: [0, 0, 0])
    for chance, west, sauron in outcomes:
        group = groups[west // _GRAIN, sauron // _GRAIN]
        group[0] += chance
        group[1] += chance * west
        group[2] += chance * sauron
    return [
        (chance, west / chance, sauron / chance)
        for chance, west, sauron in groups.values()
        if chance > _NEGLIGIBLE
    ]


@lru_cache(maxsize=512)
def _melee(one: _MeleeSide, other: _MeleeSide, two_rounds: bool) -> Forecast:
    ended: Forecast = []
    going_on: Forecast = []
    for (p, west, fled), (q, sauron, other_fled) in product(_stood(one), _stood(other)):
        for chance, lost, other_lost, is_over in _round(west, sauron):
            (ended if is_over or not two_rounds else going_on).append(
                (p * q * chance, fled + lost, other_fled + other_lost)
            )
    if going_on:
        ended += _both(_shortened(going_on), _melee(_settled(one), _settled(other), False))
    return _shortened(ended)


def _settled(side: _MeleeSide) -> _MeleeSide:
    """The side once the shock of a charge is over."""
    troops = tuple(each._replace(has_charged=False, pre_melee_failure=0) for each in side.troops)
    return side._replace(troops=troops, others=tuple((figure, n, False) for figure, n, _ in side.others))


def _stood(side: _MeleeSide) -> Iterator[tuple[float, _MeleeSide, float]]:
    """Who stands to a charge, with the chance and the cost. Two seldom run, so that is left out."""
    runs = [(n, troops) for n, troops in enumerate(side.troops) if troops.pre_melee_failure]
    all_stand = math.prod(1 - troops.pre_melee_failure for _, troops in runs)
    yield all_stand, side, 0
    for place, troops in runs:
        chance = (1 - all_stand) * troops.pre_melee_failure / sum(t.pre_melee_failure for _, t in runs)
        rest = side._replace(troops=side.troops[:place] + side.troops[place + 1 :])
        yield chance, rest, troops.figures * troops.cost * troops.rout_share


@lru_cache(maxsize=64)
def _round(one: _MeleeSide, other: _MeleeSide) -> list[tuple[float, float, float, bool]]:
    """Each outcome's chance, its cost to each side, and whether it ends the melee."""
    if not all(side.troops or side.others for side in (one, other)):
        return [(1, 0, 0, True)]
    outcomes = []
    blows = ([_struck(a, b.kill_points(die)) for die in _DIE] for a, b in ((one, other), (other, one)))
    for (worth, dead, left), (other_worth, other_dead, other_left) in product(*blows):
        is_wiped_out = not (any(left) or one.others) or not (any(other_left) or other.others)
        routs = product(
            _routs(one, left, worth > other_worth), _routs(other, other_left, other_worth > worth)
        )
        for (p, fled), (q, other_fled) in routs:
            outcomes.append(
                (p * q / 36, dead + fled, other_dead + other_fled, is_wiped_out or fled + other_fled > 0)
            )
    return outcomes


def _struck(side: _MeleeSide, points: int) -> tuple[int, float, list[int]]:
    """The melee points and the cost of the dead, and what is left of each unit."""
    left, unspent, cost = [troops.figures for troops in side.troops], points, 0.0
    while places := [n for n, troops in enumerate(side.troops) if left[n] and troops.figure.melee <= unspent]:
        place = max(places, key=left.__getitem__)
        left[place] -= 1
        unspent, cost = unspent - side.troops[place].figure.melee, cost + side.troops[place].cost
    for melee, worth in () if any(left) else side.great:
        if melee <= unspent:
            unspent, cost = unspent - melee, cost + worth
    return points - unspent, cost, left


def _routs(side: _MeleeSide, left: Sequence[int], is_beaten: bool) -> list[tuple[float, float]]:
    """The chance and the cost of each way that the tests after a melee can go."""
    ways = [(1.0, 0.0)]
    for troops, count in zip(side.troops, left, strict=True) if is_beaten else ():
        fails = troops.post_melee_failure[2 * count <= troops.started]
        test = ((1 - fails, 0), (fails, count * troops.cost * troops.rout_share))
        ways = [(p * q, cost + more) for (p, cost), (q, more) in product(ways, test)]
    return ways
