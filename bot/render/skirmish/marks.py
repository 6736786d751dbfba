"""What is drawn between the pieces: last turn's trails and templates, and a side's own orders."""

import math
from collections.abc import Sequence

from bot.render.pen import Colour, Pen, faded, placed, star
from bot.render.skirmish.layout import PlacedMarker
from bot.render.skirmish.pieces import SIDE_COLOUR
from bot.render.skirmish.surface import TableSurface
from bot.render.terrain import along
from map_assets.colours import CREAM, GOLD, INK, NIGHT
from map_assets.geometry import Point
from rules.skirmish.combat.dragon import RUN, STAND_OFF, WINGS
from rules.skirmish.combat.morale import FLIGHT
from rules.skirmish.combat.shooting import RANGE
from rules.skirmish.distances import BURST_RADIUS, FLAME_LENGTH, FLAME_WIDTH, Spot, toward
from rules.skirmish.figures import DRAGON, TREE
from rules.skirmish.position import ENT_REACH, piece_of, spot_of, trees_of
from rules.skirmish.state import (
    ADVANCE,
    BURN,
    CHARGE,
    FIREBALL,
    FLAME,
    FLY,
    HERD,
    MOVE,
    SHOOT,
    SWOOP,
    Order,
    OrderSheet,
    Piece,
    Skirmish,
    TableMark,
)
from rules.skirmish.turn_changes import GONE

FIRE, SPELL = "#ff7a1a", "#7a3fc4"
_HEAD = ((-1.1, -0.9), (0.7, 0), (-1.1, 0.9), (-0.7, 0))


def _bearing(start: Point, end: Point) -> float:
    return math.degrees(math.atan2(end[1] - start[1], end[0] - start[0]))


def _head(pen: Pen, line: Sequence[Point], colour: Colour, size: float) -> None:
    pen.polygon(placed(_HEAD, *line[-1], size, _bearing(line[-2], line[-1])), colour, INK, 1.5)


def dotted(pen: Pen, line: Sequence[Point], colour: Colour, radius: float) -> None:
    for dot in along(line, 4.2 * radius):
        pen.disc(*dot, radius, colour)


