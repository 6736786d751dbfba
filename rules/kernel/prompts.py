"""Questions. A prompt is computed from the state and never saved, and it alone decides what is accepted."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass, field
from itertools import islice
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from rules.kernel.errors import Refused, RulesError
from rules.kernel.state import Step

if TYPE_CHECKING:
    from random import Random

Answer = tuple[str, ...]
AnySteps = Sequence[Step[Any]]

MOST_FIELDS = 4
_LABELS_IN_A_REFUSAL = 12
_TRIES_AT_A_FORM = 20


@dataclass(slots=True)
class Prompt(ABC):
    topic: str
    """A stable id for the kind of question, for typed commands and programs."""
    text: str
    _: KW_ONLY
    secret: bool = False
    """Built from what only this seat knows: never skipped, and never shown in public."""
    always_ask: bool = False
    """Asked even when there is one answer."""
    opens_move: bool = False
    """The first question of a move, so the move before it is finished."""
    optional: bool = False
    """The seat may answer, but play is not waiting for it."""
    pictured: bool = False
    """The seat's private picture of the position belongs with this question."""
    sums_up: bool = False
    """Its text restates all that the seat has chosen so far."""
    after_days: int = 0
    """For the seat DEADLINE: its only answer is given once the question has stood this long."""
    waiting_for: str = ""
    """What everyone may be told the seat has to do, after "to": "choose a Combat card"."""

    @abstractmethod
    def answers(self) -> Iterator[Answer]:
        """Every legal answer, lazily."""

    @abstractmethod
    def sample(self, rng: "Random") -> Answer:
        """One legal answer."""

    @abstractmethod
    def objection(self, answer: Answer) -> str | None:
        """Why this answer is not legal, or None if it is."""

    @abstractmethod
    def describe(self, answer: Answer) -> str:
        """A legal answer in words."""

    @abstractmethod
    def steps(self, answer: Answer) -> AnySteps:
        """What the answer leads to. Raises Refused if it is not legal."""

    def only_answer(self) -> Answer | None:
        """The answer, if there is exactly one."""
        first = list(islice(self.answers(), 2))
        if not first:
            raise RulesError(f"The question {self.topic!r} has no legal answer.")
        return first[0] if len(first) == 1 else None


class Option(Struct, frozen=True):
    id: str
    label: str
    then: AnySteps = ()
    note: str = ""
    """A few words beside the label."""
    detail: str = ""
    """What must be read before choosing, such as a card's text."""
    group: str = ""
    """Options of one group belong in one list, under this name."""
    warning: str = ""
    finishes: bool = False
    """It only says "nothing more", so one press may both choose it and confirm the move."""


@dataclass(slots=True)
class Menu(Prompt):
    """Choose one option. The answer is its id, alone in a tuple."""

    options: Sequence[Option]
    excuse: Callable[[str], str | None] | None = field(default=None, compare=False, repr=False)
    """Says why an id is not on offer."""

    def __post_init__(self) -> None:
        if not self.options:
            raise RulesError(f"The menu {self.topic!r} is empty.")

    def option(self, answer: Answer) -> Option | None:
        if len(answer) == 1:
            for option in self.options:
                if option.id == answer[0]:
                    return option
        return None

    def answers(self) -> Iterator[Answer]:
        return ((option.id,) for option in self.options)

    def only_answer(self) -> Answer | None:
        return (self.options[0].id,) if len(self.options) == 1 else None

    def sample(self, rng: "Random") -> Answer:
        return (rng.choice(self.options).id,)

    def objection(self, answer: Answer) -> str | None:
        return None if self.option(answer) else self._refusal(answer)

    def describe(self, answer: Answer) -> str:
        return self._chosen(answer).label

    def steps(self, answer: Answer) -> AnySteps:
        return self._chosen(answer).then

    def _chosen(self, answer: Answer) -> Option:
        option = self.option(answer)
        if option is None:
            raise Refused(self._refusal(answer))
        return option

    def _refusal(self, answer: Answer) -> str:
        if len(answer) != 1:
            reason = "This question takes exactly one choice."
        else:
            reason = (self.excuse and self.excuse(answer[0])) or "That is not one of the choices now."
        labels = list(dict.fromkeys(option.label for option in self.options))
        more = len(labels) - _LABELS_IN_A_REFUSAL
        allowed = "; ".join(labels[:_LABELS_IN_A_REFUSAL]) + (f"; and {more} more" if more > 0 else "")
        return f"{reason} You can choose: {allowed}."


