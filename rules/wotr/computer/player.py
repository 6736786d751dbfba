"""The three levels. Each is given only a state that has been redealt for its seat."""

from functools import cached_property
from typing import TYPE_CHECKING

from rules.kernel import EASY, HARD, Answer, Prompt, Seat
from rules.wotr.components.pieces import FREE, SHADOW
from rules.wotr.computer.decisions import decide, ranked
from rules.wotr.computer.defence import DefenceEvaluator
from rules.wotr.computer.expansions import knowledge, ranked_set_ups
from rules.wotr.computer.garrisons import leisure
from rules.wotr.computer.mind import AnswerEvaluator
from rules.wotr.computer.quest import RingQuestEvaluator
from rules.wotr.computer.race_prices import RaceEvaluator
from rules.wotr.computer.strategy import ConquestEvaluator
from rules.wotr.computer.war import MilitaryEvaluator
from rules.wotr.state import State

if TYPE_CHECKING:
    from random import Random

_OPEN_CHOICES = frozenset(("action", "move-from", "move-to", "recruit", "diplomacy", "card"))
_OPENING_TURNS = 2
_OPENING_MARGIN, _HARD_OPENING_MARGIN = 0.25, 0.04
"""In the opening, any answer this near the best may be given."""
_EASY_LAPSES = 0.9
"""How often the easy level takes any useful answer, or overlooks a Combat card or a second Army."""
_HEALING = {"athelas": 1.0, "bilbos-song": 1.2, "there-is-another-way": 0.8, "mithril-coat-and-sting": 1.0}


class SearchEvaluator(AnswerEvaluator):
    """The hard level, which gets its prices from searches of the conquest and of the race."""

    @cached_property
    def war(self) -> MilitaryEvaluator:
        return (DefenceEvaluator if self.side == FREE else ConquestEvaluator).of(self.state, self.side)

    @cached_property
    def quest(self) -> RingQuestEvaluator:
        if not leisure(self.state):
            healing = sum(_HEALING.get(card, 0) for card in self.hand)
            shadow_needs = ConquestEvaluator.of(self.state, SHADOW).dice_needed
            race = RaceEvaluator(self.state, self.side, shadow_needs, healing)
            if race.chance > 0.002:
                return race
        # With no race to speak of, the search has nothing to choose by.
        return RingQuestEvaluator(self.state)


def answer(state: State, seat: Seat, prompt: Prompt, rng: "Random", level: str) -> Answer:
    evaluator = SearchEvaluator if level == HARD else AnswerEvaluator
    mind = evaluator(state, seat, knowledge(state.ruleset).prices)
    if set_ups := ranked_set_ups(mind, prompt):
        return rng.choice([one for worth, one in set_ups if worth >= set_ups[0][0] - _OPENING_MARGIN])
    if level == EASY:
        return _slack(mind, prompt, rng)
    if state.turn > _OPENING_TURNS or prompt.topic not in _OPEN_CHOICES:
        return decide(mind, prompt)
    return _near_the_best(mind, prompt, rng, _HARD_OPENING_MARGIN if level == HARD else _OPENING_MARGIN)


def _near_the_best(mind: AnswerEvaluator, prompt: Prompt, rng: "Random", margin: float) -> Answer:
    (most, best), *others = ranked(mind, prompt)
    return rng.choice([best, *(one for worth, one in others if worth > max(0.15, most - margin))])


def _slack(mind: AnswerEvaluator, prompt: Prompt, rng: "Random") -> Answer:
    """A beginner's play: nothing pointless, but often not the best, and never an Elven Ring."""
    lapses = rng.random() < _EASY_LAPSES
    if prompt.topic == "action":
        useful = [(worth, one) for worth, one in ranked(mind, prompt) if one != ("ring",)]
        return rng.choice([one for worth, one in useful[:5] if worth > 0.15 and lapses] or [useful[0][1]])
    if lapses:
        for nothing in {"combat-card": ["none"], "move-from": ["done"], "extend": ["cease"]}.get(
            prompt.topic, ()
        ):
            if not prompt.objection((nothing,)):
                return (nothing,)
        if prompt.topic in _OPEN_CHOICES:
            return _near_the_best(mind, prompt, rng, 1)
    return decide(mind, prompt)
