"""How a save of each older format becomes one of the next. See docs/adding-a-game.md."""

from typing import Any

from rules.kernel.saves import Upgrade, saved_steps

FORMAT = 2


def _from_format_1(state: dict[str, Any]) -> None:
    fellowship = state["fellowship"]
    fellowship["moved_or_hid"] = fellowship.pop("stirred")
    state["teams"], state["hands"] = state.pop("players"), {}
    for side, team in state["teams"].items():
        team.update(seats=[side], next_seat=side)
        state["hands"][side] = {"cards": team.pop("hand"), "buried": team.pop("buried")}
    # A Return to Valinor that was begun goes on as it began, with one Stronghold at a time.
    for step in saved_steps(state, "ElvesSail"):
        step.update(step="ThrowForTheElves", regions=[step.pop("region")])


UPGRADES: dict[int, Upgrade] = {1: _from_format_1}
