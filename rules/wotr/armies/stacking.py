"""Stacking limits (STACK-1, STACK-2, SIEGE-3)."""

from msgspec.structs import replace

from rules import kernel
from rules.kernel import Form, Prompt, Seat
from rules.kernel.words import counted
from rules.wotr.armies import figures
from rules.wotr.components.board import NAME
from rules.wotr.components.forces import Force, describe, fields, force, units
from rules.wotr.components.pieces import ENEMY, GARRISON_LIMIT, SIDES, STACKING_LIMIT, Side
from rules.wotr.components.seats import SIDE_OF
from rules.wotr.position import besieged, figures_at
from rules.wotr.state import Do, State, Steps
from rules.wotr.teams import is_own, leading_player, other_player
from rules.wotr.words import does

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
        steps = []
        for side in SIDES:
            enemies = state.figures[ENEMY[side]]
            crowded = [
                region
                for region, stack in state.figures[side].items()
                if len(stack) > STACKING_LIMIT or region in enemies
            ]
            steps += [
                ChooseExcessUnits(side, region) for region in sorted(crowded) if excess(state, side, region)
            ]
        return steps


def _own_units(state: State, seat: Seat, region: str) -> Force:
    return tuple([id for id in units(figures_at(state, SIDE_OF[seat], region)) if is_own(seat, id)])


def _shares(state: State, side: Side, region: str) -> dict[Seat, int]:
    """Teammates remove one unit each in turn, the non-leading player first, while they have any (TEAM-20)."""
    order = dict.fromkeys((other_player(state, side), leading_player(state, side)))
    held = {seat: len(_own_units(state, seat, region)) for seat in order}
    turns = [seat for count in range(max(held.values())) for seat in order if count < held[seat]]
    removals = turns[: excess(state, side, region)]
    return {seat: removals.count(seat) for seat in order if seat in removals}


class ChooseExcessUnits(kernel.Ask[State], tag="Trim"):
    """Each player's share of the excess is fixed by the rules, so teammates pick their units together."""

    side: Side
    region: str
    siege_begins: bool = False
    owed: tuple[tuple[Seat, int], ...] = ()
    """What each has still to remove, once either has begun."""

    def prompts(self, state: State) -> dict[Seat, Prompt]:
        shares = dict(self.owed) or _shares(state, self.side, self.region)
        return {seat: self._form(state, seat, shares) for seat in shares if shares[seat]}

    def _form(self, state: State, seat: Seat, shares: dict[Seat, int]) -> Form:
        over, now = sum(shares.values()), min(shares[seat], _MOST_AT_ONCE)
        stack, own = units(figures_at(state, self.side, self.region)), _own_units(state, seat, self.region)
        choices = tuple(id for id in dict.fromkeys(own) for _ in range(min(now, own.count(id))))
        rest = replace(self, owed=tuple((shares | {seat: shares[seat] - now}).items()))
        whose, rule = ("", "STACK-1") if own == stack else (" of your own", "TEAM-20")
        return Form(
            "stacking",
            f"{NAME[self.region]} is {counted(over, 'unit')} over its limit, with {describe(stack)}. "
            f"Choose {now}{whose} to go back to reinforcements ({rule}).",
            fields(choices),
            lambda picked: [RemoveExcessUnits(self.side, self.region, force(picked)), rest],
            total=now,
            waiting_for=f"remove excess units from {NAME[self.region]}",
            excuse=lambda id: (
                "Each teammate removes his own units (TEAM-20)."
                if id in stack and id not in own
                else "Only units count toward the limit, and only the excess is removed (STACK-2)."
            ),
        )


class RemoveExcessUnits(Do, tag="SendBack"):
    side: Side
    region: str
    units: Force

    def run(self, state: State) -> None:
        text = (
            f"{does(self.side, 'return')} {describe(self.units)} to reinforcements: "
            f"{NAME[self.region]} is over its limit."
        )
        figures.remove(state, self.side, self.region, self.units, figures.REINFORCEMENTS, text)