class Item(Struct, frozen=True):
    """Something of which up to `count` may be picked."""

    id: str
    label: str
    count: int = 1
    plural: str = ""
    detail: str = ""

    def counted(self, count: int) -> str:
        """ "2 Gondor Regulars", or just "Boromir" for a thing with no plural."""
        if not self.plural:
            return self.label
        return f"{count} {self.label if count == 1 else self.plural}"


class Field(Struct, frozen=True):
    id: str
    label: str
    items: tuple[Item, ...]


@dataclass(slots=True)
class Form(Prompt):
    """Pick a number of each item. The answer repeats an item's id once for each one picked, in any order."""

    fields: Sequence[Field]
    then: Callable[[Answer], AnySteps] = field(compare=False, repr=False)
    check: Callable[[Answer], str | None] | None = field(default=None, compare=False, repr=False)
    total: int | None = None
    """How many must be picked in all, if that is fixed."""
    suggested: Answer = ()
    """What the form shows before the player changes anything."""
    warn: Callable[[Answer], str] | None = field(default=None, compare=False, repr=False)
    """What a player should know before giving a legal answer, if anything."""
    excuse: Callable[[str], str | None] | None = field(default=None, compare=False, repr=False)
    """Says why an id is not on offer, or not that many times."""

    def __post_init__(self) -> None:
        if not 0 < len(self.fields) <= MOST_FIELDS:
            raise RulesError(f"The form {self.topic!r} has {len(self.fields)} fields.")

    @property
    def items(self) -> list[Item]:
        return [item for part in self.fields for item in part.items]

    def answers(self) -> Iterator[Answer]:
        picks = _picks(self.items, self.total)
        return (answer for answer in picks if not (self.check and self.check(answer)))

    def sample(self, rng: "Random") -> Answer:
        if self.suggested and rng.random() < 0.5 and not self.objection(self.suggested):
            return self._in_order(self.suggested)
        items = self.items
        for _ in range(_TRIES_AT_A_FORM):
            if self.total is None:
                answer = tuple([item.id for item in items for _ in range(rng.randint(0, item.count))])
            else:
                pool = [item.id for item in items for _ in range(item.count)]
                answer = self._in_order(rng.sample(pool, self.total))
            if not (self.check and self.check(answer)):
                return answer
        return rng.choice(list(islice(self.answers(), _TRIES_AT_A_FORM)))

    def objection(self, answer: Answer) -> str | None:
        items = {item.id: item for item in self.items}
        for picked in dict.fromkeys(answer):
            if picked not in items or answer.count(picked) > items[picked].count:
                available = ", ".join(item.counted(item.count) for item in items.values())
                reason = (self.excuse and self.excuse(picked)) or ""
                return f"{reason} That is more than there is to choose from: {available}.".lstrip()
        if self.total is not None and len(answer) != self.total:
            return f"Choose exactly {self.total}" + (f", not {len(answer)}." if answer else ".")
        return self.check(self._in_order(answer)) if self.check else None

    def describe(self, answer: Answer) -> str:
        counts = Counter(answer)
        return ", ".join(item.counted(counts[item.id]) for item in self.items if counts[item.id]) or "None"

    def read(self, words: str) -> Answer | None:
        """The reverse of `describe`, for a form whose answers are not described as a list of its items."""
        return None

    def steps(self, answer: Answer) -> AnySteps:
        if reason := self.objection(answer):
            raise Refused(reason)
        return self.then(self._in_order(answer))

    def _in_order(self, picked: Sequence[str]) -> Answer:
        return tuple(sorted(picked, key=[item.id for item in self.items].index))


def _picks(items: Sequence[Item], total: int | None) -> Iterator[Answer]:
    """Every way to pick from the items, the fullest first."""
    if not items:
        if not total:
            yield ()
        return
    first, rest = items[0], items[1:]
    most, least = first.count, 0
    if total is not None:
        most, least = min(most, total), max(0, total - sum(item.count for item in rest))
    for count in range(most, least - 1, -1):
        for tail in _picks(rest, None if total is None else total - count):
            yield (first.id,) * count + tail
