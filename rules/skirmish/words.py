"""Pieces, orders and dice in English."""

from collections.abc import Sequence

from rules.kernel.words import capital, counted, listed
from rules.skirmish.figures import DRAGON, FIGURES, TREE, TRIBE_NAME, TROOPS, Side
from rules.skirmish.position import piece_of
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
    Character,
    Order,
    Piece,
    Recruit,
    Skirmish,
)

VERBS = {
    HOLD: "Hold",
    MOVE: "Move to",
    ADVANCE: "Advance on",
    CHARGE: "Charge",
    SHOOT: "Shoot",
    FIREBALL: "Fireball",
    JOIN: "Join",
    BURN: "Burn",
    HERD: "Go toward",
    FLAME: "Flame",
    SWOOP: "Swoop on",
    FLY: "Fly toward",
}


def side_name(table: Skirmish, side: Side) -> str:
    return table.commands[side].name


def figures(figure: str, count: int) -> str:
    return counted(count, FIGURES[figure].name, FIGURES[figure].plural)


def called(character: Character) -> str:
    return character.name or character.stats.name


def name(piece: Piece) -> str:
    """A piece's name, such as "W1 men-at-arms", "W4 hero", "tree T2" or "the dragon"."""
    if piece.kind in (DRAGON, TREE):
        return "the dragon" if piece.kind == DRAGON else f"tree {piece.id}"
    if piece.is_unit:
        return f"{piece.id} {piece.stats.plural}"
    return f"{piece.id} {called(piece.character) if piece.character else piece.stats.name}"


def verb(piece: Piece, plural: str, singular: str = "") -> str:
    """The piece with a verb that agrees: "W1 men-at-arms rout", but "W7 Ent routs"."""
    return f"{name(piece)} {plural if piece.is_unit else singular or plural + 's'}"


def make_up(piece: Piece | Recruit) -> str:
    """What a piece consists of, such as "12 Red Eye shield orcs + anti-hero"."""
    stats, character = FIGURES[piece.figure], piece.character
    leader = f"{called(character)}{' with magic' * character.magic}" if character else ""
    if character and character.figure == piece.figure:
        return leader
    if stats.kind not in TROOPS:
        return stats.name
    troops = [str(piece.count), TRIBE_NAME.get(piece.tribe), stats.name if piece.count == 1 else stats.plural]
    return " ".join(filter(None, troops)) + (f" + {leader}" if leader else "")


def title(piece: Piece) -> str:
    return f"{piece.id}: {make_up(piece)}" if piece.side else capital(name(piece))


def short(table: Skirmish, id: str) -> str:
    """Anything that takes or is named in an order: "W1", "W1’s hero", "W7’s trees" or "D4"."""
    piece = piece_of(table, id)
    if piece is None or piece.id == id:
        return "the dragon" if id == DRAGON else id
    return f"{piece.id}’s {called(piece.attached) if piece.attached else 'trees'}"


def spelt(table: Skirmish, order: Order) -> str:
    if order.verb == HERD:
        return f"{listed(order.trees)} toward {order.target}"
    return f"{VERBS[order.verb]} {short(table, order.target)}".strip()


def added(dice: Sequence[int]) -> str:
    return "+".join(map(str, dice))


def signed(number: float) -> str:
    return f"{number:+g}".replace("-", "−")


def inches(distance: float) -> str:
    return f"{round(max(distance, 0), 1):g}″"
