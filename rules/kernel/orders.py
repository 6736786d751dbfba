"""Lets standing orders answer a game's questions."""

from collections.abc import Mapping, Sequence
from typing import Any, Generic, NamedTuple

from rules.kernel.chance import Chance
from rules.kernel.events import Event
from rules.kernel.game import Game, Outcome
from rules.kernel.order_book import Offer, Order, OrderBook, Reply, with_orders
from rules.kernel.prompts import Answer, Prompt
from rules.kernel.state import S, Seat

__all__ = ["Followed", "Obeyed", "Offer", "Order", "OrderBook", "Reply", "follow", "with_orders"]


class Obeyed(NamedTuple, Generic[S]):
    seat: Seat
    order: Order
    prompt: Prompt
    answer: Answer
    outcome: Outcome[S]


class Followed(NamedTuple, Generic[S]):
    state: S
    obeyed: list[Obeyed[S]]
    lapsed: list[tuple[Seat, Order]]
    standing: dict[Seat, list[Order]]


def follow(
    game: Game[S, Any],
    state: S,
    events: Sequence[Event],
    standing: Mapping[Seat, Sequence[Order]],
    chance: Chance,
) -> Followed[S]:
    """Let orders answer until a person is needed.

    `events` led to `state`: none, if an order has just been set.
    """
    left = {seat: game.orders.combined(orders, seat) for seat, orders in standing.items()}
    obeyed: list[Obeyed[S]] = []
    lapsed: list[tuple[Seat, Order]] = []
    while True:
        public = [event for event in events if event.audience is None]
        for seat, orders in left.items():
            reviewed = [(order, game.orders.review(order, seat, state, public)) for order in orders]
            lapsed += [(seat, order) for order, still in reviewed if still is None]
            left[seat] = [still for _, still in reviewed if still]
        if not (found := _next_reply(game, state, left)):
            return Followed(state, obeyed, lapsed, left)
        seat, order, reply = found
        outcome = game.apply(state, seat, reply.answer, chance)
        obeyed.append(Obeyed(seat, order, game.prompts(state)[seat], reply.answer, outcome))
        left[seat] = [still for other in left[seat] if (still := reply.left if other is order else other)]
        state, events = outcome.state, outcome.events


def _next_reply(
    game: Game[S, Any], state: S, standing: Mapping[Seat, Sequence[Order]]
) -> tuple[Seat, Order, Reply] | None:
    for seat in game.waiting(state):
        prompt = game.prompts(state)[seat]
        orders = standing.get(seat, ())
        for order in sorted(orders, key=lambda order: order.is_preset):
            reply = game.orders.reply(order, seat, state, prompt)
            if reply is None or prompt.objection(reply.answer):
                continue
            # An order that cannot be carried out leaves the question to its owner, and not to a preset.
            others = (other for other in orders if order.is_preset and not other.is_preset)
            if not any(game.orders.why_not(other, seat, state, prompt) for other in others):
                return seat, order, reply
    return None
