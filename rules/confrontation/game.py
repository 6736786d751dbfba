"""The Confrontation behind the kernel's interface."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from rules import kernel
from rules.confrontation import computer, ending, reference
from rules.confrontation.board import REGIONS, SIDE_NAME, Side
from rules.confrontation.orders import Orders
from rules.confrontation.redeal import redeal
from rules.confrontation.setup import new_game
from rules.confrontation.state import Game
from rules.confrontation.view import View, view_of
from rules.kernel import Answer, Page, Result

if TYPE_CHECKING:
    from random import Random

_NICKNAMES = {
    "Witch King": ("WK",),
    "Aragorn": ("Strider",),
    **{region.name: tuple(region.aliases) for region in REGIONS.values()},
}


class Confrontation(kernel.Game[Game, View]):
    orders = Orders()
    nicknames = _NICKNAMES

    def _set_up(self, options: Mapping[str, Any]) -> Game:
        return new_game(options)

    def _winner(self, state: Game) -> Result | None:
        return ending.winner(state)

    def view(self, state: Game, seat: Side | None) -> View:
        return view_of(state, seat, self.waiting(state))

    def redeal(self, state: Game, seat: Side | None, rng: "Random") -> Game:
        return redeal(state, seat, rng)

    def computer(self, state: Game, seat: Side, rng: "Random") -> Answer:
        return computer.choose(self, state, seat, rng)

    def turn(self, state: Game) -> int:
        return state.turn

    def headline(self, view: View) -> str:
        return reference.headline(view)

    def hand(self, view: View) -> list[Page]:
        return reference.hand(view)

    def look_up(self, view: View) -> list[Page]:
        return reference.look_up(view)

    def ending(self, result: Result) -> str:
        return ending.ending(result)

    def points(self, state: Game, result: Result) -> dict[Side, int]:
        return ending.points(state, result)


GAME = Confrontation("confrontation", "The Confrontation", SIDE_NAME, Game, format=1)
