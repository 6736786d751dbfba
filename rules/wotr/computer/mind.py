"""Weighs an answer by the steps that it carries, so that dice, cards and abilities are priced alike."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import islice
from typing import Any, TypeVar

from rules.kernel import Answer, Form, Menu, Prompt, Seat
from rules.wotr.components.forces import FIGURES, has_units
from rules.wotr.components.pieces import FREE
from rules.wotr.components.seats import SIDE_OF
from rules.wotr.computer.quest import RingQuestEvaluator
from rules.wotr.computer.tactics import CombatRoundEvaluator
from rules.wotr.computer.war import MilitaryEvaluator
from rules.wotr.questions import Ask
from rules.wotr.state import State, Step

_MOST_FORM_ANSWERS = 40
_DEEPEST = 5

K = TypeVar("K", bound=Step)
Price = Callable[["AnswerEvaluator", K], float]
"""Says what one step is worth to the mind's side, in Action dice."""
Prices = Mapping[type, Price[Any]]
"""The price of each kind of step. One with no price is worth nothing, or as a question its best answer."""


class PriceList(dict[type, Price[Any]]):
    """The prices that one module defines."""

    def of(self, kind: type[K]) -> Callable[[Price[K]], Price[K]]:
        """A decorator that adds a function to this list, as the price of this kind of step."""

        def add(price: Price[K]) -> Price[K]:
            self[kind] = price
            return price

        return add


class AnswerEvaluator:
    """Prices answers for one seat, in a state whose hidden cards have been dealt afresh."""

    def __init__(self, state: State, seat: Seat, prices: Prices) -> None:
        self.state, self.seat, self.side, self._prices = state, seat, SIDE_OF[seat], prices
        self.hand = state.hands[seat].cards
        self.for_free = 1 if self.side == FREE else -1
        """Multiply a worth to the Free Peoples by this to get the worth to this side."""
        self._depth = 0
        self._known: dict[Step, float] = {}

    @cached_property
    def war(self) -> MilitaryEvaluator:
        return MilitaryEvaluator.of(self.state, self.side)

    @cached_property
    def quest(self) -> RingQuestEvaluator:
        return RingQuestEvaluator(self.state)

    @cached_property
    def tactics(self) -> CombatRoundEvaluator:
        return CombatRoundEvaluator(self.state, self.side)

    def worth(self, steps: Iterable[Step]) -> float:
        """What these steps are worth to the side, in Action dice.

        Each step is read against the present board, not the one that earlier steps leave.
        """
        total = 0.0
        for step in steps:
            if step not in self._known:
                price = self._prices.get(type(step))
                self._known[step] = price(self, step) if price else self.look_into(step)
            total += self._known[step]
        return total

    def look_into(self, step: Step) -> float:
        """The worth of a step with no price: that of its best answer if it asks this side, or else 0."""
        if not isinstance(step, Ask) or self._depth >= _DEEPEST:
            return 0
        asked = step.question(self.state)
        if not asked or asked[0] != self.side:
            return 0
        self._depth += 1
        value, _ = self.best(asked[1])
        self._depth -= 1
        return value

    def weighed(self, prompt: Prompt) -> list[tuple[float, Answer]]:
        """The answers that are worth considering, each after its worth."""
        if isinstance(prompt, Menu):
            return [(self.worth(option.then), (option.id,)) for option in prompt.options]
        assert isinstance(prompt, Form)
        return [(self.worth(prompt.steps(answer)), answer) for answer in _candidates(prompt, self.war)]

    def best(self, prompt: Prompt) -> tuple[float, Answer]:
        return max(self.weighed(prompt), key=lambda pair: pair[0])


def _candidates(form: Form, war: MilitaryEvaluator) -> Sequence[Answer]:
    if form.total is None and all(item.id in FIGURES for item in form.items):
        whole = form.suggested
        likely = war.parties(whole) if has_units(whole) else [whole, *((item.id,) for item in form.items)]
        if legal := [answer for answer in likely if not form.objection(answer)]:
            return legal
    return list(islice(form.answers(), _MOST_FORM_ANSWERS))
