"""A trial turn: one side's orders played against one guess at the enemy's, with as little luck as can be."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from rules.kernel.state import Run
from rules.skirmish import dice_tables, movement
from rules.skirmish.combat import dragon, shooting
from rules.skirmish.computer.melee_forecast import chance_to_reach, forecast
from rules.skirmish.computer.outlook import Judge, Outlook, risk
from rules.skirmish.distances import Spot, is_within
from rules.skirmish.figures import ENEMY, HERO, SAURON, Side
from rules.skirmish.position import gap, is_in_entwood, loss
from rules.skirmish.state import BURN, FIREBALL, SHOOT, Order, OrderSheet, Piece, Skirmish, State
from rules.skirmish.turn_changes import TurnChanges

Orders = dict[str, Order]

_STEPS = 8
NO_QUARREL = 5 / 6
_GOLDEN_RATIO = 0.618
"""Its multiples spread evenly between whole numbers, so rounding by them is fair over a few trials."""


class TrialTurn(NamedTuple):
    risk: float
    lost: float
    killed: float
    """Each in points of loss."""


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
    """Dice for movement. They count the throws for a quarrel, and pass every one."""

    throws = 0

    def roll(self, count: int, /) -> list[int]:
        self.throws += count
        return [6] * count


class _UnreportedTurn(TurnChanges):
    def note(self, rule: str, text: str) -> None:
        pass

    def say(self, kind: str, text: str, **facts: Any) -> None:
        pass

    def mark(self, kind: str, piece: Piece, *line: Spot, count: int = 0) -> None:
        pass


def trial(table: Skirmish, side: Side, orders: Orders, guess: Orders, number: int, judge: Judge) -> TrialTurn:
    """Play the turn as far as its melees. Those, and quarrels, are charged at their odds."""
    state = State(skirmish=table.clone())
    after = state.table
    after.sheets = {side: OrderSheet(orders=orders), ENEMY[side]: OrderSheet(orders=guess)}
    turn, meetings = _UnreportedTurn(state), _NoQuarrels(0)
    with state.running(run := Run(meetings)):
        movement.move(turn, _STEPS)
        run.chance = _EvenDice(5 * number)
        if turn.terrified:
            movement.terrify(turn)
        if after.mood:
            dragon.act(turn)
        _shoot(turn, rounding=number * _GOLDEN_RATIO % 1)
    melees = forecast(after, turn.charged)
    lost, killed = (loss(after, s) - loss(table, s) + melees.mean_loss(s) for s in (side, ENEMY[side]))
    peace = NO_QUARREL**meetings.throws if side == SAURON else 1
    return TrialTurn(risk(Outlook(after, side, turn.written, melees, peace), judge), lost, killed)


def _shoot(turn: TurnChanges, rounding: float) -> None:
    """Arrows kill their mean number. Fire is thrown for, and a shot at the dragon is left out."""
    table, hits = turn.table, []
    for id, order in list(turn.orders.items()):
        if order.verb == SHOOT:
            del turn.orders[id]
            archers, target = table.piece(id), table.piece(order.target)
            if archers and target and target.side and not archers.routed:
                hits.append((target, int(_mean_kills(table, archers, target) + rounding)))
    if any(order.verb in (FIREBALL, BURN) for order in turn.orders.values()):
        shooting.shoot(turn)
    for target, count in hits:
        if count and turn.is_here(target):
            turn.kill(target, count)


def _mean_kills(table: Skirmish, archers: Piece, target: Piece) -> float:
    needed = dice_tables.shot_needed(target.stats, in_entwood=is_in_entwood(table, target))
    if needed is None or not is_within(gap(archers, target), shooting.RANGE):
        return 0
    return archers.count * chance_to_reach(needed) / (6 if target.kind == HERO else 1)
