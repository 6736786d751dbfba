"""What the computer thinks an option is worth, by the odds of the bot's dice."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from msgspec.structs import replace

from rules.arnor import alliances
from rules.arnor.battle.sides import THROWS, BattleSide, attacker_wins, defence, loss_by_dice, score, sides
from rules.arnor.position import (
    besiegers,
    foes_in_field,
    in_field,
    inside,
    is_besieged,
    is_city,
    is_friendly,
    rank,
    ways_out,
)
from rules.arnor.realm import ANGMAR, ARTHEDAIN, KINGDOMS, LEVY, NAME, NATIONS, NEIGHBOURS
from rules.arnor.state import ASSAULT, Army, State
from rules.arnor.turn.actions import companions, whereabouts
from rules.kernel import Option, Seat
from rules.wotr.components.pieces import ARMY, CHARACTER, MUSTER_ARMY

_PATIENCE = 0.86
"""A city's worth is multiplied by this for each march that it takes to get there."""
_AVERAGE_THROW = 7
_FURTHEST = 5
_SPLIT_COST = 0.02
"""What a split must gain, to be worth its die."""
_ALARM = 0.3
"""The worth of Angmar's best plan at which a kingdom will ally even with a rival who is ahead."""


class ComputerPlan(NamedTuple):
    worth: float
    city: str | None = None


@cache
def distances(start: str) -> dict[str, int]:
    found = {start: 0}
    for region in (queue := [start]):
        for neighbour in NEIGHBOURS[region]:
            if neighbour not in found:
                found[neighbour] = found[region] + 1
                queue.append(neighbour)
    return found


def capital(nation: str) -> str:
    return NATIONS[nation].core[0]


def odds(attackers: BattleSide, defenders: BattleSide) -> float:
    # The ratio is rounded, so that the same few odds are asked for again and can be cached.
    return (
        attacker_wins(round(100 * attackers.strength / defenders.strength), 100) / THROWS
        if defenders.points
        else 1
    )


def _merged(armies: Sequence[Army]) -> Army:
    characters = tuple(id for army in armies for id in army.characters)
    return replace(armies[0], points=sum(army.points for army in armies), characters=characters)


def prizes(state: State, nation: str) -> dict[str, float]:
    """The hostile cities that are worth taking."""
    if nation != ANGMAR:
        return {capital(ANGMAR): 1}
    is_second = len(state.nations) < len(NATIONS)
    return {capital(k): 1 if k == ARTHEDAIN or is_second else 0.45 for k in KINGDOMS if k in state.nations}


def chance_of_taking(state: State, army: Army, city: str, left: int) -> float:
    """The chance of taking a city by the best route of at most `left` marches, less a little for each."""
    if army.region == city:
        joined = [a for a in besiegers(state, city) if a.id != army.id]
        return odds(BattleSide([army, *joined]), defence(state, city))
    best = 0.0
    for region in ways_out(state, army.region, army.nation) if left else ():
        if distances(city)[region] >= left:
            continue
        foes, arrived = BattleSide(foes_in_field(state, region, army.nation)), replace(army, region=region)
        chance = odds(BattleSide([army]), foes) * _PATIENCE
        if foes.points:
            loss = loss_by_dice(army.points, score(foes.strength, _AVERAGE_THROW), has_won=True)
            arrived = replace(arrived, points=army.points - loss)
        if chance > max(best, 0.05):
            best = max(best, chance * chance_of_taking(state, arrived, city, left - 1))
    return best


def best_plan(state: State, army: Army) -> ComputerPlan:
    plans = [ComputerPlan(0)]
    for city, prize in prizes(state, army.nation).items():
        chance = chance_of_taking(state, army, city, min(distances(city)[army.region] + 1, _FURTHEST))
        plans.append(ComputerPlan(chance * prize, city))
    return max(plans, key=lambda plan: plan.worth)


def danger(state: State, city: str) -> float:
    """The best chance that any hostile army has of taking it."""
    holder = state.holders[city]
    foes = [
        a for a in state.armies if not is_friendly(state, holder, a.nation) and distances(city)[a.region] <= 3
    ]
    return max((chance_of_taking(state, foe, city, distances(city)[foe.region]) for foe in foes), default=0)


