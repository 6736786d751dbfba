"""What one side knows (SK-3.2)."""

from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from rules.kernel import Seat
from rules.skirmish.figures import SIDES, Side
from rules.skirmish.orders import legal_orders
from rules.skirmish.setup import forces
from rules.skirmish.state import WRITING, OrderSheet, Skirmish

if TYPE_CHECKING:
    from random import Random


class View(Struct, frozen=True):
    side: Side | None
    table: Skirmish
    """A copy, in which every other side's sheet is blank but for its status."""


def side_of(table: Skirmish, seat: Seat | None) -> Side | None:
    return next((side for side in SIDES if table.commands[side].seat == seat), None)


def view_of(table: Skirmish, seat: Seat | None) -> View:
    own, seen = side_of(table, seat), table.clone()
    seen.sheets = {
        side: sheet if side == own else OrderSheet(sheet.status) for side, sheet in table.sheets.items()
    }
    return View(own, seen)


def redealt(table: Skirmish, seat: Seat | None, rng: "Random") -> Skirmish:
    """A copy of the table, with random legal orders or forces in place of those that the seat cannot see."""
    own, twin = side_of(table, seat), table.clone()
    for side in (side for side in SIDES if side != own and not table.verdict):
        status = table.sheets[side].status
        sheet = OrderSheet(status, is_touched=status != WRITING)
        if table.turn:
            choices = {id: legal_orders.at_pieces(table, id) for id in legal_orders.commanded(table, side)}
            twin.sheets[side] = replace(sheet, orders={id: rng.choice(c) for id, c in choices.items() if c})
        else:
            units = [id for id, recruit in forces.catalogue(table, side).items() if forces.is_unit(recruit)]
            twin.sheets[side] = replace(
                sheet, force=forces.filled(table, side, (), rng.sample(units, len(units)))
            )
    return twin
