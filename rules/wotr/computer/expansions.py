"""What the computer knows of each expansion. It finds that by the game's ruleset."""

from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from rules.kernel import Answer, Prompt
from rules.wotr.components.rulesets import Ruleset
from rules.wotr.computer import lome
from rules.wotr.computer.mind import AnswerEvaluator, Prices
from rules.wotr.computer.prices import PRICES
from rules.wotr.computer.reasons import REASONS, Reasons


class ComputerKnowledge(NamedTuple):
    """An expansion's prices and reasons replace the base game's for the same kind of step."""

    prices: Prices
    reasons: Reasons
    by_topic: Mapping[str, str]
    """By topic, the reason for an answer whose steps give none."""
    orders: tuple[str, ...] = ()
    """The ids of the standing orders that it sets whenever they are on offer."""
    set_up: frozenset[str] = frozenset()
    """The topics of set-up choices, in which it weighs every answer and varies its pick."""


_EXPANSIONS = {"lome": ComputerKnowledge(lome.PRICES, lome.REASONS, lome.BY_TOPIC, lome.ORDERS, lome.SET_UP)}


@cache
def knowledge(ruleset: Ruleset) -> ComputerKnowledge:
    known = ComputerKnowledge(PRICES, REASONS, {})
    for more in (_EXPANSIONS[option] for option in ruleset if option in _EXPANSIONS):
        known = ComputerKnowledge(
            {**known.prices, **more.prices},
            {**known.reasons, **more.reasons},
            {**known.by_topic, **more.by_topic},
            known.orders + more.orders,
            known.set_up | more.set_up,
        )
    return known


def ranked_set_ups(mind: AnswerEvaluator, prompt: Prompt) -> list[tuple[float, Answer]]:
    """Every answer to a set-up choice, best first, each after its worth. Empty for any other prompt."""
    if prompt.topic not in knowledge(mind.state.ruleset).set_up:
        return []
    weighed = [(mind.worth(prompt.steps(answer)), answer) for answer in prompt.answers()]
    return sorted(weighed, key=lambda pair: -pair[0])
