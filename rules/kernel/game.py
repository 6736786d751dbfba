"""The one interface that every game offers."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from rules.kernel.chance import Chance
from rules.kernel.computer import NORMAL, Hint, check_level
from rules.kernel.errors import Refused, RulesError
from rules.kernel.events import Event
from rules.kernel.news import EventRanking
from rules.kernel.order_book import OrderBook
from rules.kernel.prompts import Answer, Prompt
from rules.kernel.running import settle
from rules.kernel.saves import Saves, Upgrade
from rules.kernel.state import Result, Run, S, Seat, Unforeseeable
from rules.kernel.steps import Ask
from rules.kernel.words import listed

if TYPE_CHECKING:
    from random import Random

V = TypeVar("V")


class Outcome(NamedTuple, Generic[S]):
    state: S
    events: tuple[Event, ...]
    final: bool
    """Chance was used, or a seat learnt something that was hidden from it."""


class Preview(NamedTuple, Generic[S]):
    state: S | None
    """None if the answer leads to a throw, a draw or a secret that the seat would learn."""
    events: tuple[Event, ...]
    """What the seat would be told, up to that point."""


class Page(NamedTuple):
    """Something to read, in plain text."""

    id: str
    title: str
    text: str


class Game(ABC, Generic[S, V]):
    """A game's rules. It keeps nothing between calls, and never changes a state that it is given."""

    orders: OrderBook[S] = OrderBook()
    news: EventRanking = EventRanking()
    nicknames: Mapping[str, Sequence[str]] = MappingProxyType({})
    """For a name that prompts use, what else players call it. One listed here is never taken for another."""
    levels: Sequence[str] = (NORMAL,)
    """The levels at which its computer plays differently, weakest first. At any other it plays as normal."""

    def __init__(
        self,
        id: str,
        title: str,
        seats: Mapping[Seat, str],
        state: type[S],
        format: int,
        *,
        package: str | None = None,
        upgrades: Mapping[int, Upgrade] | None = None,
    ) -> None:
        """`package` holds the game's steps: by default, the one that its state class is in.

        `upgrades[n]` turns a save of format n into one of format n + 1.
        """
        self.id = id
        self.title = title
        self.seat_names = dict(seats)
        """Every seat that the game can have, with its name as players say it."""
        package = package or state.__module__.rpartition(".")[0]
        self._saves = Saves(id, state, format, package, upgrades or {})

    @abstractmethod
    def _set_up(self, options: Mapping[str, Any]) -> S:
        """The state before any step has run. Raises Refused for bad options."""

    @abstractmethod
    def _winner(self, state: S) -> Result | None:
        """Tested after every step."""

    @abstractmethod
    def view(self, state: S, seat: Seat | None) -> V:
        """What that seat knows. None is a spectator."""

    @abstractmethod
    def redeal(self, state: S, seat: Seat | None, rng: "Random") -> S:
        """The same state, with all that the seat cannot see dealt afresh."""

    @abstractmethod
    def turn(self, state: S) -> int: ...

    @abstractmethod
    def headline(self, view: V) -> str:
        """The score and the key numbers, in a line or two."""

    @abstractmethod
    def hand(self, view: V) -> list[Page]:
        """What only the view's seat holds, a page for each card."""

    @abstractmethod
    def look_up(self, view: V) -> list[Page]:
        """The facts that the view's seat may look up, a page for each topic."""

    @abstractmethod
    def ending(self, result: Result) -> str:
        """How the game ended, as a sentence."""

    def seats(self, state: S) -> tuple[Seat, ...]:
        return tuple(self.seat_names)

    def teams(self, state: S) -> dict[str, tuple[Seat, ...]]:
        """The seats that win or lose together, by an id that is in `seat_names`. By default each is alone."""
        return {seat: (seat,) for seat in self.seats(state)}

    def team_of(self, state: S, seat: Seat) -> str:
        for team, seats in self.teams(state).items():
            if seat in seats:
                return team
        raise Refused(
            f"There is no seat {seat!r}. The seats are {listed(list(map(repr, self.seats(state))))}."
        )

    def result(self, state: S) -> Result | None:
        return state.result

    def computer(self, state: S, seat: Seat, rng: "Random", level: str = NORMAL) -> Answer:
        """The computer player's answer, from what the seat can see. A game without one answers at random."""
        check_level(level)
        return self.question(state, seat).sample(rng)

    def computer_at(self, level: str) -> Callable[[S, Seat, "Random"], Answer]:
        """`computer` at that level. A game with only the normal level need not take the argument."""
        check_level(level)
        is_special = level != NORMAL and level in self.levels
        return partial(self.computer, level=level) if is_special else self.computer

    def check_has_level(self, level: str) -> None:
        if level not in self.levels:
            raise Refused(f"{self.title} has no {level} computer. Its levels are: {', '.join(self.levels)}.")

    def hints(self, state: S, seat: Seat, rng: "Random") -> list[Hint]:
        """Up to three moves, best first. By default it is the computer's answer, with no reason."""
        return [Hint((self.computer(state, seat, rng),), "")]

    def open_view(self, state: S) -> V:
        """For the replay of a game that has ended: a spectator's view, with any hidden pieces face up."""
        return self.view(state, None)

    def hand_summary(self, view: V) -> str:
        """What `hand` shows, in a line or a few. Empty if there is nothing."""
        return " · ".join(page.title for page in self.hand(view))

    def win_chance(self, state: S, seat: Seat) -> float | None:
        """The seat's chance of winning, from what it can see. None if the game has no model of it."""
        return None

    def odds(self, state: S, seat: Seat, answer: Sequence[str]) -> str:
        """The chances of what a legal answer would set off, for its confirmation. Empty if there are none."""
        return ""

    def all_odds(self, state: S, seat: Seat) -> list[Page]:
        """The chances of each risk that the seat could run now, from public facts."""
        return []

    def luck(self, events: Sequence[Event]) -> list[str]:
        """How the dice of these public events fell against expectation, a line for each kind."""
        return []

    def points(self, state: S, result: Result) -> dict[Seat, int]:
        """What a finished game scores in a match. The result may be a resignation, which no state holds."""
        return {seat: int(seat in result.winners) for seat in self.seats(state)}

    def ranking(self, state: S, seat: Seat) -> dict[Seat, int]:
        """Each seat of this one's team with its score, the best first. Empty if the game ranks none."""
        return {}

    def report(self, state: S) -> dict[str, int | tuple[str, ...] | None]:
        """The facts that a league records, at any point of a game."""
        return {"turns": self.turn(state)}

    def resign(self, state: S, seat: Seat, chance: Chance) -> Outcome[S] | None:
        """How play goes on without the seat, or None if the game simply ends and the other teams win."""
        return None

    def start(self, options: Mapping[str, Any], chance: Chance) -> Outcome[S]:
        return self._play_on(self._set_up(options), Run(chance))

    def check_options(self, options: Mapping[str, Any]) -> None:
        """Raise Refused if `start` would."""
        self._set_up(options)

    def prompts(self, state: S) -> dict[Seat, Prompt]:
        """The open question of each seat that has one. Empty only when the game is over."""
        if state.result:
            return {}
        # A state never changes once it is handed out, so its prompts are worked out once.
        unsaved = state.unsaved
        if unsaved.prompts is None:
            unsaved.prompts = self._asking(state).prompts(state)
        return dict(unsaved.prompts)

    def question(self, state: S, seat: Seat) -> Prompt:
        """The seat's open question. Raises Refused if it has none."""
        prompts = self.prompts(state)
        if not prompts:
            raise Refused("The game is over.")
        if seat not in prompts:
            names = " and ".join(self.seat_names[waited] for waited in self.waiting(state))
            raise Refused(f"It is not your go. The game is waiting for {names}.")
        return prompts[seat]

    def waiting(self, state: S) -> tuple[Seat, ...]:
        """The seats that hold play up."""
        return tuple(seat for seat, prompt in self.prompts(state).items() if not prompt.optional)

    def apply(self, state: S, seat: Seat, answer: Sequence[str], chance: Chance) -> Outcome[S]:
        """Give a seat's answer, and play on to the next question. Raises Refused if it is not legal."""
        return self._answer(state, seat, answer, Run(chance))

    def preview(self, state: S, seat: Seat, answer: Sequence[str]) -> Preview[S]:
        """As `apply`, but only as far as the seat can foresee, so that it may still change its mind."""
        run = Run(None, previewing=seat)
        try:
            after = self._answer(state, seat, answer, run).state
        except Unforeseeable:
            after = None
        return Preview(after, tuple(event for event in run.events if event.is_for(seat)))

    def unasked(self, state: S, seat: Seat, answer: Sequence[str]) -> list[Prompt]:
        """The seat's questions that `preview` passes over, because each has only one answer."""
        run = Run(None, previewing=seat)
        run.unasked = []
        with suppress(Unforeseeable):
            self._answer(state, seat, answer, run)
        return [step.prompts(then)[seat] for step, then in run.unasked]

    def dumps(self, state: S) -> bytes:
        return self._saves.dumps(state)

    def loads(self, data: bytes) -> S:
        return self._saves.loads(data)

    def _asking(self, state: S) -> Ask[S]:
        step = state.stack[-1] if state.stack else None
        if not isinstance(step, Ask):
            raise RulesError("The game is neither over nor waiting for an answer.")
        return step

    def _answer(self, state: S, seat: Seat, answer: Sequence[str], run: Run) -> Outcome[S]:
        prompt = self.question(state, seat)
        if not isinstance(answer, tuple | list) or not all(isinstance(part, str) for part in answer):
            raise Refused("An answer is a tuple of ids.")
        after = state.clone()
        after.stack.pop()
        with after.running(run):
            after.stack.extend(reversed(self._asking(state).answered(after, seat, prompt, tuple(answer))))
        return self._play_on(after, run)

    def _play_on(self, state: S, run: Run) -> Outcome[S]:
        with state.running(run):
            prompts = settle(state, self._winner)
            if state.result:
                state.cause = "The game is over"
                state.tell("result", self.ending(state.result), winners=list(state.result.winners))
            elif not prompts:
                raise RulesError("The steps ran out before the game ended.")
        state.unsaved.prompts = prompts
        return Outcome(state, tuple(run.events), run.final)
