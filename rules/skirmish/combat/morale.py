"""Tests, routs and rallies (section 6)."""

from collections.abc import Iterable

from rules.kernel.words import listed
from rules.skirmish import dice_tables
from rules.skirmish.dice_tables import MORALE_NEEDED, POST_MELEE, PRE_MELEE, RALLY
from rules.skirmish.distances import distance_to_line, is_within
from rules.skirmish.figures import ORC, WEST
from rules.skirmish.position import (
    ENTWOOD_REACH,
    contacts,
    controlled_trees,
    is_sheltered,
    leaders_near,
    standing,
)
from rules.skirmish.state import Piece
from rules.skirmish.turn_changes import TurnChanges
from rules.skirmish.words import added, called, name, signed, verb

FLIGHT = "flight"
_RULES = {PRE_MELEE: "SK-6.2", POST_MELEE: "SK-6.3", RALLY: "SK-6.6"}


def passes(turn: TurnChanges, piece: Piece, kind: str) -> bool:
    """Throw a morale test: two dice plus morale and leaders, less 2 at half strength (SK-6.1)."""
    if piece.stats.morale is None or is_sheltered(turn.table, piece):
        return True
    at_half = 2 * piece.count <= piece.started
    modifier = dice_tables.morale_modifier(piece.stats, leaders_near(turn.table, piece), at_half=at_half)
    dice, needed = turn.roll(2), MORALE_NEEDED[kind]
    has_passed = sum(dice) + modifier >= needed
    throw = f"{added(dice)} at {signed(modifier)} makes {sum(dice) + modifier}, and {needed} is needed"
    turn.note(_RULES[kind], f"{name(piece)}, {kind} morale: {throw}. {'Passed' if has_passed else 'Failed'}.")
    return has_passed


def put_to_test(turn: TurnChanges, pieces: Iterable[Piece], kind: str) -> None:
    """Throw all the tests, and then rout the failures."""
    tested = [piece for piece in pieces if turn.is_here(piece) and not piece.routed]
    for piece in [piece for piece in tested if not passes(turn, piece, kind)]:
        rout(turn, piece)


def rout(turn: TurnChanges, piece: Piece) -> None:
    """A piece that fails a test routs and flees at once (SK-6.4). Its character stays behind (SK-1.6)."""
    piece.routed = turn.table.turn
    lone = turn.detach(piece)
    text = f"{verb(piece, 'rout')}{flee(turn, piece)}."
    if lone and lone.character:
        text += f" Their {called(lone.character)} stays behind as {lone.id}."
    turn.say("rout", text, piece=piece.id)


def flee(turn: TurnChanges, piece: Piece) -> str:
    """The piece goes its charge rate toward its home edge, and is lost if it passes the edge (SK-6.5).

    Orcs who enter an Entwood are lost too (SK-10.4). Returns words to end the report's sentence if it is
    lost.
    """
    table, start = turn.table, piece.at
    turn.shift(piece, (start[0], start[1] + piece.stats.charge * (-1 if piece.side == WEST else 1)), FLIGHT)
    woods = controlled_trees(table) if piece.kind == ORC else []
    if entered := [t for t in woods if is_within(distance_to_line(t.at, start, piece.at), ENTWOOD_REACH)]:
        piece.at = (start[0], entered[0].at[1])
        turn.kill(piece, piece.count)
        return " into the Entwood, and are never seen again"
    if not (is_within(-piece.at[1], 0) and is_within(piece.at[1], table.size[1])):
        turn.kill(piece, piece.count)
        return " off the table"
    return ""


def flee_again(turn: TurnChanges) -> None:
    """Routing pieces flee again before anything else moves (SK-4.1)."""
    for piece in [piece for piece in turn.table.pieces if piece.routed]:
        if fate := flee(turn, piece):
            turn.say("fled", f"{verb(piece, 'flee')}{fate}.", piece=piece.id)


def face_charges(turn: TurnChanges) -> None:
    """Each piece in contact with an enemy that charged tests its morale before the melee (SK-6.2)."""
    table = turn.table
    charged = [p for p in standing(table) if any(enemy.id in turn.charged for enemy in contacts(table, p))]
    put_to_test(turn, charged, PRE_MELEE)


def rally(turn: TurnChanges) -> None:
    """Each piece that began routing in an earlier turn tests to rally, and a pass ends its rout (SK-6.6)."""
    routing = [piece for piece in turn.table.pieces if 0 < piece.routed < turn.table.turn]
    rallied = [piece for piece in routing if passes(turn, piece, RALLY)]
    for piece in rallied:
        piece.routed = 0
    if rallied:
        turn.say("rally", f"Rallied: {listed([name(piece) for piece in rallied])}.")
