"""Standing orders. They read the public position and public events, and never a hand."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from rules import kernel
from rules.kernel import Answer, Event, Offer, Order, OrderBook, Preset, Prompt, Refused, Reply, Seat
from rules.wotr import hooks
from rules.wotr.components.seats import SIDE_OF
from rules.wotr.computer import planning
from rules.wotr.orders import battles, presets, queued, rolls, turns
from rules.wotr.state import State

if TYPE_CHECKING:
    from random import Random

_FAMILIES = {"battle": battles, "turn": turns, "preset": presets, "roll": rolls}


class WotrOrderBook(OrderBook[State]):
    def __init__(self, rules: kernel.Game[State, Any]) -> None:
        self._rules = rules

    def offers(self, state: State, seat: Seat) -> list[Offer]:
        return self._offers(state, seat, battles.offers)

    def timely_offers(self, state: State, seat: Seat) -> list[Offer]:
        return [offer for offer in self._offers(state, seat, battles.timely_offers) if offer.timely]

    def _offers(
        self, state: State, seat: Seat, for_battles: Callable[[State, Seat, str], list[Offer]]
    ) -> list[Offer]:
        if state.result:
            return []
        prompt = self._rules.prompts(state).get(seat)
        topic = prompt.topic if prompt else ""
        families = hooks.order_families(state.ruleset).values()
        added = [offer for family in families for offer in family.offers(state, SIDE_OF[seat], topic)]
        return (
            added
            + turns.offers(state, seat, topic)
            + rolls.offers(state, seat)
            + for_battles(state, seat, topic)
        )

    def presets(self, state: State, seat: Seat) -> list[Preset]:
        families = hooks.order_families(state.ruleset).values()
        added = [preset for family in families for preset in family.presets.get(SIDE_OF[seat], ())]
        return [] if state.result else presets.of_seat(seat) + rolls.presets(state, seat) + added

    def combined(self, orders: Sequence[Order], seat: Seat) -> list[Order]:
        is_kept = any(order.slot == presets.ROUTINE for order in orders)
        return [
            queued.with_proviso(order, seat, is_kept=is_kept) if order.terms["family"] == "queue" else order
            for order in orders
        ]

    def review(self, order: Order, seat: Seat, state: State, events: Sequence[Event]) -> Order | None:
        if not order.is_preset and (state.result or state.turn > order.terms["turn"]):
            return None
        if order.terms["family"] == "queue":
            return queued.review(self._rules, order, seat, state, events)
        if order.terms["family"] in hooks.order_families(state.ruleset):
            return order
        still: Order | None = _FAMILIES[order.terms["family"]].review(order, seat, state, events)
        return still

    def reply(self, order: Order, seat: Seat, state: State, prompt: Prompt) -> Reply | None:
        if order.terms["family"] == "queue":
            return queued.reply(order, prompt)
        if family := hooks.order_families(state.ruleset).get(order.terms["family"]):
            answer = family.answer(order, state, prompt)
            return Reply(answer, order) if answer else None
        reply: Reply | None = _FAMILIES[order.terms["family"]].reply(order, seat, state, prompt)
        return reply

    def why_not(self, order: Order, seat: Seat, state: State, prompt: Prompt | None) -> str | None:
        reason = None
        if order.terms["family"] == "turn":
            reason = turns.why_not(order, state)
        elif order.terms["family"] == "battle" and prompt:
            reason = battles.why_not(order, seat, state, prompt)
        return reason or super().why_not(order, seat, state, prompt)

    def foresee(self, state: State, seat: Seat) -> State | None:
        return queued.foresee(self._rules, state, seat)

    def queue(self, state: State, seat: Seat, answers: Sequence[Answer]) -> Order:
        foreseen = self.foresee(state, seat)
        if foreseen is None:
            raise Refused(
                "You can queue an action while another player has the go and a die is left for you."
            )
        return queued.order(self._rules, foreseen, seat, answers)

    def plan(self, state: State, seat: Seat, standing: Sequence[Order], rng: "Random") -> list[Order]:
        return planning.plan(self._rules, self._rules.redeal(state, seat, rng), seat)
