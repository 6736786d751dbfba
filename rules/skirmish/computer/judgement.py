"""The computer's opinion of a table in any game but the Raid.

A side's log-odds of losing are a weighted sum of the losses and of the facts in `Prospects`. The facts
are shares of a force, so they serve for any table.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from operator import mul

from rules.kernel.network import logistic
from rules.skirmish import dice_tables
from rules.skirmish.combat.shooting import RANGE
from rules.skirmish.computer import weights
from rules.skirmish.computer.fighters import Fighter, clamped, fighters, is_attack, lateness, moves_to_centre
from rules.skirmish.computer.melee_forecast import chance_to_reach
from rules.skirmish.computer.outlook import Outlook
from rules.skirmish.computer.weights import Prospects
from rules.skirmish.figures import ENEMY, SIDES, WEST, Side
from rules.skirmish.position import leaders_near
from rules.skirmish.sequence import BREAKING_POINT
from rules.skirmish.state import Order, Skirmish

_STANDOFF_SHARE, _OPENING_TURNS = 0.5, 2
_LONGEST_VIEW, _PLENTY_OF_TURNS = 7, 4
_MORALE_STEP = 0.25
"""How much less a unit is exposed for each point of morale."""
_ENGAGED_EXPOSURE = 0.3
_TOGETHER, _IN_SUPPORT = 4, 12
"""In inches between centres, about how far apart friends fight as one, and can come to help."""
_MEAN_DIE = 3.5


def judge(outlook: Outlook) -> Callable[[float, float], float]:
    turns, prospects = min(outlook.turns_left, _LONGEST_VIEW), _prospects(outlook)
    fighting = sum(map(mul, prospects, weights.PROSPECTS))
    waiting = sum(map(mul, prospects, weights.STANDOFF_PROSPECTS))
    standoff = _STANDOFF_SHARE * _is_standoff(outlook.table, ENEMY[outlook.side])

    def chance(own: float, theirs: float) -> float:
        fought = logistic(_odds_from_losses(own, theirs, turns) + fighting)
        if not standoff:
            return fought
        waited = logistic((own - theirs) / (2 + 2 * turns) + waiting)
        return (1 - standoff) * fought + standoff * waited

    return chance


def _odds_from_losses(own: float, theirs: float, turns: int) -> float:
    """The log-odds of losing, from each side's loss."""
    own, theirs, time = own / BREAKING_POINT, theirs / BREAKING_POINT, min(turns / _PLENTY_OF_TURNS, 1)
    behind = weights.BEHIND * (own - theirs) / math.sqrt(turns)
    worn = weights.OWN_WEAR.odds(own, time) + weights.ENEMY_WEAR.odds(theirs, time)
    return behind + worn + weights.BASE + weights.TIME_LEFT * time


def _is_standoff(table: Skirmish, enemy: Side) -> bool:
    """Whether the opening is over, and no enemy is under orders to attack."""
    orders = (table.standing_orders.get(piece.id) for piece in table.force(enemy))
    return table.turn > _OPENING_TURNS and not any(map(is_attack, orders))


def _prospects(outlook: Outlook) -> Prospects:
    table, side, orders, turns = outlook.table, outlook.side, outlook.orders, outlook.turns_left
    friends, foes = fighters(table, side)
    time = min(turns / _PLENTY_OF_TURNS, 1)
    own, theirs = sum([f.strength for f in friends]), sum([f.strength for f in foes])
    leader = max(friends, key=lambda friend: friend.strength, default=None)
    within_charge, pursued, within_two_moves = _exposure(table, friends, foes, orders)
    volley, archers = _archery(friends, foes, table.commands[ENEMY[side]].cost)
    enemy_volley, enemy_archers = _archery(foes, friends, table.commands[side].cost)
    apart = sum([f.strength * clamped(math.dist(f.at, leader.at) / 6) for f in friends]) if leader else 0
    return Prospects(
        unfinished_melees=outlook.melees.unfinished[SIDES.index(side)] / 10 if outlook.melees else 0,
        volley=volley,
        enemy_volley=enemy_volley,
        archers=time * archers,
        enemy_archers=time * enemy_archers,
        late_for_centre=lateness(moves_to_centre(table, friends), turns),
        leader_late_for_centre=clamped(
            (moves_to_centre(table, [leader] if leader else []) - turns + 1) / 1.5
        ),
        enemy_late_for_centre=lateness(moves_to_centre(table, foes), turns),
        within_charge=within_charge,
        pursued=pursued,
        within_two_moves=within_two_moves * (turns > 1),
        lone_characters=time * sum([not friend.is_unit for friend in friends]),
        enemy_lone_characters=time * sum([not foe.is_unit for foe in foes]),
        best_charge=_best_charge(friends, foes),
        outnumbered=time * (theirs - own) / (own + theirs + 1),
        far_from_home=time * _depth(table, side, friends),
        spread=time * apart / (own or 1),
    )


