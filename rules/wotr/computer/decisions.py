"""The questions that need more than the price of each option."""

from collections.abc import Callable

from rules.kernel import Answer, Form, Menu, Option, Prompt
from rules.wotr.armies import casualty_policy
from rules.wotr.armies.casualties import TakeHits
from rules.wotr.armies.marching import ChooseMovingFigures
from rules.wotr.battle.ground import OfferAdvance
from rules.wotr.characters.travel import ChooseFliers, Fly, RideMinion
from rules.wotr.components.board import STRONGHOLDS, WORTH, distances
from rules.wotr.components.forces import Force, force
from rules.wotr.components.pieces import CHARACTER, EVENT, FREE, MUSTER, MUSTER_ARMY, SHADOW, WILL
from rules.wotr.computer import dwarven_rings, nazgul, weights
from rules.wotr.computer.army_prices import trail
from rules.wotr.computer.forecast import power
from rules.wotr.computer.mind import AnswerEvaluator
from rules.wotr.computer.quest import DEFEAT
from rules.wotr.position import army, besieged, controller
from rules.wotr.state import SORTIE, Steps
from rules.wotr.turn import dice, elven_rings, phases
from rules.wotr.turn.action import AS_CHARACTER

_FLEXIBILITY = {
    FREE: {WILL: 0.45, CHARACTER: 0.25, MUSTER_ARMY: 0.08, EVENT: 0.02},
    SHADOW: {MUSTER_ARMY: 0.1, CHARACTER: 0.03},
}
"""A penalty for spending each face, so that the more versatile dice are kept for later."""
_ON_THE_QUEST = ("fellowship", "hide")
_CAN_WAIT = (*_ON_THE_QUEST, "gandalf-white", "aragorn")


def _menu(prompt: Prompt) -> Menu:
    assert isinstance(prompt, Menu)
    return prompt


def _action_worth(mind: AnswerEvaluator, face: str, action: str, steps: Steps) -> float:
    return mind.quest.with_die(face) if action in _ON_THE_QUEST else mind.worth(steps)


def best_with(mind: AnswerEvaluator, face: str) -> float:
    state = mind.state
    return max(
        _action_worth(mind, face, action.id, action.steps)
        for action in phases.actions_of(state, mind.side)
        if face in action.faces and not action.why_not(state)
    )


def _ring_change(mind: AnswerEvaluator) -> tuple[float, str]:
    """The gain from the best use of an Elven Ring, after the Ring's own cost, and that change's option id."""
    held = {face: best_with(mind, face) for face in dict.fromkeys(mind.state.teams[mind.side].dice)}
    wanted = {face: best_with(mind, face) for face in dice.faces_of(mind.side) if face not in (*held, WILL)}
    if not (wanted and dice.standard(mind.state, mind.side)):
        return -1, ""
    old = min(
        dice.standard(mind.state, mind.side),
        key=lambda face: held[face] + _FLEXIBILITY[mind.side].get(face, 0),
    )
    new = max(wanted, key=wanted.__getitem__)
    gain = wanted[new] - held[old] + mind.worth([elven_rings.SpendRing(mind.side)])
    if mind.side == FREE and new != CHARACTER:
        # The war seldom repays the Ring that Shadow gets, and still less a die that the Fellowship needs.
        gain -= 1.4 + 2 * (old in AS_CHARACTER and mind.quest.with_die(old) > 0)
    return gain if wanted[new] > max(held.values()) + 0.3 else -1, f"{old}:{new}"


def weigh_action(mind: AnswerEvaluator, option: Option) -> float:
    face, _, action = option.id.partition(":")
    if option.id == "pass":
        # Waiting shows what the opponent means to do, and loses nothing.
        return weights.PASSING if mind.side == FREE else 0.05
    if option.id == "ring":
        return 99 if _ring_change(mind)[0] > 0 else -99
    if option.id == "dwarven-ring":
        return 100 if dwarven_rings.is_worth_a_ring(mind) else -99
    if face == "token":
        return mind.worth(option.then) - 0.2 * (not mind.state.teams[mind.side].endless_tokens)
    worth = _action_worth(mind, face, action, option.then) - 0.001 * (action == "skip")
    if mind.side == FREE and action != "hide":
        worth -= mind.quest.die_kept(face)
    return worth - _FLEXIBILITY[mind.side].get(face, 0)


