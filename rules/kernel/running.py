"""Works through the stack until a seat must be asked."""

from collections.abc import Callable, Sequence
from typing import Any

from rules.kernel.errors import RulesError
from rules.kernel.prompts import Prompt
from rules.kernel.state import Result, Run, S, Seat, State, Step, Unforeseeable
from rules.kernel.steps import Ask, Do

MOST_AUTOMATIC_STEPS = 10_000


def settle(state: S, winner: Callable[[S], Result | None]) -> dict[Seat, Prompt]:
    """Run steps, and return the questions that stop them: none if the game or the stack has ended."""
    stack = state.stack
    for _ in range(MOST_AUTOMATIC_STEPS):
        if result := state.result or winner(state):
            _finish(state, result)
            return {}
        if not stack:
            return {}
        step = stack.pop()
        if isinstance(step, Do):
            following = step.run(state)
        else:
            assert isinstance(step, Ask)
            prompts = step.prompts(state)
            following = _unasked(step, state, prompts) if prompts else ()
            if following is None:
                stack.append(step)
                return prompts
        if following:
            stack.extend(reversed(following))
    raise RulesError(f"{MOST_AUTOMATIC_STEPS} steps ran with no question; the last was {step!r}.")


def _unasked(step: Ask[S], state: S, prompts: dict[Seat, Prompt]) -> Sequence[Step[S]] | None:
    """The steps of a question that public facts settle, or None if it has to be asked."""
    for seat, prompt in prompts.items():
        if not (prompt.secret or prompt.always_ask) and (answer := prompt.only_answer()) is not None:
            if state.run.unasked is not None and seat == state.run.previewing:
                # A prompt's refusals read its state, and this one is about to change.
                state.run.unasked.append((step, state.clone()))
            return step.answered(state, seat, prompt, answer)
    return None


def _finish(state: State, result: Result) -> None:
    state.result = result
    while state.stack:
        step = state.stack.pop()
        if isinstance(step, Do) and step.tidies:
            step.run(state)


def changes_nothing(state: State, steps: Sequence[Step[Any]]) -> bool:
    """Whether these steps are sure to leave the state as it is, asking nobody and drawing nothing."""
    trial = state.clone()
    trial.stack = list(reversed(steps))
    try:
        with trial.running(Run(None)):
            if settle(trial, lambda _: None):
                return False
    except Unforeseeable:
        return False
    trial.stack, trial.cause = state.stack, state.cause
    return trial == state