def _depth(table: Skirmish, side: Side, force: Sequence[Fighter]) -> float:
    """The share of the force that could flee twice and still be on the table."""
    home = 0 if side == WEST else table.size[1]
    return sum([f.share * clamped(abs(f.at[1] - home) / (2 * f.stats.charge)) for f in force if f.is_unit])


def _archery(force: Sequence[Fighter], targets: Sequence[Fighter], cost: int) -> tuple[float, float]:
    """What the force's next volley would kill, and its archers, each per tenth of the enemy's cost."""
    volley = archers = 0.0
    for unit in force:
        if unit.stats.shoots:
            archers += unit.piece.count / (1 + unit.is_engaged)
            worths = [
                chance_to_reach(target.stats.hit_on or 0) * target.stats.cost
                for target, gap in zip(targets, unit.gaps, strict=True)
                if gap <= RANGE and target.is_unit and not (target.is_engaged or unit.is_engaged)
            ]
            volley += unit.piece.count * max(worths, default=0)
    return 10 * volley / cost, 10 * archers / cost


def _strength_near(fighter: Fighter, force: Sequence[Fighter], reach: float) -> float:
    return sum([f.strength * clamped(1.25 - math.dist(fighter.at, f.at) / reach) for f in force])


def _exposure(
    table: Skirmish, friends: Sequence[Fighter], foes: Sequence[Fighter], orders: Mapping[str, Order]
) -> tuple[float, float, float]:
    """The shares of the force that are within a charge, pursued, and within two moves of the enemy."""
    threats = [
        # Troops seldom kill a lone character, so they mostly lose to one.
        (foe.strength * (1 + foe.stats.impetus / _MEAN_DIE) * (1 if foe.is_unit else 2), foe)
        for foe in foes
        if not foe.is_engaged
    ]
    within_charge = pursued = within_two_moves = 0.0
    for place, friend in enumerate(friends):
        near = aimed = far = 0.0
        for blows, foe in threats:
            gap, stats = foe.gaps[place], foe.stats
            if gap < 2 * stats.move + 9:
                is_attacking = is_attack(orders.get(foe.piece.id))
                close = blows * clamped((stats.charge + 3 - gap) / 6)
                near, aimed = near + close, aimed + close * is_attacking
                far += blows * clamped((2 * stats.move + 9 - gap) / 12) * (1 if is_attacking else 0.5)
        if not far:
            continue
        stake = friend.share * _frailty(table, friend)
        within_two_moves += stake * far / (far + _strength_near(friend, friends, _IN_SUPPORT))
        if near:
            own = _strength_near(friend, friends, _TOGETHER)
            stake *= _ENGAGED_EXPOSURE if friend.is_engaged else 1
            within_charge += stake * near / (near + own)
            pursued += stake * aimed / (aimed + own)
    return within_charge, pursued, within_two_moves


def _frailty(table: Skirmish, fighter: Fighter) -> float:
    if not fighter.is_unit:
        return 0.5
    unit = fighter.piece
    at_half = 2 * unit.count <= unit.started
    morale = dice_tables.morale_modifier(fighter.stats, leaders_near(table, unit), at_half=at_half)
    return math.exp(-_MORALE_STEP * morale)


def _best_charge(friends: Sequence[Fighter], foes: Sequence[Fighter]) -> float:
    best = 0.0
    for foe in foes:
        ours = 0
        for friend, gap in zip(friends, foe.gaps, strict=True):
            if gap <= friend.stats.charge and not friend.is_engaged:
                ours += friend.strength
        if ours:
            best = max(best, foe.share * ours**2 / (ours**2 + _strength_near(foe, foes, _IN_SUPPORT) ** 2))
    return best
