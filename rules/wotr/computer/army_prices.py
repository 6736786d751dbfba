"""The prices of the steps that move, raise and fight with Armies."""

from rules.kernel import Menu
from rules.wotr.armies import marching
from rules.wotr.armies.figures import Eliminate, Move, PlaceRecruits
from rules.wotr.armies.marching import (
    ChooseDestination,
    ChooseMovingFigures,
    ChooseRoute,
    MoveArmies,
    MoveTerms,
)
from rules.wotr.armies.mustering import Muster, UpgradeRegular, musters
from rules.wotr.armies.stacking import RemoveExcessUnits
from rules.wotr.battle import choices, declaring, ground
from rules.wotr.battle.rounds import BeginBattle
from rules.wotr.cards.vocabulary import AskCardQuestion, FinishCardEffect
from rules.wotr.characters import character_actions, versions
from rules.wotr.characters.travel import Fly, LandNazgul, MoveCompanions, RideMinion
from rules.wotr.components.board import NEIGHBOURS, WORTH, distances
from rules.wotr.components.forces import ELITE, FIGURES, NATION_OF, common, figure, has_units, without
from rules.wotr.components.pieces import CHARACTERS, COMPANIONS, SHADOW
from rules.wotr.computer import nazgul
from rules.wotr.computer.companions import companions_at
from rules.wotr.computer.forecast import power
from rules.wotr.computer.mind import AnswerEvaluator, PriceList
from rules.wotr.politics import ActivateNation, AdvanceNation, can_advance
from rules.wotr.position import army, besieged, figures_at
from rules.wotr.questions import hand_in_use
from rules.wotr.state import Steps

PRICES = PriceList()

UNWANTED = -0.5
_HUNTING_CARDS = frozenset(("nazgul-search", "the-nazgul-strike"))


def _best_party(mind: AnswerEvaluator, march: MoveTerms, source: str, end: str) -> float:
    everyone = marching.fullest_party(mind.state, march, source, (end,))
    if not everyone:
        return UNWANTED
    whole = mind.war.march(source, end, everyone)
    needs_splitting = (
        mind.war.holding(source, everyone) > 0.05
        or (WORTH.get(end) and mind.war.prize(end))
        or power(everyone + figures_at(mind.state, mind.side, end)).units > 10
    )
    others = [
        party
        for party in (mind.war.parties(everyone)[1:] if needs_splitting else ())
        if not marching.why_not_party(mind.state, march.side, source, party, march.escort)
    ]
    return max([whole, *(mind.war.march(source, end, party) for party in others)])


@PRICES.of(ChooseRoute)
def _route(mind: AnswerEvaluator, step: ChooseRoute) -> float:
    return _best_party(mind, step.march, step.source, step.destination)


@PRICES.of(ChooseMovingFigures)
def _party(mind: AnswerEvaluator, step: ChooseMovingFigures) -> float:
    return _best_party(mind, step.march, step.source, step.path[-1])


@PRICES.of(ChooseDestination)
def _destination(mind: AnswerEvaluator, step: ChooseDestination) -> float:
    march, source = step.march, step.source
    if march.distance > 1 or march.jumps:
        return mind.look_into(step)
    ends = [end for end in NEIGHBOURS[source] if not marching.why_closed(mind.state, mind.side, end)]
    return max((_best_party(mind, march, source, end) for end in ends), default=UNWANTED)


@PRICES.of(MoveArmies)
def _armies(mind: AnswerEvaluator, step: MoveArmies) -> float:
    asked = None if step.march.arrived else step.question(mind.state)
    if not asked:
        return 0
    assert isinstance(asked[1], Menu)
    best, *others = sorted((mind.worth(option.then) for option in asked[1].options), reverse=True)
    return best + sum(max(0, value) for value in others[: step.march.armies - 1])


