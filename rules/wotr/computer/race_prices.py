"""The hard level's view of the Fellowship: each price is a change in the race, turned into Action dice."""

from functools import cached_property

from rules.wotr.components.pieces import SHADOW, Side
from rules.wotr.computer import weights
from rules.wotr.computer.quest import DEFEAT, RingQuestEvaluator
from rules.wotr.computer.race import Moment, Race
from rules.wotr.state import ACTION_PHASE, State
from rules.wotr.turn.action import AS_CHARACTER

_MOST_HUNT_DICE = 2
_SHADOW_DICE_FOR_A_PRICE = 1.3
"""Shadow wastes some dice, so one well-spent die is worth more than one of its average dice."""


class RaceEvaluator(RingQuestEvaluator):
    def __init__(self, state: State, side: Side, shadow_needs: float, healing: float) -> None:
        super().__init__(state)
        self._shadow_needs, self._healing = shadow_needs, healing
        self._race = Race(self, shadow_needs, healing)
        self.weight = 1 if side == SHADOW else weights.RACE

    @cached_property
    def _now(self) -> Moment:
        if self.state.phase == ACTION_PHASE:
            return self._race.now
        return self._race.now._replace(dice=2, spare=2, eyes=2, may_use_ring=True)

    @cached_property
    def chance(self) -> float:
        return self._race.value(self._now)

    @cached_property
    def _die(self) -> float:
        """How much one die spent on the war changes the chance."""
        sooner, later = (
            Race(self, max(0, self._shadow_needs + more), self._healing).value(self._now) for more in (-2, 2)
        )
        least = 0.05 * self.chance * (1 - self.chance) + 1e-6
        return max(least, (later - sooner) / 4 * _SHADOW_DICE_FOR_A_PRICE) / self.weight

    def _in_dice(self, change: float) -> float:
        return max(-DEFEAT / 2, min(DEFEAT / 2, change / self._die))

    def _change(self, **changes: int) -> float:
        return self._in_dice(self._race.value(self._now._replace(**changes)) - self.chance)  # type: ignore[arg-type]

    @cached_property
    def wound(self) -> float:
        return max(0.6, min(4, (self._change(damage=-1) - self._change(damage=1)) / 2))

    @cached_property
    def wound_to_shadow(self) -> float:
        return self.wound

    def _act(self, paid: Moment) -> float:
        return self._in_dice(self._race.acting(paid) - self._race.value(paid))

    def move(self) -> float:
        return self._act(self._now) if self.party.hidden else 0

    def hide(self) -> float:
        return 0 if self.party.hidden else self._act(self._now)

    def with_die(self, face: str) -> float:
        now = self._now
        if face not in AS_CHARACTER:
            return self._act(now._replace(spare=max(0, now.spare - 1)))
        if now.dice:
            return self._act(now._replace(dice=now.dice - 1))
        return self._act(
            now._replace(spare=max(0, now.spare - 1), rings=max(0, now.rings - 1), may_use_ring=False)
        )

    def die_kept(self, face: str) -> float:
        spare = self._now.spare
        return 0 if face in AS_CHARACTER or not spare else -self._change(spare=spare - 1)

    def elven_ring(self) -> float:
        kept = self._now._replace(may_use_ring=False)
        spent = kept._replace(rings=max(0, kept.rings - 1))
        return 0.6 + self._in_dice(self._race.value(kept) - self._race.value(spent))

    def revealing(self) -> float:
        return -self._change(hidden=False)

    def setback(self, steps: int) -> float:
        return -self._change(steps=max(self.to_climb, self._now.steps + steps))

    def more_eyes(self, count: int) -> float:
        return -self._change(eyes=self._now.eyes + count)

    def with_tile(self, tile: str) -> float:
        after = self.state.clone()
        if self.in_mordor:
            after.hunt.pool += (tile,)
        else:
            after.hunt.for_mordor += (tile,)
        race = Race(RingQuestEvaluator(after), self._shadow_needs, self._healing)
        return abs(self._in_dice(race.value(self._now) - self.chance))

    def hunt_dice(self) -> int:
        if not self.in_mordor and self.to_the_gate > 3:
            return weights.HUNT_DICE
        most = min(_MOST_HUNT_DICE, max(1, len(self.party.companions)), self.state.teams[SHADOW].pool)

        def chance(count: int) -> float:
            needs = self._shadow_needs + (count - 1) * weights.HUNT_DIE
            return Race(self, needs, self._healing).before_the_roll(count)

        return min(range(self.state.hunt.must_hunt, most + 1), key=chance)
