"""Where the Nazgûl are wanted: with the Armies that are about to fight, and on the Fellowship's trail."""

from typing import NamedTuple

from rules.wotr.characters.travel import Fly, fliers, is_barred_to_minions
from rules.wotr.components.board import distances
from rules.wotr.components.forces import RINGWRAITHS, Force, only, without
from rules.wotr.components.pieces import MOST_DICE, SHADOW, WITCH_KING
from rules.wotr.computer import weights
from rules.wotr.computer.forecast import power
from rules.wotr.computer.war import MilitaryEvaluator
from rules.wotr.position import fellowship_region, figures_at


class NazgulFlight(NamedTuple):
    gain: float
    source: str
    destination: str
    figure: str


def presence(war: MilitaryEvaluator, region: str, figures: Force, trail: float) -> float:
    """What the Nazgûl among these figures are worth in this region.

    `trail` is the worth of having one in the Fellowship's region.
    """
    state, one = war.state, war.roles.get(region)
    value = trail if region == fellowship_region(state) and not RINGWRAITHS.isdisjoint(figures) else 0
    if one and region in (one.lead, one.target):
        host = power(figures)
        nearness = (2, 0.75, 0.3, 0.12, 0.06)[min(4, distances(region)[one.target])] * min(1, one.need / 7)
        leading = min(host.leadership, MOST_DICE, host.units) + 1.5 * (WITCH_KING in figures)
        value += war.urgency(one) * (
            weights.NAZGUL_LEADERSHIP * nearness * leading + 0.22 * bool(host.leadership) * (host.hits > 3)
        )
    if WITCH_KING in figures and power(figures).hits in (1, 2, 3):
        value -= 0.6
    return value


def flights(war: MilitaryEvaluator, fly: Fly, trail: float) -> list[NazgulFlight]:
    """Plan flights one figure at a time, taking the best each time, until no flight gains enough."""
    state = war.state
    stacks, able = dict(state.figures[SHADOW]), fliers(state)
    ready = [(region, id) for region, figures in sorted(stacks.items()) for id in only(figures, able)]
    for region, group in fly.landed:
        for id in group:
            ready.remove((region, id))
    goals = [one.lead for one in war.campaigns]
    hunted = fellowship_region(state)
    if hunted and not is_barred_to_minions(state, hunted):
        goals.append(hunted)

    def change(region: str, figures: Force) -> float:
        return presence(war, region, figures, trail) - presence(war, region, stacks.get(region, ()), trail)

    found = []
    while ready and goals:
        arriving = {
            (goal, id): change(goal, (*stacks.get(goal, ()), id)) for goal in goals for id in RINGWRAITHS
        }
        leaving = {(source, id): change(source, without(stacks[source], [id])) for source, id in ready}
        best = max(
            NazgulFlight(loss + arriving[goal, id] if goal != source else 0, source, goal, id)
            for (source, id), loss in leaving.items()
            for goal in goals
        )
        if best.gain < 0.1:
            break
        found.append(best)
        ready.remove((best.source, best.figure))
        stacks[best.source] = without(stacks[best.source], [best.figure])
        stacks[best.destination] = (*stacks.get(best.destination, ()), best.figure)
    return found


def landing(war: MilitaryEvaluator, region: str, group: Force, trail: float) -> float:
    there = figures_at(war.state, SHADOW, region)
    return presence(war, region, there + group, trail) - presence(war, region, there, trail)
