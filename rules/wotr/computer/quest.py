"""What the Fellowship's moves, wounds and Companions are worth to the Free Peoples, in Action dice."""

from functools import cached_property
from math import ceil, erf, sqrt

from rules.wotr.characters import abilities
from rules.wotr.characters.character_actions import THRONES
from rules.wotr.components.board import REGIONS, WORTH, distances
from rules.wotr.components.pieces import (
    CHARACTERS,
    CORRUPTION_TO_LOSE,
    CRACK_OF_DOOM,
    FREE,
    GANDALF_GREY,
    MINIONS,
    POINTS_TO_WIN,
    SHADOW,
    STRIDER,
    TILES,
)
from rules.wotr.computer import weights
from rules.wotr.computer.campaign import PRIZES
from rules.wotr.computer.garrisons import leisure
from rules.wotr.odds.hunt import hunt_odds
from rules.wotr.position import besieged, has_entered, is_haven, victory_points
from rules.wotr.ring import hunt, paths
from rules.wotr.ring.journey import GATES_OF_MORDOR
from rules.wotr.state import State
from rules.wotr.turn.action import AS_CHARACTER
from rules.wotr.turn.elven_rings import why_no_ring

TO_MORDOR = {region: min(distances(gate)[region] for gate in GATES_OF_MORDOR) for region in REGIONS}
DEFEAT = 50.0


