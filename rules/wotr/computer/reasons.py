"""Why a step is worth taking, in a player's words. Every figure comes from what the seat can see."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from rules.kernel.words import counted, listed
from rules.wotr.armies.casualties import SufferLosses
from rules.wotr.armies.figures import Move, PlaceRecruits
from rules.wotr.armies.mustering import ChooseRegularToUpgrade, UpgradeRegular
from rules.wotr.battle import ground
from rules.wotr.battle.rounds import BeginBattle, CommitCombatCard
from rules.wotr.cards import hands, playing
from rules.wotr.cards.on_table import DiscardFromTable
from rules.wotr.characters import abilities
from rules.wotr.characters.character_actions import THRONES, EnterPlay, VoiceRecruits
from rules.wotr.characters.travel import LandNazgul
from rules.wotr.components.board import NAME, REGIONS, WORTH, distances
from rules.wotr.components.card_catalog import CARDS, COMBAT
from rules.wotr.components.forces import ELITES, common, describe, has_units, without
from rules.wotr.components.pieces import (
    CHARACTERS,
    CORRUPTION_TO_LOSE,
    FREE,
    GANDALF_GREY,
    NATIONS,
    SARUMAN,
    SHADOW,
    STRIDER,
    VERSIONS,
)
from rules.wotr.computer.defence import DefenceEvaluator
from rules.wotr.computer.forecast import power
from rules.wotr.computer.homeland import HOMES, Homeland
from rules.wotr.computer.mind import AnswerEvaluator
from rules.wotr.computer.quest import TO_MORDOR
from rules.wotr.computer.strategy import ConquestEvaluator
from rules.wotr.odds.hunt import hunt_odds
from rules.wotr.politics import AdvanceNation
from rules.wotr.position import (
    army,
    besieged,
    controller,
    fellowship_region,
    figures_at,
    has_entered,
    holds_stronghold,
    is_haven,
    where,
)
from rules.wotr.ring import fellowship, hunt, journey
from rules.wotr.state import Step
from rules.wotr.turn import dice, elven_rings, phases

Reasons = Mapping[type, Callable[[AnswerEvaluator, Any], str]]


def _percent(chance: float) -> str:
    """Estimates are rough, so they are rounded to 5 and never claim to be certain."""
    return f"{max(5, min(95, 5 * round(20 * chance)))}%"


def _points(region: str) -> str:
    return counted(WORTH[region], "point")


def _garrison(mind: AnswerEvaluator, region: str) -> str:
    """What threatens one of the side's Cities or Strongholds."""
    if region not in WORTH:
        return f"A unit in {NAME[region]} makes Shadow spend an attack to get past"
    apart, state, enemy = distances(region), mind.state, mind.war.enemy
    near = [at for at in state.figures[enemy] if apart[at] <= 3 and army(state, enemy, at)]
    if not near:
        return f"{NAME[region]} is worth {_points(region)}, and is easier to strengthen before a siege"
    worst = max(near, key=lambda at: power(army(state, enemy, at)).hits / (1 + apart[at]))
    if worst == region:
        return f"{NAME[region]} is under siege, and is worth {_points(region)}"
    return f"{NAME[region]} is worth {_points(region)}, and the Army in {NAME[worst]} threatens it"


def _march(mind: AnswerEvaluator, step: Move) -> str:
    state, end, one = mind.state, step.destination, mind.war.roles.get(step.source)
    if not has_units(step.figures):
        return _walk(mind, step)
    if controller(state, end) == mind.war.enemy:
        if army(state, mind.war.enemy, end):
            return f"A siege stops {NAME[end]} from mustering, and it is worth {_points(end)}"
        if WORTH[end]:
            return f"{NAME[end]} is undefended, and is worth {_points(end)}"
    if raid := _raid(mind, step.source):
        return raid
    # On a later leg of a longer march, the Army is not there yet.
    party = common(step.figures, figures_at(state, mind.side, step.source))
    if rescue := _rescue(mind, end, lambda home: home.march(step.source, end, party)):
        return rescue
    if mind.war.joining(end, step.figures) > 0.3:
        return _garrison(mind, end)
    if one and distances(one.target)[end] < distances(one.target)[step.source]:
        away = counted(distances(one.target)[end], "region")
        return f"The Army in {NAME[end]} is then {away} from {NAME[one.target]}, worth {_points(one.target)}"
    if one and step.source in one.supports:
        return f"The Army from {NAME[step.source]} is needed for the attack on {NAME[one.target]}"
    if mind.side == SHADOW and end == fellowship_region(state):
        return f"An Army in {NAME[end]} gives the Hunt a re-roll"
    return _reserve(mind, end)


