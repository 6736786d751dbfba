"""The computer player. It writes the orders of its plan one answer at a time."""

import math
from typing import TYPE_CHECKING

from rules.kernel import Answer, Form, Menu, Prompt, Seat
from rules.skirmish.computer.planning import plan
from rules.skirmish.distances import points
from rules.skirmish.orders import legal_orders
from rules.skirmish.orders.order_questions import option_id, questions
from rules.skirmish.position import centre
from rules.skirmish.state import HOLD, Order, State
from rules.skirmish.view import View

if TYPE_CHECKING:
    from random import Random


def answer(view: View, prompt: Prompt, rng: "Random") -> Answer:
    table, side = view.table, view.side
    assert side
    if not table.turn or prompt.topic == "submitted":
        return _recruit(view, prompt, rng)
    sheet, planned = table.sheets[side], plan(table, side)
    if not sheet.open_at:
        wrong = (
            id for id in legal_orders.commanded(table, side) if planned[id] != sheet.orders.get(id, Order())
        )
        return (next(wrong, "submit"),)
    if isinstance(prompt, Form):
        return prompt.suggested
    order = planned[sheet.open_at[0]]
    is_plain = order.verb == HOLD or order.target in points(table.size)
    wanted = order.target if prompt.topic == "point" else order.verb if is_plain else option_id(order)
    # The computer may have taken over from a person who was part-way through a different order.
    return prompt.sample(rng) if prompt.objection((wanted,)) else (wanted,)


def _recruit(view: View, prompt: Prompt, rng: "Random") -> Answer:
    """Choose a force: one piece at random, so that it cannot be foreseen, and then the standard line."""
    assert view.side
    if not isinstance(prompt, Menu):
        return prompt.sample(rng)
    ids = [option.id for option in prompt.options]
    if prompt.topic == "place":
        middle = centre(view.table)
        spots = points(view.table.size)
        return (rng.choice(sorted(ids, key=lambda id: math.dist(spots.get(id, middle), middle))[:4]),)
    if prompt.topic != "force":
        return (ids[0],)
    if not view.table.sheets[view.side].force:
        return (rng.choice([id for id in ids if id in ("spearman", "man-at-arms", "archer", "knight")]),)
    return next(((id,) for id in ("fill", "submit") if id in ids), None) or prompt.sample(rng)


def passer(state: State, seat: Seat, rng: "Random") -> Answer:
    """A player to measure against: it takes the standard force, and never changes an order."""
    return idle(questions(state.table)[seat], rng)


def idle(prompt: Prompt, rng: "Random") -> Answer:
    return next(((id,) for id in ("fill", "submit") if not prompt.objection((id,))), None) or prompt.sample(
        rng
    )
