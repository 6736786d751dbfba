"""The part of a game's state that the kernel works with."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar

from msgspec import Struct

from rules.kernel.chance import Chance
from rules.kernel.events import Event

if TYPE_CHECKING:
    from rules.kernel.prompts import Prompt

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
    """A rehearsal has reached a throw, a draw or a secret."""


class Run:
    """What one answer has caused so far. Without chance it is a rehearsal, which may learn nothing new."""

    __slots__ = ("chance", "events", "final", "rehearsing", "unasked")

    def __init__(self, chance: Chance | None, rehearsing: Seat | None = None) -> None:
        self.chance = chance
        self.rehearsing = rehearsing
        self.events: list[Event] = []
        self.final = False
        self.unasked: list[Prompt] | None = None
        """If it is a list, it collects the rehearsing seat's questions that had only one answer."""

    def use_chance(self) -> Chance:
        if self.chance is None:
            raise Unforeseeable
        self.final = True
        return self.chance

    def add(self, event: Event) -> None:
        if event.reveals_to:
            if self.rehearsing in event.reveals_to:
                raise Unforeseeable
            self.final = True
        self.events.append(event)


class State(Struct, kw_only=True, dict=True):
    """Plain data. Only running steps change it, and only on the copy that `Game.apply` makes."""

    stack: list[Step[Any]] = []
    """What is left to do. The last entry is next."""
    cause: str = ""
    result: Result | None = None

    if TYPE_CHECKING:
        # Lives in the instance's __dict__ while steps run, so it is neither saved nor compared.
        @property
        def run(self) -> Run: ...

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
