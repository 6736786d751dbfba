"""Questions about where the pieces stand."""

import math

from rules.skirmish.distances import SLOTS, Spot, is_within, points
from rules.skirmish.figures import ENEMY, ENT, TREE, Figure, Side
from rules.skirmish.state import Piece, Skirmish

ENT_REACH, ENTWOOD_REACH, LEADER_REACH, CENTRE_REACH = 12, 2, 6, 6
_BEYOND_CONTACT = 5
"""No two centres this far apart are in contact. Testing that first makes a turn much quicker."""
_CHARACTER, _TREES = "-character", "-trees"


def character_of(id: str) -> str:
    """The id under which a unit's attached character takes orders."""
    return id + _CHARACTER


def trees_of(id: str) -> str:
    """The id under which an Ent's trees take orders."""
    return id + _TREES


def piece_of(table: Skirmish, id: str) -> Piece | None:
    """The piece with this id, or the one whose character or trees have it."""
    return table.piece(id.partition("-")[0])


def stats_of(piece: Piece, id: str) -> Figure:
    """The values of the figure that `id` names, which is the piece itself or its attached character."""
    return piece.attached.stats if id != piece.id and piece.attached else piece.stats


def spot_of(table: Skirmish, target: str) -> Spot | None:
    piece = piece_of(table, target)
    return piece.at if piece else points(table.size).get(target)


def gap(one: Piece, other: Piece) -> float:
    """The gap between two pieces is the distance between their centres, less both radii (SK-1.3)."""
    return math.dist(one.at, other.at) - one.radius - other.radius


def standing(table: Skirmish) -> list[Piece]:
    """The pieces that can be in contact."""
    return [piece for piece in table.pieces if piece.side and not piece.routed]


def contacts(table: Skirmish, piece: Piece) -> list[Piece]:
    """The enemies that the piece touches, and so is engaged with. Routing pieces touch nobody (SK-1.3)."""
    if piece.routed or not piece.side:
        return []
    foe, at = ENEMY[piece.side], piece.at
    near = [
        p for p in table.pieces if p.side == foe and not p.routed and math.dist(at, p.at) < _BEYOND_CONTACT
    ]
    return [other for other in near if is_within(gap(piece, other), 0)]


def slots(piece: Piece) -> list[Spot]:
    """Where each of the piece's figures stands, leaving out an attached character (SK-1.4)."""
    x, y = piece.at
    return [(x + dx, y + dy) for dx, dy in SLOTS[: piece.count]] if piece.is_unit else [piece.at]


def trees_in_reach(table: Skirmish, ent: Piece) -> list[Piece]:
    """An Ent that is not routing controls the trees within 12″ of it (SK-10.1)."""
    trees = [] if ent.routed else table.of_kind(TREE)
    return [tree for tree in trees if is_within(math.dist(tree.at, ent.at), ENT_REACH)]


def controlled_trees(table: Skirmish) -> list[Piece]:
    controlled = {tree.id: tree for ent in table.of_kind(ENT) for tree in trees_in_reach(table, ent)}
    return list(controlled.values())


def is_in_entwood(table: Skirmish, piece: Piece) -> bool:
    """A piece is in an Entwood when its centre is within 2″ of a controlled tree's (SK-10.3)."""
    return any(is_within(math.dist(piece.at, tree.at), ENTWOOD_REACH) for tree in controlled_trees(table))


def is_sheltered(table: Skirmish, piece: Piece) -> bool:
    """An Ent in an Entwood cannot be killed, and never tests its morale (SK-10.3)."""
    return piece.kind == ENT and is_in_entwood(table, piece)


def leaders_near(table: Skirmish, piece: Piece) -> list[str]:
    """The kinds of the friendly heroes and wizards within 6″, who add to morale tests (SK-8.1, SK-8.4)."""
    return [
        friend.character.stats.kind
        for friend in table.force(piece.side)
        if friend.character and is_within(gap(piece, friend), LEADER_REACH)
    ]


def loss(table: Skirmish, side: Side) -> int:
    """A side's loss is the percentage of its starting cost that is dead or off the table (SK-11.1)."""
    cost = table.commands[side].cost
    return cost and 100 * (cost - sum(piece.cost for piece in table.force(side))) // cost


def troop_cost(table: Skirmish, side: Side) -> int:
    return sum(piece.count * piece.stats.cost for piece in table.force(side) if piece.is_unit)


def centre(table: Skirmish) -> Spot:
    return table.size[0] / 2, table.size[1] / 2


def holds_centre(table: Skirmish, side: Side) -> bool:
    """A side holds the centre if it has a unit within 6″ of it that is not routing (SK-11.3)."""
    units = (piece for piece in table.force(side) if piece.is_unit and not piece.routed)
    return any(is_within(math.dist(unit.at, centre(table)), CENTRE_REACH) for unit in units)
