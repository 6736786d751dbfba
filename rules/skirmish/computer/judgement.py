"""The computer's opinion of a table whose melees are about to be fought.

A side's log-odds of losing are a weighted sum of the losses and of the facts in `Prospects`. The facts
are shares of a force, so they serve for any table.
"""

import math
from collections.abc import Mapping, Sequence
from operator import mul

from rules.skirmish import dice_tables
from rules.skirmish.combat.shooting import RANGE
from rules.skirmish.computer.melee_forecast import Forecast, chance_to_reach, rout_share
from rules.skirmish.computer.weights import STANDOFF_WEIGHTS, Prospects, Weights, weights_for
from rules.skirmish.distances import is_within
from rules.skirmish.figures import ENEMY, SIDES, TROOPS, WEST, Side
from rules.skirmish.position import CENTRE_REACH, centre, leaders_near
from rules.skirmish.sequence import BREAKING_POINT, CENTRE_PRIZE
from rules.skirmish.state import ADVANCE, CHARGE, Order, Piece, Skirmish

_STANDOFF_SHARE, _OPENING_TURNS = 0.5, 2
_QUARREL = 35
"""In points of loss, the cost of a quarrel."""
_LONGEST_VIEW, _PLENTY_OF_TURNS = 7, 4
_MORALE_STEP = 0.25
"""How much less a unit is exposed for each point of morale."""
_ENGAGED_EXPOSURE = 0.3
_TOGETHER, _IN_SUPPORT = 4, 12
"""In inches between centres, about how far apart friends fight as one, and can come to help."""
_FAR_OFF = 30
"""In inches, the gap beyond which an enemy counts as no further away."""
_MEAN_DIE = 3.5


class _Fighter:
    """A piece that is not routing, with its measurements taken once."""

    def __init__(self, table: Skirmish, piece: Piece) -> None:
        self.piece, self.at, self.radius = piece, piece.at, piece.radius
        self.stats = stats = piece.stats
        self.is_unit = stats.kind in TROOPS
        leader = piece.character.stats.melee if piece.character and self.is_unit else 0
        self.strength = piece.count * stats.melee + leader
        self.share = piece.count * stats.cost / table.commands[piece.side].cost
        self.gaps: list[float] = []
        """To each enemy, in their order."""
        self.is_engaged = False


def risk(
    table: Skirmish,
    side: Side,
    losses: Mapping[Side, int],
    melees: Forecast,
    orders: Mapping[str, Order],
    quarrel_throws: int,
) -> float:
    """The side's chance of losing, from 0 to 1, if it has also to make so many throws for a quarrel."""
    enemy, turns = ENEMY[side], min(table.last_turn - table.turn, _LONGEST_VIEW)
    own_loss, enemy_loss = (losses[each] + (_routing(table, each) if turns else 0) for each in (side, enemy))
    friends, foes = _fighters(table, side)
    weights = weights_for(table)
    if turns:
        prospects = _prospects(table, side, friends, foes, melees, orders)
        outlook = sum(map(mul, prospects, weights.prospects))
        standoff = _STANDOFF_SHARE * _is_standoff(table, enemy)
        standoff_outlook = sum(map(mul, prospects, STANDOFF_WEIGHTS))
    else:
        prize = CENTRE_PRIZE * (bool(_marches(table, friends)) - bool(_marches(table, foes)))

    def chance(own: float, theirs: float) -> float:
        is_broken = max(own, theirs) >= BREAKING_POINT
        if is_broken or not turns:
            # The half point counts a draw as a loss.
            return _logistic((own - theirs + 0.5 + (0 if is_broken else prize)) / 2)
        fought = _logistic(_odds_from_losses(weights, own, theirs, turns) + outlook)
        if not standoff:
            return fought
        waited = _logistic((own - theirs) / (2 + 2 * turns) + standoff_outlook)
        return (1 - standoff) * fought + standoff * waited

    place, peace, total = SIDES.index(side), (5 / 6) ** quarrel_throws, 0.0
    for outcome in melees.outcomes:
        own, theirs = own_loss + outcome[1 + place], enemy_loss + outcome[2 - place]
        total += outcome[0] * peace * chance(own, theirs)
        if quarrel_throws:
            total += outcome[0] * (1 - peace) * chance(own + _QUARREL, theirs)
    return total


def _odds_from_losses(weights: Weights, own: float, theirs: float, turns: int) -> float:
    """The log-odds of losing, from each side's loss."""
    own, theirs, time = own / BREAKING_POINT, theirs / BREAKING_POINT, min(turns / _PLENTY_OF_TURNS, 1)
    behind = weights.behind * (own - theirs) / math.sqrt(turns)
    worn = weights.own_wear.odds(own, time) + weights.enemy_wear.odds(theirs, time)
    return behind + worn + weights.base + weights.time_left * time


def _logistic(x: float) -> float:
    return (1 + math.tanh(x / 2)) / 2


def _clamped(x: float) -> float:
    return 0 if x < 0 else 1 if x > 1 else x


def _routing(table: Skirmish, side: Side) -> float:
    cost = sum(p.cost * rout_share(table, p, 1) for p in table.pieces if p.routed and p.side == side)
    return 100 * cost / table.commands[side].cost


def _is_standoff(table: Skirmish, enemy: Side) -> bool:
    """Whether the opening is over, and no enemy is under orders to attack."""
    orders = (table.standing_orders.get(piece.id) for piece in table.force(enemy))
    return table.turn > _OPENING_TURNS and not any(map(_is_attack, orders))