def value(state: State, nation: str) -> float:
    """How well the map looks for this nation's side."""
    own = [army for army in state.armies if army.nation == nation]
    stacks = {army.region: _merged([a for a in own if a.region == army.region]) for army in own}
    plans = sorted((best_plan(state, army).worth for army in own), reverse=True)
    # A stack must still be combined before it can march as one.
    gathered = max(
        (best_plan(state, stack).worth for stack in stacks.values() if stack not in own), default=0
    )
    best = max(plans[0] if plans else 0, gathered * _PATIENCE)
    attack = best + 0.15 * sum(plans[1:2])
    homes = [n for n in state.nations if is_friendly(state, nation, n)]
    stakes = {n: 1.5 if n in (ANGMAR, ARTHEDAIN) or len(state.nations) < len(NATIONS) else 0.7 for n in homes}
    peril = sum(stake * danger(state, capital(n)) for n, stake in stakes.items())
    return (attack - 0.4 * peril if nation == ANGMAR else 0.5 * attack - peril) - _straggle(
        state, nation, own
    )


def _straggle(state: State, nation: str, own: Sequence[Army]) -> float:
    """A small penalty for scattered armies.

    It draws Angmar's toward its largest army, and the kingdoms' toward Fornost or their own capital.
    """
    if not own:
        return 0
    greatest = max(own, key=lambda army: BattleSide([army]).strength)
    home = capital(
        ARTHEDAIN if ARTHEDAIN in state.nations and is_friendly(state, nation, ARTHEDAIN) else nation
    )
    marches = distances(greatest.region if nation == ANGMAR else home)
    return sum(
        0.00001 * army.points * marches[army.region]
        for army in own
        if not is_city(state, army.region) or nation == ANGMAR
    )


def imagine(state: State, gone: Sequence[Army], come: Sequence[Army]) -> State:
    return replace(state, armies=[*(army for army in state.armies if army not in gone), *come], battles=[])


def march_value(state: State, army: Army, region: str) -> float:
    foes, arrived = (
        BattleSide(foes_in_field(state, region, army.nation)),
        replace(army, region=region, inside=False),
    )
    if not foes.points:
        return value(imagine(state, [army], [arrived]), army.nation)
    chance = odds(BattleSide([army]), foes)
    loss = loss_by_dice(army.points, score(foes.strength, _AVERAGE_THROW), has_won=True)
    won = imagine(state, [army, *foes.armies], [replace(arrived, points=army.points - loss)])
    spoils = 0.00003 * (chance * (foes.points - loss) - (1 - chance) * army.points)
    return (
        chance * value(won, army.nation)
        + (1 - chance) * value(imagine(state, [army], []), army.nation)
        + spoils
    )


def best_march(state: State, army: Army) -> tuple[float, str]:
    return max(
        (march_value(state, army, region), region) for region in ways_out(state, army.region, army.nation)
    )


class SplitPlan(NamedTuple):
    worth: float
    points: int
    """The part that stays, with no character."""
    region: str
    """Where the rest then marches."""


