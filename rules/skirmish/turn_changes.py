"""A turn while it is played out: its orders, its report, and the only ways that pieces move off or change."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from rules.kernel.words import capital
from rules.skirmish.distances import Spot
from rules.skirmish.figures import DRAGON, SIDES, TREE
from rules.skirmish.position import character_of
from rules.skirmish.state import SWOOP, Order, Piece, State, TableMark
from rules.skirmish.words import called, figures, name

LOSS, GONE = "loss", "gone"


def place_in_line(piece: Piece) -> tuple[int, int]:
    """A key that sorts the West's pieces by number, then Sauron's, the trees and the dragon (SK-1.5)."""
    if piece.kind in (TREE, DRAGON):
        return (2, int(piece.id[1:])) if piece.kind == TREE else (3, 0)
    return SIDES.index(piece.side), int(piece.id[1:])


class TurnChanges:
    def __init__(self, state: State) -> None:
        self.state, self.table = state, state.table
        self.written = {id: order for side in SIDES for id, order in self.table.sheets[side].orders.items()}
        """The orders as they were written. Next turn's menus start from them."""
        self.orders = dict(self.written)
        """The orders that are still in force."""
        self.charged: set[str] = set()
        self.quarrels: list[tuple[Piece, Piece]] = []
        self.terrified: dict[str, set[int]] = {}
        self.burning: list[Piece] = []

    def order(self, id: str) -> Order:
        return self.orders.get(id, Order())

    def is_here(self, piece: Piece) -> bool:
        return self.table.piece(piece.id) is piece

    def roll(self, count: int) -> list[int]:
        return self.state.roll(count)

    def note(self, rule: str, text: str) -> None:
        """Record a throw. The report gives only what came of it."""
        *earlier, latest = self.table.throws
        self.table.throws = (*earlier, (*latest, f"{capital(text)} ({rule})"))

    def say(self, kind: str, text: str, **facts: Any) -> None:
        self.state.tell(kind, capital(text), **facts)

    def mark(self, kind: str, piece: Piece, *line: Spot, count: int = 0) -> None:
        rounded = tuple((round(x, 2), round(y, 2)) for x, y in line)
        self.table.marks += (TableMark(kind, piece.id, piece.side, rounded, count),)

    def shift(self, piece: Piece, to: Spot, kind: str) -> None:
        if to != piece.at:
            self.mark(kind, piece, piece.at, to)
            piece.at = to

    def remove(self, piece: Piece) -> None:
        self.table.pieces.remove(piece)
        self.mark(GONE, piece, piece.at)

    def kill(self, piece: Piece, count: int, *, character: bool = False) -> list[str]:
        """Take off so many of its own figures, and perhaps its attached character. Returns them in words."""
        count, dead = min(count, piece.count), []
        if count:
            dead.append(f"{figures(piece.figure, count)} of {piece.id}" if piece.is_unit else name(piece))
            if piece.is_unit and count == piece.count:
                dead = [f"{'all' if count == piece.started > 1 else 'the last'} {dead[0].removeprefix('1 ')}"]
        if character and piece.attached:
            dead.append(f"{piece.id}’s {called(piece.attached)}")
            piece.character = None
        if dead:
            self.mark(LOSS, piece, piece.at, count=count + character)
        piece.count -= count
        if not piece.count:
            if (lone := self.detach(piece)) and lone.character:
                dead[0] += f" (their {called(lone.character)} lives on as {lone.id})"
            self.remove(piece)
        return dead

    def detach(self, unit: Piece) -> Piece | None:
        """The unit's character, if any, stays on the spot as a lone piece (SK-1.6).

        He takes his side's next number (SK-1.5).
        """
        character, command = unit.attached, self.table.commands[unit.side]
        if character is None:
            return None
        self.table.commands[unit.side] = replace(command, numbered=command.numbered + 1)
        id = f"{unit.id[0]}{command.numbered + 1}"
        lone = Piece(id=id, side=unit.side, figure=character.figure, at=unit.at, character=character)
        unit.character = None
        self.table.pieces = sorted([*self.table.pieces, lone], key=place_in_line)
        self._rename(character_of(unit.id), id)
        return lone

    def attach(self, lone: Piece, unit: Piece) -> None:
        self.table.pieces.remove(lone)
        unit.character = lone.character
        self._rename(lone.id, character_of(unit.id))

    def _rename(self, old: str, new: str) -> None:
        """Change a character's id.

        He keeps his order and his charge, and a swoop aimed at him still follows him.
        """
        for orders in (self.orders, self.written):
            if old in orders:
                orders[new] = orders.pop(old)
        if old in self.charged:
            self.charged ^= {old, new}
        if self.order(DRAGON) == Order(SWOOP, old):
            self.orders[DRAGON] = Order(SWOOP, new)


def the_dead(dead: Sequence[str]) -> str:
    return f"Dead: {', '.join(dead)}." if dead else "Nobody dies."
