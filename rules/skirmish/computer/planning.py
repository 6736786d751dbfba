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
from rules.kernel.state import Run
from rules.skirmish import movement
from rules.skirmish.combat import dragon, shooting
from rules.skirmish.combat.shooting import RANGE
from rules.skirmish.computer.habits import by_habit
from rules.skirmish.computer.judgement import risk
from rules.skirmish.computer.melee_forecast import forecast, mean_losses
from rules.skirmish.distances import SQUARE, Spot, away, heading, nearest_point, points, toward
from rules.skirmish.figures import ENEMY, SAURON, SIDES, Side
from rules.skirmish.orders import legal_orders
from rules.skirmish.position import centre, gap, loss
from rules.skirmish.state import (
    ADVANCE,
    CHARGE,
    FIREBALL,
    MOVE,
    SHOOT,
    Order,
    OrderSheet,
    Piece,
    Skirmish,
    State,
)
from rules.skirmish.turn_changes import TurnChanges

Orders = dict[str, Order]

_WORK = 5000
"""The search's budget: trial turns × pieces on the table. A count, unlike a time, is repeatable."""
_FEWEST_TRIALS, _MOST_TRIALS = 4, 24
_CONVINCING, _AS_GOOD = 0.99, 1.08
"""As shares of the best risk so far: what a change must reach, and what is near enough to go by lot."""
_PATIENCE = 0.25
"""How much riskier orders may look after one trial. It shrinks as the trials add up."""
_MOST_CHOICES, _TRIAL_STEPS = 5, 12


class TrialTurn(NamedTuple):
    risk: float
    lost: float
    killed: float
    """Each in points of loss."""


class Plan(NamedTuple):
    orders: Orders
    trials: Sequence[TrialTurn]

    @property
    def risk(self) -> float:
        return fmean(trial.risk for trial in self.trials)


def plans(table: Skirmish, side: Side) -> list[Plan]:
    """Orders that have been through every trial, best first.

    They depend on public facts alone, so every answer of a turn has the same ones to choose from.
    """
    public = replace(table, sheets={s: OrderSheet() for s in SIDES}, marks=(), throws=((),))
    return _plans(msgspec.json.encode(public, order="deterministic"), side)


def good_orders(table: Skirmish, side: Side) -> list[Orders]:
    """The best orders, and any that are about as good."""
    found = plans(table, side)[:_MOST_CHOICES]
    return [plan.orders for plan in found if plan.risk <= _AS_GOOD * found[0].risk]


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
    changes, turns = list(_changes(table, side, habits)), _WORK // len(table.pieces)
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
    line = [piece for piece in pieces if habits[piece.id].verb not in (SHOOT, FIREBALL) and piece.is_unit]
    enemies = table.force(ENEMY[side])

    def legal(piece: Piece, verb: str, enemy: Piece) -> bool:
        return gap(piece, enemy) <= RANGE and not legal_orders.objection(
            table, piece.id, Order(verb, enemy.id)
        )

    def move(piece: Piece, spot: Spot) -> Order:
        point = nearest_point(spot, table.size)
        return Order() if points(table.size)[point] == piece.at else Order(MOVE, point)

    def back(piece: Piece) -> Order:
        nearest = min(enemies, key=lambda enemy: gap(piece, enemy))
        return move(piece, away(piece.at, nearest.at, piece.stats.move, table.size))

    def around(piece: Piece) -> list[Spot]:
        """A short step every way, a full move toward the centre, and one past the nearest enemy."""
        (x, y), pace = piece.at, piece.stats.move
        dx, dy = heading(piece.at, min(enemies, key=lambda enemy: gap(piece, enemy)).at)
        aside = [(x + dy * far, y - dx * far) for far in (pace, -pace)]
        near = [(x + SQUARE * east, y + SQUARE * north) for east, north in product((0, -1, 1), repeat=2)]
        return [toward(piece.at, centre(table), pace), *near, *aside]

    yield {piece.id: Order() for piece in line}
    yield {piece.id: back(piece) for piece in line}
    for enemy in enemies:
        if charges := {piece.id: Order(CHARGE, enemy.id) for piece in line if legal(piece, CHARGE, enemy)}:
            yield charges
    if leader := max(line, key=lambda piece: piece.cost, default=None):
        band = [piece for piece in line if piece.tribe == leader.tribe]
        yield from ({piece.id: move(piece, spot) for piece in band} for spot in around(leader))
    singles = []
    for piece in sorted(pieces, key=lambda piece: min(gap(piece, enemy) for enemy in enemies)):
        near = sorted(enemies, key=lambda enemy: gap(piece, enemy))[:3]
        verb = SHOOT if piece.stats.shoots else CHARGE
        aimed = [Order(verb, enemy.id) for enemy in near if legal(piece, verb, enemy)]
        orders = dict.fromkeys([Order(), back(piece), *aimed, *(move(piece, spot) for spot in around(piece))])
        singles.append([{piece.id: order} for order in orders])
    # Every piece has its likeliest orders tried before the budget runs out.
    yield from (change for changes in zip_longest(*singles) for change in changes if change)


