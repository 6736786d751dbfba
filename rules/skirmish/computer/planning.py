"""Plans a side's orders.

It starts from rules of thumb, and keeps the changes that do better in trial turns.
"""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import cycle, islice, product, zip_longest
from statistics import fmean
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from rules.kernel import Seeded
from rules.skirmish.combat.shooting import RANGE
from rules.skirmish.computer.habits import by_habit
from rules.skirmish.computer.trials import Orders, TrialTurn, trial
from rules.skirmish.distances import SQUARE, Spot, away, heading, nearest_point, points, toward
from rules.skirmish.figures import ENEMY, SIDES, Side
from rules.skirmish.orders import legal_orders
from rules.skirmish.position import centre, character_of, gap
from rules.skirmish.state import (
    ADVANCE,
    CHARGE,
    FIREBALL,
    JOIN,
    MOVE,
    SHOOT,
    Order,
    OrderSheet,
    Piece,
    Skirmish,
)

_WORK = 5600
"""The search's budget: trial turns × pieces on the table. A count, unlike a time, is repeatable."""
_ENOUGH_TURNS = 400
"""With few pieces, more trial turns than this seldom find better orders."""
_FEWEST_TRIALS, _MOST_TRIALS = 4, 16
_CONVINCING, _AS_GOOD = 0.98, 1.03
"""As shares of the best risk so far: what a change must reach, and what is near enough to go by lot."""
_AS_GOOD_TO_OPEN = 1.15
"""A scenario always starts from one position, so a first turn that varies is worth a little more risk."""
_PATIENCE = 0.25
"""How much riskier orders may look after one trial. It shrinks as the trials add up."""
_MOST_CHOICES, _MOST_TARGETS = 5, 4


class Plan(NamedTuple):
    orders: Orders
    trials: Sequence[TrialTurn]

    @property
    def risk(self) -> float:
        return fmean(turn.risk for turn in self.trials)


def plans(table: Skirmish, side: Side) -> list[Plan]:
    """Orders that have been through every trial, best first.

    They depend on public facts alone, so every answer of a turn has the same ones to choose from.
    """
    public = replace(table, sheets={s: OrderSheet() for s in SIDES}, marks=(), throws=((),))
    return _plans(msgspec.json.encode(public, order="deterministic"), side)


def good_orders(table: Skirmish, side: Side) -> list[Orders]:
    """The best orders, and any that are about as good."""
    found = plans(table, side)[:_MOST_CHOICES]
    bar = found[0].risk * (_AS_GOOD_TO_OPEN if table.turn == 1 else _AS_GOOD)
    return [plan.orders for plan in found if plan.risk <= bar]


def slack_orders(table: Skirmish, side: Side) -> list[Orders]:
    """The rules of thumb with no trial, and the same with each piece in turn left to its last order."""
    habits = _habits(table, side)
    return [habits, *(habits | {id: table.standing_orders.get(id, Order())} for id in habits)]


def _habits(table: Skirmish, side: Side) -> Orders:
    return {id: by_habit(table, id) for id in legal_orders.commanded(table, side)}


