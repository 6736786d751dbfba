"""The skirmish as a game of its own."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from rules import kernel
from rules.kernel import Answer, Page, Prompt, Refused, Result, Seat, Step
from rules.kernel.computer import EASY, NORMAL, Hint, check_level
from rules.kernel.options import choice, flag, known, number
from rules.kernel.words import capital
from rules.skirmish import computer, reference
from rules.skirmish.computer.hints import hints
from rules.skirmish.figures import SAURON, SIDE_NAME, SIDES, WEST
from rules.skirmish.news import SkirmishEventRanking
from rules.skirmish.orders.order_questions import questions
from rules.skirmish.sequence import BROKEN, begin_turn
from rules.skirmish.setup.scenarios import (
    BUDGETS,
    CUSTOM,
    SCENARIOS,
    USUAL_BUDGET,
    custom_table,
    scenario_table,
)
from rules.skirmish.state import Do, PublicSideFacts, Skirmish, State
from rules.skirmish.view import View, redealt, view_of

if TYPE_CHECKING:
    from random import Random

_CUSTOM_OPTIONS = ("budget", "sauron_budget", "dragon")


class BeginSkirmish(Do, tag="Begin"):
    def run(self, state: State) -> None:
        table = state.table
        state.cause = table.title
        state.tell(
            "start",
            f"The table is {table.size[0]}″ by {table.size[1]}″, and the game lasts {table.last_turn} turns.",
        )
        if table.force(WEST):
            begin_turn(state, {})


class AskForOrders(kernel.Ask[State], tag="Fight"):
    def prompts(self, state: State) -> dict[Seat, Prompt]:
        return questions(state.table)

    def answered(self, state: State, seat: Seat, prompt: Prompt, answer: Answer) -> Sequence[Step[State]]:
        return [*prompt.steps(answer), self]


class SkirmishGame(kernel.Game[State, View]):
    news = SkirmishEventRanking()
    levels = (EASY, NORMAL)

    def _set_up(self, options: Mapping[str, Any]) -> State:
        return State(stack=[AskForOrders(), BeginSkirmish()], skirmish=self.table_for(options))

    def table_for(self, options: Mapping[str, Any]) -> Skirmish:
        known(options, ("scenario", *_CUSTOM_OPTIONS))
        is_custom = any(name in options for name in _CUSTOM_OPTIONS)
        scenario = choice(options, "scenario", (*SCENARIOS, CUSTOM), CUSTOM if is_custom else "raid")
        if is_custom and scenario != CUSTOM:
            raise Refused(
                f"{SCENARIOS[scenario].title} has its own forces. "
                "Budgets and the dragon are for a custom game."
            )
        budgets = {WEST: number(options, "budget", BUDGETS, USUAL_BUDGET)}
        budgets[SAURON] = number(options, "sauron_budget", BUDGETS, budgets[WEST])
        commands = {
            side: PublicSideFacts(
                seat=side, name=SIDE_NAME[side], army_list=side, budget=budgets[side] * (scenario == CUSTOM)
            )
            for side in SIDES
        }
        if scenario == CUSTOM:
            return custom_table("Custom forces", commands, dragon=flag(options, "dragon"))
        return scenario_table(SCENARIOS[scenario], commands)

    def _winner(self, state: State) -> Result | None:
        verdict = state.table.verdict
        return Result((verdict.winner,) if verdict.winner else (), verdict.how) if verdict else None

    def view(self, state: State, seat: Seat | None) -> View:
        return view_of(state.table, seat)

    def redeal(self, state: State, seat: Seat | None, rng: "Random") -> State:
        twin = state.clone()
        twin.skirmish = redealt(state.table, seat, rng)
        return twin

    def computer(self, state: State, seat: Seat, rng: "Random", level: str = NORMAL) -> Answer:
        check_level(level)
        return computer.answer(self.view(state, seat), self.question(state, seat), rng, level)

    def hints(self, state: State, seat: Seat, rng: "Random") -> list[Hint]:
        return hints(self, state, seat, rng)

    def all_odds(self, state: State, seat: Seat) -> list[Page]:
        return reference.odds(self.view(state, seat))

    def turn(self, state: State) -> int:
        return max(state.table.turn, 1)

    def headline(self, view: View) -> str:
        return reference.headline(view.table)

    def hand(self, view: View) -> list[Page]:
        return reference.hand(view)

    def hand_summary(self, view: View) -> str:
        return reference.hand_summary(view)

    def look_up(self, view: View) -> list[Page]:
        return reference.look_up(view.table)

    def ending(self, result: Result) -> str:
        if not result.winners:
            return "The losses are equal, and the skirmish is a draw."
        why = (
            "the enemy is broken" if result.how == BROKEN else "its loss is the lower when the last turn ends"
        )
        return f"{self.seat_names[result.winners[0]]} wins: {why}."


GAME = SkirmishGame("skirmish", "Middle Earth skirmish", {s: capital(SIDE_NAME[s]) for s in SIDES}, State, 1)
