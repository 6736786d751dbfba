"""What the enemy might order this turn."""

from collections.abc import Sequence
from itertools import cycle, islice
from typing import TypeVar

from rules.kernel import Seeded
from rules.skirmish.computer.habits import all_by_habit
from rules.skirmish.computer.trials import Orders
from rules.skirmish.distances import points
from rules.skirmish.figures import Side
from rules.skirmish.orders import legal_orders
from rules.skirmish.state import MOVE, Order, Skirmish

T = TypeVar("T")

_LEAST_SOUND, _MOST_SOUND = 0.06, 0.56
"""The share of guesses that have the sound order. It grows with how soundly the enemy has played."""


def guesses(table: Skirmish, side: Side, count: int) -> list[Orders]:
    """In each, a piece does the sound thing, carries on, or does anything that it may.

    A piece goes through all its orders in turn, so that none is overlooked by chance.
    """
    chance, found = Seeded(b"guesses"), [Orders() for _ in range(count)]
    habits = all_by_habit(table, side)
    sound = max(
        1, round(count * (_LEAST_SOUND + (_MOST_SOUND - _LEAST_SOUND) * _soundness(table, habits) ** 2))
    )
    for id, habit in habits.items():
        anything = _shuffled(_plausible(table, id, chance), chance)
        orders = [*islice(cycle(anything), (count - sound) // 2), *[habit] * sound]
        orders += [table.standing_orders.get(id, Order())] * (count - len(orders))
        for guess, order in zip(found, _shuffled(orders, chance), strict=True):
            guess[id] = order
    return found


def _soundness(table: Skirmish, habits: Orders) -> float:
    """The share of the units whose last order was of the kind that is sound now."""
    units = [piece.id for piece in table.pieces if piece.is_unit and piece.id in habits]
    agree = [table.standing_orders.get(id, Order()).verb == habits[id].verb for id in units]
    return sum(agree) / max(1, len(units))


def _plausible(table: Skirmish, id: str, chance: Seeded) -> list[Order]:
    aimed = legal_orders.at_pieces(table, id)
    plain = [Order(), Order(MOVE, chance.pick(list(points(table.size))))]
    orders = [order for order in plain if not legal_orders.objection(table, id, order)]
    return aimed + orders


def _shuffled(items: Sequence[T], chance: Seeded) -> list[T]:
    left = {str(place): item for place, item in enumerate(items)}
    return [left.pop(chance.pick(list(left))) for _ in items]