def best_split(state: State, army: Army) -> SplitPlan | None:
    """The best part to leave behind, if a die would still be left for the rest to march."""
    dice = state.nations[army.nation].dice
    usable = dice.count(ARMY) + dice.count(MUSTER_ARMY) + (bool(army.characters) and CHARACTER in dice)
    if usable < 2 or is_besieged(state, army) or not ways_out(state, army.region, army.nation):
        return None
    plans = []
    for points in sorted({LEVY, army.points // (2 * LEVY) * LEVY}):
        if LEVY <= points <= army.points - LEVY:
            part, rest = (
                replace(army, id=0, points=points, characters=()),
                replace(army, points=army.points - points),
            )
            worth, region = best_march(imagine(state, [army], [part, rest]), rest)
            plans.append(SplitPlan(worth, points, region))
    return max(plans, default=None)


def is_angmar_dangerous(state: State) -> bool:
    return any(best_plan(state, army).worth > _ALARM for army in state.armies if army.nation == ANGMAR)


def is_behind(state: State, seat: Seat, others: Sequence[Seat]) -> bool:
    """Whether one of these rivals would be ranked above the seat, if the campaign ended now (AR-9.3)."""

    def best_rank(*seats: Seat) -> tuple[int, int]:
        return max(rank(state, nation) for nation in state.nations if state.seats[nation] in seats)

    return best_rank(*others) > best_rank(seat)


def is_good_alliance(state: State, seat: Seat, others: Sequence[Seat]) -> bool:
    """Allies cannot take each other's regions, so an alliance keeps a leader in the lead."""
    return not is_behind(state, seat, others) or is_angmar_dangerous(state)


def gain(state: State, nation: str, now: float, option: Option) -> float:
    """How much better this option of the go is reckoned to be than ending the go."""
    action, _, what = option.id.partition(":")
    army = state.army(int(what)) if what.isdecimal() else None
    if action == ASSAULT:
        is_late = state.turn == state.last_turn
        needed = (0 if is_late else 0.55) if is_city(state, what) else 0.97
        return 10.0 if odds(BattleSide(besiegers(state, what)), defence(state, what)) > needed else -1
    if action == "sally":
        return 5.0 if odds(BattleSide(inside(state, what)), BattleSide(in_field(state, what))) > 0.8 else -1
    if action == "muster":
        return 0.02 + value(imagine(state, [], [Army(0, nation, LEVY, what)]), nation) - now
    if action == "attach":
        return 0.05 if whereabouts(state, what.partition(":")[0]) in state.loners else -1
    if action == "travel":
        return 0.01 if rejoin(state, nation, what) else -1
    if action == "ally":
        return (
            1
            if is_good_alliance(
                state, state.seats[nation], alliances.open_to(state, state.seats[nation])[option.id]
            )
            else -1
        )
    if army is None:
        return -1
    if action == "split":
        split = best_split(state, army)
        return split.worth - now - _SPLIT_COST if split else -1
    if action == "march":
        return best_march(state, army)[0] - now - 0.002
    if action == "combine":
        return (
            value(imagine(state, companions(state, army), [_merged(companions(state, army))]), nation)
            - now
            + 0.001
        )
    return value(imagine(state, [army], [replace(army, inside=action == "inside")]), nation) - now - 0.002


def rejoin(state: State, nation: str, character: str) -> str | None:
    """An unattached character's next region on the way to his nation's greatest army."""
    at = whereabouts(state, character)
    greatest = max((a for a in state.armies if a.nation == nation), key=lambda a: a.points, default=None)
    if at not in state.loners or not at or not greatest or greatest.region == at.region:
        return None
    return min(NEIGHBOURS[at.region], key=distances(greatest.region).__getitem__)


def own_nation(state: State, seat: Seat) -> str:
    return next(nation for nation in NATIONS if state.seats[nation] == seat and nation in state.nations)


def after_plague(state: State, seat: Seat, id: str) -> float:
    army = state.army(int(id))
    assert army
    left = [replace(army, points=army.points - LEVY)] if army.points > LEVY else []
    return value(imagine(state, [army], left), own_nation(state, seat)) + 0.000001 * min(army.points, LEVY)


def after_retreat(state: State, army: Army, place: str) -> float:
    if place in NAME:
        return march_value(replace(state, battles=[]), army, place)
    return value(imagine(state, [army], [replace(army, inside=True)]), army.nation)


def after_avoiding(state: State, seat: Seat, id: str) -> float:
    number, _, place = id.partition(":")
    attackers, defenders = sides(state, state.battle)
    lost = odds(attackers, defenders)
    if army := (state.army(int(number)) if place else None):
        return after_retreat(state, army, place) + (0.05 if lost > 0.6 else -1)
    nation = own_nation(state, seat)
    beaten, held = (value(imagine(state, side.armies, []), nation) for side in (defenders, attackers))
    return lost * beaten + (1 - lost) * held
