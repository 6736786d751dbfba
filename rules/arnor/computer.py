"""The computer player. It takes the option that scores best, by the odds of the bot's dice."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace

from rules.arnor.battle.sides import THROWS, BattleSide, attacker_wins, defence, loss_by_dice, score, sides
from rules.arnor.position import (
    besiegers,
    foes_in_field,
    in_field,
    inside,
    is_city,
    is_friendly,
    ways_out,
)
from rules.arnor.realm import ANGMAR, ARTHEDAIN, KINGDOMS, LEVY, NAME, NATIONS, NEIGHBOURS
from rules.arnor.state import ASSAULT, AUTO, Army, State
from rules.arnor.turn.actions import companions, whereabouts
from rules.kernel import Answer, Ask, Form, Menu, Option, Prompt, Seat
from rules.skirmish.computer import idle
from rules.wotr.components.pieces import CHARACTER

if TYPE_CHECKING:
    from random import Random

_PATIENCE = 0.86
"""A city's worth is multiplied by this for each march that it takes to get there."""
_AVERAGE_THROW = 7
_FURTHEST = 5


class ComputerPlan(NamedTuple):
    worth: float
    step: str | None = None
    """The region to march to first."""


@cache
def _distances(start: str) -> dict[str, int]:
    found = {start: 0}
    for region in (queue := [start]):
        for neighbour in NEIGHBOURS[region]:
            if neighbour not in found:
                found[neighbour] = found[region] + 1
                queue.append(neighbour)
    return found


def _capital(nation: str) -> str:
    return NATIONS[nation].core[0]


def _odds(attackers: BattleSide, defenders: BattleSide) -> float:
    # The ratio is rounded, so that the same few odds are asked for again and can be cached.
    return (
        attacker_wins(round(100 * attackers.strength / defenders.strength), 100) / THROWS
        if defenders.points
        else 1
    )


def _merged(armies: Sequence[Army]) -> Army:
    characters = tuple(id for army in armies for id in army.characters)
    return replace(armies[0], points=sum(army.points for army in armies), characters=characters)


def _prizes(state: State, nation: str) -> dict[str, float]:
    """The hostile cities that are worth taking."""
    if nation != ANGMAR:
        return {_capital(ANGMAR): 1}
    is_second = len(state.nations) < len(NATIONS)
    return {_capital(k): 1 if k == ARTHEDAIN or is_second else 0.45 for k in KINGDOMS if k in state.nations}


def _plan(state: State, army: Army, city: str, left: int) -> ComputerPlan:
    """The best route to a city in at most `left` marches, with the chance of taking the city."""
    if army.region == city:
        joined = [a for a in besiegers(state, city) if a.id != army.id]
        return ComputerPlan(_odds(BattleSide([army, *joined]), defence(state, city)))
    best = ComputerPlan(0)
    for region in ways_out(state, army.region, army.nation) if left else ():
        if _distances(city)[region] >= left:
            continue
        foes, arrived = BattleSide(foes_in_field(state, region, army.nation)), replace(army, region=region)
        chance = _odds(BattleSide([army]), foes) * _PATIENCE
        if foes.points:
            loss = loss_by_dice(army.points, score(foes.strength, _AVERAGE_THROW), has_won=True)
            arrived = replace(arrived, points=army.points - loss)
        if chance > max(best.worth, 0.05):
            best = max(
                best,
                ComputerPlan(chance * _plan(state, arrived, city, left - 1).worth, region),
                key=lambda p: p.worth,
            )
    return best


def _best_plan(state: State, army: Army) -> ComputerPlan:
    plans = [ComputerPlan(0)]
    for city, prize in _prizes(state, army.nation).items():
        plan = _plan(state, army, city, min(_distances(city)[army.region] + 1, _FURTHEST))
        plans.append(ComputerPlan(plan.worth * prize, plan.step))
    return max(plans, key=lambda plan: plan.worth)


def _danger(state: State, city: str) -> float:
    """The best chance that any hostile army has of taking it."""
    holder = state.holders[city]
    foes = [
        a
        for a in state.armies
        if not is_friendly(state, holder, a.nation) and _distances(city)[a.region] <= 3
    ]
    return max((_plan(state, foe, city, _distances(city)[foe.region]).worth for foe in foes), default=0)


