"""Weighs an answer by the steps that it carries, so that dice, cards and abilities are priced alike."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import islice
from typing import Any, TypeVar

from rules.kernel import Answer, Form, Menu, Prompt
from rules.wotr.computer.quest import Quest
from rules.wotr.computer.tactics import Tactics
from rules.wotr.computer.war import War, parties
from rules.wotr.forces import FIGURES, has_units
from rules.wotr.pieces import FREE, Side
from rules.wotr.state import Ask, Game, Step

_MOST_FORM_ANSWERS = 40
_DEEPEST = 5


class Mind:
    """One seat's thinking about one state, which holds nothing that the seat cannot see."""

    def __init__(self, game: Game, side: Side) -> None:
        self.game, self.side = game, side
        self.for_free = 1 if side == FREE else -1
        """Turns a worth to the Free Peoples into a worth to this side."""
        self._depth = 0
        self._known: dict[Step, float] = {}

    @cached_property
    def war(self) -> War:
        return War(self.game, self.side)

    @cached_property
    def quest(self) -> Quest:
        return Quest(self.game)

    @cached_property
    def tactics(self) -> Tactics:
        return Tactics(self.game, self.side)

    def worth(self, steps: Iterable[Step]) -> float:
        """In Action dice.

        Each step is read against the present board, not the one that earlier steps leave.
        """
        total = 0.0
        for step in steps:
            if step not in self._known:
                price = PRICES.get(type(step))
                self._known[step] = price(self, step) if price else self.look_into(step)
            total += self._known[step]
        return total

    def look_into(self, step: Step) -> float:
        """A question of our own is worth its best answer."""
        if not isinstance(step, Ask) or self._depth >= _DEEPEST:
            return 0
        asked = step.question(self.game)
        if not asked or asked[0] != self.side:
            return 0
        self._depth += 1
        value, _ = self.best(asked[1])
        self._depth -= 1
        return value

    def best(self, prompt: Prompt) -> tuple[float, Answer]:
        if isinstance(prompt, Menu):
            weighed = [(self.worth(option.then), (option.id,)) for option in prompt.options]
            return max(weighed, key=lambda pair: pair[0])
        assert isinstance(prompt, Form)
        return max(
            ((self.worth(prompt.steps(answer)), answer) for answer in _candidates(prompt)),
            key=lambda pair: pair[0],
        )


def _candidates(form: Form) -> Sequence[Answer]:
    if form.total is None and all(item.id in FIGURES for item in form.items):
        whole = form.suggested
        likely = parties(whole) if has_units(whole) else [whole, *((item.id,) for item in form.items)]
        if legal := [answer for answer in likely if not form.objection(answer)]:
            return legal
    return list(islice(form.answers(), _MOST_FORM_ANSWERS))


K = TypeVar("K", bound=Step)
PRICES: dict[type, Callable[[Mind, Any], float]] = {}
"""A step with no price is worth nothing, or if it is a question, its best answer."""


def price(kind: type[K]) -> Callable[[Callable[[Mind, K], float]], Callable[[Mind, K], float]]:
    def register(function: Callable[[Mind, K], float]) -> Callable[[Mind, K], float]:
        PRICES[kind] = function
        return function

    return register
