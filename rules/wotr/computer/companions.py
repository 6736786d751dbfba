"""What it is worth to the Free Peoples to have a group of Companions in a region, in Action dice."""

from rules.wotr.components.board import REGIONS, distances
from rules.wotr.components.forces import Force
from rules.wotr.components.pieces import CHARACTERS, COMPANIONS, FREE, GANDALF_WHITE, SARUMAN, SHADOW, STRIDER
from rules.wotr.computer import weights
from rules.wotr.computer.forecast import power
from rules.wotr.computer.garrisons import ENTS, ENTS_KILL
from rules.wotr.computer.mind import AnswerEvaluator
from rules.wotr.politics import ActivateNation
from rules.wotr.position import armies, army, besieged, figures_at, is_haven, where


def companions_at(mind: AnswerEvaluator, region: str, group: Force) -> float:
    state, nation = mind.state, REGIONS[region].nation
    others = tuple(id for id in figures_at(state, FREE, region) if id not in group)
    value = 0.7 * (mind.war.holding(region, others + group) - mind.war.holding(region, others))
    value -= mind.war.peril(region, others + group) - mind.war.peril(region, others)
    if STRIDER in group:
        value += mind.quest.crown_from(region)
    if nation and is_haven(state, region) and any(nation in CHARACTERS[id].activates for id in group):
        value += mind.worth([ActivateNation(nation)])
    if (one := mind.war.roles.get(region)) and one.lead == region:
        value += 0.3 * mind.war.urgency(one) * len(group)
    if region == "fangorn" and COMPANIONS.isdisjoint(others):
        value += _ents(mind) * (1 if GANDALF_WHITE in group or where(state, GANDALF_WHITE) else 0.3)
    # Alone, they are equally safe anywhere, so they wait near an Army that they could join.
    return value - 0.01 * _to_a_safe_army(mind, region, group)


def _to_a_safe_army(mind: AnswerEvaluator, region: str, group: Force) -> int:
    state, apart = mind.state, distances(region)
    for at in sorted(armies(state, FREE), key=apart.__getitem__):
        if not besieged(state, at) and not mind.war.peril(at, army(state, FREE, at) + group):
            return apart[at]
    return 0


def _ents(mind: AnswerEvaluator) -> float:
    """What it is worth that the Ents could be roused against Saruman."""
    state = mind.state
    if not where(state, SARUMAN):
        return 0
    known = (*mind.hand, *state.teams[FREE].played, *state.hands[mind.seat].buried)
    chance = min(1, sum(1 if card in mind.hand else 0.2 * (card not in known) for card in ENTS))
    kills = ENTS_KILL[min(4, int(power(army(state, SHADOW, "orthanc")).hits))]
    return chance * (0.6 + 0.6 * weights.SARUMAN * kills)
