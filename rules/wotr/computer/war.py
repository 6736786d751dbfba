"""What a march, an attack or a recruit is worth to one side. Everything is priced in Action dice."""

from functools import cached_property
from typing import Self, cast

from rules.wotr.armies.marching import mobile
from rules.wotr.characters import versions
from rules.wotr.components.board import OWNER, REGIONS, STRONGHOLD, STRONGHOLDS, WORTH, distances, settlements
from rules.wotr.components.forces import (
    LEADERS,
    NAZGUL,
    REGULARS,
    Force,
    force,
    nations,
    only,
    units,
    without,
)
from rules.wotr.components.pieces import (
    ARAGORN,
    ENEMY,
    FREE,
    GANDALF_WHITE,
    GARRISON_LIMIT,
    NATIONS_OF,
    POINTS_TO_WIN,
    SARUMAN,
    SHADOW,
    STACKING_LIMIT,
    STRIDER,
    WITCH_KING,
    Side,
)
from rules.wotr.computer import campaign, weights
from rules.wotr.computer.campaign import PRIZES, AttackPlan
from rules.wotr.computer.forecast import SIEGE, ArmyStrength, BattleForecast, forecast, power, terrain
from rules.wotr.computer.garrisons import ENTS, FreeGarrisons, ShadowGarrisons, at_war, leisure
from rules.wotr.computer.recent import Recent
from rules.wotr.politics import may_enter
from rules.wotr.position import (
    armies,
    army,
    besieged,
    controller,
    fellowship_region,
    figures_at,
    has_entered,
    holds_stronghold,
    is_at_war,
    victory_points,
)
from rules.wotr.state import State

_DIE_BEARERS = frozenset((GANDALF_WHITE, ARAGORN, STRIDER))
_RECENT = Recent["MilitaryEvaluator"](8)