def _can_wait(mind: AnswerEvaluator, worth: float, answer: Answer) -> bool:
    """Whether this is for the Fellowship or a Character, and will be as good later in the turn."""
    if answer == ("ring",):
        is_for_the_quest = mind.side == FREE and _ring_change(mind)[1].endswith(CHARACTER)
        return is_for_the_quest and len(mind.state.teams[FREE].dice) > 1
    face, _, action = answer[0].partition(":")
    return face in AS_CHARACTER and action in _CAN_WAIT and worth < DEFEAT / 4


def _actions(mind: AnswerEvaluator, prompt: Prompt) -> list[tuple[float, Answer]]:
    """Each action once, best first, with the die that has least else to do."""
    weighed = {option.id: weigh_action(mind, option) for option in _menu(prompt).options}
    by_action: dict[str, list[str]] = {}
    for id in sorted(weighed, key=lambda id: -weighed[id]):
        by_action.setdefault(id.rpartition(":")[2], []).append(id)

    def other_use(id: str) -> float:
        face, _, action = id.partition(":")
        others = [worth for one, worth in weighed.items() if one.startswith(f"{face}:") and one != id]
        return 0.5 * max(others, default=0) * (mind.side == SHADOW and action in ("move", "attack"))

    found: list[tuple[float, Answer]] = [
        (weighed[ids[0]], (max(ids, key=lambda id: weighed[id] - other_use(id)),))
        for ids in by_action.values()
    ]
    if _can_wait(mind, *found[0]):
        # The Fellowship can still move later in the turn, but an urgent defence may not wait.
        for place, (worth, (id,)) in enumerate(found):
            if id.partition(":")[0] in (MUSTER, MUSTER_ARMY, EVENT) and worth > weights.PRESSING:
                return [found.pop(place), *found]
    return found


def _action(mind: AnswerEvaluator, prompt: Prompt) -> Answer:
    return _actions(mind, prompt)[0][1]


def _ring(mind: AnswerEvaluator, prompt: Prompt) -> Answer:
    return (_ring_change(mind)[1],)


def _allocation(mind: AnswerEvaluator, prompt: Prompt) -> Answer:
    limits = dice.hunt_limits(mind.state)
    return (str(max(limits[0], min(limits[-1], mind.quest.hunt_dice()))),)


def _goes_to_a_siege(mind: AnswerEvaluator, region: str) -> bool:
    """Whether this Army will want its Elites for an assault, and has the units to take hits instead."""
    if mind.side == FREE or power(army(mind.state, SHADOW, region)).units < 4:
        return False
    near = (hold for hold in STRONGHOLDS if distances(region)[hold] <= 3)
    return any(controller(mind.state, hold) == FREE for hold in near)


def _casualties(mind: AnswerEvaluator, prompt: Prompt) -> Answer:
    step = mind.state.stack[-1]
    assert isinstance(step, TakeHits)
    keep_elites = casualty_policy.elites_matter_more(mind.state, mind.side) or _goes_to_a_siege(
        mind, step.region
    )
    return casualty_policy.casualties_answer(mind.state, mind.side, _menu(prompt), keep_elites=keep_elites)


def _field_or_siege(mind: AnswerEvaluator, prompt: Prompt) -> Answer:
    return ("field" if mind.tactics.attackers_chance < 0.25 else "withdraw",)


def _fights_on(mind: AnswerEvaluator) -> bool:
    tactics = mind.tactics
    is_decisive = mind.war.prize(tactics.battle.site) >= 4 and tactics.battle.kind != SORTIE
    return tactics.attackers_chance >= (0.25 if is_decisive else 0.5)


def _cease(mind: AnswerEvaluator, prompt: Prompt) -> Answer:
    return ("go-on" if _fights_on(mind) else "cease",)


def _extend(mind: AnswerEvaluator, prompt: Prompt) -> Answer:
    payments = [option.id for option in _menu(prompt).options if option.id != "cease" and not option.warning]
    return (payments[-1] if payments and _fights_on(mind) else "cease",)


def retreat_threshold(site: str) -> float:
    """The defender retreats when the attacker's chance of winning is above this."""
    return 0.85 if WORTH.get(site) else 0.6


def _retreat(mind: AnswerEvaluator, prompt: Prompt) -> Answer:
    tactics = mind.tactics
    if tactics.has_walls or tactics.attackers_chance < retreat_threshold(tactics.battle.site):
        return ("stand",)
    ways = [option for option in _menu(prompt).options if option.id != "stand"]
    return (max(ways, key=lambda option: mind.worth(option.then[:1])).id,)