def _raid(mind: AnswerEvaluator, origin: str) -> str:
    war = mind.war
    if not (isinstance(war, DefenceEvaluator) and war.raids.raid_from(origin)):
        return ""
    targets = [NAME[raid.target] for raid in war.raids.plans[0]]
    return f"Shadow has left {listed(targets)} thinly held, and 4 points win you the game"


def _rescue(mind: AnswerEvaluator, region: str, worth: Callable[[Homeland], float]) -> str:
    """Why Shadow wants strength in this region, if it is to prevent a military win."""
    war = mind.war
    if not isinstance(war, ConquestEvaluator) or worth(war.home) < 0.4:
        return ""
    if not (home := war.home.at_stake(region)):
        return ""
    if home not in mind.state.captured:
        return f"Raiders threaten {NAME[home]}, which is worth {_points(home)}"
    if war.home.is_last_turn:
        return f"Retaking {NAME[home]} can stop a Free Peoples win this turn"
    return f"It helps to retake {NAME[home]}, before the Free Peoples have the 4 points that win"


def _reserve(mind: AnswerEvaluator, region: str) -> str:
    near = [prize for prize in mind.war.danger if distances(region)[prize] <= 2]
    if not near:
        return f"It adds to your strength in {NAME[region]}"
    prize = max(near, key=lambda prize: (prize == region, mind.war.danger[prize]))
    if prize == region:
        return _garrison(mind, region)
    return f"Units in {NAME[region]} can reinforce {NAME[prize]}"


def _walk(mind: AnswerEvaluator, step: Move) -> str:
    end, nation = step.destination, REGIONS[step.destination].nation
    if STRIDER in step.figures and end in THRONES:
        return f"In {NAME[end]} a Will of the West can crown Strider, for an extra die"
    if STRIDER in step.figures and mind.quest.crown_from(end) > mind.quest.crown_from(step.source):
        return "Strider gets nearer to Gondor, where his crown brings an extra die"
    if nation and is_haven(mind.state, end) and not mind.state.politics[nation].active:
        rousers = [id for id in step.figures if id in CHARACTERS and nation in CHARACTERS[id].activates]
        if rousers:
            return f"{CHARACTERS[rousers[0]].name} activates {NATIONS[nation].name} from {NAME[end]}"
    if mind.side == FREE and mind.war.peril(step.source, figures_at(mind.state, FREE, step.source)) > 1:
        return f"The Army in {NAME[step.source]} is too weak to keep {describe(step.figures)} safe"
    if mind.side == FREE and end == "fangorn" and where(mind.state, SARUMAN):
        return "With Gandalf the White in play, a Companion in Fangorn can rouse the Ents against Saruman"
    if army(mind.state, mind.side, end):
        return f"The Army in {NAME[end]} fights better with {describe(step.figures)}"
    return ""


def _attack(mind: AnswerEvaluator, step: BeginBattle) -> str:
    state, site = mind.state, step.site
    party = without(figures_at(state, mind.side, step.origin), step.rearguard)
    chance, rounds, _ = mind.war.outlook(step.origin, site, party)
    odds = f"about {_percent(chance)}"
    is_lost = site in HOMES and site in state.captured
    if is_lost and (
        rescue := _rescue(mind, site, lambda home: home.attack(step.origin, site, party, chance))
    ):
        return rescue
    if besieged(state, site) == mind.war.enemy:
        length = counted(max(1, round(rounds)), "round")
        if chance >= 0.5:
            return f"{NAME[site]} falls in about {length} ({_percent(chance)}), and is worth {_points(site)}"
        return f"{NAME[site]} has only {odds} to fall, but its losses are hard to replace"
    if besieged(state, site):
        return f"You have {odds} to break the siege of {NAME[site]}"
    if holds_stronghold(state, mind.war.enemy, site):
        return f"A siege stops {NAME[site]} from mustering, and it is worth {_points(site)}"
    if WORTH.get(site) and controller(state, site) == mind.war.enemy:
        return f"You have {odds} to take {NAME[site]}, which is worth {_points(site)}"
    one = mind.war.roles.get(step.origin)
    if one and distances(one.target)[site] < distances(one.target)[step.origin]:
        return f"You have {odds} to win in {NAME[site]}, which opens the road to {NAME[one.target]}"
    return f"You have {odds} to beat the Army in {NAME[site]}"


