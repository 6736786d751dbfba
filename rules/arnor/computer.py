"""The computer player. It takes the option that scores best, by the odds of the bot's dice."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace

from rules.arnor.actions import companions, whereabouts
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
from rules.arnor.sides import THROWS, Side, attacker_wins, defence, loss_by_dice, score, sides
from rules.arnor.state import ASSAULT, AUTO, Army, Game
from rules.kernel import Answer, Ask, Form, Menu, Option, Prompt, Seat
from rules.skirmish.computer import idle
from rules.wotr.pieces import CHARACTER

if TYPE_CHECKING:
    from random import Random

_PATIENCE = 0.86
"""A city's worth is multiplied by this for each march that it takes to get there."""
_AVERAGE_THROW = 7
_FURTHEST = 5


class Plan(NamedTuple):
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


def _odds(attackers: Side, defenders: Side) -> float:
    # The ratio is rounded, so that the same few odds are asked for again and can be cached.
    return (
        attacker_wins(round(100 * attackers.strength / defenders.strength), 100) / THROWS
        if defenders.points
        else 1
    )


def _merged(armies: Sequence[Army]) -> Army:
    characters = tuple(id for army in armies for id in army.characters)
    return replace(armies[0], points=sum(army.points for army in armies), characters=characters)


def _prizes(game: Game, nation: str) -> dict[str, float]:
    """The hostile cities that are worth taking."""
    if nation != ANGMAR:
        return {_capital(ANGMAR): 1}
    is_second = len(game.nations) < len(NATIONS)
    return {_capital(k): 1 if k == ARTHEDAIN or is_second else 0.45 for k in KINGDOMS if k in game.nations}


def _plan(game: Game, army: Army, city: str, left: int) -> Plan:
    """The best route to a city in at most `left` marches, with the chance of taking the city."""
    if army.region == city:
        joined = [a for a in besiegers(game, city) if a.id != army.id]
        return Plan(_odds(Side([army, *joined]), defence(game, city)))
    best = Plan(0)
    for region in ways_out(game, army.region, army.nation) if left else ():
        if _distances(city)[region] >= left:
            continue
        foes, arrived = Side(foes_in_field(game, region, army.nation)), replace(army, region=region)
        chance = _odds(Side([army]), foes) * _PATIENCE
        if foes.points:
            loss = loss_by_dice(army.points, score(foes.strength, _AVERAGE_THROW), has_won=True)
            arrived = replace(arrived, points=army.points - loss)
        if chance > max(best.worth, 0.05):
            best = max(
                best, Plan(chance * _plan(game, arrived, city, left - 1).worth, region), key=lambda p: p.worth
            )
    return best


def _best_plan(game: Game, army: Army) -> Plan:
    plans = [Plan(0)]
    for city, prize in _prizes(game, army.nation).items():
        plan = _plan(game, army, city, min(_distances(city)[army.region] + 1, _FURTHEST))
        plans.append(Plan(plan.worth * prize, plan.step))
    return max(plans, key=lambda plan: plan.worth)


def _danger(game: Game, city: str) -> float:
    """The best chance that any hostile army has of taking it."""
    holder = game.holders[city]
    foes = [
        a for a in game.armies if not is_friendly(game, holder, a.nation) and _distances(city)[a.region] <= 3
    ]
    return max((_plan(game, foe, city, _distances(city)[foe.region]).worth for foe in foes), default=0)


def _value(game: Game, nation: str) -> float:
    """How well the map looks for this nation's side."""
    own = [army for army in game.armies if army.nation == nation]
    stacks = {army.region: _merged([a for a in own if a.region == army.region]) for army in own}
    plans = sorted((_best_plan(game, army).worth for army in own), reverse=True)
    # A stack must still be combined before it can march as one.
    gathered = max(
        (_best_plan(game, stack).worth for stack in stacks.values() if stack not in own), default=0
    )
    best = max(plans[0] if plans else 0, gathered * _PATIENCE)
    attack = best + 0.15 * sum(plans[1:2])
    homes = [n for n in game.nations if is_friendly(game, nation, n)]
    stakes = {n: 1.5 if n in (ANGMAR, ARTHEDAIN) or len(game.nations) < len(NATIONS) else 0.7 for n in homes}
    danger = sum(stake * _danger(game, _capital(n)) for n, stake in stakes.items())
    return (attack - 0.4 * danger if nation == ANGMAR else 0.5 * attack - danger) - _straggle(
        game, nation, own
    )


