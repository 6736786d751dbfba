"""What the melees on a table may be expected to cost, worked out rather than thrown.

One die decides a melee and its morale, so a few trial throws would mostly measure luck.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from rules.skirmish import dice_tables
from rules.skirmish.combat.melee import fighters, melees
from rules.skirmish.dice_tables import MORALE_NEEDED, POST_MELEE, PRE_MELEE
from rules.skirmish.figures import ENT, SAURON, SIDES, WEST, Side
from rules.skirmish.position import is_sheltered, leaders_near
from rules.skirmish.state import Piece, Skirmish

_DIE = range(1, 7)
_MAY_RALLY = 0.7
"""The share of a routing piece that is written off, if it has room to rally."""


class MeleeForecast(NamedTuple):
    losses: dict[Side, float]
    variance: float
    """Of the difference between the losses."""


class _Troops(NamedTuple):
    figures: int
    melee: int
    cost: float
    """Of one figure, in points of loss."""
    rout_share: float
    pre_melee_failure: float
    post_melee_failure: tuple[float, float]
    """At strength, and at half strength."""
    started: int


class _MeleeSide(NamedTuple):
    kill_points: tuple[int, ...]
    """For each throw of the die."""
    troops: tuple[_Troops, ...]
    great: tuple[tuple[int, float], ...]
    """The melee points and cost of each Ent and character."""


def forecast(table: Skirmish, charged: set[str]) -> MeleeForecast:
    """For one round of every melee, with its morale tests."""
    losses, variance = dict.fromkeys(SIDES, 0.0), 0.0
    for group in melees(table):
        west, sauron, spread = _round(*(_side(table, group, side, charged) for side in SIDES))
        losses[WEST] += west
        losses[SAURON] += sauron
        variance += spread
    return MeleeForecast(losses, variance)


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
        share, cost = rout_share(table, unit, 2), unit.stats.cost * scale
        troops.append(
            _Troops(unit.count, unit.stats.melee, cost, share, before * is_charged, after, unit.started)
        )
    great = [(p.stats.melee, p.cost * scale) for p in own if p.kind == ENT and not is_sheltered(table, p)]
    great += [(p.character.stats.melee, p.character.cost * scale) for p in own if p.character]
    figures = fighters(own, charged)
    return _MeleeSide(tuple(dice_tables.kill_points(figures, d) for d in _DIE), tuple(troops), tuple(great))


def _struck(side: _MeleeSide, points: int) -> tuple[int, float, list[int]]:
    """The melee points and the cost of the dead, and what is left of each unit."""
    left, unspent, cost = [troops.figures for troops in side.troops], points, 0.0
    while places := [n for n, troops in enumerate(side.troops) if left[n] and troops.melee <= unspent]:
        place = max(places, key=left.__getitem__)
        left[place] -= 1
        unspent, cost = unspent - side.troops[place].melee, cost + side.troops[place].cost
    for melee, worth in () if any(left) else side.great:
        if melee <= unspent:
            unspent, cost = unspent - melee, cost + worth
    return points - unspent, cost, left


def _routs(side: _MeleeSide, left: Sequence[int], is_beaten: bool) -> tuple[float, float]:
    """The mean and variance of what routs."""
    mean = variance = 0.0
    for troops, count in zip(side.troops, left, strict=True):
        after = troops.post_melee_failure[2 * count <= troops.started] * is_beaten
        chance = 1 - (1 - troops.pre_melee_failure) * (1 - after)
        stake = count * troops.cost * troops.rout_share
        mean, variance = mean + chance * stake, variance + chance * (1 - chance) * stake**2
    return mean, variance


@lru_cache(maxsize=1024)
def _round(one: _MeleeSide, other: _MeleeSide) -> tuple[float, float, float]:
    """The mean loss of each side, and the variance of their difference."""
    first = second = squares = 0.0
    blows = ([_struck(a, points) for points in b.kill_points] for a, b in ((one, other), (other, one)))
    for (worth, dead, left), (other_worth, other_dead, other_left) in product(*blows):
        routed, variance = _routs(one, left, worth > other_worth)
        other_routed, other_variance = _routs(other, other_left, other_worth > worth)
        first, second = first + dead + routed, second + other_dead + other_routed
        squares += (dead + routed - other_dead - other_routed) ** 2 + variance + other_variance
    return first / 36, second / 36, squares / 36 - ((first - second) / 36) ** 2
