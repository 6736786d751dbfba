"""The computer player. It writes the orders of its plan one answer at a time."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

from rules.kernel import EASY, NORMAL, Answer, Form, Menu, Prompt, Seat
from rules.skirmish.computer.planning import good_orders, slack_orders
from rules.skirmish.computer.trials import Orders
from rules.skirmish.distances import points
from rules.skirmish.orders import legal_orders
from rules.skirmish.orders.order_questions import option_id, questions
from rules.skirmish.position import centre
from rules.skirmish.state import HOLD, Order, State
from rules.skirmish.view import View

if TYPE_CHECKING:
    from random import Random


def answer(view: View, prompt: Prompt, rng: "Random", level: str = NORMAL) -> Answer:
    assert view.side
    if not is_writing_orders(view, prompt):
        return _recruit(view, prompt, rng)
    choices = (slack_orders if level == EASY else good_orders)(view.table, view.side)
    return write(view, prompt, rng.choice(_begun(view, choices) or choices[:1]), rng)


def is_writing_orders(view: View, prompt: Prompt) -> bool:
    return bool(view.table.turn) and prompt.topic != "submitted"


def _begun(view: View, choices: Sequence[Orders]) -> list[Orders]:
    """The choices that the sheet so far could be the start of. Nothing else records which was drawn."""
    assert view.side
    table, sheet = view.table, view.table.sheets[view.side]
    ids = legal_orders.commanded(table, view.side)
    written = [place for place, id in enumerate(ids) if sheet.orders.get(id) != table.standing_orders.get(id)]
    settled = ids[: max(written, default=-1) + 1]

    def fits(orders: Orders) -> bool:
        id = _next_to_write(view, orders)
        path = (id, orders[id].verb, orders[id].target) if id else ()
        return id not in settled and path[: len(sheet.open_at)] == sheet.open_at

    return list(filter(fits, choices))


def _next_to_write(view: View, planned: Orders) -> str | None:
    assert view.side
    written = view.table.sheets[view.side].orders
    return next((id for id, order in planned.items() if order != written.get(id, Order())), None)


def write(view: View, prompt: Prompt, planned: Orders, rng: "Random") -> Answer:
    """The next answer on the way to these orders."""
    assert view.side
    table, sheet = view.table, view.table.sheets[view.side]
    if not sheet.open_at:
        return (_next_to_write(view, planned) or "submit",)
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
