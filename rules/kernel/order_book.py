"""Standing orders: answers given in advance.

They are kept outside the state, and depend on public facts only.
"""

from collections.abc import Sequence
from fnmatch import fnmatchcase
from typing import TYPE_CHECKING, Any, Generic, NamedTuple

from msgspec import Struct

from rules.kernel.errors import Refused
from rules.kernel.events import Event
from rules.kernel.prompts import Answer, Prompt
from rules.kernel.state import S, Seat

if TYPE_CHECKING:
    from random import Random


class Order(Struct, frozen=True):
    slot: str
    """A seat has one order in a slot, so a new one replaces the old."""
    label: str
    """What it does and when it stops, for its owner."""
    terms: dict[str, Any] = {}
    """Plain JSON data, which only the game reads."""
    replaces: tuple[str, ...] = ()
    """The other slots whose orders this one contradicts, as patterns in which * stands for any text."""
    is_preset: bool = False
    """It lasts until it is revoked, and gives way to any other order about the same question."""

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


class Preset(NamedTuple):
    """An order for the whole game, whose label is only a title."""

    order: Order
    points: tuple[str, ...]
    """All that it does, in sentences that its owner is shown before setting it."""


class Reply(NamedTuple):
    answer: Answer
    left: Order | None
    """What remains of the order."""


class OrderBook(Generic[S]):
    """A game's standing orders. This one has none."""

    def offers(self, state: S, seat: Seat) -> list[Offer]:
        """Every order that the seat may set now."""
        return []

    def timely_offers(self, state: S, seat: Seat) -> list[Offer]:
        """Those of the offers that are timely. Every panel asks, so a game with many finds them directly."""
        return [offer for offer in self.offers(state, seat) if offer.timely]

    def presets(self, state: S, seat: Seat) -> list[Preset]:
        """The few orders that most players want. They are not among the `offers`."""
        return []

    def combined(self, orders: Sequence[Order], seat: Seat) -> list[Order]:
        """The seat's orders, with any changes that one makes to the terms of another."""
        return list(orders)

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


def with_orders(standing: Sequence[Order], new: Sequence[Order]) -> list[Order]:
    """Newer orders replace all that they contradict. They come first, and so have the first say."""
    return [*new, *(older for older in standing if not any(order.supersedes(older) for order in new))]