def _value(state: State, nation: str) -> float:
    """How well the map looks for this nation's side."""
    own = [army for army in state.armies if army.nation == nation]
    stacks = {army.region: _merged([a for a in own if a.region == army.region]) for army in own}
    plans = sorted((_best_plan(state, army).worth for army in own), reverse=True)
    # A stack must still be combined before it can march as one.
    gathered = max(
        (_best_plan(state, stack).worth for stack in stacks.values() if stack not in own), default=0
    )
    best = max(plans[0] if plans else 0, gathered * _PATIENCE)
    attack = best + 0.15 * sum(plans[1:2])
    homes = [n for n in state.nations if is_friendly(state, nation, n)]
    stakes = {n: 1.5 if n in (ANGMAR, ARTHEDAIN) or len(state.nations) < len(NATIONS) else 0.7 for n in homes}
    danger = sum(stake * _danger(state, _capital(n)) for n, stake in stakes.items())
    return (attack - 0.4 * danger if nation == ANGMAR else 0.5 * attack - danger) - _straggle(
        state, nation, own
    )


def _straggle(state: State, nation: str, own: Sequence[Army]) -> float:
    """A small penalty for scattered armies.

    It draws Angmar's toward its largest army, and the kingdoms' toward Fornost or their own capital.
    """
    if not own:
        return 0
    greatest = max(own, key=lambda army: BattleSide([army]).strength)
    home = _capital(
        ARTHEDAIN if ARTHEDAIN in state.nations and is_friendly(state, nation, ARTHEDAIN) else nation
    )
    distances = _distances(greatest.region if nation == ANGMAR else home)
    return sum(
        0.00001 * army.points * distances[army.region]
        for army in own
        if not is_city(state, army.region) or nation == ANGMAR
    )


def _imagine(state: State, gone: Sequence[Army], come: Sequence[Army]) -> State:
    return replace(state, armies=[*(army for army in state.armies if army not in gone), *come], battles=[])


def _march_value(state: State, army: Army, region: str) -> float:
    foes, arrived = (
        BattleSide(foes_in_field(state, region, army.nation)),
        replace(army, region=region, inside=False),
    )
    if not foes.points:
        return _value(_imagine(state, [army], [arrived]), army.nation)
    chance = _odds(BattleSide([army]), foes)
    loss = loss_by_dice(army.points, score(foes.strength, _AVERAGE_THROW), has_won=True)
    won = _imagine(state, [army, *foes.armies], [replace(arrived, points=army.points - loss)])
    spoils = 0.00003 * (chance * (foes.points - loss) - (1 - chance) * army.points)
    return (
        chance * _value(won, army.nation)
        + (1 - chance) * _value(_imagine(state, [army], []), army.nation)
        + spoils
    )


def _best_march(state: State, army: Army) -> tuple[float, str]:
    return max(
        (_march_value(state, army, region), region) for region in ways_out(state, army.region, army.nation)
    )


def _gain(state: State, nation: str, now: float, option: Option) -> float:
    """How much better this option of the go is reckoned to be than ending the go."""
    action, _, what = option.id.partition(":")
    army = state.army(int(what)) if what.isdecimal() else None
    if action == ASSAULT:
        is_late = state.turn == state.last_turn
        needed = (0 if is_late else 0.55) if is_city(state, what) else 0.97
        return 10.0 if _odds(BattleSide(besiegers(state, what)), defence(state, what)) > needed else -1
    if action == "sally":
        return 5.0 if _odds(BattleSide(inside(state, what)), BattleSide(in_field(state, what))) > 0.8 else -1
    if action == "muster":
        return 0.02 + _value(_imagine(state, [], [Army(0, nation, LEVY, what)]), nation) - now
    if action == "attach":
        return 0.05 if whereabouts(state, what.partition(":")[0]) in state.loners else -1
    if action == "travel":
        return 0.01 if _rejoin(state, nation, what) else -1
    if action == "ally":
        return 1
    if army is None or action == "split":
        return -1
    if action == "march":
        return _best_march(state, army)[0] - now - 0.002
    if action == "combine":
        return (
            _value(_imagine(state, companions(state, army), [_merged(companions(state, army))]), nation)
            - now
            + 0.001
        )
    return _value(_imagine(state, [army], [replace(army, inside=action == "inside")]), nation) - now - 0.002


