"""Standing orders for the questions that are asked whether or not a character is there (CF-2.5).

An order answers every such question at once, so its speed says nothing about the pieces.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from rules.confrontation.components.board import CARADHRAS, EREGION, FELLOWSHIP, Side
from rules.confrontation.components.characters import CHARACTERS
from rules.confrontation.position import is_within_a_point, pieces_at
from rules.confrontation.questions import PASS
from rules.confrontation.secrecy.whereabouts import could_be
from rules.confrontation.state import State
from rules.kernel import Ask, Prompt
from rules.kernel.orders import Offer, Order, OrderBook, Reply, with_orders

if TYPE_CHECKING:
    from random import Random


class _SecretOrder(NamedTuple):
    group: str
    answers: dict[str, str]
    """For the topic of each question, the answer that uses the ability."""
    use: str
    refrain: str


_SECRETS = {
    "balrog": _SecretOrder(
        "The tunnel",
        {"balrog": "balrog"},
        "The Balrog strikes whenever it can",
        "Always let the tunnel be used",
    ),
    "sam": _SecretOrder(
        "Sam and Frodo",
        {"sam": "sam", "show-frodo": "show"},
        "Sam guards Frodo whenever he can",
        "Sam never steps in or shows Frodo",
    ),
    "variant-gandalf": _SecretOrder(
        "Gandalf’s +1",
        {"gandalf": "gandalf"},
        "Gandalf helps if it changes the result",
        "Gandalf never helps",
    ),
}


def _is_foreseeable(state: State, character: str) -> bool:
    """Whether this character's question may come soon, so that an order for it is worth offering now.

    For the Balrog, that is when the Fellowship can take the tunnel. For the others, it is at the start.
    """
    if character == "balrog":
        return could_be(state, character, CARADHRAS) and bool(pieces_at(state, FELLOWSHIP, EREGION))
    return state.turn <= 1


class ConfrontationOrderBook(OrderBook[State]):
    def offers(self, state: State, seat: Side) -> list[Offer]:
        if state.result:
            return []
        step, player = state.stack[-1], state.players[seat]
        asked = step.prompts(state).get(seat) if isinstance(step, Ask) else None
        offers = []
        for character, secret in _SECRETS.items():
            if character in player.faces and CHARACTERS[character].tile in player.whereabouts:
                is_timely = asked.topic in secret.answers if asked else _is_foreseeable(state, character)
                for id, label, uses in (("use", secret.use, True), (PASS, secret.refrain, False)):
                    order = Order(character, label, {"uses": uses})
                    offers.append(Offer(f"{character}:{id}", label, secret.group, (order,), is_timely))
        return offers

    def reply(self, order: Order, seat: Side, state: State, prompt: Prompt) -> Reply | None:
        if (use := _SECRETS[order.slot].answers.get(prompt.topic)) is None:
            return None
        is_wanted = order.terms["uses"] and (prompt.topic != "gandalf" or is_within_a_point(state))
        return Reply((use,) if is_wanted and not prompt.objection((use,)) else (PASS,), order)

    def plan(self, state: State, seat: Side, standing: Sequence[Order], rng: "Random") -> list[Order]:
        offered = (order for offer in self.offers(state, seat) for order in offer.orders)
        return with_orders(standing, [order for order in offered if order.terms["uses"]])