@PRICES.of(Move)
def _move(mind: AnswerEvaluator, step: Move) -> float:
    if has_units(step.figures):
        if common(step.figures, figures_at(mind.state, step.side, step.source)) != step.figures:
            return 0  # This is a later leg of a longer march, and the Army is not there yet.
        value = mind.war.march(step.source, step.destination, step.figures)
        if army(mind.state, mind.war.enemy, step.destination):  # Entering the enemy's region begins a siege.
            value += 2 * power(step.figures).hits / power(army(mind.state, mind.side, step.source)).hits
        return value
    if step.side == SHADOW:
        return nazgul.landing(mind.war, step.destination, step.figures, 0)
    moved = 0.05 if step.source != step.destination else 0.01
    return (
        companions_at(mind, step.destination, step.figures)
        - companions_at(mind, step.source, step.figures)
        - moved
    )


@PRICES.of(MoveCompanions)
def _companions(mind: AnswerEvaluator, step: MoveCompanions) -> float:
    return 0 if step.moved else mind.look_into(step)


def trail(mind: AnswerEvaluator) -> float:
    """What a Nazgûl in the Fellowship's region adds to the Hunt."""
    state = mind.state
    resolving = (step.card for step in state.stack if isinstance(step, FinishCardEffect | AskCardQuestion))
    if not _HUNTING_CARDS.isdisjoint(resolving):
        return 2  # The card is wasted unless a Nazgûl flies there.
    has_a_card = state.fellowship.progress and not _HUNTING_CARDS.isdisjoint(hand_in_use(state, SHADOW))
    return 0.7 if has_a_card else 0.35 * (mind.quest.to_the_gate > 0)


@PRICES.of(Fly)
def _fly(mind: AnswerEvaluator, step: Fly) -> float:
    return sum(flight.gain for flight in nazgul.flights(mind.war, step, trail(mind))) - 0.05


@PRICES.of(LandNazgul)
def _land(mind: AnswerEvaluator, step: LandNazgul) -> float:
    return nazgul.landing(mind.war, step.destination, step.group, trail(mind))


@PRICES.of(RideMinion)
def _ride(mind: AnswerEvaluator, step: RideMinion) -> float:
    return UNWANTED


@PRICES.of(BeginBattle)
def _battle(mind: AnswerEvaluator, step: BeginBattle) -> float:
    party = without(figures_at(mind.state, step.attacker, step.origin), step.rearguard)
    value = mind.war.attack(step.origin, step.site, party) - 0.02 * len(step.rearguard)
    return value + 1.2 * (step.terms.forced_rounds > 0 and value > 0)


@PRICES.of(declaring.ChooseAttackers)
def _attackers(mind: AnswerEvaluator, step: declaring.ChooseAttackers) -> float:
    party = declaring.fullest_attack(mind.state, step.attack, step.origin)
    return mind.worth([declaring.declaration(mind.state, step.attack, step.origin, step.site, party)])


@PRICES.of(ground.Retreat)
def _retreat(mind: AnswerEvaluator, step: ground.Retreat) -> float:
    going = marching.mobile(mind.state, figures_at(mind.state, step.side, step.source))
    friends = power(figures_at(mind.state, step.side, step.destination))
    crowding = max(0, friends.units + power(going).units - 10)
    return mind.war.recruit(step.destination, going) + 0.02 * friends.hits - 0.5 * crowding


@PRICES.of(ground.WithdrawIntoStronghold)
def _withdraw(mind: AnswerEvaluator, step: ground.WithdrawIntoStronghold) -> float:
    return 10


@PRICES.of(PlaceRecruits)
def _place(mind: AnswerEvaluator, step: PlaceRecruits) -> float:
    return mind.war.recruit(step.region, step.figures) + mind.war.prize(step.region) * (
        not army(mind.state, mind.war.enemy, step.region)
    )


@PRICES.of(Muster)
def _muster(mind: AnswerEvaluator, step: Muster) -> float:
    places = [
        PlaceRecruits(step.side, region, (id,)) for id, region in musters(mind.state, step.side, step.first)
    ]
    if step.first:
        return max([0, *(mind.worth([place]) for place in places)])
    ranked = sorted(places, key=lambda place: -mind.worth([place]))
    elites = [place for place in ranked if FIGURES[place.figures[0]].kind == ELITE]
    firsts = [place for place in ranked if place not in elites][:1]
    pairs: list[Steps] = [[first, Muster(step.side, first.region)] for first in firsts]
    return max(map(mind.worth, [elites[:1], *pairs]))


