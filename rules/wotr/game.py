"""War of the Ring, behind the interface that every game shares."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from rules import kernel
from rules.kernel import Answer, Chance, Event, Hint, Page, Result, Seat, Seeded
from rules.kernel.computer import LEVELS, NORMAL, check_level
from rules.kernel.state import Run
from rules.wotr import odds, ranking, reference, secrecy, setup, wpn
from rules.wotr.cards import events as _events  # noqa: F401 (a save can hold the steps of any card)
from rules.wotr.components import rulesets
from rules.wotr.components.card_catalog import CARDS
from rules.wotr.components.pieces import FREE, SHADOW, SIDES
from rules.wotr.components.seats import SEAT_NAME, SIDE_OF
from rules.wotr.computer import hints, player, win_model
from rules.wotr.news import WotrEventRanking
from rules.wotr.nicknames import NICKNAMES
from rules.wotr.odds.luck import luck
from rules.wotr.orders import WotrOrderBook
from rules.wotr.state import State
from rules.wotr.teams import all_seats, with_next_seat
from rules.wotr.turn import phases
from rules.wotr.upgrades import FORMAT, UPGRADES
from rules.wotr.view import View

if TYPE_CHECKING:
    from random import Random

_ENDINGS = {
    (SHADOW, phases.CORRUPTION): "Shadow wins: the Ring-bearers are corrupted (VIC-1).",
    (FREE, phases.RING): "The Free Peoples win: the Ring is destroyed (VIC-2).",
    (SHADOW, phases.MILITARY): "Shadow wins by conquest (VIC-3).",
    (FREE, phases.MILITARY): "The Free Peoples win by conquest (VIC-4).",
}


class WarOfTheRing(kernel.Game[State, View]):
    news = WotrEventRanking()
    nicknames = NICKNAMES
    levels = LEVELS

    def __init__(self) -> None:
        super().__init__(
            "wotr", "War of the Ring", SEAT_NAME, State, FORMAT, package="rules.wotr", upgrades=UPGRADES
        )
        self.orders = WotrOrderBook(self)

    def _set_up(self, options: Mapping[str, Any]) -> State:
        return setup.set_up(options)

    def _winner(self, state: State) -> Result | None:
        return phases.winner(state)

    def seats(self, state: State) -> tuple[Seat, ...]:
        return all_seats(state)

    def teams(self, state: State) -> dict[str, tuple[Seat, ...]]:
        return {side: state.teams[side].seats for side in SIDES}

    def _known(self, state: State, seat: Seat | None) -> Seat | None:
        if seat is not None:
            self.team_of(state, seat)
        return seat

    def view(self, state: State, seat: Seat | None) -> View:
        return secrecy.view(state, self._known(state, seat), self.waiting(state))

    def redeal(self, state: State, seat: Seat | None, rng: "Random") -> State:
        return secrecy.redeal(state, self._known(state, seat), rng)

    def turn(self, state: State) -> int:
        return state.turn

    def headline(self, view: View) -> str:
        return reference.headline(view)

    def hand(self, view: View) -> list[Page]:
        return reference.hand(view)

    def hand_summary(self, view: View) -> str:
        return " · ".join(CARDS[card].title for card in view.hand)

    def look_up(self, view: View) -> list[Page]:
        return reference.pages(view)

    def ending(self, result: Result) -> str:
        return _ENDINGS[SIDE_OF[result.winners[0]], result.how]

    def computer(self, state: State, seat: Seat, rng: "Random", level: str = NORMAL) -> Answer:
        check_level(level)
        self.question(state, seat)
        imagined = self.redeal(state, seat, rng)
        return player.answer(imagined, seat, self.question(imagined, seat), rng, level)

    def hints(self, state: State, seat: Seat, rng: "Random") -> list[Hint]:
        self.question(state, seat)
        return hints.hints(self, self.redeal(state, seat, rng), seat)

    def win_chance(self, state: State, seat: Seat) -> float:
        return win_model.win_chance(secrecy.without_secret_versions(state), self.team_of(state, seat))

    def odds(self, state: State, seat: Seat, answer: Sequence[str]) -> str:
        return odds.of_steps(state, self.question(state, seat).steps(tuple(answer)))

    def all_odds(self, state: State, seat: Seat) -> list[Page]:
        side = self.team_of(state, seat)
        return odds.pages(with_next_seat(state, seat), side)

    def luck(self, events: Sequence[Event]) -> list[str]:
        return luck(events)

    def report(self, state: State) -> dict[str, int | tuple[str, ...] | None]:
        tags = tuple(filter(None, (rulesets.OPTIONS[id].tag for id in state.ruleset)))
        return {
            "turns": state.turn,
            "corruption": state.fellowship.corruption,
            "mordor": state.fellowship.mordor_step,
            "initial_eyes": state.milestones.first_hunt,
            "aragorn_turn": state.milestones.crowned,
            "action_tokens": state.milestones.tokens,
            "dwarven_rings": state.milestones.dwarven_rings,
            "captured": tuple(sorted(state.captured)),
        } | ({"expansions": tags} if tags else {})

    def ranking(self, state: State, seat: Seat) -> dict[Seat, int]:
        """Each seat of this one's team with its score, the better first (MULTI-14)."""
        scores = {one: ranking.score(state, one) for one in state.teams[self.team_of(state, seat)].seats}
        return dict(sorted(scores.items(), key=lambda pair: -pair[1]))

    def from_position(self, line: str, chance: Chance | None = None) -> State:
        """The state that a WPN line describes, waiting at its first question. Raises Refused for a bad line.

        Only phase R needs `chance`, to draw the cards. If none is given, the draws are seeded from the line.
        """
        state = wpn.read(line)
        return state if state.result else self._play_on(state, Run(chance or Seeded(line.encode()))).state

    def to_position(self, state: State) -> str | None:
        """The WPN line. None in the middle of an action, or in a game for three or four (TEAM-31)."""
        return wpn.write(state)


GAME = WarOfTheRing()