def _straggle(game: Game, nation: str, own: Sequence[Army]) -> float:
    """A small penalty for scattered armies.

    It draws Angmar's toward its largest army, and the kingdoms' toward Fornost or their own capital.
    """
    if not own:
        return 0
    greatest = max(own, key=lambda army: Side([army]).strength)
    home = _capital(
        ARTHEDAIN if ARTHEDAIN in game.nations and is_friendly(game, nation, ARTHEDAIN) else nation
    )
    distances = _distances(greatest.region if nation == ANGMAR else home)
    return sum(
        0.00001 * army.points * distances[army.region]
        for army in own
        if not is_city(game, army.region) or nation == ANGMAR
    )


def _imagine(game: Game, gone: Sequence[Army], come: Sequence[Army]) -> Game:
    return replace(game, armies=[*(army for army in game.armies if army not in gone), *come], battles=[])


def _march_value(game: Game, army: Army, region: str) -> float:
    foes, arrived = Side(foes_in_field(game, region, army.nation)), replace(army, region=region, inside=False)
    if not foes.points:
        return _value(_imagine(game, [army], [arrived]), army.nation)
    chance = _odds(Side([army]), foes)
    loss = loss_by_dice(army.points, score(foes.strength, _AVERAGE_THROW), has_won=True)
    won = _imagine(game, [army, *foes.armies], [replace(arrived, points=army.points - loss)])
    spoils = 0.00003 * (chance * (foes.points - loss) - (1 - chance) * army.points)
    return (
        chance * _value(won, army.nation)
        + (1 - chance) * _value(_imagine(game, [army], []), army.nation)
        + spoils
    )


def _best_march(game: Game, army: Army) -> tuple[float, str]:
    return max(
        (_march_value(game, army, region), region) for region in ways_out(game, army.region, army.nation)
    )


def _gain(game: Game, nation: str, now: float, option: Option) -> float:
    """How much better this option of the go is reckoned to be than ending the go."""
    action, _, what = option.id.partition(":")
    army = game.army(int(what)) if what.isdecimal() else None
    if action == ASSAULT:
        is_late = game.turn == game.last_turn
        needed = (0 if is_late else 0.55) if is_city(game, what) else 0.97
        return 10.0 if _odds(Side(besiegers(game, what)), defence(game, what)) > needed else -1
    if action == "sally":
        return 5.0 if _odds(Side(inside(game, what)), Side(in_field(game, what))) > 0.8 else -1
    if action == "muster":
        return 0.02 + _value(_imagine(game, [], [Army(0, nation, LEVY, what)]), nation) - now
    if action == "attach":
        return 0.05 if whereabouts(game, what.partition(":")[0]) in game.loners else -1
    if action == "travel":
        return 0.01 if _rejoin(game, nation, what) else -1
    if action == "ally":
        return 1
    if army is None or action == "split":
        return -1
    if action == "march":
        return _best_march(game, army)[0] - now - 0.002
    if action == "combine":
        return (
            _value(_imagine(game, companions(game, army), [_merged(companions(game, army))]), nation)
            - now
            + 0.001
        )
    return _value(_imagine(game, [army], [replace(army, inside=action == "inside")]), nation) - now - 0.002


