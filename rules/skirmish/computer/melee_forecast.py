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

Outcomes = list[tuple[float, float, float]]
"""The chance of each outcome, with the West's loss and Sauron's."""


class Forecast(NamedTuple):
    outcomes: Outcomes
    unfinished: tuple[float, float]
    """A guess at the next round's cost to each side: its mean loss, times the chance that there is one."""

    def mean_loss(self, side: Side) -> float:
        return _mean(self.outcomes, SIDES.index(side))


_DIE = range(1, 7)
_MAY_RALLY = 0.8
"""The share of a routing piece that is written off, if it has room to rally."""
_GRAIN, _NEGLIGIBLE = 12, 0.0002
"""To keep a forecast short, losses are grouped by this many points, and rarer ones are left out."""
_PEACE = Forecast([(1, 0, 0)], (0, 0))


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


def forecast(table: Skirmish, charged: set[str]) -> Forecast:
    """For this turn's round of every melee, with its morale tests."""
    whole = _PEACE
    for group in melees(table):
        melee = _melee(*(_side(table, group, side, charged) for side in SIDES))
        whole = melee if whole is _PEACE else _both(whole, melee)
    return whole


def rout_share(table: Skirmish, piece: Piece, flights: int) -> float:
    """How much of the piece is lost if it has to flee so many times before it may rally."""
    behind = piece.at[1] if piece.side == WEST else table.size[1] - piece.at[1]
    return 1 if behind < flights * piece.stats.charge else _MAY_RALLY


@lru_cache
def chance_to_reach(needed: int) -> float:
    """With two dice."""
    return dice_tables.ways_to_reach(needed) / 36


def _failure(needed: int) -> float:
    return 1 - chance_to_reach(needed)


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


def _mean(outcomes: Outcomes, place: int) -> float:
    return sum(outcome[0] * outcome[1 + place] for outcome in outcomes)


def _both(one: Forecast, other: Forecast) -> Forecast:
    outcomes = [(p * q, a + c, b + d) for (p, a, b), (q, c, d) in product(one.outcomes, other.outcomes)]
    (a, b), (c, d) = one.unfinished, other.unfinished
    return Forecast(_shortened(outcomes), (a + c, b + d))


def _shortened(outcomes: Outcomes) -> Outcomes:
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


@lru_cache(maxsize=2048)
def _melee(one: _MeleeSide, other: _MeleeSide) -> Forecast:
    outcomes: Outcomes = []
    goes_on = 0.0
    for (p, west, fled), (q, sauron, other_fled) in product(_stood(one), _stood(other)):
        ways, undecided = _round(west, sauron)
        outcomes += [(p * q * chance, fled + lost, other_fled + killed) for chance, lost, killed in ways]
        goes_on += p * q * undecided
    outcomes = _shortened(outcomes)
    return Forecast(outcomes, (goes_on * _mean(outcomes, 0), goes_on * _mean(outcomes, 1)))


def _stood(side: _MeleeSide) -> Iterator[tuple[float, _MeleeSide, float]]:
    """Who stands to a charge, with the chance and the cost. Two seldom run, so that is left out."""
    runs = [(n, troops) for n, troops in enumerate(side.troops) if troops.pre_melee_failure]
    all_stand = math.prod(1 - troops.pre_melee_failure for _, troops in runs)
    yield all_stand, side, 0
    for place, troops in runs:
        chance = (1 - all_stand) * troops.pre_melee_failure / sum(t.pre_melee_failure for _, t in runs)
        rest = side._replace(troops=side.troops[:place] + side.troops[place + 1 :])
        yield chance, rest, troops.figures * troops.cost * troops.rout_share


class _Blow(NamedTuple):
    """What one throw of the enemy's die does to a side."""

    worth: int
    """The melee points of the dead."""
    cost: float
    is_wiped_out: bool
    if_beaten: list[tuple[float, float]]
    """The chance and the whole cost of each way that its tests can go. In the first, nobody routs."""


@lru_cache(maxsize=512)
def _round(one: _MeleeSide, other: _MeleeSide) -> tuple[Outcomes, float]:
    """The outcomes of one round, and the chance that both sides still stand after it."""
    if not all(side.troops or side.others for side in (one, other)):
        return _PEACE.outcomes, 0
    outcomes: Outcomes = []
    goes_on = 0.0
    blows = ([_struck(a, b.kill_points(die)) for die in _DIE] for a, b in ((one, other), (other, one)))
    for west, sauron in product(*blows):
        if west.worth > sauron.worth:
            ways = [(p / 36, cost, sauron.cost) for p, cost in west.if_beaten]
        elif sauron.worth > west.worth:
            ways = [(p / 36, west.cost, cost) for p, cost in sauron.if_beaten]
        else:
            ways = [(1 / 36, west.cost, sauron.cost)]
        outcomes += ways
        goes_on += 0 if west.is_wiped_out or sauron.is_wiped_out else ways[0][0]
    return outcomes, goes_on


@lru_cache(maxsize=2048)
def _struck(side: _MeleeSide, points: int) -> _Blow:
    left, unspent, cost = [troops.figures for troops in side.troops], points, 0.0
    while places := [n for n, troops in enumerate(side.troops) if left[n] and troops.figure.melee <= unspent]:
        place = max(places, key=left.__getitem__)
        left[place] -= 1
        unspent, cost = unspent - side.troops[place].figure.melee, cost + side.troops[place].cost
    for melee, worth in () if any(left) else side.great:
        if melee <= unspent:
            unspent, cost = unspent - melee, cost + worth
    ways = [(1.0, cost)]
    for troops, count in zip(side.troops, left, strict=True):
        if count:
            fails = troops.post_melee_failure[2 * count <= troops.started]
            test = ((1 - fails, 0), (fails, count * troops.cost * troops.rout_share))
            ways = [(p * q, lost + more) for (p, lost), (q, more) in product(ways, test)]
    return _Blow(points - unspent, cost, not (any(left) or side.others), ways)