def trail(pen: Pen, kind: str, line: Sequence[Point], colour: str, alpha: int = 255) -> None:
    if kind == FLIGHT:
        dotted(pen, line, faded(colour, alpha), 7)
    elif kind == SHOOT:
        dotted(pen, line, faded(NIGHT, alpha), 3.2)
    elif kind == CHARGE:
        pen.line(line, faded(GOLD, alpha), 19)
        pen.line(line, faded(colour, alpha), 9)
    else:
        pen.line(line, faded(colour, alpha * 2 // 3), 7)


def under(pen: Pen, cloth: TableSurface, marks: Sequence[TableMark], *, is_faint: bool) -> None:
    """The trails, which the pieces then stand on."""
    for mark in marks:
        line, colour = [cloth.pixel(spot) for spot in mark.line], SIDE_COLOUR[mark.side]
        if mark.kind in (MOVE, CHARGE, FLIGHT, FLY):
            line = [(x, min(max(y, cloth.box.top), cloth.box.bottom)) for x, y in line]
            trail(pen, mark.kind, line, colour, 60 if is_faint else 255)
            pen.disc(
                *line[0], 10, faded(CREAM, 60 if is_faint else 255), faded(colour, 60 if is_faint else 255), 4
            )
        elif mark.kind == GONE and mark.piece[0] == "T":
            pen.polygon(star(*line[0], 1.6 * cloth.inch, 11, 0.6), faded(NIGHT, 150), FIRE, 3)


def over(pen: Pen, cloth: TableSurface, marks: Sequence[TableMark]) -> None:
    """Arrows and the templates, through which the figures still show."""
    for mark in marks:
        line = [cloth.pixel(spot) for spot in mark.line]
        if mark.kind == SHOOT:
            _shot(pen, cloth, *line)
        elif mark.kind == FIREBALL:
            _fireball(pen, cloth, *line)
        elif mark.kind == FLAME:
            flame(pen, line[0], _bearing(*line), cloth.inch)


def _shot(pen: Pen, cloth: TableSurface, start: Point, end: Point) -> None:
    if math.dist(start, end) > 4 * cloth.inch:
        line = [toward(start, end, 2 * cloth.inch), toward(end, start, 2 * cloth.inch)]
        trail(pen, SHOOT, line, NIGHT)
        _head(pen, line, CREAM, 15)


def _fireball(pen: Pen, cloth: TableSurface, start: Point, end: Point) -> None:
    dotted(pen, [start, toward(end, start, BURST_RADIUS * cloth.inch)], SPELL, 4.5)
    burst(pen, end, cloth.inch)


def burst(pen: Pen, at: Point, inch: float) -> None:
    pen.disc(*at, BURST_RADIUS * inch, faded(FIRE, 180), "#fff06a", 4)


def flame(pen: Pen, tip: Point, degrees: float, inch: float) -> None:
    shape = ((0, 0), (FLAME_LENGTH, -FLAME_WIDTH / 2), (FLAME_LENGTH, FLAME_WIDTH / 2))
    pen.polygon(placed(shape, *tip, inch, degrees), faded(FIRE, 165), "#fff06a", 3)


def reach(pen: Pen, cloth: TableSurface, table: Skirmish, sheet: OrderSheet) -> None:
    """Rings round the piece that is taking its order: its move, its charge and its range."""
    piece = piece_of(table, sheet.open_at[0]) if sheet.open_at and table.turn else None
    if piece is None:
        return
    at = cloth.pixel(piece.at)
    if sheet.open_at[0] == trees_of(piece.id):
        pen.disc(*at, ENT_REACH * cloth.inch, None, faded(NIGHT, 170), 3)
        return
    stats = piece.attached.stats if piece.attached and sheet.open_at[0] != piece.id else piece.stats
    pen.disc(*at, stats.move * cloth.inch, faded(CREAM, 70), CREAM, 4)
    pen.disc(*at, (stats.charge + piece.radius * (piece.kind != DRAGON)) * cloth.inch, None, GOLD, 5)
    if stats.shoots or (piece.character and piece.character.magic):
        pen.disc(*at, (RANGE + piece.radius * stats.shoots) * cloth.inch, None, faded(NIGHT, 170), 3)


def orders(
    pen: Pen, cloth: TableSurface, table: Skirmish, sheet: OrderSheet, layout: Sequence[PlacedMarker]
) -> None:
    """Each starts from its piece's counter, so that pieces on one spot have an arrow each."""
    counters = {each.counter.id: each for each in layout}
    for id, order in sorted(sheet.orders.items()):
        piece, goal = piece_of(table, id), spot_of(table, order.target)
        if piece is None or goal is None:
            continue
        if order.verb in (SHOOT, FIREBALL):
            (_shot if order.verb == SHOOT else _fireball)(
                pen, cloth, counters[piece.id].at, cloth.pixel(goal)
            )
        for mover in filter(None, map(table.piece, order.trees)) if order.verb == HERD else [piece]:
            if order.verb not in (SHOOT, FIREBALL):
                end = _end(table, mover, order, goal, is_leaving=id != piece.id)
                _arrow(pen, cloth, mover, counters[mover.id], end, goal, order)


def _end(table: Skirmish, piece: Piece, order: Order, goal: Spot, *, is_leaving: bool) -> Spot:
    """Where the order would take it, if all else stood still."""
    target = piece_of(table, order.target)
    if piece.kind == DRAGON:
        is_landing = order.verb == SWOOP and math.dist(piece.at, goal) <= WINGS
        return toward(
            piece.at,
            goal,
            RUN if order.verb == FLAME else WINGS,
            STAND_OFF if target and not is_landing else 0,
        )
    stats = piece.attached.stats if is_leaving and piece.attached else piece.stats
    short = target.radius if target and order.verb in (ADVANCE, CHARGE, BURN) else 0
    return toward(piece.at, goal, stats.charge if order.verb == CHARGE else stats.move, short)


def _arrow(
    pen: Pen, cloth: TableSurface, piece: Piece, drawn: PlacedMarker, end: Spot, goal: Spot, order: Order
) -> None:
    start, stop, far = drawn.at, cloth.pixel(end), cloth.pixel(goal)
    colour = GOLD if piece.kind == TREE else SIDE_COLOUR[piece.side]
    dotted(pen, [stop, far], colour, 4)
    if order.verb == FLAME:
        flame(pen, stop, _bearing(stop, far), cloth.inch)
    if min(math.dist(start, stop), math.dist(cloth.pixel(piece.at), stop)) > 1:
        line = [toward(start, stop, min(drawn.counter.radius, math.dist(start, stop) / 2)), stop]
        pen.line(line, GOLD if order.verb == CHARGE else CREAM, 21 if order.verb == CHARGE else 15)
        pen.line(line, colour, 9)
        _head(pen, line, GOLD if order.verb == CHARGE else colour, 24)