def _recruit(mind: AnswerEvaluator, step: PlaceRecruits | UpgradeRegular) -> str:
    one = mind.war.roles.get(step.region)
    there = figures_at(mind.state, mind.side, step.region)
    if SARUMAN in there and power(there).hits < 3 and figures_at(mind.state, FREE, "fangorn"):
        return "Saruman needs a guard, or the Ents may kill him"
    added = step.figures if isinstance(step, PlaceRecruits) else ()
    if rescue := _rescue(mind, step.region, lambda home: home.recruit(step.region, added)):
        return rescue
    if one and mind.war.urgency(one) > 2 * mind.war.danger.get(step.region, 0) + 0.3:
        deed = "its assault" if one.target == step.region else f"the attack on {NAME[one.target]}"
        return f"The Army in {NAME[step.region]} needs strength for {deed}"
    return _reserve(mind, step.region)


def _advance(mind: AnswerEvaluator, step: AdvanceNation) -> str:
    name, steps = NATIONS[step.nation].name, mind.state.politics[step.nation].steps
    if steps > 1:
        return f"{name} will be {counted(steps - 1, 'step')} from war, and cannot muster until At War"
    if step.nation == "isengard" and not has_entered(mind.state, SARUMAN):
        return "With Isengard At War you can bring in Saruman, for an extra die"
    return f"At War, {name} can muster, attack and cross borders"


def _enter(mind: AnswerEvaluator, step: EnterPlay) -> str:
    return f"{VERSIONS[step.character].name} brings an extra Action die from next turn on"


def _fly(mind: AnswerEvaluator, step: LandNazgul) -> str:
    if one := mind.war.roles.get(step.destination):
        return f"Nazgûl give re-rolls to the Army that is to take {NAME[one.target]}"
    if step.destination == fellowship_region(mind.state):
        return f"A Nazgûl in {NAME[step.destination]} gives the Hunt a re-roll"
    return ""


def _move_fellowship(mind: AnswerEvaluator, step: Step) -> str:
    quest, odds = mind.quest, hunt_odds(mind.state)
    if quest.in_mordor:
        return (
            f"The Crack of Doom is {counted(quest.to_climb, 'step')} away, "
            f"and the next tile deals {odds.damage:.1f} damage on average"
        )
    away = counted(quest.to_the_gate, "move")
    return f"Mordor is {away} away, and the Hunt finds this one {odds.tile:.0%} of the time"


def _declare(
    mind: AnswerEvaluator, step: journey.MoveDeclaredFellowship | hunt.MoveRevealedFellowship
) -> str:
    end = step.destination
    if end in journey.GATES_OF_MORDOR:
        return f"From {NAME[end]} the Fellowship can enter Mordor"
    if is_haven(mind.state, end) and mind.state.fellowship.corruption:
        return f"Resting in {NAME[end]} heals 1 Corruption"
    rerolls = counted(len(hunt.watchers(mind.state, end)), "re-roll")
    return f"{NAME[end]} is {counted(TO_MORDOR[end], 'move')} from Mordor, and the Hunt has {rerolls} there"


def _casualty(mind: AnswerEvaluator, step: hunt.Casualty) -> str:
    if step.companion is None:
        return "A random casualty absorbs damage, and may spare the Guide"
    who, level = CHARACTERS[step.companion], abilities.level(mind.state, step.companion)
    returns = ", and can return as the White" * (step.companion == GANDALF_GREY)
    return f"{who.name} absorbs {min(level, step.damage.amount)} of the damage{returns}"


def _suffer(mind: AnswerEvaluator, step: hunt.TakeCorruption) -> str:
    party = mind.state.fellowship
    kept = ", and the Companions are kept for worse tiles" * bool(party.companions)
    return f"Corruption goes to {party.corruption + step.damage.amount} of {CORRUPTION_TO_LOSE}{kept}"


def _allocate(mind: AnswerEvaluator, step: dice.Allocate) -> str:
    left = counted(mind.state.teams[SHADOW].pool - step.count, "die", "dice")
    if mind.quest.in_mordor:
        return f"An Eye tile deals at least {step.count}, and you roll {left} for the war"
    if not step.count:
        return f"Only the Eyes that you roll will hunt, and you roll all {left}"
    found = hunt_odds(mind.state, step.count).tile
    return f"The Hunt finds a first move {found:.0%} of the time, or more if your other {left} roll Eyes"


def _spend(mind: AnswerEvaluator, step: phases.SpendDie) -> str:
    return "Skipping is better than a move that puts your figures out of place" * (step.action == "skip")


