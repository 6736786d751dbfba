"""The computer's best sheets of orders, each with its reason."""

import math
from statistics import fmean
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from rules import kernel
from rules.kernel import Answer, Seat
from rules.kernel.computer import MOST_HINTS, Hint
from rules.skirmish import computer
from rules.skirmish.combat.shooting import RANGE
from rules.skirmish.computer.planning import Plan, plans
from rules.skirmish.computer.trials import Orders
from rules.skirmish.distances import points
from rules.skirmish.figures import ENEMY, Side
from rules.skirmish.position import CENTRE_REACH, centre, gap, piece_of
from rules.skirmish.sequence import CENTRE_PRIZE
from rules.skirmish.state import CHARGE, FIREBALL, FLAME, JOIN, MOVE, SHOOT, SWOOP, Order, Skirmish, State
from rules.skirmish.view import view_of
from rules.skirmish.words import short, spelt

if TYPE_CHECKING:
    from random import Random

_TELLING = (CHARGE, SWOOP, FLAME, FIREBALL, SHOOT, JOIN, MOVE)
"""The orders that say most about a plan, in that order."""


def hints(rules: kernel.Game[Any, Any], state: State, seat: Seat, rng: "Random") -> list[Hint]:
    """`rules` may be a campaign's, with this skirmish in it."""
    prompt, view = rules.question(state, seat), view_of(state.table, seat)
    assert view.side
    if not computer.is_writing_orders(view, prompt):
        reason = "One unit by lot keeps the enemy guessing, and the standard force fills out the rest."
        return [Hint((computer.answer(view, prompt, rng),), "" if prompt.optional else reason)]
    best = plans(view.table, view.side)[:MOST_HINTS]
    return [
        Hint(
            _answers(rules, state, seat, plan.orders, rng),
            _reason(view.table, view.side, plan, best[0]),
            _summary(view.table, plan.orders),
        )
        for plan in best
    ]


def _answers(
    rules: kernel.Game[Any, Any], state: State, seat: Seat, orders: Orders, rng: "Random"
) -> tuple[Answer, ...]:
    answers = []
    while True:
        answers.append(computer.write(view_of(state.table, seat), rules.question(state, seat), orders, rng))
        if answers[-1] == ("submit",) or (after := rules.preview(state, seat, answers[-1]).state) is None:
            return tuple(answers)
        state = after


def _summary(table: Skirmish, orders: Orders) -> str:
    given = [f"{short(table, id)}: {spelt(table, order)}" for id, order in orders.items() if order != Order()]
    return "; ".join(given) or "All hold"


def _reason(table: Skirmish, side: Side, plan: Plan, best: Plan) -> str:
    """The point of its main order, or of the one in which it differs from the best plan, and its trials."""
    ids = [id for id, order in plan.orders.items() if plan is best or order != best.orders[id]]
    telling = [id for verb in _TELLING for id in ids if plan.orders[id].verb == verb]
    if telling:
        point = _point(table, side, telling[0], plan.orders[telling[0]])
    elif ids and all(plan.orders[id] == Order() for id in ids):
        point = f"Holding {'the line' if plan is best else short(table, ids[0])} lets the enemy come to you."
    else:
        point = ""
    lost, killed = round(fmean(t.lost for t in plan.trials)), round(fmean(t.killed for t in plan.trials))
    if not (lost or killed):
        return f"{point} Few should fall this turn.".strip()
    return f"{point} Expect the enemy to lose about {killed}%, and you {lost}%.".strip()


def _point(table: Skirmish, side: Side, id: str, order: Order) -> str:
    piece, who, target = piece_of(table, id), short(table, id), short(table, order.target)
    assert piece
    if order.verb == CHARGE:
        return f"{who} can reach {target}, and a charge may rout troops before they strike."
    if order.verb == JOIN:
        return f"{who} is safer in {target}, and steadies it."
    if order.verb in (SHOOT, FIREBALL) and (aim := table.piece(order.target)) and gap(piece, aim) > RANGE:
        return f"{target} is out of range of {who}, but may come closer."
    if order.verb != MOVE:
        return f"{target} is within reach of {who}."
    spot, middle = points(table.size)[order.target], centre(table)
    if math.dist(spot, middle) < min(math.dist(piece.at, middle), 2 * CENTRE_REACH):
        return f"{who} makes for the centre, which is worth {CENTRE_PRIZE} at the end."
    nearest = min(table.force(ENEMY[side]), key=lambda enemy: gap(piece, enemy))
    if piece.stats.shoots and gap(piece, nearest) > RANGE >= gap(replace(piece, at=spot), nearest):
        return f"That brings {nearest.id} within range of {who}."
    is_further = math.dist(spot, nearest.at) > math.dist(piece.at, nearest.at)
    return f"{who} {'keeps away from' if is_further else 'closes on'} {nearest.id}."
