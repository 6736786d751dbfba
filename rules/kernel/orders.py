"""Standing orders: answers given in advance.

They are kept outside the state, and depend on public facts only.
"""

from collections.abc import Mapping, Sequence
from fnmatch import fnmatchcase
from typing import TYPE_CHECKING, Any, Generic, NamedTuple

from msgspec import Struct

from rules.kernel.chance import Chance
from rules.kernel.errors import Refused
from rules.kernel.events import Event
from rules.kernel.prompts import Answer, Prompt
from rules.kernel.state import S, Seat

if TYPE_CHECKING:
    from random import Random

    from rules.kernel.game import Game, Outcome


class Order(Struct, frozen=True):
    slot: str
    """A seat has one order in a slot, so a new one replaces the old."""
    label: str
    """What it does and when it stops, for its owner."""
    terms: dict[str, Any] = {}
    """Plain JSON data, which only the game reads."""
    replaces: tuple[str, ...] = ()
    """The other slots whose orders this one contradicts, as patterns in which * stands for any text."""

    def supersedes(self, older: "Order") -> bool:
        return older.slot == self.slot or any(fnmatchcase(older.slot, slots) for slots in self.replaces)


class Offer(NamedTuple):
    """One or more orders that a single press sets."""

    id: str
    label: str
    group: str
    orders: tuple[Order, ...]
    timely: bool = False
    """This is the natural moment, so it is worth showing unasked."""


class Reply(NamedTuple):
    answer: Answer
    left: Order | None
    """What remains of the order."""


class OrderBook(Generic[S]):
    """A game's standing orders. This one has none."""

    def offers(self, state: S, seat: Seat) -> list[Offer]:
        """Every order that the seat may set now."""
        return []

    def review(self, order: Order, seat: Seat, state: S, events: Sequence[Event]) -> Order | None:
        """The order after an answer with these public events, or None if it has run out or been overtaken."""
        return order

    def reply(self, order: Order, seat: Seat, state: S, prompt: Prompt) -> Reply | None:
        """The order's answer to the seat's open question, if it has one."""
        return None

    def why_not(self, order: Order, seat: Seat, state: S, prompt: Prompt | None) -> str | None:
        """Why the order cannot do what its label says, to be shown to its owner beside any open question."""
        reply = self.reply(order, seat, state, prompt) if prompt else None
        return prompt.objection(reply.answer) if prompt and reply else None

    def foresee(self, state: S, seat: Seat) -> S | None:
        """The state as if it were the seat's go now, on which to draft a queued action. None if it cannot."""
        return None

    def queue(self, state: S, seat: Seat, answers: Sequence[Answer]) -> Order:
        """The order that gives these answers, drafted on `foresee(state, seat)`, at the seat's next go."""
        raise Refused("This game has no queued actions.")

    def plan(self, state: S, seat: Seat, standing: Sequence[Order], rng: "Random") -> list[Order]:
        """The orders that the computer player would want standing now, from what the seat can see."""
        return list(standing)


class Obeyed(NamedTuple, Generic[S]):
    seat: Seat
    order: Order
    prompt: Prompt
    answer: Answer
    outcome: "Outcome[S]"


class Followed(NamedTuple, Generic[S]):
    state: S
    obeyed: list[Obeyed[S]]
    lapsed: list[tuple[Seat, Order]]
    standing: dict[Seat, list[Order]]


def with_orders(standing: Sequence[Order], new: Sequence[Order]) -> list[Order]:
    """Newer orders replace all that they contradict. They come first, and so have the first say."""
    return [*new, *(older for older in standing if not any(order.supersedes(older) for order in new))]


def follow(
    game: "Game[S, Any]",
    state: S,
    events: Sequence[Event],
    standing: Mapping[Seat, Sequence[Order]],
    chance: Chance,
) -> Followed[S]:
    """Let orders answer until a person is needed.

    `events` led to `state`: none, if an order has just been set.
    """
    left = {seat: list(orders) for seat, orders in standing.items()}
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
    game: "Game[S, Any]", state: S, standing: Mapping[Seat, Sequence[Order]]
) -> tuple[Seat, Order, Reply] | None:
    for seat in game.waiting(state):
        prompt = game.prompts(state)[seat]
        for order in standing.get(seat, ()):
            reply = game.orders.reply(order, seat, state, prompt)
            if reply and prompt.objection(reply.answer) is None:
                return seat, order, reply
    return None
