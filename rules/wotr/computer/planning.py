"""The standing orders that the computer would set. It takes them from those on offer to any player."""

from collections.abc import Iterator
from typing import Any

from rules import kernel
from rules.kernel import Answer, Order, Seat
from rules.wotr.armies.marching import mobile
from rules.wotr.battle import declaring
from rules.wotr.battle.effects import can_fight_with
from rules.wotr.battle.ground import retreats
from rules.wotr.battle.rounds import CommitCombatCard
from rules.wotr.battle.strength import fighters
from rules.wotr.cards import hands
from rules.wotr.components.board import NEIGHBOURS, STRONGHOLDS
from rules.wotr.components.card_catalog import CARDS
from rules.wotr.components.forces import Force, has_units, units
from rules.wotr.components.pieces import SHADOW
from rules.wotr.computer import tactics
from rules.wotr.computer.decisions import decide, retreat_threshold
from rules.wotr.computer.expansions import knowledge
from rules.wotr.computer.forecast import forecast, power, terrain
from rules.wotr.computer.mind import AnswerEvaluator
from rules.wotr.position import armies, army, besieged, holds_stronghold
from rules.wotr.ring.journey import Declare
from rules.wotr.state import State
from rules.wotr.teams import teammate

Rules = kernel.Game[State, Any]


def plan(rules: Rules, state: State, seat: Seat) -> list[Order]:
    mind = AnswerEvaluator(state, seat, knowledge(state.ruleset).prices)
    offers = {offer.id: offer for offer in rules.orders.offers(state, seat)}
    wanted = ["always:casualties:need", "always:draw", *_for_the_turn(mind), *_for_the_battle(mind)]
    wanted += knowledge(state.ruleset).orders
    if not state.battle or state.battle.attacker == mind.side:
        wanted += _for_defence(mind)
    orders = []
    if foreseen := rules.orders.foresee(state, seat):
        answers = _next_action(rules, foreseen, seat)
        if answers == [("pass",)]:
            wanted.append("pass")
        else:
            orders.append(rules.orders.queue(state, seat, answers))
    return orders + [order for id in wanted if id in offers for order in offers[id].orders]


def _next_action(rules: Rules, start: State, seat: Seat) -> list[Answer]:
    answers: list[Answer] = []
    state: State | None = start
    while state and (prompt := rules.prompts(state).get(seat)) and not (answers and prompt.opens_move):
        answers.append(decide(AnswerEvaluator(state, seat, knowledge(state.ruleset).prices), prompt))
        state = rules.preview(state, seat, answers[-1]).state
    return answers


def _for_the_turn(mind: AnswerEvaluator) -> Iterator[str]:
    state, seat = mind.state, mind.seat
    if seat != mind.side:
        yield f"deck:{hands.fuller_deck(state, mind.side)}"
        if all(CARDS[card].seat != teammate(state, seat) for card in mind.hand):
            yield "no-exchange"
    team = state.teams[mind.side]
    if mind.side == SHADOW:
        count = min(mind.quest.hunt_dice(), max(1, len(mind.state.fellowship.companions)))
        yield f"hunt:{count}" + ":declared" * (not mind.quest.in_mordor)
    elif len(team.dice) <= len(team.seats) and (mind.quest.in_mordor or mind.worth([Declare()]) <= 0):
        yield "no-declaration"


def _for_the_battle(mind: AnswerEvaluator) -> Iterator[str]:
    state, battle, step = mind.state, mind.state.battle, mind.state.stack[-1]
    if battle:
        role = "attack" if battle.attacker == mind.side else "defend"
        playable = [card for card in mind.hand if can_fight_with(state, card)]
        if sum(mind.worth([CommitCombatCard(mind.side, card)]) > 0 for card in playable) <= 1:
            yield f"{role}:no-card:{battle.round + 1}"
        if role == "attack":
            yield from _for_the_attack(mind, battle.origin, battle.site, fighters(state, mind.side))
        else:
            yield "defend:walls:withdraw"
            yield f"defend:hold:{_hold_or_go(mind, battle.site, mind.tactics.attackers_chance)}"
    elif isinstance(step, declaring.ChooseAttackers) and step.attack.side == mind.side:
        party = declaring.fullest_attack(state, step.attack, step.origin)
        yield from _for_the_attack(mind, step.origin, step.site, party)


def _for_the_attack(mind: AnswerEvaluator, origin: str, site: str, party: Force) -> Iterator[str]:
    enemy = army(mind.state, mind.war.enemy, site)
    is_assault = besieged(mind.state, site) == mind.war.enemy
    yield f"attack:fight:{min(len(units(party)) - 1, int(power(enemy).hits * (0.7 if is_assault else 0.5)))}"
    going = mobile(mind.state, party)
    if origin != site and has_units(going):
        is_worth_it = (
            site in STRONGHOLDS or mind.war.prize(site) + mind.war.march(origin, site, going[1:] or going) > 0
        )
        leaves_one = mind.war.danger.get(origin, 0) > 0.15 and len(units(going)) > 2
        yield f"attack:advance:{'none' if not is_worth_it else 'all-but-one' if leaves_one else 'all'}"


def _hold_or_go(mind: AnswerEvaluator, site: str, attackers_chance: float) -> str:
    ways = retreats(mind.state, mind.side, site)
    has_walls = holds_stronghold(mind.state, mind.side, site)
    if has_walls or not ways or attackers_chance < retreat_threshold(site):
        return "stand"
    return max(ways, key=lambda option: mind.worth(option.then)).id


def _for_defence(mind: AnswerEvaluator) -> Iterator[str]:
    state = mind.state
    for site in armies(state, mind.side):
        threats = [power(army(state, mind.war.enemy, region)) for region in NEIGHBOURS[site]]
        own = power(army(state, mind.side, site))
        if (chance := max(forecast(threat, own, terrain(site)).chance for threat in threats)) > 0:
            yield f"defend:{site}:hold:{_hold_or_go(mind, site, chance)}"
    yield "defend:walls:withdraw"
    if all(tactics.worth_in_hand(card) < 0.5 for card in mind.hand):
        yield "defend:no-card:1"