def _advance(mind: AnswerEvaluator, prompt: Prompt) -> Answer:
    """An attack that drove the defenders behind their walls is wasted unless it lays the siege."""
    step = mind.state.stack[-1]
    assert isinstance(step, OfferAdvance)
    may_stay = not army(mind.state, mind.war.enemy, step.site)
    ways = [option for option in _menu(prompt).options if may_stay or option.id != "none"]
    return (max(ways, key=lambda option: mind.worth(option.then)).id,)


def _white_rider(mind: AnswerEvaluator, prompt: Prompt) -> Answer:
    return ("use" if mind.tactics.nazgul() >= 2 else "keep",)


def _fly_from(mind: AnswerEvaluator, prompt: Prompt) -> Answer:
    fly = mind.state.stack[-1]
    assert isinstance(fly, Fly)
    planned = nazgul.flights(mind.war, fly, trail(mind))
    riders = [one.id for one in _menu(prompt).options if one.then and isinstance(one.then[0], RideMinion)]
    wanted = (id for id in riders if mind.worth([RideMinion(id)]) > 0)
    return (planned[0].source if planned else next(wanted, "done"),)


def _fly_figures(mind: AnswerEvaluator, prompt: Prompt) -> Answer:
    step = mind.state.stack[-1]
    assert isinstance(step, ChooseFliers)
    planned = [
        flight
        for flight in nazgul.flights(mind.war, step.flight, trail(mind))
        if flight.source == step.source
    ]
    return force(flight.figure for flight in planned if flight.destination == planned[0].destination)


def _move_figures(mind: AnswerEvaluator, prompt: Prompt) -> Answer:
    step = mind.state.stack[-1]
    assert isinstance(step, ChooseMovingFigures) and isinstance(prompt, Form)
    legal = [party for party in mind.war.parties(prompt.suggested) if not prompt.objection(party)]
    end = step.path[-1]
    # Only the Corsairs of Umbar can move to where an enemy stands in the field.
    must_fight = army(mind.state, mind.war.enemy, end) and not besieged(mind.state, end)

    def worth(party: Force) -> float:
        chance = mind.war.outlook(step.source, end, party).chance if must_fight else 0
        return mind.war.march(step.source, end, party) + weights.OPPOSED_LANDING * chance

    return max(legal, key=worth)


def _attack_figures(mind: AnswerEvaluator, prompt: Prompt) -> Answer:
    assert isinstance(prompt, Form)
    return prompt.suggested


def _raid(mind: AnswerEvaluator, prompt: Prompt) -> Answer:
    return (max(_menu(prompt).options, key=lambda option: power((option.id.partition(":")[0],)).hits).id,)


DECISIONS: dict[str, Callable[[AnswerEvaluator, Prompt], Answer]] = {
    "action": _action,
    "ring": _ring,
    "dwarven-ring": dwarven_rings.choose_reroll,
    "hunt-allocation": _allocation,
    "casualties": _casualties,
    "field-or-siege": _field_or_siege,
    "cease": _cease,
    "extend": _extend,
    "retreat": _retreat,
    "advance": _advance,
    "white-rider": _white_rider,
    "fly-from": _fly_from,
    "fly-figures": _fly_figures,
    "move-figures": _move_figures,
    "attack-figures": _attack_figures,
    "raid": _raid,
}


def decide(mind: AnswerEvaluator, prompt: Prompt) -> Answer:
    """Answer by the topic's entry in DECISIONS, or by the best price if that gives no legal answer.

    That can happen when a card forces a move that the computer does not want.
    """
    if (
        prompt.topic in DECISIONS
        and prompt.objection(answer := DECISIONS[prompt.topic](mind, prompt)) is None
    ):
        return answer
    return mind.best(prompt)[1]


def ranked(mind: AnswerEvaluator, prompt: Prompt) -> list[tuple[float, Answer]]:
    """The answer that `decide` gives and then the others, best first, each after its worth."""
    if prompt.topic == "action":
        return _actions(mind, prompt)
    others = mind.weighed(prompt)
    chosen = decide(mind, prompt)
    others.sort(key=lambda pair: -pair[0])
    return [(others[0][0], chosen), *(pair for pair in others if pair[1] != chosen)]
