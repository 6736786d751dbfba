"""Stacking limits (STACK-1, STACK-2, SIEGE-3)."""

from rules.kernel import Form
from rules.kernel.words import counted
from rules.wotr.armies import figures
from rules.wotr.components.board import NAME
from rules.wotr.components.forces import Force, describe, fields, force, units
from rules.wotr.components.pieces import GARRISON_LIMIT, SIDES, STACKING_LIMIT, Side
from rules.wotr.position import besieged, figures_at
from rules.wotr.state import Ask, Do, Question, State, Steps
from rules.wotr.words import citing, does

# Units are removed five at a time, so that the choices of five Nations fit in one field of a form.
_MOST_AT_ONCE = 5


def excess(state: State, side: Side, region: str, arriving: Force = ()) -> int:
    count = len(units(figures_at(state, side, region))) + len(units(arriving))
    if count <= GARRISON_LIMIT:
        return 0
    return max(0, count - (GARRISON_LIMIT if besieged(state, region) == side else STACKING_LIMIT))


def warning(state: State, side: Side, region: str, arriving: Force) -> str:
    over = excess(state, side, region, arriving)
    if not over:
        return ""
    return (
        f"{NAME[region]} will be {counted(over, 'unit')} over its limit. "
        "What is still over when the action ends goes back to reinforcements (STACK-2)."
    )


class EnforceStacking(Do):
    def run(self, state: State) -> Steps:
        return [
            Trim(side, region)
            for side in SIDES
            for region in sorted(r for r, stack in state.figures[side].items() if len(stack) > GARRISON_LIMIT)
            if excess(state, side, region)
        ]


class Trim(Ask):
    side: Side
    region: str
    siege_begins: bool = False

    def question(self, state: State) -> Question:
        over = excess(state, self.side, self.region)
        if not over:
            return None
        now = min(over, _MOST_AT_ONCE)
        stack = units(figures_at(state, self.side, self.region))
        choices = tuple(id for id in dict.fromkeys(stack) for _ in range(min(now, stack.count(id))))
        return self.side, Form(
            "stacking",
            f"{NAME[self.region]} is {counted(over, 'unit')} over its limit, with {describe(stack)}. "
            f"Choose {now} to go back to reinforcements (STACK-1).",
            fields(choices),
            lambda picked: [SendBack(self.side, self.region, force(picked)), self],
            total=now,
            waiting_for=f"remove excess units from {NAME[self.region]}",
            excuse=citing("Only units count toward the limit, and only the excess is removed (STACK-2)."),
        )


class SendBack(Do):
    side: Side
    region: str
    units: Force

    def run(self, state: State) -> None:
        text = (
            f"{does(self.side, 'return')} {describe(self.units)} to reinforcements: "
            f"{NAME[self.region]} is over its limit."
        )
        figures.remove(state, self.side, self.region, self.units, figures.REINFORCEMENTS, text)
