"""The hard level's view of the Free Peoples' war: guarding against Shadow's best plan, and raiding."""

from functools import cached_property

from rules.wotr.components.board import STRONGHOLDS
from rules.wotr.components.forces import Force, force, has_units, without
from rules.wotr.components.pieces import FREE, SHADOW
from rules.wotr.computer.garrisons import FreeGarrisons, leisure
from rules.wotr.computer.raids import RaidSearch
from rules.wotr.computer.strategy import ConquestEvaluator
from rules.wotr.computer.war import MilitaryEvaluator
from rules.wotr.position import figures_at, holds_stronghold


class DefenceEvaluator(MilitaryEvaluator):
    @cached_property
    def garrisons(self) -> FreeGarrisons:
        garrisons = FreeGarrisons(self.state, FREE)
        for target, threat in ConquestEvaluator.of(self.state, SHADOW).threats():
            garrisons.threats[target].append(threat)
        return garrisons

    @cached_property
    def raids(self) -> RaidSearch:
        return RaidSearch(self)

    @cached_property
    def ambition(self) -> float:
        return max(0.05, 1.2 * leisure(self.state))

    def holding(self, region: str, figures: Force) -> float:
        """No raid leaves a Stronghold open, as any Shadow unit could then walk in."""
        is_manned = region in STRONGHOLDS and region in self.danger and has_units(figures)
        return super().holding(region, figures) + 0.7 * is_manned

    def _gain(self, source: str, end: str, party: Force) -> float:
        present, there = (figures_at(self.state, FREE, region) for region in (source, end))
        stacks = {source: without(present, party), end: force(there + party)}
        return super()._gain(source, end, party) + self.raids.gain(source, stacks)

    def attack(self, origin: str, site: str, party: Force) -> float:
        raid, value = self.raids.raid_from(origin), super().attack(origin, site, party)
        if raid and raid.target == site:
            return max(
                value, (1.2 + 0.3 * self.raids.worth) * min(1, 2 * self.outlook(origin, site, party).chance)
            )
        if origin != site and holds_stronghold(self.state, SHADOW, site):
            # The attack does nothing unless the Army then leaves its post to lay the siege.
            return value + min(0, self.march(origin, site, party))
        return value

    def _mustered(self, region: str, figures: Force, hits: float) -> float:
        stronger = {region: force(figures_at(self.state, FREE, region) + figures)}
        return super()._mustered(region, figures, hits) + max(0, self.raids.gain(region, stronger))

    def diplomacy(self, nation: str) -> float:
        is_at_peace = self.state.politics[nation].steps > 0
        return super().diplomacy(nation) + (self.raids.gain("", {}, nation) if is_at_peace else 0)
