"""The campaign behind the kernel's interface."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

from rules import kernel
from rules.arnor import computer, reference
from rules.arnor.battle.methods import SETTLING, OpenBattle, start_afresh
from rules.arnor.battle.sides import chances, sides
from rules.arnor.computer.hints import hints
from rules.arnor.control import fall, raise_army
from rules.arnor.news import ArnorEventRanking
from rules.arnor.position import seats
from rules.arnor.realm import CHARACTER_NAME, FIRST_OWNER, NATIONS, SEAT_NAME, SEATINGS, STRONGHOLDS
from rules.arnor.state import AUTO, METHODS, Army, Do, State, Treasury
from rules.arnor.turn import phases
from rules.arnor.view import View, view_of
from rules.kernel import Answer, Chance, Outcome, Page, Refused, Result, Seat
from rules.kernel.computer import EASY, NORMAL, Hint, check_level
from rules.kernel.options import choice, flag, known, number
from rules.kernel.state import Run
from rules.kernel.words import listed
from rules.skirmish import computer as skirmish_computer
from rules.skirmish import reference as skirmish_reference
from rules.skirmish import view as skirmish_view
from rules.skirmish.computer.hints import hints as skirmish_hints

if TYPE_CHECKING:
    from random import Random

PLAYERS, TURNS, DAYS = range(2, 5), range(4, 31), range(1, 366)
_WHY = {
    phases.ANGMAR_FELL: "Angmar has fallen",
    phases.TWO_FELL: "Two kingdoms have fallen",
    phases.ARTHEDAIN_FELL: "The last turn is over, and Arthedain has fallen",
    phases.ARTHEDAIN_STANDS: "The last turn is over, and Arthedain stands",
}


class Resign(Do):
    """When a player resigns, their nations fall (AR-9.4). This can happen at any question."""

    seat: Seat

    def run(self, state: State) -> None:
        before = sides(state, state.battle) if state.battles else None
        state.cause = f"Resignation of {SEAT_NAME[self.seat]}"
        for nation in NATIONS:
            if state.seats[nation] == self.seat and nation in state.nations:
                fall(state, nation)
        if isinstance(state.stack[-1], SETTLING) and sides(state, state.battle) != before:
            start_afresh(state)
            state.stack[-1] = OpenBattle()


class ArnorCampaign(kernel.Game[State, View]):
    news = ArnorEventRanking()
    levels = (EASY, NORMAL)
    nicknames = MappingProxyType(dict.fromkeys(CHARACTER_NAME.values(), ()) | {"Witch-king": ("WK",)})

    def _set_up(self, options: Mapping[str, Any]) -> State:
        known(options, ("players", "rivals", "umpire", "battles", "turns", "days"))
        players, rivals = number(options, "players", PLAYERS, 2), flag(options, "rivals")
        if rivals and players == 2:
            raise Refused("Rival kingdoms need three or four players (AR-3.3).")
        state = State(
            stack=[phases.BeginTurn()],
            seats=dict(zip(NATIONS, SEATINGS[players], strict=True)),
            rivals=rivals,
            has_umpire=flag(options, "umpire"),
            method=choice(options, "battles", METHODS, AUTO),
            days=number(options, "days", DAYS, 14),
            last_turn=number(options, "turns", TURNS, 12),
            nations={id: Treasury(nation.reinforcements) for id, nation in NATIONS.items()},
            armies=[],
            control=dict(FIRST_OWNER),
            holders={region: FIRST_OWNER[region] for region in STRONGHOLDS},
        )
        for id, nation in NATIONS.items():
            for place, region in enumerate(nation.core):
                raise_army(
                    state, Army(0, id, nation.points, region, characters=nation.characters[place : place + 1])
                )
        return state

    def _winner(self, state: State) -> Result | None:
        return phases.winner(state)

    def seats(self, state: State) -> tuple[Seat, ...]:
        return seats(state)

    def teams(self, state: State) -> dict[str, tuple[Seat, ...]]:
        """The kingdoms win together, unless they are rivals (AR-9.1, AR-9.3)."""
        angmar, *kingdoms = seats(state)
        return super().teams(state) if state.rivals else {angmar: (angmar,), "kingdoms": tuple(kingdoms)}

    def resign(self, state: State, seat: Seat, chance: Chance) -> Outcome[State]:
        if state.result or all(state.seats[nation] != seat for nation in state.nations):
            raise Refused("You have no standing nation to resign.")
        after = state.clone()
        after.stack.append(Resign(seat))
        return self._play_on(after, Run(chance))

    def view(self, state: State, seat: Seat | None) -> View:
        return view_of(state, seat, self.waiting(state))

    def redeal(self, state: State, seat: Seat | None, rng: "Random") -> State:
        twin = state.clone()
        twin.skirmish = state.skirmish and skirmish_view.redealt(state.skirmish, seat, rng)
        return twin

    def computer(self, state: State, seat: Seat, rng: "Random", level: str = NORMAL) -> Answer:
        check_level(level)
        view, prompt = self.view(state, seat), self.question(state, seat)
        if view.skirmish and view.skirmish.side:
            return skirmish_computer.answer(view.skirmish, prompt, rng, level)
        return computer.answer(self.redeal(state, seat, rng), seat, prompt, rng, level)

    def hints(self, state: State, seat: Seat, rng: "Random") -> list[Hint]:
        prompt, imagined = self.question(state, seat), self.redeal(state, seat, rng)
        if state.skirmish and skirmish_view.side_of(state.skirmish, seat):
            return skirmish_hints(self, imagined, seat, rng)
        return hints(imagined, seat, prompt, rng)

    def odds(self, state: State, seat: Seat, answer: Sequence[str]) -> str:
        if self.question(state, seat).topic != "method" or (*answer, state.method) != (AUTO, AUTO):
            return ""
        return f"The attacker’s chance is {chances(*sides(state, state.battle))}."

    def all_odds(self, state: State, seat: Seat) -> list[Page]:
        return reference.odds(self.view(state, seat))

    def turn(self, state: State) -> int:
        return state.turn

    def headline(self, view: View) -> str:
        return reference.headline(view)

    def hand(self, view: View) -> list[Page]:
        return reference.hand(view)

    def hand_summary(self, view: View) -> str:
        """The campaign itself has no secrets."""
        return skirmish_reference.hand_summary(view.skirmish) if view.skirmish else ""

    def look_up(self, view: View) -> list[Page]:
        return reference.look_up(view)

    def ending(self, result: Result) -> str:
        return f"{_WHY[result.how]}. Victory for {listed([SEAT_NAME[seat] for seat in result.winners])}."


GAME = ArnorCampaign("arnor", "The Fall of Arnor", SEAT_NAME, State, 1)
