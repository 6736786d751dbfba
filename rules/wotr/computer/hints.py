"""The hard level's best few whole moves, each with its reason."""

from collections.abc import Iterator
from typing import Any

from rules import kernel
from rules.kernel import Answer, Hint, Prompt, Seat
from rules.wotr.computer import reasons
from rules.wotr.computer.decisions import decide, ranked
from rules.wotr.computer.expansions import knowledge, ranked_set_ups
from rules.wotr.computer.mind import AnswerEvaluator
from rules.wotr.computer.plain_reasons import plain_reason
from rules.wotr.computer.player import SearchEvaluator
from rules.wotr.state import State

Rules = kernel.Game[State, Any]

_MOST_HINTS = 3
_MOST_CLAUSES = 2
_FIGHT_OR_NOT = frozenset(("field-or-siege", "cease", "extend", "retreat"))


def _whole_move(
    rules: Rules, mind: AnswerEvaluator, first: Answer
) -> Iterator[tuple[AnswerEvaluator, Prompt, Answer]]:
    """This answer and those that the computer would follow it with, up to a throw, a draw or a secret."""
    seat, answer = mind.seat, first
    prompt: Prompt | None = rules.question(mind.state, seat)
    while prompt:
        yield mind, prompt, answer
        state = rules.preview(mind.state, seat, answer).state
        prompt = rules.prompts(state).get(seat) if state else None
        if not (state and prompt) or prompt.opens_move:
            return
        mind = SearchEvaluator(state, seat, knowledge(state.ruleset).prices)
        answer = decide(mind, prompt)


def hints(rules: Rules, state: State, seat: Seat) -> list[Hint]:
    """`state` must have been redealt."""
    mind, prompt = SearchEvaluator(state, seat, knowledge(state.ruleset).prices), rules.question(state, seat)
    found: list[Hint] = []
    for worth, first in (ranked_set_ups(mind, prompt) or ranked(mind, prompt))[:_MOST_HINTS]:
        if len(found) < 2 or worth > 0:
            move = list(_whole_move(rules, mind, first))
            found.append(Hint(tuple(answer for _, _, answer in move), _reason(move, is_best=not found)))
    return found


def _reason(move: list[tuple[AnswerEvaluator, Prompt, Answer]], *, is_best: bool) -> str:
    first, asked, given = move[0]
    clauses = [reasons.in_battle(first)] if asked.topic in _FIGHT_OR_NOT else []
    for mind, prompt, answer in move[:1] if clauses else move:
        clauses += reasons.reasons(mind, prompt.steps(answer), knowledge(mind.state.ruleset).reasons)
    by_topic = knowledge(first.state.ruleset).by_topic
    if not clauses and (why := by_topic.get(asked.topic) or plain_reason(first.state, asked, given)):
        clauses = [why]
    if not clauses and first.state.battle:
        clauses = [reasons.in_battle(first)]
    if not clauses:
        return "Nothing else on offer does more." if is_best else "It is the next best on offer."
    return ". ".join(list(dict.fromkeys(clauses))[:_MOST_CLAUSES]) + "."