def _is_attack(order: Order | None) -> bool:
    return order is not None and order.verb in (ADVANCE, CHARGE)


def _fighters(table: Skirmish, side: Side) -> tuple[list[_Fighter], list[_Fighter]]:
    friends, foes = (
        [_Fighter(table, piece) for piece in table.pieces if piece.side == each and not piece.routed]
        for each in (side, ENEMY[side])
    )
    for friend in friends:
        for foe in foes:
            gap = math.dist(friend.at, foe.at) - friend.radius - foe.radius
            friend.gaps.append(gap)
            foe.gaps.append(gap)
            if gap < 1 and is_within(gap, 0):
                friend.is_engaged = foe.is_engaged = True
    return friends, foes


def _prospects(
    table: Skirmish,
    side: Side,
    friends: Sequence[_Fighter],
    foes: Sequence[_Fighter],
    melees: Forecast,
    orders: Mapping[str, Order],
) -> Prospects:
    turns = table.last_turn - table.turn
    time = min(turns / _PLENTY_OF_TURNS, 1)
    own, theirs = sum([f.strength for f in friends]), sum([f.strength for f in foes])
    leader = max(friends, key=lambda friend: friend.strength, default=None)
    marches, cost = _marches(table, friends), table.commands[side].cost
    within_charge, pursued, within_two_moves = _exposure(table, friends, foes, orders)
    volley, archers = _archery(friends, foes, table.commands[ENEMY[side]].cost)
    enemy_volley, enemy_archers = _archery(foes, friends, cost)
    distance = sum([f.strength * _clamped(min(f.gaps, default=_FAR_OFF) / _FAR_OFF) for f in foes])
    apart = sum([f.strength * _clamped(math.dist(f.at, leader.at) / 6) for f in friends]) if leader else 0
    return Prospects(
        unfinished_melees=melees.unfinished[SIDES.index(side)] / 10,
        volley=volley,
        enemy_volley=enemy_volley,
        archers=time * archers,
        enemy_archers=time * enemy_archers,
        late_for_centre=_lateness(marches, turns),
        leader_late_for_centre=_clamped((_marches(table, [leader] if leader else []) - turns + 1) / 1.5),
        enemy_late_for_centre=_lateness(_marches(table, foes), turns),
        within_charge=within_charge,
        pursued=pursued,
        within_two_moves=within_two_moves * (turns > 1),
        lone_characters=time * sum([not friend.is_unit for friend in friends]),
        enemy_lone_characters=time * sum([not foe.is_unit for foe in foes]),
        best_charge=_best_charge(friends, foes),
        outnumbered=time * (theirs - own) / (own + theirs + 1),
        far_from_home=time * _depth(table, side, friends),
        spread=time * apart / (own or 1),
        archers_engaged=time * any(friend.stats.shoots and friend.is_engaged for friend in friends),
        short_of_centre=_clamped(marches / 2) / turns,
        enemy_engaged=sum([foe.strength for foe in foes if foe.is_engaged]) / cost,
        enemy_distance=time * distance / cost,
        enemy_far_from_home=time * _depth(table, ENEMY[side], foes),
    )


def _depth(table: Skirmish, side: Side, force: Sequence[_Fighter]) -> float:
    """The share of the force that could flee twice and still be on the table."""
    home = 0 if side == WEST else table.size[1]
    return sum([f.share * _clamped(abs(f.at[1] - home) / (2 * f.stats.charge)) for f in force if f.is_unit])


def _archery(force: Sequence[_Fighter], targets: Sequence[_Fighter], cost: int) -> tuple[float, float]:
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


def _strength_near(fighter: _Fighter, force: Sequence[_Fighter], reach: float) -> float:
    return sum([f.strength * _clamped(1.25 - math.dist(fighter.at, f.at) / reach) for f in force])


def _exposure(
    table: Skirmish, friends: Sequence[_Fighter], foes: Sequence[_Fighter], orders: Mapping[str, Order]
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
                is_attacking = _is_attack(orders.get(foe.piece.id))
                close = blows * _clamped((stats.charge + 3 - gap) / 6)
                near, aimed = near + close, aimed + close * is_attacking
                far += blows * _clamped((2 * stats.move + 9 - gap) / 12) * (1 if is_attacking else 0.5)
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


def _frailty(table: Skirmish, fighter: _Fighter) -> float:
    if not fighter.is_unit:
        return 0.5
    unit = fighter.piece
    at_half = 2 * unit.count <= unit.started
    morale = dice_tables.morale_modifier(fighter.stats, leaders_near(table, unit), at_half=at_half)
    return math.exp(-_MORALE_STEP * morale)


def _best_charge(friends: Sequence[_Fighter], foes: Sequence[_Fighter]) -> float:
    best = 0.0
    for foe in foes:
        ours = 0
        for friend, gap in zip(friends, foe.gaps, strict=True):
            if gap <= friend.stats.charge and not friend.is_engaged:
                ours += friend.strength
        if ours:
            best = max(best, foe.share * ours**2 / (ours**2 + _strength_near(foe, foes, _IN_SUPPORT) ** 2))
    return best


def _marches(table: Skirmish, force: Sequence[_Fighter]) -> float:
    """How many moves the nearest unit needs to hold the centre."""
    middle = centre(table)
    moves = [(math.dist(f.at, middle) - CENTRE_REACH) / f.stats.move for f in force if f.is_unit]
    return max(min(moves, default=table.last_turn), 0)


def _lateness(marches: float, turns: int) -> float:
    return _clamped((marches - turns + 1) / 2) + (marches > turns)
