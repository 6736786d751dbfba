"""The changes of orders that the computer's search tries, likeliest first."""

from collections.abc import Iterator, Sequence
from itertools import product, zip_longest

from rules.skirmish.combat.shooting import RANGE
from rules.skirmish.computer.trials import Orders
from rules.skirmish.distances import SQUARE, Spot, away, heading, nearest_point, points, toward
from rules.skirmish.figures import ENEMY, Side
from rules.skirmish.orders import legal_orders
from rules.skirmish.position import centre, character_of, gap
from rules.skirmish.state import ADVANCE, CHARGE, FIREBALL, JOIN, MOVE, SHOOT, Order, Piece, Skirmish

_MOST_TARGETS = 4


def changes(table: Skirmish, side: Side, habits: Orders) -> Iterator[Orders]:
    """The changes of orders to try.

    Those for the whole line come first, since a charge needs support, then the likely ones for single
    pieces, and last every order that names a piece.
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
    yield from _in_turn(singles)
    yield from _in_turn([[{id: order} for order in legal_orders.at_pieces(table, id)] for id in habits])


def _in_turn(lists: Sequence[Sequence[Orders]]) -> Iterator[Orders]:
    return (change for row in zip_longest(*lists) for change in row if change)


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
    if table.last_turn - table.turn < 2 and piece.is_unit:
        yield from (_move(table, piece, spot) for spot in _steps(middle))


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