@lru_cache(maxsize=32)
def _plans(saved: bytes, side: Side) -> list[Plan]:
    table = msgspec.json.decode(saved, type=Skirmish)
    habits = _habits(table, side)
    changes, turns = list(_changes(table, side, habits)), min(_WORK // len(table.pieces), _ENOUGH_TURNS)
    count = min(max(turns // (4 * len(habits) + 1), _FEWEST_TRIALS), _MOST_TRIALS)
    guesses = _guesses(table, ENEMY[side], count)
    best = _tried(table, side, habits, guesses)
    found, seen = [best], [habits]
    for change in changes * 2:
        if turns > 0 and (orders := best.orders | change) not in seen:
            seen.append(orders)
            plan = _tried(table, side, orders, guesses, best)
            turns -= len(plan.trials)
            if len(plan.trials) == count:
                found.append(plan)
                best = plan if plan.risk < _CONVINCING * best.risk else best
    return sorted(found, key=lambda plan: plan.risk)


def _changes(table: Skirmish, side: Side, habits: Orders) -> Iterator[Orders]:
    """The changes of orders to try.

    Those for the whole line come first, since a charge needs support, and then those for single pieces.
    """
    pieces = [piece for piece in table.force(side) if piece.id in habits]
    yield from _line_changes(table, [piece for piece in pieces if piece.is_unit], habits)
    singles = []
    for piece in sorted(pieces, key=lambda piece: gap(piece, _nearest(table, piece)[0])):
        singles.append([{piece.id: order} for order in dict.fromkeys(_orders_for(table, piece))])
        if piece.attached:
            # A character who charges out alone can stop a unit, and weak troops cannot kill him.
            id = character_of(piece.id)
            sallies = [habits[id], *_legal(table, id, CHARGE, _nearest(table, piece))]
            singles.append([{id: order} for order in sallies])
    # Every piece has its likeliest orders tried before the budget runs out.
    yield from (change for changes in zip_longest(*singles) for change in changes if change)


def _line_changes(table: Skirmish, units: Sequence[Piece], habits: Orders) -> Iterator[Orders]:
    """The strongest unit and those near it hold, attack one enemy or gather, with or without the archers."""
    if not units:
        return
    leader = max(units, key=lambda unit: unit.cost)
    near = [unit for unit in units if gap(unit, leader) <= RANGE]
    volleys = {unit.id: habits[unit.id] for unit in near if habits[unit.id].verb in (SHOOT, FIREBALL)}
    yield {unit.id: Order() for unit in near} | volleys
    for enemy in _nearest(table, leader):
        if not enemy.routed and gap(leader, enemy) <= leader.stats.charge + enemy.stats.move:
            attack = {
                unit.id: [*_legal(table, unit.id, CHARGE, [enemy]), Order(ADVANCE, enemy.id)][0]
                for unit in near
            }
            yield from (attack | volleys, attack)
    band = [unit for unit in near if unit.tribe == leader.tribe]
    gatherings = [{unit.id: _move(table, unit, spot) for unit in band} for spot in _steps(leader.at)]
    yield from (orders | volleys for orders in gatherings)
    yield from gatherings


def _orders_for(table: Skirmish, piece: Piece) -> Iterator[Order]:
    """The orders worth trying for one piece, likeliest first."""
    enemies, (x, y), pace = _nearest(table, piece), piece.at, piece.stats.move
    yield Order()
    yield from _legal(table, piece.id, SHOOT, [e for e in enemies if gap(piece, e) <= RANGE + e.stats.move])
    yield from _legal(table, piece.id, CHARGE, enemies)
    yield from _legal(table, piece.id, JOIN, [p for p in table.force(piece.side) if not p.character])
    yield from _legal(table, piece.id, ADVANCE, [e for e in enemies if gap(piece, e) <= pace + e.stats.move])
    dx, dy = heading(piece.at, enemies[0].at)
    aside = [(x + dy * far, y - dx * far) for far in (pace, -pace)]
    back, middle = away(piece.at, enemies[0].at, pace, table.size), toward(centre(table), piece.at, 1)
    yield from (_move(table, piece, spot) for spot in (back, *aside, middle, *_steps(piece.at)))
    if _is_ending(table) and piece.is_unit:
        yield from (_move(table, piece, spot) for spot in _steps(middle))


def _is_ending(table: Skirmish) -> bool:
    return table.last_turn - table.turn < 2


def _nearest(table: Skirmish, piece: Piece) -> list[Piece]:
    return sorted(table.force(ENEMY[piece.side]), key=lambda enemy: gap(piece, enemy))[:_MOST_TARGETS]


def _legal(table: Skirmish, id: str, verb: str, targets: Sequence[Piece]) -> list[Order]:
    orders = [Order(verb, target.id) for target in targets]
    return [order for order in orders if not legal_orders.objection(table, id, order)]


def _move(table: Skirmish, piece: Piece, spot: Spot) -> Order:
    point = nearest_point(spot, table.size)
    return Order() if points(table.size)[point] == piece.at else Order(MOVE, point)


def _steps(spot: Spot) -> list[Spot]:
    """The spot, and a square away in each direction."""
    x, y = spot
    return [(x + SQUARE * east, y + SQUARE * north) for east, north in product((0, -1, 1), repeat=2)]


def _guesses(table: Skirmish, side: Side, count: int) -> list[Orders]:
    """What the enemy might order: each piece carries on, does the sound thing, or attacks anything.

    A piece goes through all its attacks in turn, so that none is overlooked by chance.
    """
    chance, guesses = Seeded(b"guesses"), [Orders() for _ in range(count)]
    # Toward the end the sound thing is to make for the centre, which anyone may be expected to do.
    sound = count // 4 if _is_ending(table) else 1
    for id, habit in _habits(table, side).items():
        aimed = [o for o in legal_orders.at_pieces(table, id) if o.verb in (CHARGE, ADVANCE, SHOOT)]
        attacks = aimed or [habit]
        # A character mostly stays with his unit.
        share = count // (2 if table.piece(id) else 4)
        first = int(chance.pick([str(place) for place in range(len(attacks))]))
        orders = [*islice(cycle(attacks), first, first + share), *[habit] * sound]
        orders += [table.standing_orders.get(id, Order())] * (count - len(orders))
        for guess in guesses:
            guess[id] = orders.pop(int(chance.pick([str(place) for place in range(len(orders))])))
    return guesses


def _tried(
    table: Skirmish, side: Side, orders: Orders, guesses: Sequence[Orders], rival: Plan | None = None
) -> Plan:
    """The orders against each guess, stopping early if they are clearly worse than the rival's."""
    trials: list[TrialTurn] = []
    # Orders that could go into the first turn's lot have to finish their trials.
    margin = _AS_GOOD_TO_OPEN if table.turn == 1 else 1
    for count, guess in enumerate(guesses, 1):
        trials.append(trial(table, side, orders, guess, count))
        if rival and count % _FEWEST_TRIALS == 0:
            bar = sum(turn.risk for turn in rival.trials[:count]) * (margin + _PATIENCE / math.sqrt(count))
            if sum(turn.risk for turn in trials) > bar:
                break
    return Plan(orders, trials)
