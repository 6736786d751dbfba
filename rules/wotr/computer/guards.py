"""How much of each Army the hard level's Shadow keeps back, to guard the City or Stronghold where it is."""

from functools import cached_property, partial

from rules.wotr.components.board import OWNER, STRONGHOLDS, WORTH, distances
from rules.wotr.components.forces import Force, has_units
from rules.wotr.components.pieces import FREE, SHADOW
from rules.wotr.computer import weights
from rules.wotr.computer.campaign import PRIZES
from rules.wotr.computer.garrisons import ShadowGarrisons
from rules.wotr.computer.homeland import Change, Homeland
from rules.wotr.politics import may_enter
from rules.wotr.position import armies, army, besieged
from rules.wotr.state import State

LARGEST_GUARD = 4
_IN_A_CONQUEST = {1: 0.8, 2: 0.45, 3: 0.15}
"""What the first unit in a conquered City is worth, by how many regions off the nearest enemy is."""
_IN_A_BORDER_STRONGHOLD, _ELSEWHERE = 0.4, 0.06


class Guards(ShadowGarrisons):
    def __init__(self, state: State, home: Homeland) -> None:
        super().__init__(state, SHADOW)
        self._home = home

    def holding(self, region: str, figures: Force) -> float:
        return super().holding(region, figures) + (
            self._first_unit.get(region, 0) if has_units(figures) else 0
        )

    @cached_property
    def kept(self) -> dict[str, int]:
        """The hits that are worth more as a guard than in the war, in each Settlement that Shadow holds."""
        return {
            region: max(range(LARGEST_GUARD + 1), key=partial(self._net_worth, region))
            for region in self.threats
        }

    def _net_worth(self, region: str, hits: int) -> float:
        guard = ("sauron-regular",) * hits
        safety = self._home.safety(Change({region: guard}))
        return self.holding(region, guard) + safety - weights.GUARD * hits

    @cached_property
    def _first_unit(self) -> dict[str, float]:
        """What one unit is worth in each City and Stronghold, for making the enemy stop and fight."""
        state, found = self.state, {}
        free = [at for at in armies(state, FREE) if besieged(state, at) != FREE]
        for prize in PRIZES:
            if OWNER[prize] == SHADOW:
                is_exposed = prize in STRONGHOLDS and any(distances(prize)[at] <= 3 for at in free)
                found[prize] = _IN_A_BORDER_STRONGHOLD if is_exposed else _ELSEWHERE
            elif prize in state.captured:
                # A Nation need not be At War to walk back into its own Settlement (POL-7).
                able = (at for at in free if any(may_enter(state, id, prize) for id in army(state, FREE, at)))
                nearest = min((distances(prize)[at] for at in able), default=0)
                found[prize] = WORTH[prize] ** 1.5 * _IN_A_CONQUEST.get(nearest, _ELSEWHERE)
        return found
