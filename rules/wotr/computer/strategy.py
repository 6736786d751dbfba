"""The hard level's view of Shadow's war. A move is worth what it takes off the cost of the whole conquest."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from rules.wotr.armies.marching import mobile
from rules.wotr.components.board import OWNER, REGIONS, STRONGHOLDS, WORTH, distances
from rules.wotr.components.forces import ELITES, FIGURES, Force, nations, units, without
from rules.wotr.components.pieces import FREE, NATIONS_OF, POINTS_TO_WIN, SARUMAN, SHADOW, WITCH_KING
from rules.wotr.computer import weights
from rules.wotr.computer.campaign import AttackPlan
from rules.wotr.computer.conquest import ConquestSearch, Obstacles, Operation, Troops, risk
from rules.wotr.computer.forecast import ArmyStrength, power
from rules.wotr.computer.garrisons import Threat
from rules.wotr.computer.guards import LARGEST_GUARD, Guards
from rules.wotr.computer.homeland import HOMES, Change, Homeland
from rules.wotr.computer.recent import Recent
from rules.wotr.computer.war import MilitaryEvaluator
from rules.wotr.position import armies, army, besieged, figures_at, has_entered
from rules.wotr.state import State

_OBSTACLES = Recent[Obstacles](8)
_PLANS = Recent[tuple[list[Operation], float]](8)
_MOST_RESERVES = 2
_NOBODY = Troops(0, 0)


def _obstacles(state: State) -> Obstacles:
    key = (
        tuple(state.figures[FREE].items()),
        state.captured,
        tuple(besieged(state, region) for region in sorted(STRONGHOLDS)),
        tuple(state.politics.values()),
        state.teams[FREE].table,
        tuple(count for id, count in state.reinforcements.items() if FIGURES[id].side == FREE),
    )
    return _OBSTACLES.get(key, lambda: Obstacles(state))


class ConquestEvaluator(MilitaryEvaluator):
    @cached_property
    def home(self) -> Homeland:
        return Homeland(self.state)

    @cached_property
    def garrisons(self) -> Guards:
        return Guards(self.state, self.home)

    def _troops(self, figures: Force) -> Troops:
        host = power(mobile(self.state, figures))
        delay = max((self.state.politics[nation].steps for nation in nations(figures)), default=0)
        return Troops(host.hits, int(host.elites), delay)

    def _spare(self, region: str, figures: Force, more: Troops = _NOBODY) -> Troops:
        """What the plan can use of these figures, once the region has its guard."""
        return self._troops(figures).plus(more).less(self.garrisons.kept.get(region, 0))

    @cached_property
    def _home_matters(self) -> float:
        """From 0 to 1. Shadow's ten points are checked first (VIC-3), so it falls as they come near."""
        return min(1, self._plan[1] / 6) ** (1 + self.home.is_last_turn)

    def parties(self, everyone: Force) -> list[Force]:
        """An Army with few Regulars must leave Elites as a guard."""
        weakest = sorted(units(everyone), key=ELITES.__contains__)[:-1]
        guarded = (without(everyone, weakest[:count]) for count in range(1, LARGEST_GUARD))
        return list(dict.fromkeys([*super().parties(everyone), *guarded]))

    @cached_property
    def _depots(self) -> dict[str, int]:
        state = self.state
        return {
            region: state.reinforcements[f"{nation}-elite"]
            for region, owner in OWNER.items()
            if owner == SHADOW and region not in state.captured and not army(state, FREE, region)
            if (nation := REGIONS[region].nation)
            and (state.reinforcements[f"{nation}-elite"] or state.reinforcements[f"{nation}-regular"])
        }

    @cached_property
    def _hosts(self) -> dict[str, Troops]:
        state = self.state
        hosts = {region: _NOBODY for region in self._depots if region in STRONGHOLDS}
        for region in armies(state, SHADOW):
            if besieged(state, region) != SHADOW:
                hosts[region] = self._spare(region, army(state, SHADOW, region))
        return hosts

    @cached_property
    def _musters_owed(self) -> int:
        """The Muster dice that politics and Minions will still take."""
        state = self.state
        steps = sum(state.politics[nation].steps for nation in NATIONS_OF[SHADOW])
        return steps + sum(not has_entered(state, minion) for minion in (SARUMAN, WITCH_KING))

    @cached_property
    def _search(self) -> ConquestSearch:
        cost = weights.MUSTER_DIE + 0.06 * self._musters_owed
        return ConquestSearch(_obstacles(self.state), self._depots, cost)

    @cached_property
    def _plan(self) -> tuple[list[Operation], float]:
        wanted = POINTS_TO_WIN[SHADOW] - self.points[SHADOW]
        if wanted <= 0:
            return [], 0
        # Flights of Nazgûl and most Fellowship moves change none of this.
        key = (
            self._search.obstacles,
            wanted,
            self._musters_owed,
            *self._hosts.items(),
            *self._depots.items(),
        )
        return _PLANS.get(key, lambda: self._search.plan(self._hosts, wanted))

    @cached_property
    def dice_needed(self) -> float:
        """About how many dice Shadow will spend on winning, with those that it wastes."""
        return weights.WASTE * self._plan[1] + self._musters_owed

    @cached_property
    def _operations(self) -> dict[Operation, float]:
        """Those of the plan and then the reserves, each with how much it matters."""
        main = sorted(self._plan[0], key=lambda one: one.cost / sum(WORTH[target] for target in one.route))
        busy = {region for one in main for region in one.armies}
        idle = {region: troops for region, troops in self._hosts.items() if region not in busy}
        taken = (target for one in main for target in one.route)
        reserves = self._search.reserves(idle, taken, _MOST_RESERVES)
        # The last few dice of the plan win the game, so little else should hold them up.
        pace = 1 + 2 / (2 + self._plan[1])
        found = {one: pace * max(0.9, 1.15 - 0.1 * place) for place, one in enumerate(main)}
        return found | {
            one: max(weights.RESERVE, min(0.9, 2.4 * WORTH[one.route[0]] / (one.cost + 0.5)))
            for one in reserves
        }

    @cached_property
    def _duties(self) -> dict[str, Operation]:
        return {region: one for one in self._operations for region in one.armies}

    @cached_property
    def campaigns(self) -> list[AttackPlan]:
        return [
            AttackPlan(
                one.route[0],
                one.lead,
                dict(one.supports),
                2 * one.recruits,
                8 if STRONGHOLDS.intersection(one.route[:2]) else 4,
                one.cost,
                weight,
            )
            for one, weight in self._operations.items()
        ]

    def threats(self) -> Iterator[tuple[str, Threat]]:
        """Each Settlement that the plan means to take, with the force that will come for it."""
        for one in self._plan[0]:
            hits = min(14, sum(self._hosts[region].hits for region in one.armies) + 2 * one.recruits)
            for place, target in enumerate(one.route):
                nearness = max(0.4, 1 - 0.1 * distances(one.lead)[target]) * 0.8**place
                yield target, Threat(weights.FORESIGHT * nearness, ArmyStrength(hits * 0.75**place, 0, 0))

    def urgency(self, one: AttackPlan) -> float:
        return one.merit

    def _saving(
        self, one: Operation, changed: dict[str, Troops], leads: Iterable[str], won: str = ""
    ) -> float:
        """What the Operation saves if these regions' Armies change, and the Settlement `won` is taken."""
        hosts = {region: self._hosts[region] for region in one.armies} | changed
        route = tuple(target for target in one.route if target != won)
        cost = min(self._search.operation(lead, route, hosts).cost for lead in leads)
        return self._operations[one] * max(-4, min(4, self._cost(one) - cost))

    def _cost(self, one: Operation) -> float:
        """Costed as `_saving` costs it, so that a move that changes nothing saves nothing."""
        if one not in self._costs:
            hosts = {region: self._hosts[region] for region in one.armies}
            self._costs[one] = self._search.operation(one.lead, one.route, hosts).cost
        return self._costs[one]

    @cached_property
    def _costs(self) -> dict[Operation, float]:
        return {}

    def _advance(self, source: str, end: str, party: Force, losses: float = 0) -> float:
        """The dice saved when this party gets from one region to the other, taking it if it is open."""
        state = self.state
        staying = self._spare(source, without(figures_at(state, SHADOW, source), party))
        going = self._troops(party)
        # The guard counts for nothing on the march either, or it would pay to march out and back.
        guard = max(0, going.hits - self._hosts.get(source, going).hits)
        going = going.less(guard + round(2 * losses) / 2)
        joined = self._spare(end, army(state, SHADOW, end), going)
        is_taken = end in self._search.obstacles.targets and not (
            end in STRONGHOLDS and army(state, FREE, end)
        )
        won = end if is_taken else ""
        mine, theirs = self._duties.get(source), self._duties.get(end)
        value = 0.0
        for one in self._operations:
            if one is mine:
                # An Army that only passes through another's region keeps its own work.
                changed = {source: staying, end: joined if theirs in (None, mine) else going}
                leads = {one.lead, end} if source == one.lead else {one.lead}
                value += self._saving(one, changed, leads, won)
            elif one is theirs and mine is None:
                value += self._saving(one, {end: joined}, [one.lead], won)
            elif won in one.route:
                value += self._saving(one, {}, [one.lead], won)
        if won:
            is_planned = any(won in one.route for one in self._plan[0])
            value += self.prize(won) * (0.25 if is_planned else 1)
        return value

    def _gain(self, source: str, end: str, party: Force) -> float:
        is_open = not WORTH.get(end) and not army(self.state, FREE, end)
        saved = self._advance(source, end, party)
        safety = self._home_matters * self.home.march(source, end, party)
        # Units that can go along for nothing should, as the plan may change.
        return saved + safety + is_open * self.prize(end) + 0.02 * power(party).units * (saved > 0.2)

    def attack(self, origin: str, site: str, party: Force) -> float:
        chance = self.outlook(origin, site, party).chance
        advances = self.parties(party) if origin in HOMES else [party]
        safety = max(self.home.attack(origin, site, going, chance) for going in advances)
        return self._conquering(origin, site, party) + self._home_matters * safety

    def _conquering(self, origin: str, site: str, party: Force) -> float:
        state, one = self.state, self._duties.get(origin)
        if besieged(state, site) == SHADOW:
            return super().attack(origin, site, party)
        chance, rounds, losses = self.outlook(origin, site, party)
        if origin == site:
            return self._assault(site, party, chance, rounds)
        if site in STRONGHOLDS and (one is None or site not in one.route):
            return -0.5
        if site in STRONGHOLDS:
            # The defenders will withdraw, unless the attack is too weak to fear.
            return self._advance(origin, site, party) + 0.3 - 5 * max(0, 0.6 - chance) - self.rousing(site)
        present = figures_at(state, SHADOW, origin)
        exposed = self.holding(origin, present) - self.holding(origin, present[:1])
        value = (
            self._advance(origin, site, party, losses)
            + 0.1 * power(army(state, FREE, site)).hits
            - risk(chance, max(0.7, WORTH.get(site, 0)))
            - 0.5 * exposed
            - self.rousing(site)
            - 0.1
        )
        # The plan has counted the cost of this battle already, and stands still until it is fought.
        return (
            max(value, 0.8 * self._operations[one])
            if one and chance > 0.8 and self._is_next(one, origin, site)
            else value
        )

    def rousing(self, site: str) -> float:
        """The plan has counted some of this already, in the garrisons that it expects."""
        return 0.65 * super().rousing(site)

    def _is_next(self, one: Operation, origin: str, site: str) -> bool:
        is_ready = (
            origin == one.lead
            and not one.recruits
            and all(meeting != one.lead for _, meeting in one.supports)
        )
        return is_ready and self._search.obstacles.path(one.lead, one.route[0])[1:2] == (site,)

    def _assault(self, site: str, party: Force, chance: float, rounds: float) -> float:
        one, host = self._duties.get(site), power(party)
        if one is None or one.lead != site or one.route[0] != site:
            return super().attack(site, site, party)
        is_decisive = self.prize(site) >= 8
        if chance < (0.8 if one.supports or one.recruits else 0.3 if is_decisive else 0.4):
            return -0.5
        share = min(1, (1 + host.elites) / (0.75 * rounds + 0.2))
        return self._operations[one] * chance * (1.3 + (0.8 + is_decisive) * share) - 0.2

    def _mustered(self, region: str, figures: Force, hits: float) -> float:
        more = self._troops(figures)
        if not more.hits:
            return 0
        return self._strengthened(region, more) + self._home_matters * self.home.recruit(region, figures)

    def _strengthened(self, region: str, more: Troops) -> float:
        if besieged(self.state, region) == SHADOW:
            return 0
        changed = {region: self._spare(region, army(self.state, SHADOW, region), more)}
        near = [one for one in self._operations if distances(region)[one.lead] <= 3]
        ones = [self._duties[region]] if region in self._duties else near
        saved = max((self._saving(one, changed, [one.lead]) for one in ones), default=0)
        # A Nation has few Elites, so they are kept for where they count.
        return max(0, saved) * weights.RECRUITS - 0.12 * more.elites

    def promotion(self, region: str) -> float:
        return self._strengthened(region, Troops(1, 1)) + 0.12

    def diplomacy(self, nation: str) -> float:
        return super().diplomacy(nation) + self._home_matters * self.home.safety(Change({}, roused=nation))
