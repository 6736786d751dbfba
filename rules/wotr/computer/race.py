"""The race between the Ring and Shadow's conquest, as a chance that the Ring is destroyed first.

The rest of this turn is searched with the real dice and tiles. Later turns come from the race table.
"""

from collections import Counter
from functools import cached_property
from math import ceil, exp
from typing import NamedTuple

from rules.wotr.cards import on_table
from rules.wotr.characters import abilities
from rules.wotr.components.pieces import (
    CORRUPTION_TO_LOSE,
    CRACK_OF_DOOM,
    FREE,
    GANDALF_GREY,
    GANDALF_WHITE,
    SARUMAN,
    SHADOW,
    TILES,
    WITCH_KING,
)
from rules.wotr.computer import race_table
from rules.wotr.computer.quest import RingQuestEvaluator
from rules.wotr.computer.race_table import EYE_SHARE, MOST_STAMINA, MOST_TURNS, POOLS, SCALE
from rules.wotr.odds.battle import binomial, successes
from rules.wotr.position import has_entered
from rules.wotr.ring import hunt
from rules.wotr.state import ACTION_PHASE, VICTORY_PHASE, State
from rules.wotr.turn.action import AS_CHARACTER
from rules.wotr.turn.dice import pool
from rules.wotr.turn.elven_rings import why_no_ring

_TYPICAL_EYE = 3.4
_TYPICAL_TILE = EYE_SHARE * _TYPICAL_EYE + (1 - EYE_SHARE) * 19 / 12
_SHADOW_DICE_FOR_A_STOP = 3.5
_AFTER_A_SPARE_DIE, _AFTER_A_RING = 0.98, 0.96
"""What is left of the chance when a die is taken from the war, and when Shadow is also given a Ring."""


class Moment(NamedTuple):
    """A point in this turn, as the search sees it."""

    steps: int
    """To the Crack of Doom."""
    hidden: bool
    damage: int
    """Taken since the search began."""
    dice: int
    """Unused Character and Will of the West dice."""
    spare: int
    """Other unused dice, which a Ring can change and with which Strider can hide."""
    moves: int
    """Free Peoples dice in the Hunt Box."""
    eyes: int
    rings: int
    may_use_ring: bool
    has_acted: bool


def shadow_dice_a_turn(state: State) -> float:
    coming = sum(not has_entered(state, minion) for minion in (SARUMAN, WITCH_KING))
    in_mordor = state.fellowship.mordor_step is not None
    return (pool(state, SHADOW) + 0.7 * coming - 1 - 0.5 * in_mordor) * 5 / 6


def shadow_dice_left(state: State) -> float:
    """Those that it can still use this turn."""
    if state.phase in (ACTION_PHASE, VICTORY_PHASE):
        return len(state.teams[SHADOW].dice)
    return (state.teams[SHADOW].pool - 1) * 5 / 6


