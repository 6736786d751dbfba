"""The computer's opinion of a table in the Raid: a fitted network for each side.

The Raid always has the same pieces, so each has inputs of its own. The scales only keep the inputs near 0 to
1. After any change to the inputs, `redarrow refit-raid --afresh` must make new networks.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from importlib.resources import files
from itertools import combinations

import msgspec

from rules.kernel.network import Layers, Network, logistic
from rules.skirmish.computer.fighters import Fighter, clamped, fighters, is_attack, lateness, moves_to_centre
from rules.skirmish.computer.outlook import Judge, Outlook
from rules.skirmish.figures import ENEMY, SIDES, WEST, Side
from rules.skirmish.position import centre
from rules.skirmish.setup.scenarios import SCENARIOS
from rules.skirmish.state import ADVANCE, CHARGE, SHOOT, Order, Piece, Skirmish

LOSS_SCALE = 30
_RAID = SCENARIOS["raid"]
_FULL_STRENGTH, _TOGETHER, _FAR_OFF = 30, 6, 36
_PIECE_INPUTS = 10

Line = list[Fighter | None]
"""A side's units in the scenario's order, and then its hero. None stands for one that cannot act alone."""


def is_raid(table: Skirmish) -> bool:
    return table.title == _RAID.title


@cache
def shipped_network(side: Side) -> Network:
    saved = (files("rules.skirmish") / "data" / "raid-networks.json").read_bytes()
    return Network(msgspec.json.decode(saved, type=dict[Side, Layers])[side])


def judge(network: Network) -> Judge:
    return partial(_later_risk, network)


def _later_risk(network: Network, outlook: Outlook) -> Callable[[float, float], float]:
    """The network gives the log-odds of losing with no losses, and the weight of each side's loss."""
    base, own_weight, enemy_weight = network.outputs(inputs(outlook))
    return lambda own, theirs: logistic(base + (own_weight * own - enemy_weight * theirs) / LOSS_SCALE)


def inputs(outlook: Outlook) -> list[float]:
    table, side, turns = outlook.table, outlook.side, outlook.turns_left
    forces = dict(zip((side, ENEMY[side]), fighters(table, side), strict=True))
    lines = {each: _line(each, force) for each, force in forces.items()}
    found = [outlook.melees is None, turns / 7, 1 / turns, 1 - outlook.peace]
    for each in SIDES:
        coming = outlook.melees.mean_loss(each) if outlook.melees else 0
        late = lateness(moves_to_centre(table, forces[each]), turns)
        found += [(outlook.loss(each) + coming) / (2 * LOSS_SCALE), coming / LOSS_SCALE, late]
    for each in SIDES:
        absent = _absent(table, each)
        for place, fighter in enumerate(lines[each]):
            found += _piece(outlook, fighter, forces[each], forces[ENEMY[each]]) if fighter else absent[place]
    for friend in lines[side]:
        for foe in lines[ENEMY[side]]:
            found += _threat(friend, foe, outlook.orders) if friend and foe else (0, 0, 0)
    for each in SIDES:
        pairs = combinations(lines[each], 2)
        found += [clamped(1 - math.dist(a.at, b.at) / 18) if a and b else 0 for a, b in pairs]
    return found


def _place(piece: Piece) -> int:
    """A lone hero has a higher number than any unit (SK-1.5)."""
    return min(int(piece.id[1:]) - 1, len(_RAID.forces[piece.side]))


def _line(side: Side, force: Sequence[Fighter]) -> Line:
    line: Line = [None] * (len(_RAID.forces[side]) + 1)
    for fighter in force:
        line[_place(fighter.piece)] = fighter
    return line


def _absent(table: Skirmish, side: Side) -> list[list[float]]:
    """The inputs for each place in the line, should it be empty: a routing unit's, or an attached hero's."""
    found = [[0.0] * _PIECE_INPUTS for _ in range(len(_RAID.forces[side]) + 1)]
    for piece in table.force(side):
        if piece.routed:
            found[_place(piece)][1] = piece.count / piece.started
        elif piece.character:
            found[-1][0] = 1
    return found


def _piece(
    outlook: Outlook, own: Fighter, friends: Sequence[Fighter], foes: Sequence[Fighter]
) -> list[float]:
    table, piece, (x, y) = outlook.table, own.piece, own.at
    middle, is_ours = centre(table), piece.side == outlook.side
    together = {f.piece.id: clamped(1.25 - math.dist(own.at, f.at) / _TOGETHER) for f in friends}
    support = sum([f.strength * together[f.piece.id] for f in friends if f is not own])
    within_charge = pursuing = 0.0
    for foe, gap in zip(foes, own.gaps, strict=True):
        if gap < foe.stats.charge + 3 and not foe.is_engaged:
            blows = foe.strength * clamped((foe.stats.charge + 3 - gap) / 6)
            within_charge += blows
            if is_attack(order := outlook.orders.get(foe.piece.id)) and order:
                pursuing += blows * together.get(order.target, 0)
    return [
        piece.count / piece.started,
        0,
        own.is_engaged,
        piece.character is not None,
        (y if piece.side == WEST else table.size[1] - y) / table.size[1],
        math.dist(own.at, middle) / middle[0],
        abs(x - middle[0]) / middle[0],
        support / _FULL_STRENGTH,
        within_charge / _FULL_STRENGTH,
        # The side is free to change its own orders, so only the enemy's say anything.
        pursuing / _FULL_STRENGTH if is_ours else is_attack(outlook.orders.get(piece.id)),
    ]


def _threat(friend: Fighter, foe: Fighter, orders: Mapping[str, Order]) -> tuple[float, float, float]:
    """The foe's size, by how near it is to the friend, whether it aims at him, and whether they fight."""
    size, order = foe.piece.count / foe.piece.started, orders.get(foe.piece.id)
    gap = math.dist(friend.at, foe.at) - friend.radius - foe.radius
    near = size * clamped(1 - gap / _FAR_OFF)
    if foe.is_engaged:
        return near, 0, size * clamped(1 - gap)
    if order and order.target == friend.piece.id and order.verb in (ADVANCE, CHARGE, SHOOT):
        return near, size * clamped(1.25 - gap / _FAR_OFF), 0
    return near, 0, 0
