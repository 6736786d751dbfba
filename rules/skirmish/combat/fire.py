"""What a fireball, a breath or a torch does to all that it covers (SK-8.7, SK-10.5)."""

from collections.abc import Callable
from dataclasses import dataclass, field

from rules.kernel.words import listed
from rules.skirmish import dice_tables
from rules.skirmish.distances import Spot
from rules.skirmish.figures import HERO, TREE
from rules.skirmish.position import is_sheltered, slots
from rules.skirmish.state import Piece
from rules.skirmish.turn_changes import TurnChanges
from rules.skirmish.words import added, called


@dataclass
class PendingLosses:
    """What a piece will lose, once everything has been thrown."""

    burnt: set[int] = field(default_factory=set)
    shot: int = 0
    character: bool = False


Harms = dict[str, PendingLosses]


def scorch(turn: TurnChanges, harms: Harms, is_covered: Callable[[Spot], bool], by: str) -> None:
    """Fire kills every figure that it covers, though a hero is saved on a 5 or 6 (SK-8.7).

    An Ent in an Entwood is safe (SK-10.3). `by` is the kind of figure that the fire comes from.
    """
    for piece in turn.table.pieces:
        if piece.kind == TREE and is_covered(piece.at):
            set_alight(turn, piece, by)
        if not piece.side or is_sheltered(turn.table, piece):
            continue
        harm = harms.setdefault(piece.id, PendingLosses())
        if not piece.is_character:
            harm.burnt |= {slot for slot, spot in enumerate(slots(piece)) if is_covered(spot)}
        if piece.character and is_covered(piece.at) and not _is_saved(turn, piece):
            if piece.is_unit:
                harm.character = True
            else:
                harm.burnt.add(0)


def _is_saved(turn: TurnChanges, piece: Piece) -> bool:
    assert piece.character
    if piece.character.stats.kind != HERO:
        return False
    [die] = turn.roll(1)
    is_saved = dice_tables.is_saved(die)
    who = f"{piece.id}{'’s' * piece.is_unit} {called(piece.character)}"
    turn.note("SK-8.7", f"{who}, in the fire, saved on 5-6: {die}. {'Saved' if is_saved else 'Dead'}.")
    return is_saved


def set_alight(turn: TurnChanges, tree: Piece, by: str) -> None:
    """Throw two dice to set a tree alight. The number needed depends on who sets the fire (SK-10.5)."""
    dice, needed = turn.roll(2), dice_tables.FIRE_NEEDED[by]
    catches = sum(dice) >= needed
    fate = "It burns" if catches else "It does not catch"
    turn.note("SK-10.5", f"Fire at tree {tree.id}, {needed} needed: {added(dice)}. {fate}.")
    if catches and tree not in turn.burning:
        turn.burning.append(tree)


def remove_dead(turn: TurnChanges, harms: Harms) -> list[str]:
    dead = []
    for piece in list(turn.table.pieces):
        if harm := harms.get(piece.id):
            dead += turn.kill(piece, len(harm.burnt) + harm.shot, character=harm.character)
    return dead


def fell_trees(turn: TurnChanges) -> None:
    """The trees that caught fire are removed at the end of the phase (SK-10.5)."""
    if turn.burning:
        turn.say("trees", f"Burnt down: {listed([f'tree {tree.id}' for tree in turn.burning])}.")
    while turn.burning:
        turn.remove(turn.burning.pop())
