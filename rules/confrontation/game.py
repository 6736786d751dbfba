"""The Confrontation behind the kernel's interface."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from rules import kernel
from rules.confrontation import reference, victory
from rules.confrontation.components.board import REGIONS, SIDE_NAME, Side
from rules.confrontation.computer import player
from rules.confrontation.computer.hints import hints
from rules.confrontation.news import ConfrontationEventRanking
from rules.confrontation.orders import ConfrontationOrderBook
from rules.confrontation.secrecy.redeal import redeal
from rules.confrontation.setup import new_game
from rules.confrontation.state import State
from rules.confrontation.view import View, view_of
from rules.confrontation.words import card_names
from rules.kernel import Answer, Page, Result
from rules.kernel.computer import EASY, NORMAL, Hint, check_level

if TYPE_CHECKING:
    from random import Random

_NICKNAMES = {
    "Witch King": ("WK",),
    "Aragorn": ("Strider",),
    **{region.name: tuple(region.aliases) for region in REGIONS.values()},
}


class Confrontation(kernel.Game[State, View]):
    news = ConfrontationEventRanking()
    orders = ConfrontationOrderBook()
    nicknames = _NICKNAMES
    levels = (EASY, NORMAL)

    def _set_up(self, options: Mapping[str, Any]) -> State:
        return new_game(options)

    def _winner(self, state: State) -> Result | None:
        return victory.winner(state)

    def view(self, state: State, seat: Side | None) -> View:
        return view_of(state, seat, self.waiting(state))

    def open_view(self, state: State) -> View:
        return view_of(state, None, self.waiting(state), is_open=True)

    def hand_summary(self, view: View) -> str:
        return card_names(view.seat, view.players[view.seat].hand) if view.seat else ""

    def redeal(self, state: State, seat: Side | None, rng: "Random") -> State:
        return redeal(state, seat, rng)

    def computer(self, state: State, seat: Side, rng: "Random", level: str = NORMAL) -> Answer:
        check_level(level)
        if level == EASY:
            return player.choose(self, state, seat, rng, player.EASY_EFFORT, player.EASY_SLACK)
        return player.choose(self, state, seat, rng)

    def hints(self, state: State, seat: Side, rng: "Random") -> list[Hint]:
        return hints(self, state, seat, rng)

    def turn(self, state: State) -> int:
        return state.turn

    def headline(self, view: View) -> str:
        return reference.headline(view)

    def hand(self, view: View) -> list[Page]:
        return reference.hand(view)

    def look_up(self, view: View) -> list[Page]:
        return reference.look_up(view)

    def ending(self, result: Result) -> str:
        return victory.ending(result)

    def points(self, state: State, result: Result) -> dict[Side, int]:
        return victory.points(state, result)


GAME = Confrontation("confrontation", "The Confrontation", SIDE_NAME, State, format=1)