def _rejoin(state: State, nation: str, character: str) -> str | None:
    """An unattached character's next region on the way to his nation's greatest army."""
    at = whereabouts(state, character)
    greatest = max((a for a in state.armies if a.nation == nation), key=lambda a: a.points, default=None)
    if at not in state.loners or not at or not greatest or greatest.region == at.region:
        return None
    return min(NEIGHBOURS[at.region], key=_distances(greatest.region).__getitem__)


def _own_nation(state: State, seat: Seat) -> str:
    return next(nation for nation in NATIONS if state.seats[nation] == seat and nation in state.nations)


def _after_plague(state: State, seat: Seat, id: str) -> float:
    army = state.army(int(id))
    assert army
    left = [replace(army, points=army.points - LEVY)] if army.points > LEVY else []
    return _value(_imagine(state, [army], left), _own_nation(state, seat)) + 0.000001 * min(army.points, LEVY)


def _after_retreat(state: State, army: Army, place: str) -> float:
    if place in NAME:
        return _march_value(replace(state, battles=[]), army, place)
    return _value(_imagine(state, [army], [replace(army, inside=True)]), army.nation)


def _after_avoiding(state: State, seat: Seat, id: str) -> float:
    number, _, place = id.partition(":")
    attackers, defenders = sides(state, state.battle)
    lost = _odds(attackers, defenders)
    if army := (state.army(int(number)) if place else None):
        return _after_retreat(state, army, place) + (0.05 if lost > 0.6 else -1)
    nation = _own_nation(state, seat)
    beaten, held = (_value(_imagine(state, side.armies, []), nation) for side in (defenders, attackers))
    return lost * beaten + (1 - lost) * held


def answer(state: State, seat: Seat, prompt: Prompt, subject: int | str | None, rng: "Random") -> Answer:
    """The computer's answer. `subject` is the army or character that the question is about, if any."""
    if isinstance(prompt, Form):
        return prompt.sample(rng) if prompt.objection(prompt.suggested) else prompt.suggested
    assert isinstance(prompt, Menu)
    ids = [option.id for option in prompt.options]
    army = state.army(subject) if isinstance(subject, int) else None

    def best(worth: Callable[[str], float]) -> Answer:
        return (max(ids, key=lambda id: worth(id) + rng.random() * 0.0005),)

    def first(*wanted: str | None) -> Answer:
        return (next((id for id in wanted if id and id in ids), ids[0]),)

    match prompt.topic:
        case "go" if state.go:
            nation, now = state.go, _value(state, state.go)
            gains = {option.id: _gain(state, nation, now, option) for option in prompt.options} | {
                "end": 0.0005
            }
            return best(gains.__getitem__)
        case "destination" if army:
            return (_best_march(state, army)[1],)
        case "destination":
            return first(_rejoin(state, state.go or ANGMAR, str(subject)))
        case "plague":
            return best(lambda id: _after_plague(state, seat, id))
        case "avoid":
            return best(lambda id: _after_avoiding(state, seat, id))
        case "retreat" | "fall-back" if army:
            return best(lambda id: _after_retreat(state, army, id))
        case "assault":
            option = prompt.options[0]
            return first(option.id if _gain(state, _own_nation(state, seat), 0, option) > 0 else "wait")
        case "method":
            # The computer cannot play on a real table, so it uses the dice instead.
            return first(AUTO if state.method == "table" else state.method)
        case "proposal":
            is_table = state.battle.proposal and state.battle.proposal[1] == "table"
            return first("decline" if is_table else "accept")
        case "result":
            return first("agree", "to-the-dice", "accept", AUTO)
    return first(CHARACTER, "done", "join", "agree")


def passer(state: State, seat: Seat, rng: "Random") -> Answer:
    """A player to measure against: it spends no die and stands its ground. Any other pick is by lot."""
    asking = state.stack[-1]
    assert isinstance(asking, Ask)
    prompt = asking.prompts(state)[seat]
    resting = [option.id for option in prompt.options if option.finishes] if isinstance(prompt, Menu) else []
    return (resting[0],) if resting and not state.skirmish else idle(prompt, rng)
