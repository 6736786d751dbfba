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
from rules.wotr.teams import acting_player, teammate
from rules.wotr.turn.phases import ChooseAction

Rules = kernel.Game[State, Any]
_ALWAYS_CANCELS = frozenset(("attack", "table-discard", "companions-left", "die-turned"))
_CANCELS = _ALWAYS_CANCELS | {"card", "capture", "progress"}
_CANCELS_IF_KEPT = _ALWAYS_CANCELS | {"corruption", "casualty", "reveal", "mordor"}
_UNLESS = ", unless there is first "


def _has_the_go(state: State, seat: Seat) -> bool:
    return state.stack == [ChooseAction()] and acting_player(state, state.go) == seat


def foresee(rules: Rules, state: State, seat: Seat) -> State | None:
    """The seat can queue between actions, and while a battle waits for someone else."""
    side = SIDE_OF[seat]
    next_seat = acting_player(state, side)
    if state.battle and state.go == side:  # The attack has had its die, so the go is about to change hands.
        next_seat = teammate(state, next_seat)
    is_after_teammate = next_seat != seat
    if state.result or len(state.teams[side].dice) <= is_after_teammate:
        return None
    is_between_actions = state.stack == [ChooseAction()] and not _has_the_go(state, seat)
    if not (is_between_actions or (state.battle and seat not in rules.waiting(state))):
        return None
    foreseen = state.clone()
    foreseen.stack, foreseen.battle = [ChooseAction()], None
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
    queued = Order("queue", f"At my next go: {'; '.join(words)}", terms, replaces=("pass",))
    return with_proviso(queued, seat, is_kept=False)


def with_proviso(order: Order, seat: Seat, *, is_kept: bool) -> Order:
    """The order with what cancels it, which is less if its owner has the preset that keeps it."""
    move = "an enemy move" if seat == SIDE_OF[seat] else "any other move"
    news = "an Event, a Fellowship move"
    if is_kept:
        news = "an enemy capture, harm to the Fellowship, a card put on the table"
    label = f"{order.label.partition(_UNLESS)[0]}{_UNLESS}a battle, {news} or {move} nearby"
    return replace(order, label=label, terms=order.terms | {"is_kept": is_kept})


def _cancels(event: Event, state: State, seat: Seat, *, is_kept: bool) -> bool:
    if not is_kept:
        return event.kind in _CANCELS
    if event.kind == "capture":
        return bool(event.facts["side"] != SIDE_OF[seat])
    if event.kind == "card":
        return event.facts["card"] in state.teams[event.facts["side"]].table
    return event.kind in _CANCELS_IF_KEPT


def review(rules: Rules, order: Order, seat: Seat, state: State, events: Sequence[Event]) -> Order | None:
    terms = order.terms
    if terms["begun"]:
        # Another order may have taken the question that the next answer was meant for.
        prompt = rules.prompts(state).get(seat)
        return order if prompt and prompt.topic == terms["topics"][0] else None
    for event in events:
        places = {event.facts.get(fact) for fact in ("region", "source", "destination")}
        is_own_action = event.kind in ("action", "pass", "token") and event.facts["seat"] == seat
        is_near = not places.isdisjoint(terms["near"])
        if is_own_action or is_near or _cancels(event, state, seat, is_kept=terms.get("is_kept", False)):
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