class RingQuestEvaluator:
    def __init__(self, state: State) -> None:
        self.state, self.party = state, state.fellowship
        self.weight = 1.0
        """How much these prices are raised against the war's. That of an extra die must keep pace."""
        self.in_mordor = self.party.mordor_step is not None
        self.to_the_gate = 0 if self.in_mordor else max(0, TO_MORDOR[self.party.region] - self.party.progress)
        self.to_climb = CRACK_OF_DOOM - (self.party.mordor_step or 0)

    @cached_property
    def shadow_turns(self) -> float:
        """About how many turns Shadow needs to reach ten Victory points."""
        state = self.state
        besieging = sum(WORTH[region] for region in PRIZES if besieged(state, region) == FREE)
        wanted = POINTS_TO_WIN[SHADOW] - victory_points(state, SHADOW)
        return max(0, wanted - 0.6 * min(wanted, besieging)) / 1.3 + 8 * leisure(state)

    @cached_property
    def turns_needed(self) -> float:
        """About how many turns the Fellowship needs, if half the dice can move or hide it."""
        dice_needed = 1.3 * self.to_the_gate + 1.5 * self.to_climb + (not self.party.hidden)
        return dice_needed / (0.5 * self.state.teams[FREE].pool or 1) + 0.5 * (not self.in_mordor)

    @cached_property
    def haste(self) -> float:
        """From -1 to 1: how far behind the Fellowship is in the race."""
        return max(-1, min(1, (self.turns_needed - self.shadow_turns) / 2))

    def chance_in_mordor(self, corruption: float) -> float:
        """The chance of climbing the rest of the Mordor Track from this Corruption, by a normal curve."""
        tiles, companions = self.state.hunt, self.party.companions
        pool = tiles.pool + tiles.for_mordor
        if not self.in_mordor:
            pool += ("eye",) * tiles.drawn.count("eye")
        if not pool:
            return 1
        eye = 2.3 + 0.35 * len(companions)
        values = [
            eye if TILES[id].is_eye else 3.5 if (value := TILES[id].value) is None else value for id in pool
        ]
        draws = self.to_climb / max(0.3, 1 - sum(TILES[id].stops for id in pool) / len(pool))
        levels = sorted((abilities.level(self.state, id) for id in companions), reverse=True)
        shield = 0.85 * sum(levels[: ceil(draws)])
        margin = CORRUPTION_TO_LOSE - 0.5 - corruption + shield - draws * (sum(values) / len(values) + 0.2)
        return 0.5 * (1 + erf(margin / (1.7 * sqrt(2 * draws))))

    @cached_property
    def wound(self) -> float:
        """The price of one Corruption. It rises as the chance of surviving Mordor falls toward a half."""
        chance = self.chance_in_mordor(self.party.corruption + 0.9 * self.to_the_gate)
        return weights.CORRUPTION * (0.7 + 3 * min(0.5, 1 - chance)) * (1.3 if self.in_mordor else 1)

    @cached_property
    def wound_to_shadow(self) -> float:
        return self.wound * weights.CORRUPTION_TO_SHADOW / weights.CORRUPTION

    def corruption(self, amount: float) -> float:
        now = self.party.corruption
        return -DEFEAT if now + amount >= CORRUPTION_TO_LOSE else -self.wound * max(amount, -now)

    @cached_property
    def rests(self) -> bool:
        """Whether the Fellowship should wait, because it has time in hand and a poor chance in Mordor.

        Waiting can bring healing, better tiles or a military win.
        """
        if self.in_mordor or self.haste > -0.5:
            return False
        corruption = self.party.corruption
        spare = leisure(self.state)
        wanted = 0.35 + 0.62 * spare if self.state.turn < 45 or corruption else 0
        return self.chance_in_mordor(corruption + 0.9 * self.to_the_gate) < wanted and (
            corruption > 0 or spare > 0.5
        )

    @cached_property
    def tempo(self) -> float:
        """The worth of one step toward Mordor."""
        if self.in_mordor:
            return (weights.CLIMB + weights.CLIMB_IN_HASTE * self.haste) * (1 - 0.7 * leisure(self.state))
        return weights.STEP + weights.STEP_IN_HASTE * self.haste

    def _to_a_haven(self, region: str) -> int:
        return min((distances(region)[prize] for prize in PRIZES if is_haven(self.state, prize)), default=0)

    def move(self) -> float:
        state, party = self.state, self.party
        odds = hunt_odds(state)
        if self.in_mordor:
            eyes = sum(TILES[id].is_eye for id in state.hunt.pool) / max(1, len(state.hunt.pool))
            in_the_box = state.teams[FREE].hunting + state.teams[SHADOW].hunting
            waiting_saves = self.wound * (eyes * (in_the_box - 2.2) - (not party.moved_or_hid))
            if self.to_climb == 1 and self._survives_any_tile(in_the_box):
                return DEFEAT
            return self.tempo - weights.PATIENCE * waiting_saves
        if not self.to_the_gate or (self.rests and self._to_a_haven(party.region) <= party.progress):
            return -1
        tile_at_moria = 0.7 * self.passes_a_stronghold(party.progress + 1)
        harm = (
            weights.CORRUPTION * (odds.damage + tile_at_moria * odds.revealed)
            + 0.3 * self.tempo * odds.revealed
        )
        return self.tempo * (1.3 + self._reaches_the_gate()) - harm

    def _reaches_the_gate(self) -> bool:
        """Whether the dice left, with an Elven Ring if need be, can take the Fellowship to Mordor this turn.

        Falling one step short wastes the whole of the next turn.
        """
        player = self.state.teams[FREE]
        dice = sum(face in AS_CHARACTER for face in player.dice) + (not why_no_ring(self.state, FREE))
        return self.to_the_gate + (not self.party.hidden) <= dice

    def _survives_any_tile(self, eye: int) -> bool:
        tiles = [TILES[id] for id in self.state.hunt.pool]
        worst = max(
            (eye if tile.is_eye else 6 if tile.value is None else tile.value for tile in tiles), default=0
        )
        shield = abilities.level(self.state, self.party.guide)
        return self.party.corruption + worst - shield < CORRUPTION_TO_LOSE

    def passes_a_stronghold(self, progress: int) -> bool:
        start = self.party.region
        return any(
            distances(start)[region] <= progress
            and distances(start)[region] + TO_MORDOR[region] == TO_MORDOR[start]
            for region in paths.strongholds(self.state, ("moria", "dol-guldur"))
        )

    def hide(self) -> float:
        idling = self.wound if self.in_mordor and not self.party.moved_or_hid else 0
        return self.tempo * (1 + (self.to_the_gate > 0 and self._reaches_the_gate())) + idling

    def with_die(self, face: str) -> float:
        """What it is worth to spend this die on moving, or on hiding if the Fellowship is Revealed."""
        return self.move() if self.party.hidden else self.hide()

    def die_kept(self, face: str) -> float:
        """What an unused die of this face may yet do for the Fellowship, other than move it."""
        return 0

    def elven_ring(self) -> float:
        """What it costs to use one. It costs less when the race is being lost, or few turns are left."""
        has_spares = self.turns_needed < self.state.teams[FREE].rings + 1
        urgency = 1.2 * self.haste * min(1, self.state.turn / 6) ** 2
        return weights.ELVEN_RING - urgency - 0.8 * has_spares + leisure(self.state)

    def revealing(self) -> float:
        """What Shadow gains if the Fellowship is revealed."""
        return 0.9

    def setback(self, steps: int) -> float:
        """What Shadow gains if the Fellowship is put this much further from Mordor."""
        party = self.party
        bars_the_gate = TO_MORDOR[party.region] == party.progress and not self.state.teams[FREE].dice
        return steps * (4 if bars_the_gate else 1.3 if self.to_the_gate <= 1 else 0.7)

    def more_eyes(self, count: int) -> float:
        """What Shadow gains from this many more dice in the Hunt Box now."""
        state = self.state
        dice = sum(face in AS_CHARACTER for face in state.teams[FREE].dice) - (not self.party.hidden)
        moves = max(0, min(dice, self.to_climb if self.in_mordor else self.to_the_gate))
        now, then = hunt_odds(state), hunt_odds(state, state.teams[SHADOW].hunting + count)
        return moves * self.wound_to_shadow * (then.damage + then.revealed - now.damage - now.revealed)

    def with_tile(self, tile: str) -> float:
        """What its owner gains from putting this special tile in play."""
        is_free = TILES[tile].special == FREE
        better_by = (2 - (TILES[tile].value or 0)) * self.wound if is_free else 3 * self.wound_to_shadow
        return better_by * min(1, self.to_climb / 14) * (1.5 if self.to_the_gate <= 1 else 1)

    def hunt_dice(self) -> int:
        """How many dice Shadow wants to allocate to the Hunt.

        It wants none if the Fellowship can already reach Mordor, or is in Mordor and well behind in the race.
        """
        if self.in_mordor:
            return 0 if self.haste > 0.3 else weights.HUNT_DICE_IN_MORDOR
        return 0 if self.to_the_gate == 0 else weights.HUNT_DICE

    def standing_at(self, region: str) -> float:
        if self.rests:
            return -self._to_a_haven(region) * 1.2 - 0.1 * TO_MORDOR[region]
        rerolls = len(hunt.watchers(self.state, region))
        # Being revealed on the way out of a Shadow Stronghold costs a tile too (FEL-8).
        exposure = 0.25 * rerolls + 0.5 * self.wound * len(paths.strongholds(self.state, (region,)))
        return -self.tempo * TO_MORDOR[region] - exposure * bool(TO_MORDOR[region])

    def _ambush(self, touched: paths.Touched) -> float:
        return 1.4 * self.wound * len(paths.ambushes(self.state, touched, may_reveal=True))

    def revealed_at(self, region: str, touched: paths.Touched) -> float:
        tiles = len(paths.strongholds(self.state, touched))
        return self.standing_at(region) - 1.3 * self.wound * tiles - self._ambush(touched)

    def declared_at(self, region: str, touched: paths.Touched) -> float:
        """What declaring in this region gains, compared with not declaring."""
        party = self.party
        if region == party.region and not is_haven(self.state, region):
            return -1
        value = self.standing_at(region) - 0.8 * self._ambush(touched)
        if is_haven(self.state, region):
            nation = REGIONS[region].nation
            value += self.corruption(-1) + 0.3 * bool(nation and not self.state.politics[nation].active)
        if self.rests:
            return value - self.standing_at(party.region) - 0.05
        undeclared = (
            -self.tempo * self.to_the_gate
            - 0.25 * hunt.rerolls(self.state)
            - 0.4 * self.passes_a_stronghold(party.progress)
        )
        return value - undeclared - 0.15 + 3 * (region in GATES_OF_MORDOR and region != party.region)

    def enter_mordor(self) -> float:
        return -1 if self.rests else 5

    def companion(self, id: str) -> float:
        """What it costs to lose him from the Fellowship: the damage that he would have absorbed later."""
        party = self.party
        tiles_to_come = self.to_climb - self.in_mordor + 0.6 * self.to_the_gate
        # A tile takes one Companion at most, so with many left the Ring-bearers may fall before they do.
        in_time = max(0.1, 1 - party.corruption * max(3, len(party.companions)) / 72)
        use = weights.LEVEL * min(1, (tiles_to_come + 0.1) / len(party.companions)) * in_time
        value = self.wound * abilities.level(self.state, id) * use
        if id == STRIDER and not self.in_mordor:
            value += weights.STRIDER_GUIDING * in_time
        if id == GANDALF_GREY:
            value -= weights.GANDALF_RETURNING * (
                1 if any(has_entered(self.state, minion) for minion in MINIONS) else 0.7
            )
        return value

    def crown_from(self, region: str) -> float:
        """What it is worth to have Strider here, for how near he is to becoming Aragorn."""
        state = self.state
        thrones = [
            throne
            for throne in THRONES
            if is_haven(state, throne) and (throne == region or not besieged(state, throne))
        ]
        if not thrones:
            return 0
        moves = ceil(min(distances(region)[throne] for throne in thrones) / CHARACTERS[STRIDER].level)
        turns_left = min(self.shadow_turns, self.turns_needed + 8 * leisure(state))
        return max(0, weights.EXTRA_DIE * turns_left - 2) * 0.5**moves
