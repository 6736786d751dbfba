"""The measurements that both of the computer's judgements take of the pieces."""

import math
from collections.abc import Sequence

from rules.skirmish.distances import is_within
from rules.skirmish.figures import ENEMY, TROOPS, Side
from rules.skirmish.position import CENTRE_REACH, centre
from rules.skirmish.state import ADVANCE, CHARGE, Order, Piece, Skirmish


class Fighter:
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


def fighters(table: Skirmish, side: Side) -> tuple[list[Fighter], list[Fighter]]:
    """The side's, and the enemy's."""
    friends, foes = (
        [Fighter(table, piece) for piece in table.pieces if piece.side == each and not piece.routed]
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


def clamped(x: float) -> float:
    return 0 if x < 0 else 1 if x > 1 else x


def is_attack(order: Order | None) -> bool:
    return order is not None and order.verb in (ADVANCE, CHARGE)


def moves_to_centre(table: Skirmish, force: Sequence[Fighter]) -> float:
    """How many moves the nearest unit needs to hold the centre."""
    middle = centre(table)
    moves = [(math.dist(f.at, middle) - CENTRE_REACH) / f.stats.move for f in force if f.is_unit]
    return max(min(moves, default=table.last_turn), 0)


def lateness(moves: float, turns: int) -> float:
    """From 0 with a turn to spare, to 2 if so many moves cannot be made in time."""
    return clamped((moves - turns + 1) / 2) + (moves > turns)