def _commit(mind: AnswerEvaluator, step: CommitCombatCard) -> str:
    if step.card is None:
        return "Your cards are kept for their Events, or for a later battle"
    half = COMBAT[CARDS[step.card].combat]
    return f"{half.title}: {half.text.removesuffix('.')}"


def _card(mind: AnswerEvaluator, step: playing.PlayCard) -> str:
    return CARDS[step.card].text.removesuffix(".")


def _discard(mind: AnswerEvaluator, step: hands.Discard) -> str:
    return f"You can best spare {listed([CARDS[card].title for card in step.cards])}"


def _off_the_table(mind: AnswerEvaluator, step: DiscardFromTable) -> str:
    card = CARDS[step.card]
    return f"This is what {card.title} is for" if card.side == mind.side else f"It ends {card.title}"


def _draw(mind: AnswerEvaluator, step: hands.DrawCards) -> str:
    if not isinstance(mind.state.stack[-1], hands.ChooseDeck):
        return ""
    held = counted(len(mind.hand), "card")
    return f"You hold {held}, and each is both an Event and a Combat card"


def _losses(mind: AnswerEvaluator, step: SufferLosses) -> str:
    if step.reduced:
        return "Reducing an Elite keeps up your number of units, and so your Combat dice"
    if ELITES.isdisjoint(step.lost):
        return "Losing Regulars keeps your Elites, which can extend an assault"
    return "One Elite takes two hits"


def _guide(mind: AnswerEvaluator, step: fellowship.SetGuide | journey.ChangeGuide) -> str:
    if step.guide == STRIDER:
        return "With Strider as Guide, any die can hide the Fellowship"
    if step.guide == GANDALF_GREY:
        return "As Guide, Gandalf draws you cards, and can be lost so as to return as the White"
    who = CHARACTERS[step.guide]
    return f"As Guide, {who.name} can be given up to absorb {who.level} damage" if who.level else ""


def fixed(text: str) -> Callable[[AnswerEvaluator, Step], str]:
    return lambda mind, step: text


REASONS: Reasons = {
    Move: _march,
    BeginBattle: _attack,
    PlaceRecruits: _recruit,
    UpgradeRegular: _recruit,
    ChooseRegularToUpgrade: fixed("An Elite takes two hits, and can extend an assault"),
    AdvanceNation: _advance,
    EnterPlay: _enter,
    VoiceRecruits: fixed("The Voice raises three Regulars for one die"),
    SufferLosses: _losses,
    fellowship.SetGuide: _guide,
    journey.ChangeGuide: _guide,
    LandNazgul: _fly,
    CommitCombatCard: _commit,
    DiscardFromTable: _off_the_table,
    journey.MoveFellowship: _move_fellowship,
    journey.MoveDeclaredFellowship: _declare,
    journey.EnterMordor: fixed("Mordor can be entered only in this phase, and the Ring ends there"),
    journey.EndFellowshipPhase: lambda mind, step: (
        "Undeclared, the Fellowship keeps its choice of road" * step.untouched
    ),
    fellowship.Hide: fixed("The Fellowship cannot move until it is Hidden"),
    hunt.MoveRevealedFellowship: _declare,
    hunt.Casualty: _casualty,
    hunt.GuideLeaves: fixed("The Guide's ability takes 1 off the damage, and a casualty may still follow"),
    hunt.TakeCorruption: _suffer,
    dice.Allocate: _allocate,
    elven_rings.SpendRing: fixed("An Elven Ring gives you the die that you need most"),
    phases.SpendDie: _spend,
    phases.Pass: fixed("Passing costs no die, and shows what your opponent means to do"),
    playing.PlayCard: _card,
    hands.Discard: _discard,
    hands.DrawCards: _draw,
    ground.WithdrawIntoStronghold: fixed("Inside the Stronghold you are hit only on a 6"),
    ground.Retreat: lambda mind, step: _reserve(mind, step.destination),
}
"""For each kind of step, a clause with no full stop. It is empty if there is nothing to say."""


def reasons(mind: AnswerEvaluator, steps: Iterable[Step], known: Reasons) -> list[str]:
    found = (known[type(step)](mind, step) for step in steps if type(step) in known)
    return [reason for reason in found if reason]


def in_battle(mind: AnswerEvaluator) -> str:
    """How the battle stands, for a choice that has no reason of its own."""
    chance = mind.tactics.attackers_chance
    ours = chance if mind.tactics.attacks else 1 - chance
    return f"Fought to the end, this battle is yours about {_percent(ours)} of the time"