class MilitaryEvaluator:
    def __init__(self, state: State, side: Side) -> None:
        self.state, self.side, self.enemy = state, side, ENEMY[side]
        self.points = {one: victory_points(state, one) for one in (FREE, SHADOW)}
        self._marches: dict[tuple[str, str, Force], float] = {}
        self._recruits: dict[tuple[str, Force], float] = {}

    @classmethod
    def of(cls, state: State, side: Side) -> Self:
        """The evaluator of this board, which may have worked out its plan and some prices already.

        The key holds all that an evaluator may read: nothing of dice, hands or the steps to come.
        """
        party, battle = state.fellowship, state.battle
        key = (
            (cls, side, state.turn, state.captured, state.eliminated, versions.public(state)),
            [tuple(figures.items()) for figures in state.figures.values()],
            (*state.politics.values(), *state.reinforcements.values()),
            (
                *(team.table for team in state.teams.values()),
                *(card in state.teams[FREE].played for card in ENTS),
            ),
            (fellowship_region(state), party.hidden, party.companions),
            (battle.site, battle.attacker) if battle and battle.terms.landed else (),
        )
        return cast(Self, _RECENT.get(tuple(map(tuple, key)), lambda: cls(state, side)))

    @cached_property
    def tolls(self) -> campaign.Tolls:
        return campaign.tolls_for(self.state, self.side)

    @cached_property
    def garrisons(self) -> FreeGarrisons | ShadowGarrisons:
        return (FreeGarrisons if self.side == FREE else ShadowGarrisons)(self.state, self.side)

    @property
    def danger(self) -> dict[str, float]:
        """For each City and Stronghold that the side holds, the worth of more garrison there."""
        return self.garrisons.danger

    @cached_property
    def campaigns(self) -> list[AttackPlan]:
        state, side = self.state, self.side
        hosts = {}
        for region in armies(state, side):
            figures = mobile(state, army(state, side, region))
            host = power(figures if side == SHADOW else at_war(state, figures))
            is_needed_at_home = side == FREE and self.danger.get(region, 0) > 0.1 + 0.1 * self.points[FREE]
            if host.hits and besieged(state, region) != side and not is_needed_at_home:
                hosts[region] = host
        return campaign.plan(state, side, hosts, self.tolls)

    @cached_property
    def roles(self) -> dict[str, AttackPlan]:
        return {region: one for one in self.campaigns for region in (one.lead, *one.supports)}

    @cached_property
    def ambition(self) -> float:
        """How much the side cares for conquest. The Free Peoples do when a win is near, or they have time."""
        if self.side == SHADOW:
            return 1
        wanted, cost = POINTS_TO_WIN[FREE] - self.points[FREE], 0.0
        for one in self.campaigns:
            if OWNER[one.target] == SHADOW and wanted > 0:
                wanted, cost = wanted - WORTH[one.target], cost + one.cost
        nearness = 0.1 if wanted > 0 else max(0.1, min(2.5, weights.AMBITION / (cost + 1) - 0.5))
        return max(nearness, 1.2 * leisure(self.state))

    def urgency(self, one: AttackPlan) -> float:
        weight = 0.6 + 0.6 * one.merit / self.campaigns[0].merit
        if OWNER[one.target] != self.side:
            return weight * self.ambition
        return weight * min(2, one.merit * 3)

    def prize(self, region: str) -> float:
        """What taking this Settlement is worth."""
        worth = WORTH.get(region, 0)
        if controller(self.state, region) != self.enemy:
            return 0
        if not worth:
            return 0.15
        if OWNER[region] == self.side:
            return worth * (6 if self.points[self.enemy] >= POINTS_TO_WIN[self.enemy] else 1.5)
        wins = self.points[self.side] + worth >= POINTS_TO_WIN[self.side]
        return worth * (4 if wins else 1.5 * max(0.4, self.ambition))

    def holding(self, region: str, figures: Force) -> float:
        return self.garrisons.holding(region, figures)

    def parties(self, everyone: Force) -> list[Force]:
        return parties(everyone)

    def joining(self, region: str, figures: Force) -> float:
        there = figures_at(self.state, self.side, region)
        return self.holding(region, force(there + figures)) - self.holding(region, there)

    def _on_call(self, region: str, figures: Force) -> float:
        """What figures are worth for being near a threatened City or Stronghold that they can reinforce."""
        best, apart = 0.0, distances(region)
        for prize, danger in self.danger.items():
            if danger > 0.1 and 0 < apart[prize] <= 2 and not besieged(self.state, prize):
                able = tuple([id for id in figures if may_enter(self.state, id, prize)])
                best = max(best, self.joining(prize, able) * (0.25 if apart[prize] == 1 else 0.08))
        return best

    def peril(self, region: str, figures: Force) -> float:
        """The risk of losing Gandalf the White, Aragorn or Strider, and a die with him, in a small Army."""
        hits = power(figures).hits
        if not hits or _DIE_BEARERS.isdisjoint(figures):
            return 0
        apart = distances(region)
        near = [power(host).hits for at, host in self.state.figures[self.enemy].items() if apart[at] <= 3]
        return 4 * max(0, min(1, max(near, default=0) / (hits + 1) - 1))

    def march(self, source: str, end: str, party: Force) -> float:
        if (source, end, party) not in self._marches:
            self._marches[source, end, party] = self._march(source, end, party)
        return self._marches[source, end, party]

    def _gain(self, source: str, end: str, party: Force) -> float:
        """What a march does for the side's conquests."""
        taken = self.prize(end) if not army(self.state, self.enemy, end) else 0
        whole = power(figures_at(self.state, self.side, source))
        return taken + self._progress(source, end, power(party), whole)

    def _march(self, source: str, end: str, party: Force) -> float:
        state, side = self.state, self.side
        present, there = figures_at(state, side, source), figures_at(state, side, end)
        staying, host = without(present, party), power(party)
        value = self._gain(source, end, party)
        value += self.joining(end, party) + self.holding(source, staying) - self.holding(source, present)
        if side == FREE:
            value += self._on_call(end, party) - self._on_call(source, party)
            value += (
                self.peril(source, present) - self.peril(source, staying) - self.peril(end, there + party)
            )
            value += self.peril(end, there)
        value -= 0.5 * max(0, host.units + power(there).units - STACKING_LIMIT)
        if besieged(state, source) == self.enemy and not units(staying):
            value -= 0.5
        if side == SHADOW and state.fellowship.hidden:
            hunted = fellowship_region(state)
            value += 0.2 * ((end == hunted and not units(there)) - (source == hunted and not units(staying)))
        return value - 0.03

    def _progress(self, source: str, end: str, host: ArmyStrength, whole: ArmyStrength) -> float:
        one = self.roles.get(source)
        if one is None:
            return 0
        goal = one.supports.get(source, one.target)
        cost = campaign.roads(goal, self.tolls).cost
        gained = min(cost[source] - cost[end], distances(source)[end])
        if source == one.lead and gained > 0 and self._waits(one, whole):
            return 0
        size = min(1, host.hits / min(whole.hits, one.need)) * min(
            1, 0.4 + host.hits / 5 + (source == one.lead)
        )
        return weights.MARCH * gained * self.urgency(one) * size

    def _waits(self, one: AttackPlan, host: ArmyStrength) -> bool:
        """Whether the main Army should stay where it is, for other Armies to join it or for more recruits."""
        if any(meeting == one.lead for meeting in one.supports.values()):
            return True
        can_recruit = OWNER.get(one.lead) == self.side and host.units < STACKING_LIMIT
        return one.short > (1 if can_recruit else 4)

    def outlook(self, origin: str, site: str, party: Force) -> BattleForecast:
        is_assault = origin == site and besieged(self.state, site) == self.enemy
        ground = SIEGE if is_assault else terrain(site)
        return forecast(power(party), power(army(self.state, self.enemy, site)), ground)

    def attack(self, origin: str, site: str, party: Force) -> float:
        state, one = self.state, self.roles.get(origin)
        host, defence = power(party), power(army(state, self.enemy, site))
        chance, rounds, losses = self.outlook(origin, site, party)
        urgency = self.urgency(one) if one else 0.5 * self.ambition
        if origin == site and besieged(state, site) == self.enemy:
            is_expected = bool(one and one.supports)
            if chance < (0.75 if is_expected else weights.LEAST_ASSAULT_CHANCE) and self.prize(site) < 4:
                return -1
            share = min(1, (1 + host.elites) / (rounds + 0.5))
            return chance * (0.9 * urgency + self.prize(site) * share * 0.6) - 0.3
        goal = one and one.supports.get(origin, one.target)
        is_on_the_way = bool(goal and campaign.roads(goal, self.tolls).onward.get(origin) == site)
        if holds_stronghold(state, self.enemy, site):
            is_ready = is_on_the_way or forecast(host, defence.garrison(), SIEGE).chance > 0.7
            return (weights.LAYING_SIEGE * urgency if is_ready else -0.5) - 4 * max(0, 0.75 - chance)
        gain = self.prize(site) + 0.12 * defence.hits + is_on_the_way * urgency * 1.1
        if besieged(state, site) == self.side:
            gain += 0.5 * defence.hits if origin == site else 3
        elif self.side == FREE:
            gain += 0.15 * defence.hits
        present = figures_at(state, self.side, origin)
        exposed = self.holding(origin, present) * min(1, losses / host.hits)
        return (
            chance * gain
            - (1 - chance) * (1.5 + 0.2 * host.hits)
            - 0.12 * losses
            - exposed
            - 0.15
            - self.rousing(site)
        )

    def rousing(self, site: str) -> float:
        """What it costs Shadow that attacking this Army brings its Nations nearer to mustering."""
        state = self.state
        if self.side == FREE or not (
            has_entered(state, WITCH_KING) or any(is_at_war(state, nation) for nation in NATIONS_OF[FREE])
        ):
            return 0  # The first Nation At War lets the Witch-king in.
        cost = 0.0
        for nation in nations(army(state, FREE, site)):
            steps = state.politics[nation].steps
            for hold in settlements(nation, STRONGHOLD) if 0 < steps < 3 else ():
                if hold != site and hold not in state.captured and not besieged(state, hold):
                    near = [at for at in armies(state, SHADOW) if power(army(state, SHADOW, at)).hits >= 7]
                    is_covered = any(distances(hold)[at] <= 2 for at in near)
                    cost += weights.ROUSING / steps * (0.25 if is_covered else 1)
        return cost

    def recruit(self, region: str, figures: Force) -> float:
        if (region, figures) not in self._recruits:
            self._recruits[region, figures] = self._recruit(region, figures)
        return self._recruits[region, figures]

    def _recruit(self, region: str, figures: Force) -> float:
        host = power(figures)
        there = power(figures_at(self.state, self.side, region))
        limit = GARRISON_LIMIT if besieged(self.state, region) == self.side else STACKING_LIMIT
        hits = max(0, host.hits - max(0, there.units + host.units - limit))
        value = self.joining(region, figures) + hits * 0.08
        if self.side == FREE and region not in PRIZES:
            value += self._on_call(region, figures)
        if NAZGUL in figures:
            value += figures.count(NAZGUL) * 0.07 * self.state.reinforcements[NAZGUL]
        return value + self._mustered(region, figures, hits)

    def _mustered(self, region: str, figures: Force, hits: float) -> float:
        """What recruits do for the side's conquests. `hits` leaves out those for whom there is no room."""
        best, apart, host = 0.0, distances(region), power(figures)
        for one in self.campaigns:
            lead = power(figures_at(self.state, self.side, one.lead))
            useful = min(hits, one.short) + 0.45 * max(0, hits - one.short) * (one.need > 4)
            useful += host.elites * 0.5 * (one.target in STRONGHOLDS and lead.elites < 4)
            if self.side == FREE and region == one.lead:
                useful += 0.6 * min(host.leadership, max(0, 3 - lead.leadership))
            away = 0 if region == one.lead else 1 if region in one.supports else 1 + apart[one.lead]
            best = max(best, weights.RECRUIT * useful * self.urgency(one) * 0.72**away)
        return best

    def promotion(self, region: str) -> float:
        """What turning a Regular into an Elite does for the side's conquests."""
        one = self.roles.get(region)
        return 0.42 * self.urgency(one) if one and one.need > 4 else 0

    def diplomacy(self, nation: str) -> float:
        state, standing = self.state, self.state.politics[nation]
        if standing.steps == 0:
            return 0
        if self.side == SHADOW:
            if nation == "isengard":
                return 1.2 if has_entered(state, SARUMAN) else 2.6
            return 2.2 if nation == "sauron" else weights.SOUTHRONS_TO_WAR
        # War lets a Nation muster, which is no help to a Settlement that is already besieged.
        dangers = [
            danger
            for prize, danger in self.danger.items()
            if REGIONS[prize].nation == nation and not besieged(state, prize)
        ]
        danger = (
            (max(dangers, default=0) + 2 * sum(dangers)) / 3 * bool(state.reinforcements[f"{nation}-elite"])
        )
        value = 0.2 + 0.7 * leisure(state) + danger * weights.DIPLOMACY * (1.3, 1, 0.8)[standing.steps - 1]
        others_at_war = sum(is_at_war(state, other) for other in NATIONS_OF[FREE])
        summons_a_minion = others_at_war == 4 or not (others_at_war or has_entered(state, WITCH_KING))
        return value * (1 if standing.active else 0.6) - 0.35 * (standing.steps == 1 and summons_a_minion)


def parties(everyone: Force) -> list[Force]:
    """The groups worth moving, largest first: the whole Army, all but a few units, or just one unit."""
    spare = units(everyone)[:-1]
    regulars = [id for id in units(everyone) if id in REGULARS][: len(spare)] or spare[:1]
    most = [without(everyone, regulars[:count]) for count in range(min(len(regulars), 5) + 1)]
    # With a Leader, one unit can move for a Character die.
    few = [(*spare[:1], *only(everyone, LEADERS)[:1]), spare[:1]] if spare else []
    return list(dict.fromkeys([*most, *few]))
