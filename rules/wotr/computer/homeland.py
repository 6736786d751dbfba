"""Shadow's view of the Free Peoples' other way to win: the chance that they take 4 points of its homeland."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import NamedTuple

from rules.wotr.armies.marching import mobile
from rules.wotr.components.board import OWNER, STRONGHOLDS, WORTH, distances, reach
from rules.wotr.components.forces import Force, force, nations, without
from rules.wotr.components.pieces import FREE, POINTS_TO_WIN, SHADOW
from rules.wotr.computer import weights
from rules.wotr.computer.campaign import PRIZES, steps_to_rouse
from rules.wotr.computer.forecast import OPEN, SIEGE, ArmyStrength, forecast, power, terrain
from rules.wotr.position import armies, army, besieged, figures_at, holds_stronghold, victory_points
from rules.wotr.state import State

HOMES = tuple(prize for prize in PRIZES if OWNER[prize] == SHADOW)
_FURTHEST_RAID, _FURTHEST_RESCUE = 4, 4
_WORTH_A_RESCUE = 0.3
"""No rescue is looked for against a raid with less chance than this."""
_NOBODY = ArmyStrength(0, 0, 0)


class Raider(NamedTuple):
    origin: str
    host: ArmyStrength
    wait: float
    """The actions that it needs to get to a Settlement, with its Nations' steps to war."""


class Change(NamedTuple):
    """How a move would leave the board."""

    stacks: Mapping[str, Force]
    """Shadow's figures in each region where they would differ."""
    beaten: str = ""
    """The region of a Free Peoples Army that would be gone."""
    roused: str = ""
    """A Shadow Nation that would be one step nearer to war."""


