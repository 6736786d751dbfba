"""Plans a side's orders.

It starts from rules of thumb, and keeps the changes that do better in trial turns.
"""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache

import msgspec
from msgspec.structs import replace

from rules.kernel import Seeded
from rules.kernel.state import Run
from rules.skirmish.combat.melee import melees
from rules.skirmish.combat.shooting import RANGE
from rules.skirmish.computer.habits import by_habit, power
from rules.skirmish.distances import away, nearest_point
from rules.skirmish.figures import ENEMY, SAURON, SIDES, Side
from rules.skirmish.orders import legal_orders
from rules.skirmish.position import CENTRE_REACH, centre, contacts, gap, loss
from rules.skirmish.sequence import CENTRE_PRIZE, resolve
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

Orders = dict[str, Order]

_WORK = 2400
"""The search's budget: trial turns × pieces on the table. A count, unlike a time, is repeatable."""
_FEWEST_TRIALS, _MOST_TRIALS = 2, 14
_CONVINCING = 1.0
"""How much better, in points of loss, a change must look."""
_VICTORY, _QUARREL, _HASTE = 35, 2.5, 1.0
"""In points of loss: the worth of a win, and the cost of a quarrel throw and of each move from the centre."""
_ROUT_RISK, _MELEE_WEIGHT, _THREAT, _VOLLEY = 0.7, 1.0, 0.3, 0.7
"""Weights for the risk to a routing piece, from blows in a melee, from a charge, and from each archer."""


def plan(table: Skirmish, side: Side) -> Orders:
    """The side's orders. They depend on public facts alone, so every answer of a turn uses the same plan."""
    public = replace(table, sheets={s: OrderSheet() for s in SIDES}, marks=(), throws=((),))
    return _plan(msgspec.json.encode(public, order="deterministic"), side)


@lru_cache(maxsize=32)
def _plan(saved: bytes, side: Side) -> Orders:
    table = msgspec.json.decode(saved, type=Skirmish)
    best = {id: by_habit(table, id) for id in legal_orders.commanded(table, side)}
    changes = list(_changes(table, side, best))
    turns = _WORK // len(table.pieces)
    trials = min(max(turns // (len(changes) + 1), _FEWEST_TRIALS), _MOST_TRIALS)
    guesses = _guesses(table, ENEMY[side], trials)
    record = _worth(table, side, best, guesses) if changes else 0
    for change in changes[: turns // trials]:
        if (
            best | change != best
            and (worth := _worth(table, side, best | change, guesses)) > record + _CONVINCING
        ):
            best, record = best | change, worth
    return best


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

    def back(piece: Piece) -> Order:
        nearest = min(enemies, key=lambda enemy: gap(piece, enemy))
        return Order(
            MOVE, nearest_point(away(piece.at, nearest.at, piece.stats.move, table.size), table.size)
        )

    yield {piece.id: Order() for piece in line}
    yield {piece.id: back(piece) for piece in line}
    for enemy in enemies:
        if charges := {piece.id: Order(CHARGE, enemy.id) for piece in line if legal(piece, CHARGE, enemy)}:
            yield charges
    for piece in sorted(pieces, key=lambda piece: min(gap(piece, enemy) for enemy in enemies)):
        near = sorted(enemies, key=lambda enemy: gap(piece, enemy))[:3]
        aimed = [
            Order(verb, enemy.id) for verb in (CHARGE, SHOOT) for enemy in near if legal(piece, verb, enemy)
        ]
        yield from ({piece.id: order} for order in (*aimed, Order(), back(piece)))


def _guesses(table: Skirmish, side: Side, count: int) -> list[Orders]:
    """What the enemy might order: each piece carries on, does the sound thing, or attacks anything."""
    chance, ids = Seeded(b"guesses"), legal_orders.commanded(table, side)
    standing = {id: table.standing_orders.get(id, Order()) for id in ids}
    habits, guesses = {id: by_habit(table, id) for id in ids}, []
    attacks = {
        id: [o for o in legal_orders.at_pieces(table, id) if o.verb in (CHARGE, ADVANCE, SHOOT)] for id in ids
    }
    for _ in range(count - 2):
        guess = {}
        for id in ids:
            die, choices = chance.roll(1)[0], attacks[id] or [habits[id]]
            attack = choices[int(chance.pick([str(place) for place in range(len(choices))]))]
            guess[id] = standing[id] if die <= 3 else habits[id] if die == 4 else attack
        guesses.append(guess)
    return [standing, habits, *guesses]


def _worth(table: Skirmish, side: Side, own: Orders, guesses: Sequence[Orders]) -> float:
    total = 0.0
    for number, guess in enumerate(guesses):
        state = State(skirmish=table.clone())
        state.table.sheets = {side: OrderSheet(orders=own), ENEMY[side]: OrderSheet(orders=guess)}
        # The same dice for every change, so that luck cancels out.
        with state.running(Run(Seeded(b"trial %d" % number))):
            resolve(state)
        # A few trials would mostly miss a quarrel, so each throw for one is charged at its average cost.
        meetings = len(set(state.table.wary) - set(table.wary)) * (side == SAURON)
        total += _lead(state.table, side) - _QUARREL * meetings
    return total / len(guesses)


def _lead(table: Skirmish, side: Side) -> float:
    """How far ahead the side looks. It levels off, so a leader is careful and a loser bold."""
    if table.verdict:
        return _VICTORY * ((table.verdict.winner == side) - (table.verdict.winner == ENEMY[side]))
    return _VICTORY * math.tanh((_burden(table, ENEMY[side]) - _burden(table, side)) / _VICTORY)


def _burden(table: Skirmish, side: Side) -> float:
    force, enemies = table.force(side), [p for p in table.force(ENEMY[side]) if not p.routed]
    at_risk = _ROUT_RISK * sum(piece.cost for piece in force if piece.routed)
    for group in melees(table):
        blows = sum(power(piece, charging=False) for piece in group if piece.side != side)
        at_risk += _MELEE_WEIGHT * min(blows, sum(piece.cost for piece in group if piece.side == side))
    for piece in force:
        reach = [power(e, charging=True) for e in enemies if 0 < gap(piece, e) <= e.stats.charge]
        at_risk += _THREAT * min(max(sum(reach) - power(piece, charging=False), 0), piece.cost)
    turns_left = table.last_turn - table.turn
    for archers in (enemy for enemy in enemies if enemy.stats.shoots and not contacts(table, enemy)):
        if any(piece.is_unit and gap(archers, piece) <= RANGE for piece in force):
            at_risk += _VOLLEY * archers.count * min(turns_left, 2)
    lateness = [
        max(math.dist(unit.at, centre(table)) - CENTRE_REACH, 0) / unit.stats.move
        for unit in force
        if unit.is_unit and not unit.routed
    ]
    marches = min(lateness, default=table.last_turn)
    centre_risk = (
        CENTRE_PRIZE * min(max((marches - turns_left + 3) / 4, 0), 1) * min(marches, 1) + _HASTE * marches
    )
    return loss(table, side) + 100 * at_risk / table.commands[side].cost + centre_risk
