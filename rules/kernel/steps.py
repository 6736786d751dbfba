"""The kinds of step.

A step's tag and fields are saved in live games. The tag is its class name, unless the class gives `tag=`,
which is how a step is renamed without changing the save format.
"""

from collections.abc import Sequence
from typing import Any, ClassVar, dataclass_transform

from msgspec import Struct
from msgspec.structs import replace

from rules.kernel.errors import RulesError
from rules.kernel.prompts import Answer, Prompt
from rules.kernel.state import S, Seat, State, Step


@dataclass_transform(frozen_default=True)
class Do(Struct, Step[S], frozen=True, tag=True, tag_field="step"):
    """Runs by itself, and returns the steps that follow, in order."""

    tidies: ClassVar[bool] = False
    """Still runs when the game has just ended, to leave the table in order. What it returns is dropped."""

    def run(self, state: S) -> Sequence[Step[S]] | None:
        raise RulesError(f"{type(self).__name__} must define run()")


@dataclass_transform(frozen_default=True)
class Ask(Struct, Step[S], frozen=True, tag=True, tag_field="step"):
    """Asks one or more seats, and is over when any of them answers. With nobody to ask, it is passed over."""

    def prompts(self, state: S) -> dict[Seat, Prompt]:
        raise RulesError(f"{type(self).__name__} must define prompts()")

    def answered(self, state: S, seat: Seat, prompt: Prompt, answer: Answer) -> Sequence[Step[S]]:
        return prompt.steps(answer)


class AskOne(Ask[S]):
    """Asks one seat, or nobody."""

    def question(self, state: S) -> tuple[Seat, Prompt] | None:
        raise RulesError(f"{type(self).__name__} must define question()")

    def prompts(self, state: S) -> dict[Seat, Prompt]:
        asked = self.question(state)
        return {asked[0]: asked[1]} if asked else {}


class AskTogether(Ask[S], kw_only=True):
    """Asks several seats at once. Answers stay sealed, and may be changed, until all are in."""

    sealed: tuple[tuple[Seat, Answer], ...] = ()

    def questions(self, state: S) -> dict[Seat, Prompt]:
        raise RulesError(f"{type(self).__name__} must define questions()")

    def prompts(self, state: S) -> dict[Seat, Prompt]:
        prompts, given = self.questions(state), dict(self.sealed)
        for seat, prompt in prompts.items():
            prompt.secret, prompt.optional = True, seat in given
        return prompts

    def answered(self, state: S, seat: Seat, prompt: Prompt, answer: Answer) -> Sequence[Step[S]]:
        prompt.steps(answer)
        questions, given = self.questions(state), dict(self.sealed) | {seat: answer}
        if given.keys() != questions.keys():
            return [replace(self, sealed=tuple(sorted(given.items())))]
        state.tell("unsealed", "All the answers are in.", reveals_to=tuple(questions))
        return [step for asked, question in questions.items() for step in question.steps(given[asked])]


class Because(Do[Any]):
    """Names the cause of the events that follow."""

    cause: str

    def run(self, state: State) -> None:
        state.cause = self.cause


class Marker(Do[Any]):
    """A place in the stack to unwind to."""

    name: str

    def run(self, state: State) -> None:
        return None


class UnwindTo(Do[Any]):
    """Drops every step before the nearest marker of this name."""

    name: str

    def run(self, state: State) -> None:
        marker = Marker(self.name)
        if marker not in state.stack:
            raise RulesError(f"There is no marker {self.name!r} to unwind to.")
        while state.stack.pop() != marker:
            pass
