"""The part of a game's state that the kernel works with."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, Self, TypeVar

from msgspec import Struct

from rules.kernel.chance import Chance
from rules.kernel.errors import RulesError
from rules.kernel.events import Event

Seat = str
DEADLINE: Seat = "deadline"
"""A reserved seat, for which the host program answers when time is up."""
S = TypeVar("S", bound="State")


class Step(Generic[S]):
    """One entry of the saved stack. A plain class, so that msgspec hands decoding to the game's registry."""

    __slots__ = ()


class Result(Struct, frozen=True):
    winners: tuple[Seat, ...]
    how: str


class Unforeseeable(Exception):
    """A preview has reached a throw, a draw or a secret."""


class Run:
    """What one answer has caused so far. Without chance it is a preview, which may learn nothing new."""

    __slots__ = ("chance", "events", "final", "previewing", "unasked")

    def __init__(self, chance: Chance | None, previewing: Seat | None = None) -> None:
        self.chance = chance
        self.previewing = previewing
        self.events: list[Event] = []
        self.final = False
        self.unasked: list[tuple[Any, State]] | None = None
        """If it is a list, it collects each step that had only one answer for the seat, with its state."""

    def use_chance(self) -> Chance:
        if self.chance is None:
            raise Unforeseeable
        self.final = True
        return self.chance

    def add(self, event: Event) -> None:
        if event.reveals_to:
            if self.previewing in event.reveals_to:
                raise Unforeseeable
            self.final = True
        self.events.append(event)


@dataclass(slots=True)
class Unsaved:
    """What the kernel keeps beside a state. It is not saved, compared or cloned."""

    run: Run | None = None
    prompts: dict[Seat, Any] | None = None
    """The open questions, once they have been worked out."""

    # It ends a run itself, since a generator-based context manager would cost 3% of every answer.
    def __enter__(self) -> None:
        pass

    def __exit__(self, *_: object) -> None:
        self.run = None


class State(Struct, kw_only=True, dict=True):
    """Plain data. Only running steps change it, and only on the copy that `Game.apply` makes."""

    stack: list[Step[Any]] = []
    """What is left to do. The last entry is next."""
    cause: str = ""
    result: Result | None = None

    @cached_property
    def unsaved(self) -> Unsaved:
        return Unsaved()

    @property
    def run(self) -> Run:
        if self.unsaved.run is None:
            raise RulesError("Only a running step may use chance or report an event.")
        return self.unsaved.run

    def running(self, run: Run) -> AbstractContextManager[None]:
        """While this lasts, steps take chance from `run` and report their events to it."""
        self.unsaved.run = run
        return self.unsaved

    def clone(self) -> Self:
        """A copy that shares nothing changeable with this state."""
        raise TypeError(f"{type(self).__name__} must define clone()")

    def roll(self, count: int) -> list[int]:
        return list(self.run.use_chance().roll(count)) if count > 0 else []

    def pick(self, ids: Sequence[str]) -> str:
        return self.run.use_chance().pick(list(ids))

    def tell(
        self,
        kind: str,
        text: str,
        /,
        *,
        audience: tuple[Seat, ...] | None = None,
        reveals_to: tuple[Seat, ...] = (),
        detail: str = "",
        **facts: Any,
    ) -> None:
        self.run.add(Event(kind, text, self.cause, audience, reveals_to, detail, facts))