class Homeland:
    def __init__(self, state: State) -> None:
        self._state = state
        self._armies = {region: army(state, SHADOW, region) for region in armies(state, SHADOW)}
        self._besieged = {region for region in self._armies if besieged(state, region) == SHADOW}
        self.is_last_turn = victory_points(state, FREE) >= POINTS_TO_WIN[FREE]
        """Whether the Free Peoples win if the turn ends like this."""
        self._rescues: dict[tuple[str, ArmyStrength, bool, str, Force, str], float] = {}

    @cached_property
    def losses(self) -> dict[str, float]:
        """The chance that the Free Peoples take and keep each Settlement."""
        return {home: self._loss(home, Change({})) for home in HOMES}

    @cached_property
    def chance(self) -> float:
        """That the Free Peoples win by raids, if Shadow is slow to answer them."""
        return _chance_of_a_win(self.losses)

    def safety(self, change: Change) -> float:
        """What it is worth, in Action dice, that the change lowers the Free Peoples' chance."""
        stake = weights.MILITARY_LOSS * (3 if self.is_last_turn else 1)
        return stake * (_alarm(self.chance) - _alarm(self._chance_after(change)))

    def at_stake(self, region: str) -> str:
        """The Settlement most in danger that an Army in this region could save, if any is."""
        near = [home for home in HOMES if distances(home)[region] <= _FURTHEST_RESCUE]
        needy = [home for home in near if self.losses[home] >= _WORTH_A_RESCUE]
        return max(needy, key=lambda home: self.losses[home] - 0.2 * distances(home)[region], default="")

    def march(self, source: str, end: str, party: Force) -> float:
        return self.safety(Change(self._moved(source, end, party)))

    def recruit(self, region: str, figures: Force) -> float:
        return self.safety(Change({region: force(figures_at(self._state, SHADOW, region) + figures)}))

    def attack(self, origin: str, site: str, party: Force, chance: float) -> float:
        """`party` advances if the battle is won, and is gone if it is lost."""
        moved = self._moved(origin, site, party)
        if origin != site and holds_stronghold(self._state, FREE, site):
            return self.safety(Change(moved))  # The defenders will withdraw.
        left = {origin: without(figures_at(self._state, SHADOW, origin), party)}
        return chance * self.safety(Change(moved, beaten=site)) + (1 - chance) * self.safety(Change(left))

    def _moved(self, source: str, end: str, party: Force) -> dict[str, Force]:
        present, there = (figures_at(self._state, SHADOW, region) for region in (source, end))
        return {} if source == end else {source: without(present, party), end: force(there + party)}

    def _chance_after(self, change: Change) -> float:
        changed = {home: self._loss(home, change) for home in HOMES if self._touches(change, home)}
        losses = self.losses | changed
        return self.chance if losses == self.losses else _chance_of_a_win(losses)

    def _touches(self, change: Change, home: str) -> bool:
        if change.beaten or change.roused or home in change.stacks:
            return True
        is_near = any(distances(home)[region] <= _FURTHEST_RESCUE for region in change.stacks)
        return is_near and self.losses[home] >= _WORTH_A_RESCUE

    @cached_property
    def _raiders(self) -> dict[str, list[Raider]]:
        found: dict[str, list[Raider]] = {home: [] for home in HOMES}
        for origin, host, delay in self._free_armies():
            if any(distances(origin)[home] <= _FURTHEST_RAID for home in HOMES):
                road = reach(origin, _FURTHEST_RAID, may_cross=self._is_open)
                for home in road.keys() & found.keys():
                    found[home].append(Raider(origin, host, road[home] + delay * (origin != home)))
        return found

    def _free_armies(self) -> Iterator[Raider]:
        """Those that could raid, each with the wait before it can set out."""
        state = self._state
        for origin in armies(state, FREE):
            figures, is_shut_in = army(state, FREE, origin), besieged(state, origin) == FREE
            steps = min(steps_to_rouse(state, nation) for nation in nations(figures))
            # Raiders who hold a Settlement or besiege one are slow to leave it.
            delay = 0.8 * steps + 2 * is_shut_in + (origin in HOMES) + 2 * self.is_last_turn
            if origin in HOMES or (not is_shut_in and delay < 4):
                yield Raider(origin, power(figures), delay)

    def _is_open(self, region: str) -> bool:
        """A small Army is soon brushed aside."""
        return power(self._armies.get(region, ())).hits < 3

    def _loss(self, home: str, change: Change) -> float:
        garrison, is_walled = power(change.stacks.get(home, self._armies.get(home, ()))), home in STRONGHOLDS
        raiders = [raider for raider in self._raiders[home] if raider.origin != change.beaten]
        if home in self._state.captured:
            inside = next((raider.host for raider in raiders if raider.origin == home), _NOBODY)
            if inside.hits or not garrison.hits:
                return 1 - self._rescue(home, inside, change, is_lost=True)
        met, ground = (garrison.garrison(), SIEGE) if is_walled else (garrison, terrain(home))
        fighting, worst = (0.3 + is_walled) * (garrison.hits > 0), 0.0
        for _, host, wait in raiders:
            chance = forecast(host, met, ground).chance / (1 + ((wait + fighting) / weights.EVEN_RAID) ** 3)
            if chance > max(worst, _WORTH_A_RESCUE):
                rescue = self._rescue(home, host, change, is_lost=False)
                chance -= (chance - _WORTH_A_RESCUE) * rescue
            worst = max(worst, chance)
        return worst

    def _rescue(self, home: str, raiders: ArmyStrength, change: Change, *, is_lost: bool) -> float:
        """The chance that the best placed Army beats the raiders, or takes the Settlement back, in time."""
        apart, best = distances(home), 0.0
        for region, figures in {**self._armies, **change.stacks}.items():
            if apart[region] <= _FURTHEST_RESCUE and region not in self._besieged:
                key = (home, raiders, is_lost, region, figures, change.roused)
                if key not in self._rescues:
                    self._rescues[key] = self._rescue_by(*key)
                best = max(best, self._rescues[key])
        return best

    def _rescue_by(
        self, home: str, raiders: ArmyStrength, is_lost: bool, region: str, figures: Force, roused: str
    ) -> float:
        host = power(mobile(self._state, figures))
        if not host.hits or (region == home and not is_lost):
            return 0
        wait = distances(home)[region] + (not is_lost)
        if raiders.hits:
            politics = self._state.politics
            wait += min(max(0, politics[nation].steps - (nation == roused)) for nation in nations(figures))
        if is_lost and raiders.hits and home in STRONGHOLDS:
            return weights.IN_TIME ** (wait + 1) * forecast(host, raiders.garrison(), SIEGE).chance
        return weights.IN_TIME**wait * forecast(host, raiders, terrain(home) if is_lost else OPEN).chance


def _alarm(chance: float) -> float:
    """A small chance counts for less, since there is still time to answer a raid that does set out."""
    return chance**2 / (chance + weights.CALM)


def _chance_of_a_win(losses: Mapping[str, float]) -> float:
    """If each Settlement is lost, or not, independently of the others."""
    by_points = [1.0] + [0.0] * (POINTS_TO_WIN[FREE] - 1)
    for home, loss in losses.items():
        if loss:
            if_lost = [0.0] * WORTH[home] + by_points
            by_points = [kept + loss * (lost - kept) for kept, lost in zip(by_points, if_lost, strict=False)]
    return 1 - sum(by_points)