class Race:
    def __init__(self, quest: RingQuestEvaluator, shadow_needs: float, healing: float = 0) -> None:
        """`shadow_needs` is the dice that Shadow will spend on winning. `healing` is what cards will undo."""
        self.quest, self.state, self._shadow_needs = quest, quest.state, shadow_needs
        state, party = self.state, quest.party
        self._mordor_pool = state.hunt.pool + state.hunt.for_mordor
        if not quest.in_mordor:
            self._mordor_pool += ("eye",) * state.hunt.drawn.count("eye")
        levels = sorted((abilities.level(state, id) for id in party.companions), reverse=True)
        tiles_to_come = quest.to_climb + ceil(0.5 * quest.to_the_gate)
        shield = 0.85 * sum(levels[:tiles_to_come]) + 0.3 * len(levels[tiles_to_come:])
        cards = sum(rule.absorbs_damage + 1.3 * rule.replaces_tile for _, rule in on_table.in_force(state))
        self._stamina = CORRUPTION_TO_LOSE - party.corruption + shield + cards + healing
        self._shadow_dice = shadow_dice_left(state), shadow_dice_a_turn(state)
        self._values: dict[Moment, float] = {}
        self._endings: dict[tuple[int, bool, int], list[float]] = {}

    @cached_property
    def now(self) -> Moment:
        state, quest, free = self.state, self.quest, self.state.teams[FREE]
        dice = sum(face in AS_CHARACTER for face in free.dice)
        return Moment(
            quest.to_the_gate + quest.to_climb,
            quest.party.hidden,
            0,
            dice,
            len(free.dice) - dice,
            free.hunting,
            state.teams[SHADOW].hunting,
            free.rings,
            not why_no_ring(state, FREE),
            quest.party.moved_or_hid,
        )

    def before_the_roll(self, allocated: int) -> float:
        """The chance once Shadow has put this many dice in the Hunt Box."""
        ours, theirs = self.state.teams[FREE].pool, self.state.teams[SHADOW].pool - allocated
        start = self.now._replace(may_use_ring=True)
        return sum(
            one * other * self.value(start._replace(dice=dice, spare=ours - dice, eyes=allocated + eyes))
            for eyes, one in enumerate(_at_most(binomial(theirs, 1 / 6), 3))
            for dice, other in enumerate(_at_most(binomial(ours, 1 / 2), 4))
        )

    def roughly(self) -> float:
        """A quick chance at any point of the turn, with a shallower search or none."""
        now = self.now
        if self.state.phase in (ACTION_PHASE, VICTORY_PHASE):
            has_ring = now.may_use_ring and now.spare and now.dice < 2
            return self.value(
                now._replace(dice=min(3, now.dice), spare=int(has_ring), may_use_ring=bool(has_ring))
            )
        # The table's turns begin before the roll, so this one is looked up with them.
        self._shadow_dice = (0, shadow_dice_a_turn(self.state))
        return self.ending(now.steps, now.hidden, now.rings, 0)

    def value(self, at: Moment) -> float:
        """The chance with the best play for the rest of the turn."""
        if at.damage >= self._stamina:
            return 0
        if not at.steps:
            return 1
        if (best := self._values.get(at)) is None:
            best = self.ending(at.steps, at.hidden, at.rings, at.damage + self._idles(at))
            if at.dice:
                best = max(best, self.acting(at._replace(dice=at.dice - 1)))
            elif at.may_use_ring and at.rings and at.spare:
                changed = at._replace(spare=at.spare - 1, rings=at.rings - 1, may_use_ring=False)
                best = max(best, _AFTER_A_RING * self.acting(changed))
            if not at.hidden and at.spare and self._strider_guides(at):
                best = max(best, _AFTER_A_SPARE_DIE * self.acting(at._replace(spare=at.spare - 1)))
            self._values[at] = best
        return best

    def acting(self, at: Moment) -> float:
        """The chance after moving, or hiding if the Fellowship is Revealed. `at` has paid for it already."""
        if not at.hidden:
            return self.value(at._replace(hidden=True, has_acted=True))
        if self.quest.in_mordor:
            return self._climb(at)
        return self._walk(at) if at.steps > CRACK_OF_DOOM else 0

    def _idles(self, at: Moment) -> bool:
        return self.quest.in_mordor and not at.has_acted

    def _strider_guides(self, at: Moment) -> bool:
        return at.damage < 3 and abilities.of_guide(self.state).hides_with_any_die

    @cached_property
    def _tiles(self) -> list[tuple[int | None, bool, bool, float]]:
        """The pool's damages (None for an Eye), with whether each reveals and stops, and its chance."""
        found, tiles = Counter[tuple[int | None, bool, bool]](), self.state.hunt.pool or ("1",)
        for id in tiles:
            tile, reveals = TILES[id], hunt.tile_reveals(id, self.quest.party.guide)
            damage = None if tile.is_eye else 4 if tile.value is None else tile.value
            found[damage, reveals, tile.stops] += 1
        return [(*kind, count / len(tiles)) for kind, count in found.items()]

    def _climb(self, at: Moment) -> float:
        rest = (at.dice, at.spare, at.moves + 1, at.eyes, at.rings, at.may_use_ring, True)
        total = 0.0
        for damage, reveals, stops, chance in self._tiles:
            steps, taken = (
                at.steps - (not stops),
                at.damage + (at.eyes + at.moves if damage is None else damage),
            )
            value = self.value(Moment(steps, not reveals, taken, *rest))
            if not (reveals or self.quest.party.companions) and taken > at.damage:
                # Gollum can take 1 off the damage by revealing the Fellowship.
                value = max(value, self.value(Moment(steps, False, taken - 1, *rest)))
            total += chance * value
        return total

    def _walk(self, at: Moment) -> float:
        rest = (at.dice, at.spare, at.moves + 1, at.eyes, at.rings, at.may_use_ring, True)
        spread = successes(hunt.hunt_dice(at.eyes), self._rerolls, min(5, 1 + at.moves) / 6)
        steps, found = at.steps - 1, 1 - spread[0]
        total = spread[0] * self.value(Moment(steps, True, at.damage, *rest))
        if found:
            eye = round(sum(count * chance for count, chance in enumerate(spread)) / found)
            progress = self.quest.party.progress + self.now.steps - steps
            is_seen = steps == CRACK_OF_DOOM or self.quest.passes_a_stronghold(progress)
            for damage, reveals, _, chance in self._tiles:
                taken = at.damage + (eye if damage is None else damage) + (reveals and is_seen)
                total += found * chance * self.value(Moment(steps, not reveals, taken, *rest))
        return total

    @cached_property
    def _rerolls(self) -> int:
        return hunt.rerolls(self.state)

    def ending(self, steps: int, hidden: bool, rings: int, damage: float) -> float:
        """The chance if the turn ends like this."""
        key = (steps, hidden, rings)
        if key not in self._endings:
            self._endings[key] = self._by_stamina(*key)
        climb = min(steps, CRACK_OF_DOOM)
        stamina = max(0, min(MOST_STAMINA - 0.01, self._stamina - damage - climb * self._harshness[0] + 0.5))
        chances, whole = self._endings[key], int(stamina)
        return chances[whole] + (stamina - whole) * (chances[whole + 1] - chances[whole])

    def _by_stamina(self, steps: int, hidden: bool, rings: int) -> list[float]:
        needs = self._shadow_needs - _SHADOW_DICE_FOR_A_STOP * min(steps, CRACK_OF_DOOM) * self._harshness[1]
        left, rate, spread = *self._shadow_dice, 0.7 + 0.13 * self._shadow_needs
        total, over = [0.0] * (MOST_STAMINA + 1), 1 / (1 + exp((self._shadow_needs - left) / spread))
        for turns in range(1, MOST_TURNS + 1):
            by_then = 1 / (1 + exp((needs - left - turns * rate) / spread)) if turns < MOST_TURNS else 1
            if by_then - over > 0.02 or turns == MOST_TURNS:
                for dice, share in self._pools:
                    weight = share * (by_then - over) / SCALE
                    row = race_table.chances(turns, dice, rings, steps, hidden)
                    total = [so_far + weight * chance for so_far, chance in zip(total, row, strict=True)]
                over = by_then
        return total

    @cached_property
    def _pools(self) -> list[tuple[int, float]]:
        """The dice that the Free Peoples will have in later turns, each with its weight."""
        state = self.state
        dice = max(POOLS[0], min(POOLS[-1], pool(state, FREE)))
        if dice == POOLS[-1] or has_entered(state, GANDALF_WHITE):
            return [(dice, 1)]
        returns = 0.55 if GANDALF_GREY in state.fellowship.companions else 0.75
        returns *= min(1, self.now.steps / 10)
        return [(dice, 1 - returns), (dice + 1, returns)]

    @cached_property
    def _harshness(self) -> tuple[float, float]:
        """For each step in Mordor, the damage and the wasted moves beyond those of the table's tiles."""
        tiles = [TILES[id] for id in self._mordor_pool]
        # Some numbered tiles will be drawn on the way, and the Eyes will return.
        kept = max(0.3, 1 - 0.035 * self.quest.to_the_gate)
        shares = [1 if tile.is_eye or tile.special else kept for tile in tiles]
        damage = moving = 0.0
        for tile, share in zip(tiles, shares, strict=True):
            damage += share * (_TYPICAL_EYE if tile.is_eye else 3.5 if tile.value is None else tile.value)
            moving += share * (not tile.stops)
        if not moving:
            return 0, 0
        return damage / moving - _TYPICAL_TILE, sum(shares) / moving - 1


def _at_most(chances: list[float], most: int) -> list[float]:
    return [*chances[:most], sum(chances[most:])]
