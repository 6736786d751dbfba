"""The computer's opinion of a table whose melees are about to be fought. The numbers are rules of thumb."""

import math

from rules.skirmish import dice_tables
from rules.skirmish.combat.shooting import RANGE
from rules.skirmish.computer.habits import power
from rules.skirmish.computer.melee_forecast import MeleeForecast, rout_share
from rules.skirmish.figures import ENEMY, Side
from rules.skirmish.position import CENTRE_REACH, centre, contacts, gap, leaders_near, loss
from rules.skirmish.sequence import BREAKING_POINT, CENTRE_PRIZE
from rules.skirmish.state import Skirmish

_EDGE = 2.0
"""The points of loss that it expects to gain in each turn to come. That keeps it from an early gamble."""
_QUARREL, _HASTE = 35, 0.2
"""In points of loss: the cost of a quarrel, and of each move from the centre."""
_THREAT = 0.3
"""The share of a piece that is written off if a much stronger enemy can reach it."""
_FADE, _SHOULDER_TO_SHOULDER = 6, 1
"""In inches: how far beyond its charge an enemy is a threat, and the gap at which friends fight as one."""
_MORALE_STEP = 0.35
"""How much less a piece is exposed for each point of morale."""
_OWN_VOLLEY, _ENEMY_VOLLEY = 0.5, 0.25
"""The cost that one archer is reckoned to destroy in each turn to come."""
_ROUNDS = 1.5
"""How many rounds a melee is reckoned to last."""
_NEAR_BREAKING = 40
_LONGEST_VIEW = 7
_LOGISTIC_VARIANCE = math.pi**2 / 3


def risk(table: Skirmish, side: Side, melees: MeleeForecast, quarrel_throws: int) -> float:
    """The side's chance of losing, from 0 to 1, if it has also to make so many throws for a quarrel."""
    enemy = ENEMY[side]
    is_broken = any(loss(table, each) >= BREAKING_POINT for each in (side, enemy))
    turns = 0 if is_broken else min(table.last_turn - table.turn, _LONGEST_VIEW)
    rounds, lead = _ROUNDS if turns else 1, _EDGE * turns
    for each, sign, volley in ((enemy, 1, _OWN_VOLLEY), (side, -1, _ENEMY_VOLLEY)):
        burden = loss(table, each) + rounds * melees.losses[each] + _at_risk(table, each, turns, volley)
        burden += max(burden - _NEAR_BREAKING, 0) / 2 * bool(turns)
        lead += sign * (burden + (0 if is_broken else _centre_risk(table, each)))
    lead -= _exposure(table, side) if turns else 0
    spread = math.sqrt(4 + 16 * turns + rounds * melees.variance / _LOGISTIC_VARIANCE)
    calm, after_quarrel = (1 / (1 + math.exp(each / spread)) for each in (lead, lead - _QUARREL))
    peace = (5 / 6) ** quarrel_throws
    return peace * calm + (1 - peace) * after_quarrel


def _at_risk(table: Skirmish, side: Side, turns: int, volley: float) -> float:
    """What the side stands to lose later to routs and arrows, in points of loss."""
    if not turns:
        return 0
    force, cost = table.force(side), 0.0
    enemies = [p for p in table.force(ENEMY[side]) if not p.routed and not contacts(table, p)]
    for piece in force:
        if piece.routed:
            cost += piece.cost * rout_share(table, piece, 1)
    for archers in (enemy for enemy in enemies if enemy.stats.shoots):
        has_target = any(piece.is_unit and gap(archers, piece) <= RANGE for piece in force)
        cost += volley * archers.count * (turns - (not has_target))
    return 100 * cost / table.commands[side].cost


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
