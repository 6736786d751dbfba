"""The computer's opinion of a table whose melees are about to be fought. The numbers are rules of thumb."""

import math

from rules.skirmish import dice_tables
from rules.skirmish.combat.shooting import RANGE
from rules.skirmish.computer.habits import power
from rules.skirmish.computer.melee_forecast import Forecast, rout_share
from rules.skirmish.figures import ENEMY, SIDES, Side
from rules.skirmish.position import CENTRE_REACH, centre, contacts, gap, leaders_near, loss
from rules.skirmish.sequence import BREAKING_POINT, CENTRE_PRIZE
from rules.skirmish.state import Skirmish

_EDGE = 1.5
"""The points of loss that it expects to gain in each turn to come. That keeps it from an early gamble."""
_QUARREL, _HASTE = 35, 0.2
"""In points of loss: the cost of a quarrel, and of each move from the centre."""
_THREAT = 0.3
"""The share of a piece that is written off if a much stronger enemy can reach it."""
_FADE, _SHOULDER_TO_SHOULDER = 6, 1
"""In inches: how far beyond its charge an enemy is a threat, and the gap at which friends fight as one."""
_MORALE_STEP = 0.35
"""How much less a piece is exposed for each point of morale."""
_OWN_VOLLEY, _ENEMY_VOLLEY = 0.45, 0.25
"""The cost that one archer is reckoned to destroy in each turn to come."""
_WEAR, _WEAR_SPREAD, _ATTRITION = 3.0, 8, 8
"""In points of loss: what it loses in a turn, the doubt in the total, and what the enemy loses in a turn."""
_LONGEST_VIEW = 7


def risk(table: Skirmish, side: Side, melees: Forecast, quarrel_throws: int) -> float:
    """The side's chance of losing, from 0 to 1, if it has also to make so many throws for a quarrel.

    It can lose by being broken first, or by being behind at nightfall.
    """
    enemy, turns = ENEMY[side], min(table.last_turn - table.turn, _LONGEST_VIEW)
    own_loss, enemy_loss = (loss(table, each) + _routing(table, each) * bool(turns) for each in (side, enemy))
    exposure = _exposure(table, side) if turns else 0
    own_volley, enemy_volley = _volleys(table, side, turns), _volleys(table, enemy, turns)
    outlook = _EDGE * turns + _OWN_VOLLEY * own_volley - _ENEMY_VOLLEY * enemy_volley - exposure
    outlook += _centre_risk(table, enemy) - _centre_risk(table, side)
    spread = math.sqrt(2 + 16 * turns)

    def chance(own: float, theirs: float) -> float:
        if max(own, theirs) >= BREAKING_POINT:
            return _logistic((own - theirs) / 2)
        behind = _logistic((own - theirs - outlook) / spread)
        # The nearer the enemy is to breaking, the less time there is to be worn down.
        left = min(turns, (BREAKING_POINT - theirs) / _ATTRITION)
        worn = own + (_WEAR * left + exposure) * min(left, 1)
        broken = _logistic((worn - BREAKING_POINT) / _WEAR_SPREAD) * min(left, 1)
        return broken + (1 - broken) * behind

    place, peace, total = SIDES.index(side), (5 / 6) ** quarrel_throws, 0.0
    for share, *losses in melees:
        own, theirs = own_loss + losses[place], enemy_loss + losses[1 - place]
        total += share * peace * chance(own, theirs)
        if quarrel_throws:
            total += share * (1 - peace) * chance(own + _QUARREL, theirs)
    return total


def _logistic(x: float) -> float:
    return (1 + math.tanh(x / 2)) / 2


def _routing(table: Skirmish, side: Side) -> float:
    cost = sum(piece.cost * rout_share(table, piece, 1) for piece in table.force(side) if piece.routed)
    return 100 * cost / table.commands[side].cost


def _volleys(table: Skirmish, side: Side, turns: int) -> float:
    """The arrows that the side may yet shoot, in hundredths of the enemy's cost."""
    targets, arrows = [piece for piece in table.force(ENEMY[side]) if piece.is_unit], 0.0
    for archers in table.force(side):
        if archers.stats.shoots and not archers.routed and not contacts(table, archers):
            has_target = any(gap(archers, piece) <= RANGE for piece in targets)
            arrows += archers.count * max(turns - 1.5 * (not has_target), 0)
    return 100 * arrows / table.commands[ENEMY[side]].cost


def _exposure(table: Skirmish, side: Side) -> float:
    """What the side risks by standing near the enemy, in points of loss. Even a fair melee is a gamble."""
    force = [piece for piece in table.force(side) if not piece.routed]
    enemies = [p for p in table.force(ENEMY[side]) if not p.routed and not contacts(table, p)]
    cost = 0.0
    for piece in force:
        near = [
            (e, min(1 + (e.stats.move - gap(piece, e)) / (e.stats.charge - e.stats.move + _FADE), 1))
            for e in enemies
        ]
        if not (near := [(enemy, closeness) for enemy, closeness in near if closeness > 0]):
            continue
        own = sum(power(p, charging=False) for p in force if gap(piece, p) <= _SHOULDER_TO_SHOULDER)
        danger = 0.0
        for enemy, closeness in near:
            # Troops seldom kill a lone character, so they mostly lose to one.
            blows = power(enemy, charging=True) * (3 if enemy.is_character else 1)
            danger += closeness * blows / (blows + own or 1)
        if piece.is_unit:
            morale = dice_tables.morale_modifier(piece.stats, leaders_near(table, piece), at_half=False)
            cost += danger * piece.count * piece.stats.cost * math.exp(-_MORALE_STEP * morale)
        else:
            cost += danger * piece.cost / 2
    return _THREAT * 100 * cost / table.commands[side].cost


def _centre_risk(table: Skirmish, side: Side) -> float:
    turns = table.last_turn - table.turn
    lateness = [
        max(math.dist(unit.at, centre(table)) - CENTRE_REACH, 0) / unit.stats.move
        for unit in table.force(side)
        if unit.is_unit and not unit.routed
    ]
    marches = min(lateness, default=table.last_turn)
    if not turns:
        return CENTRE_PRIZE * (marches > 0)
    return CENTRE_PRIZE * min(max((marches - turns + 1) / 2, 0), 1) + _HASTE * marches