def _rejoin(game: Game, nation: str, character: str) -> str | None:
    """An unattached character's next region on the way to his nation's greatest army."""
    at = whereabouts(game, character)
    greatest = max((a for a in game.armies if a.nation == nation), key=lambda a: a.points, default=None)
    if at not in game.loners or not at or not greatest or greatest.region == at.region:
        return None
    return min(NEIGHBOURS[at.region], key=_distances(greatest.region).__getitem__)


def _own_nation(game: Game, seat: Seat) -> str:
    return next(nation for nation in NATIONS if game.seats[nation] == seat and nation in game.nations)


def _after_plague(game: Game, seat: Seat, id: str) -> float:
    army = game.army(int(id))
    assert army
    left = [replace(army, points=army.points - LEVY)] if army.points > LEVY else []
    return _value(_imagine(game, [army], left), _own_nation(game, seat)) + 0.000001 * min(army.points, LEVY)


def _after_retreat(game: Game, army: Army, place: str) -> float:
    if place in NAME:
        return _march_value(replace(game, battles=[]), army, place)
    return _value(_imagine(game, [army], [replace(army, inside=True)]), army.nation)


def _after_avoiding(game: Game, seat: Seat, id: str) -> float:
    number, _, place = id.partition(":")
    attackers, defenders = sides(game, game.battle)
    lost = _odds(attackers, defenders)
    if army := (game.army(int(number)) if place else None):
        return _after_retreat(game, army, place) + (0.05 if lost > 0.6 else -1)
    nation = _own_nation(game, seat)
    beaten, held = (_value(_imagine(game, side.armies, []), nation) for side in (defenders, attackers))
    return lost * beaten + (1 - lost) * held


def answer(game: Game, seat: Seat, prompt: Prompt, subject: int | str | None, rng: "Random") -> Answer:
    """The computer's answer. `subject` is the army or character that the question is about, if any."""
    if isinstance(prompt, Form):
        return prompt.sample(rng) if prompt.objection(prompt.suggested) else prompt.suggested
    assert isinstance(prompt, Menu)
    ids = [option.id for option in prompt.options]
    army = game.army(subject) if isinstance(subject, int) else None

    def best(worth: Callable[[str], float]) -> Answer:
        return (max(ids, key=lambda id: worth(id) + rng.random() * 0.0005),)

    def first(*wanted: str | None) -> Answer:
        return (next((id for id in wanted if id and id in ids), ids[0]),)

    match prompt.topic:
        case "go" if game.go:
            nation, now = game.go, _value(game, game.go)
            gains = {option.id: _gain(game, nation, now, option) for option in prompt.options} | {
                "end": 0.0005
            }
            return best(gains.__getitem__)
        case "destination" if army:
            return (_best_march(game, army)[1],)
        case "destination":
            return first(_rejoin(game, game.go or ANGMAR, str(subject)))
        case "plague":
            return best(lambda id: _after_plague(game, seat, id))
        case "avoid":
            return best(lambda id: _after_avoiding(game, seat, id))
        case "retreat" | "fall-back" if army:
            return best(lambda id: _after_retreat(game, army, id))
        case "assault":
            option = prompt.options[0]
            return first(option.id if _gain(game, _own_nation(game, seat), 0, option) > 0 else "wait")
        case "method":
            # The computer cannot play on a real table, so it uses the dice instead.
            return first(AUTO if game.method == "table" else game.method)
        case "proposal":
            is_table = game.battle.proposal and game.battle.proposal[1] == "table"
            return first("decline" if is_table else "accept")
        case "result":
            return first("agree", "to-the-dice", "accept", AUTO)
    return first(CHARACTER, "done", "join", "agree")


def passer(state: Game, seat: Seat, rng: "Random") -> Answer:
    """A player to measure against: it spends no die and stands its ground. Any other pick is by lot."""
    asking = state.stack[-1]
    assert isinstance(asking, Ask)
    prompt = asking.prompts(state)[seat]
    resting = [option.id for option in prompt.options if option.finishes] if isinstance(prompt, Menu) else []
    return (resting[0],) if resting and not state.skirmish else idle(prompt, rng)
