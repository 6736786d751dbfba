"""An action chosen before the player's go. It is cancelled by any event that could affect it."""

import re
from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from rules import kernel
from rules.kernel import Answer, Event, Order, Prompt, Refused, Reply, Seat
from rules.wotr.components.board import NEIGHBOURS, REGIONS
from rules.wotr.components.seats import SIDE_OF
from rules.wotr.state import State
from rules.wotr.teams import acting_player
from rules.wotr.turn.phases import Go

Rules = kernel.Game[State, Any]
_UPSETS = frozenset(
    ("attack", "card", "capture", "progress", "table-discard", "companions-left", "die-turned")
)


def _has_the_go(state: State, seat: Seat) -> bool:
    return state.stack == [Go()] and acting_player(state, state.go) == seat


def foresee(state: State, seat: Seat) -> State | None:
    side = SIDE_OF[seat]
    is_after_teammate = acting_player(state, side) != seat
    if state.stack != [Go()] or _has_the_go(state, seat) or len(state.teams[side].dice) <= is_after_teammate:
        return None
    foreseen = state.clone()
    foreseen.go, foreseen.teams[side].next_seat = side, seat
    return foreseen


def _questions_answered(
    rules: Rules, state: State, seat: Seat, answers: Sequence[Sequence[str]]
) -> list[Prompt]:
    """Try the answers out without playing them, and return the questions that they answer.

    Raises Refused unless they make one action, with no die thrown or card shown before the last answer.
    """
    asked = []
    for place, answer in enumerate(answers, 1):
        prompt = rules.prompts(state).get(seat)
        if not prompt or (place > 1 and prompt.opens_move):
            raise Refused("Only one action can be queued.")
        after = rules.preview(state, seat, answer).state
        asked.append(prompt)
        if after is None and place < len(answers):
            raise Refused("A queued action must stop where dice are thrown or cards are drawn or shown.")
        state = after or state
    return asked


def order(rules: Rules, foreseen: State, seat: Seat, answers: Sequence[Answer]) -> Order:
    if not answers:
        raise Refused("Choose an action to queue.")
    asked = _questions_answered(rules, foreseen, seat, answers)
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
    move = "an enemy move" if seat == SIDE_OF[seat] else "any other move"
    proviso = f"unless there is first a battle, an Event, a Fellowship move or {move} nearby"
    return Order("queue", f"At my next go: {'; '.join(words)}, {proviso}", terms, replaces=("pass",))


def review(rules: Rules, order: Order, seat: Seat, state: State, events: Sequence[Event]) -> Order | None:
    terms = order.terms
    if terms["begun"]:
        # Another order may have taken the question that the next answer was meant for.
        prompt = rules.prompts(state).get(seat)
        return order if prompt and prompt.topic == terms["topics"][0] else None
    for event in events:
        places = {event.facts.get(fact) for fact in ("region", "source", "destination")}
        is_own_action = event.kind in ("action", "pass", "token") and event.facts["seat"] == seat
        if event.kind in _UPSETS or is_own_action or not places.isdisjoint(terms["near"]):
            return None
    if _has_the_go(state, seat):
        try:
            asked = _questions_answered(rules, state, seat, terms["answers"])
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
