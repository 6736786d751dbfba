"""Who takes orders, and which are legal (SK-3.3, SK-9.2, SK-10.1)."""

from rules.skirmish.combat.dragon import default_order
from rules.skirmish.distances import is_within, points
from rules.skirmish.figures import DRAGON, ENEMY, ENT, TREE, Side
from rules.skirmish.position import character_of, contacts, gap, piece_of, stats_of, trees_in_reach, trees_of
from rules.skirmish.state import (
    ADVANCE,
    BURN,
    CHARGE,
    FIREBALL,
    FLAME,
    FLY,
    HERD,
    HOLD,
    JOIN,
    MOVE,
    SHOOT,
    SWOOP,
    Order,
    Skirmish,
)
from rules.skirmish.words import inches

AT_POINTS = (MOVE, FIREBALL, HERD, FLY)
"""The orders that may name a labelled point."""
AT_PIECES = (SHOOT, FIREBALL, CHARGE, ADVANCE, JOIN, BURN, FLAME, SWOOP, FLY)


def commanded(table: Skirmish, side: Side) -> list[str]:
    """The ids of all that have a choice of orders from this side."""
    ids = []
    for piece in table.force(side):
        if not piece.routed and not contacts(table, piece):
            ids += [piece.id, character_of(piece.id)] if piece.attached else [piece.id]
        if piece.kind == ENT and trees_in_reach(table, piece):
            ids.append(trees_of(piece.id))
    return [*ids, DRAGON] if table.mood == ENEMY[side] else ids


def why_not_commanded(table: Skirmish, side: Side, id: str) -> str:
    piece = piece_of(table, id)
    if piece and piece.kind == DRAGON:
        return "The dragon takes an order only from the side that it is not attacking (SK-9.2)."
    if piece is None or piece.side != side:
        return "That is not one of your pieces."
    if piece.routed:
        return f"{piece.id} is routing, and takes no order (SK-3.3)."
    if contacts(table, piece):
        return f"{piece.id} is engaged, and can only hold and fight on (SK-3.3)."
    return f"{piece.id} has no such character or trees."


def verbs(table: Skirmish, id: str) -> list[str]:
    """The kinds of order that one of `commanded` can be given."""
    piece = piece_of(table, id)
    assert piece
    if id in (DRAGON, trees_of(piece.id)):
        return [FLAME, SWOOP, FLY] if id == DRAGON else [HOLD, HERD]
    character = piece.character if id != piece.id or piece.is_character else None
    is_ready = character and character.magic and not character.has_just_cast(table.turn)
    able = {
        SHOOT: piece.stats.shoots and not character,
        FIREBALL: is_ready,
        JOIN: character,
        BURN: piece.kind != ENT,
    }
    return [HOLD, MOVE, CHARGE, ADVANCE, *(verb for verb in able if able[verb])]


_ONLY = {
    SHOOT: "Only archers shoot (SK-3.3).",
    FIREBALL: "Only a wizard with magic casts a fireball, and never in two turns running (SK-8.6).",
    JOIN: "Only a character joins a unit (SK-3.3).",
    BURN: "Only a unit or a character burns a tree (SK-3.3).",
}


def objection(table: Skirmish, id: str, order: Order) -> str | None:
    """Why one of `commanded` cannot be given this order."""
    piece, target, verb = piece_of(table, id), piece_of(table, order.target), order.verb
    assert piece
    if verb not in verbs(table, id):
        return _ONLY.get(verb, "It takes no such order (SK-3.3).")
    if verb == HOLD or (verb in AT_POINTS and order.target in points(table.size)):
        return None
    if verb not in AT_PIECES:
        return (
            f"That is not a point of this table, which runs from A1 to {[*points(table.size)][-1]} (SK-1.2)."
        )
    names_character = verb == SWOOP and target and target.attached and order.target == character_of(target.id)
    if target is None or (target.id != order.target and not names_character):
        return "There is no such piece on the table."
    if verb in (FLAME, SWOOP):
        return None if target.side == table.mood else "The dragon attacks only the other side now (SK-9.2)."
    if verb == FLY:
        return "The dragon is there already." if target is piece else None
    if verb == BURN:
        return None if target.kind == TREE else "Only a tree can be burnt (SK-3.3)."
    if verb == JOIN:
        is_open = target.is_unit and target.side == piece.side and not target.routed and target is not piece
        return None if is_open else "He can only join another friendly unit that is not routing (SK-3.3)."
    if verb == FIREBALL or (verb == SHOOT and target.kind == DRAGON):
        return None
    if target.side != ENEMY[piece.side]:
        return "That order needs an enemy piece (SK-3.3)."
    if verb == SHOOT:
        return (
            f"{target.id} is engaged, so it cannot be shot at (SK-5.1)." if contacts(table, target) else None
        )
    if target.routed:
        return "Advance and Charge cannot name a routing piece (SK-3.3)."
    rate = stats_of(piece, id).charge
    if verb == CHARGE and not is_within(gap(piece, target), rate):
        return f"The gap to {target.id} is {inches(gap(piece, target))}, and a charge goes {rate}″ (SK-3.3)."
    return None


def at_pieces(table: Skirmish, id: str) -> list[Order]:
    """Every legal order that names a piece or an attached character."""
    targets = [
        target
        for piece in table.pieces
        for target in ([piece.id, character_of(piece.id)] if piece.attached and id == DRAGON else [piece.id])
    ]
    orders = (Order(verb, target) for verb in verbs(table, id) if verb in AT_PIECES for target in targets)
    return [order for order in orders if not objection(table, id, order)]


def carried_over(table: Skirmish, side: Side, written: dict[str, Order]) -> dict[str, Order]:
    """The orders that a side's menu starts on: last turn's, where they are still legal (SK-3.3).

    The dragon starts on its default order (SK-9.2).
    """
    orders = {}
    for id in commanded(table, side):
        order, piece = written.get(id, Order()), piece_of(table, id)
        assert piece
        if id == DRAGON:
            order = default_order(table, piece)
        elif order.verb == HERD:
            trees = tuple(tree.id for tree in trees_in_reach(table, piece) if tree.id in order.trees)
            order = Order(HERD, order.target, trees) if trees else Order()
        if order.verb != HOLD and not objection(table, id, order):
            orders[id] = order
    return orders