@PRICES.of(UpgradeRegular)
def _promote(mind: AnswerEvaluator, step: UpgradeRegular) -> float:
    war, present = mind.war, figures_at(mind.state, step.side, step.region)
    elite = figure(NATION_OF[step.regular], ELITE)
    holding = war.holding(step.region, (*without(present, [step.regular]), elite)) - war.holding(
        step.region, present
    )
    return holding + 0.08 + war.promotion(step.region)


@PRICES.of(character_actions.VoiceRecruits)
def _voice(mind: AnswerEvaluator, step: character_actions.VoiceRecruits) -> float:
    return mind.worth(step.run(mind.state))


@PRICES.of(character_actions.EnterPlay)
def _enter(mind: AnswerEvaluator, step: character_actions.EnterPlay) -> float:
    if step.character in COMPANIONS:
        return mind.quest.weight * (8 + 0.5 * companions_at(mind, step.region, (step.character,)))
    # Of two places that are otherwise alike, he takes the one nearer to a battle.
    leads = [distances(step.region)[one.lead] + distances(one.lead)[one.target] for one in mind.war.campaigns]
    return (
        4
        + 0.2 * nazgul.landing(mind.war, step.region, (versions.figure_of(step.character),), 0)
        - 0.02 * min(leads, default=0)
    )


@PRICES.of(AdvanceNation)
def _advance(mind: AnswerEvaluator, step: AdvanceNation) -> float:
    return mind.war.diplomacy(step.nation) if can_advance(mind.state, step.nation) else 0


@PRICES.of(ActivateNation)
def _activate(mind: AnswerEvaluator, step: ActivateNation) -> float:
    return 0 if mind.state.politics[step.nation].active else 0.15 + 0.6 * mind.war.diplomacy(step.nation)


def figure_worth(id: str) -> float:
    if id in CHARACTERS:
        return 4 if CHARACTERS[id].extra_die else 0.3 + 0.2 * CHARACTERS[id].level
    return 0.3 * power((id,)).hits or 0.35


@PRICES.of(Eliminate)
def _eliminate(mind: AnswerEvaluator, step: Eliminate) -> float:
    value = sum(map(figure_worth, step.figures))
    if step.side != mind.side:
        return value
    present = figures_at(mind.state, step.side, step.region)
    left = without(present, step.figures)
    falls = besieged(mind.state, step.region) == step.side and not has_units(left)
    return mind.war.holding(step.region, left) - mind.war.holding(step.region, present) - value - 3 * falls


@PRICES.of(RemoveExcessUnits)
def _send_back(mind: AnswerEvaluator, step: RemoveExcessUnits) -> float:
    return -power(step.units).hits


@PRICES.of(choices.LoseHits)
def _lose_hits(mind: AnswerEvaluator, step: choices.LoseHits) -> float:
    is_fatal = mind.tactics.battle.shadow.hits >= mind.tactics.ours.host.hits
    return step.hits * (2 if is_fatal else 0.8) if step.side == SHADOW else 0


@PRICES.of(choices.ApplyDreadAndDespair)
def _dread(mind: AnswerEvaluator, step: choices.ApplyDreadAndDespair) -> float:
    return mind.tactics.dread(step.points)


@PRICES.of(choices.ApplyRelentlessAssault)
def _relentless(mind: AnswerEvaluator, step: choices.ApplyRelentlessAssault) -> float:
    return mind.tactics.relentless(step.hits)


@PRICES.of(choices.ApplyOnslaught)
def _overrun(mind: AnswerEvaluator, step: choices.ApplyOnslaught) -> float:
    return mind.tactics.onslaught(step.hits)


@PRICES.of(choices.ApplyWordsOfPower)
def _silence(mind: AnswerEvaluator, step: choices.ApplyWordsOfPower) -> float:
    return figure_worth(step.companion)


@PRICES.of(choices.TurnMissesIntoHits)
def _turn_misses(mind: AnswerEvaluator, step: choices.TurnMissesIntoHits) -> float:
    return step.count - 0.3 * CHARACTERS[step.hero].leadership