def _guesses(table: Skirmish, side: Side, count: int) -> list[Orders]:
    """What the enemy might order: each piece carries on, does the sound thing, or attacks anything.

    A piece goes through all its attacks in turn, so that none is overlooked by chance.
    """
    chance, guesses = Seeded(b"guesses"), [Orders() for _ in range(count)]
    for id, habit in _habits(table, side).items():
        aimed = [o for o in legal_orders.at_pieces(table, id) if o.verb in (CHARGE, ADVANCE, SHOOT)]
        attacks = [o for o in aimed if o.verb != ADVANCE or Order(CHARGE, o.target) not in aimed] or [habit]
        # A character mostly stays with his unit.
        share = count // (2 if table.piece(id) else 4)
        first = int(chance.pick([str(place) for place in range(len(attacks))]))
        orders = [*islice(cycle(attacks), first, first + share), *[habit] * max(count // 8, 1)]
        orders += [table.standing_orders.get(id, Order())] * (count - len(orders))
        for guess in guesses:
            guess[id] = orders.pop(int(chance.pick([str(place) for place in range(len(orders))])))
    return guesses


def _tried(
    table: Skirmish, side: Side, orders: Orders, guesses: Sequence[Orders], rival: Plan | None = None
) -> Plan:
    """The orders against each guess, stopping early if they are clearly worse than the rival's."""
    trials: list[TrialTurn] = []
    for count, guess in enumerate(guesses, 1):
        trials.append(_trial(table, side, orders, guess, count))
        if rival and count % _FEWEST_TRIALS == 0:
            bar = sum(trial.risk for trial in rival.trials[:count]) * (1 + _PATIENCE / math.sqrt(count))
            if sum(trial.risk for trial in trials) > bar:
                break
    return Plan(orders, trials)


class _EvenDice:
    """Dice that go through all 36 throws of a pair in a scattered order, so that luck cancels out."""

    def __init__(self, start: int) -> None:
        self._thrown = 2 * start

    def roll(self, count: int, /) -> list[int]:
        start, self._thrown = self._thrown, self._thrown + count + count % 2
        return [divmod(n // 2 * 13 % 36, 6)[n % 2] + 1 for n in range(start, start + count)]

    def pick(self, ids: Sequence[str], /) -> str:
        return ids[0]


class _NoQuarrels(_EvenDice):
    def roll(self, count: int, /) -> list[int]:
        return [6] * count


def _trial(table: Skirmish, side: Side, orders: Orders, guess: Orders, number: int) -> TrialTurn:
    """Play the turn as far as its melees. Those, and quarrels, are charged at their odds."""
    state = State(skirmish=table.clone())
    after = state.table
    after.sheets = {side: OrderSheet(orders=orders), ENEMY[side]: OrderSheet(orders=guess)}
    turn = TurnChanges(state)
    with state.running(Run(_NoQuarrels(0))):
        movement.move(turn, _TRIAL_STEPS)
    meetings = sum("SK-7.1" in throw for throw in after.throws[-1]) * (side == SAURON)
    with state.running(Run(_EvenDice(5 * number))):
        for phase in (movement.terrify, dragon.act, shooting.shoot):
            phase(turn)
    melees = forecast(after, turn.charged, two_rounds=table.turn < table.last_turn)
    fought = mean_losses(melees)
    lost, killed = (loss(after, s) - loss(table, s) + fought[s] for s in (side, ENEMY[side]))
    return TrialTurn(risk(after, side, melees, meetings), lost, killed)
