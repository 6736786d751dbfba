"""An action chosen before the player's go. It is cancelled by any event that could affect it."""

import re
from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from rules import kernel
from rules.kernel import Answer, Event, Order, Prompt, Refused, Reply
from rules.wotr.components.board import NEIGHBOURS, REGIONS
from rules.wotr.components.pieces import Side
from rules.wotr.state import State
from rules.wotr.turn.phases import Go

Rules = kernel.Game[State, Any]
_UPSETS = frozenset(
    ("attack", "card", "capture", "progress", "table-discard", "companions-left", "die-turned")
)


def foresee(state: State, side: Side) -> State | None:
    if state.result or state.stack != [Go()] or state.go == side or not state.teams[side].dice:
        return None
    foreseen = state.clone()
    foreseen.go = side
    return foreseen


def _questions_answered(
    rules: Rules, state: State, side: Side, answers: Sequence[Sequence[str]]
) -> list[Prompt]:
    """Try the answers out without playing them, and return the questions that they answer.

    Raises Refused unless they make one action, with no die thrown or card shown before the last answer.
    """
    asked = []
    for place, answer in enumerate(answers, 1):
        prompt = rules.prompts(state).get(side)
        if not prompt or (place > 1 and prompt.opens_move):
            raise Refused("Only one action can be queued.")
        after = rules.preview(state, side, answer).state
        asked.append(prompt)
        if after is None and place < len(answers):
            raise Refused("A queued action must stop where dice are thrown or cards are drawn or shown.")
        state = after or state
    return asked


def order(rules: Rules, foreseen: State, side: Side, answers: Sequence[Answer]) -> Order:
    if not answers:
        raise Refused("Choose an action to queue.")
    asked = _questions_answered(rules, foreseen, side, answers)
    words = [prompt.describe(tuple(answer)) for prompt, answer in zip(asked, answers, strict=True)]
    named = {part for answer in answers for id in answer for part in re.split("[:+]", id)}
    near = {near for region in named & REGIONS.keys() for near in (region, *NEIGHBOURS[region])}
    if named & {"fellowship", "hide", "separate"}:
        near.add(foreseen.fellowship.region)
    terms = {
        "family": "queue",
        "turn": foreseen.turn,
        "answers": [list(answer) for answer in answers],
        "topics": [prompt.topic for prompt in asked],
        "near": sorted(near),
        "begun": False,
    }
    proviso = "unless there is first a battle, an Event, a Fellowship move or an enemy move nearby"
    return Order("queue", f"At my next go: {'; '.join(words)}, {proviso}", terms, replaces=("pass",))


def review(rules: Rules, order: Order, side: Side, state: State, events: Sequence[Event]) -> Order | None:
    terms = order.terms
    if terms["begun"]:
        # Another order may have taken the question that the next answer was meant for.
        prompt = rules.prompts(state).get(side)
        return order if prompt and prompt.topic == terms["topics"][0] else None
    for event in events:
        places = {event.facts.get(fact) for fact in ("region", "source", "destination")}
        is_own_action = event.kind in ("action", "pass", "token") and event.facts["side"] == side
        if event.kind in _UPSETS or is_own_action or not places.isdisjoint(terms["near"]):
            return None
    if state.stack == [Go()] and state.go == side:
        try:
            asked = _questions_answered(rules, state, side, terms["answers"])
        except Refused:
            return None
        if [prompt.topic for prompt in asked] != terms["topics"]:
            return None
    return order


def reply(order: Order, prompt: Prompt) -> Reply | None:
    if not (order.terms["begun"] or (prompt.topic == "action" and prompt.opens_move)):
        return None
    answer, *rest = order.terms["answers"]
    left = {"answers": rest, "topics": order.terms["topics"][1:], "begun": True}
    return Reply(tuple(answer), replace(order, terms=order.terms | left) if rest else None)
