"""A side's chance of losing from a table whose melees are about to be fought."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from rules.kernel.network import logistic
from rules.skirmish.computer.melee_forecast import Forecast, rout_share
from rules.skirmish.figures import ENEMY, SIDES, Side
from rules.skirmish.position import holds_centre, loss
from rules.skirmish.sequence import BREAKING_POINT, CENTRE_PRIZE
from rules.skirmish.state import Order, Skirmish

_QUARREL = 35
"""In points of loss, the cost of a quarrel."""


class Outlook(NamedTuple):
    table: Skirmish
    side: Side
    orders: Mapping[str, Order]
    """Both sides' orders for this turn, which are the best guide to their next."""
    melees: Forecast | None
    """None once they have been fought, and the turn is over."""
    peace: float = 1
    """The chance that none of the side's orcs quarrel."""

    @property
    def turns_left(self) -> int:
        return self.table.last_turn - self.table.turn

    def loss(self, side: Side) -> float:
        """Before the melees. While there are turns left, it counts most of each routing piece."""
        table = self.table
        routing = [p.cost * rout_share(table, p, 1) for p in table.pieces if p.routed and p.side == side]
        return loss(table, side) + bool(self.turns_left) * 100 * sum(routing) / table.commands[side].cost


Judge = Callable[[Outlook], Callable[[float, float], float]]
"""Gives the chance of losing in a later turn, by the side's loss and the enemy's at the end of this one."""


def endings(outlook: Outlook) -> tuple[float, list[tuple[float, float, float]]]:
    """The chance of losing in this turn, and each way in which the game may go on.

    A way has its chance, the side's loss and the enemy's.
    """
    table, side, enemy = outlook.table, outlook.side, ENEMY[outlook.side]
    own, theirs, place = outlook.loss(side), outlook.loss(enemy), SIDES.index(side)
    outcomes = outlook.melees.outcomes if outlook.melees else [(1, 0, 0)]
    ways = [(each[0] * outlook.peace, own + each[1 + place], theirs + each[2 - place]) for each in outcomes]
    if outlook.peace < 1:
        ways += [(chance * (1 / outlook.peace - 1), ours + _QUARREL, other) for chance, ours, other in ways]
    is_last = not outlook.turns_left
    prize = CENTRE_PRIZE * (holds_centre(table, enemy) - holds_centre(table, side)) if is_last else 0
    lost, undecided = 0.0, []
    for chance, own, theirs in ways:
        is_broken = max(own, theirs) >= BREAKING_POINT
        if is_broken or is_last:
            # The half point counts a draw as a loss.
            lost += chance * logistic((own - theirs + 0.5 + (0 if is_broken else prize)) / 2)
        else:
            undecided.append((chance, own, theirs))
    return lost, undecided


def risk(outlook: Outlook, judge: Judge) -> float:
    """The side's chance of losing, from 0 to 1."""
    lost, undecided = endings(outlook)
    if not undecided:
        return lost
    later = judge(outlook)
    return lost + sum([chance * later(own, theirs) for chance, own, theirs in undecided])
