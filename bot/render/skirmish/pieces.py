"""The pieces as counters, and the tags that name them."""

import math
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache

from PIL import Image

from bot.render.pen import Box, Pen, Sprite, faded, mix, placed, put, star
from bot.render.skirmish.figures import MAGIC, draw_figure
from bot.render.skirmish.layout import (
    NAME_SIZE,
    NOTE_SIZE,
    TAG_HEIGHT,
    PieceMarker,
    PlacedMarker,
    arrange,
    tag_widths,
)
from bot.render.skirmish.surface import TableSurface
from map_assets.colours import BLUE, CREAM, GOLD, INK, NIGHT, RED, STONE, WINE
from map_assets.geometry import Point
from rules.kernel.words import capital
from rules.skirmish.distances import Spot, toward
from rules.skirmish.figures import DRAGON, HERO, RED_EYE, SAURON, TREE, WEST, WHITE_HAND
from rules.skirmish.position import controlled_trees
from rules.skirmish.state import Piece, Skirmish
from rules.skirmish.turn_changes import GONE, LOSS

SIDE_COLOUR = {WEST: BLUE, SAURON: RED, "": WINE}
LOST = "lost"
_RIMS = {WHITE_HAND: "#ffffff", RED_EYE: "#ffb02e"}
_SMALLEST, _DRAGON, _CROSS = 34, 42, 26
"""Radii in pixels. Drawn to scale, a lone figure could not be made out."""
_UNNOTICED = 10
"""A counter that is no further than this from its spot needs no line to it."""


def lay_out(cloth: TableSurface, table: Skirmish, pieces: Sequence[Piece]) -> Sequence[PlacedMarker]:
    losses: dict[str, int] = defaultdict(int)
    for mark in table.marks:
        losses[mark.piece] += mark.count * (mark.kind == LOSS)
    counters = [
        PieceMarker(
            piece.id,
            piece.side,
            _pixel(cloth, piece.at),
            max(piece.radius * cloth.inch, _DRAGON if piece.kind == DRAGON else _SMALLEST),
            "" if piece.kind == TREE else capital(piece.id),
            " ".join([f"−{losses[piece.id]}"] * bool(losses[piece.id]) + ["routs"] * bool(piece.routed)),
            gives_way=piece.kind == TREE,
        )
        for piece in sorted(pieces, key=lambda piece: (piece.kind == TREE, not piece.is_unit))
    ]
    counters += [
        PieceMarker(
            mark.piece, mark.side, _pixel(cloth, mark.line[0]), _CROSS, capital(mark.piece), LOST, True
        )
        for mark in table.marks
        if mark.kind == GONE and mark.piece[0] != "T"
    ]
    return arrange(tuple(counters), cloth.box)


def _pixel(cloth: TableSurface, spot: Spot) -> Point:
    """A piece that fled, or a dragon that landed beyond the edge, is shown at the edge."""
    x, y = (min(max(at, 0), side) for at, side in zip(spot, cloth.size, strict=True))
    return cloth.pixel((x, y))


def draw(pen: Pen, table: Skirmish, pieces: Sequence[Piece], layout: Sequence[PlacedMarker]) -> None:
    by_id, controlled = {piece.id: piece for piece in pieces}, controlled_trees(table)
    for counter, at, _ in layout:
        if counter.news == LOST:
            cross(pen, at, counter.radius, SIDE_COLOUR[counter.side])
        elif (piece := by_id[counter.id]).kind == TREE:
            _tree(pen, piece.id, at, counter.radius, is_controlled=piece in controlled)
        else:
            pen.disc(at[0] + 3, at[1] + 4, counter.radius, faded(NIGHT, 70))
            _disc(
                pen, piece.figure, piece.side, piece.tribe, at, counter.radius, is_routing=bool(piece.routed)
            )
            if piece.attached:
                x, y = at[0] + 0.74 * counter.radius, at[1] - 0.5 * counter.radius
                leader(pen, piece.attached.stats.kind, x, y, 0.42 * counter.radius)
    for counter, at, _ in layout:
        # The line of a cross would only cut through the living.
        if (away := math.dist(at, counter.spot)) > _UNNOTICED and counter.news != LOST:
            start = toward(at, counter.spot, counter.radius - 2) if away > counter.radius else counter.spot
            tether(pen, start, counter.spot, SIDE_COLOUR[counter.side])
    for counter, at, box in layout:
        if counter.news != LOST and (piece := by_id[counter.id]).is_unit:
            _count(pen, piece.count, (at[0] - 0.7 * counter.radius, at[1] - 0.62 * counter.radius))
        if box and (box.top < at[1] or abs(box.centre[0] - at[0]) > 1):
            _pointer(pen, box, at)


def _pointer(pen: Pen, tag: Box, at: Point) -> None:
    """In a crowd, a tag that is not straight below its counter may touch another as well."""
    x, y = min(max(at[0], tag.left + 4), tag.right - 4), min(max(at[1], tag.top + 4), tag.bottom - 4)
    degrees = math.degrees(math.atan2(at[1] - y, at[0] - x))
    pen.polygon(placed(((0, -12), (17, 0), (0, 12)), x, y, 1, degrees), NIGHT, CREAM, 2)


def _disc(
    pen: Pen, figure: str, side: str, tribe: str, at: Point, radius: float, *, is_routing: bool
) -> None:
    colour = GOLD if figure == DRAGON else SIDE_COLOUR[side]
    fill = mix(colour, STONE, 0.7 * is_routing)
    pen.disc(*at, radius, fill, _RIMS.get(tribe, INK), radius / (10 if tribe else 20))
    draw_figure(pen, figure, at, 0.92 * radius)


def _count(pen: Pen, count: int, at: Point) -> None:
    pen.disc(*at, 16, NIGHT, CREAM, 1.5)
    pen.text(*at, str(count), "number", 27 if count < 10 else 23, CREAM)


def _tree(pen: Pen, id: str, at: Point, radius: float, *, is_controlled: bool) -> None:
    clumps = star(*at, 0.66 * radius, 4, 1)
    for x, y in clumps:
        pen.disc(x, y, 0.34 * radius, GOLD if is_controlled else INK)
    for x, y in clumps:
        pen.disc(x, y, 0.34 * radius - 3, "#2f5a2b")
    pen.disc(*at, 0.7 * radius, "#2f5a2b")
    for x, y in star(at[0] - 2, at[1] - 3, 0.48 * radius, 3, 1):
        pen.disc(x, y, 0.28 * radius, "#44793a")
    pen.text(*at, id, "number", 36, CREAM)


def cross(pen: Pen, at: Point, radius: float, colour: str) -> None:
    for ink, width in ((CREAM, 0.55), (colour, 0.3)):
        for degrees in (45, -45):
            pen.line(placed(((-1, 0), (1, 0)), *at, radius, degrees), ink, width * radius)


def leader(pen: Pen, kind: str, x: float, y: float, radius: float) -> None:
    pen.polygon(star(x, y, radius, 5 if kind == HERO else 4), GOLD if kind == HERO else MAGIC, INK, 2)


def tether(pen: Pen, start: Point, spot: Point, colour: str) -> None:
    """From a counter that had to be drawn aside, to where its piece stands."""
    pen.line([start, spot], NIGHT, 4)
    pen.disc(*spot, 6, colour, NIGHT, 2)


@lru_cache(maxsize=64)
def icon(figure: str, side: str, tribe: str, radius: int) -> Sprite:
    pen = Pen(2 * radius, 2 * radius, 3, NIGHT)
    _disc(pen, figure, side, tribe, (radius, radius), radius, is_routing=False)
    return pen.done()


@lru_cache(maxsize=96)
def _tag(side: str, name: str, news: str) -> Sprite:
    widths = tag_widths(name, news)
    pen, left = Pen(sum(widths), TAG_HEIGHT, 2), 0
    pen.box((0, 0, sum(widths) - 0.5, TAG_HEIGHT - 0.5), NIGHT, CREAM, 1.5, 8)
    pen.box((0, 0, widths[0] - 0.5, TAG_HEIGHT - 0.5), SIDE_COLOUR[side], CREAM, 1.5, 8)
    parts = (name, NAME_SIZE, "white"), (news, NOTE_SIZE, GOLD)
    for (words, size, colour), width in zip(parts, widths, strict=True):
        pen.text(left + width / 2, TAG_HEIGHT / 2 - 1, words, "number", size, colour)
        left += width
    return pen.done()


def tag(image: Image.Image, layout: Sequence[PlacedMarker], window: Box) -> None:
    """Name the counters on an image of this part of the frame. A tag that the edge would cut is moved in."""
    inside: list[tuple[bool, Box, PieceMarker]] = []
    for counter, at, box in layout:
        if box and window.holds(*at, counter.radius / 3):
            left = min(max(box.left, window.left), window.right - box.width)
            top = min(max(box.top, window.top), window.bottom - box.height)
            inside.append(
                ((left, top) != box[:2], Box(left, top, left + box.width, top + box.height), counter)
            )
    drawn: list[Box] = []
    for is_moved, box, counter in sorted(inside):
        if not (is_moved and any(box.overlaps(other) for other in drawn)):
            drawn.append(box)
            x, y = box.centre
            sprite = _tag(counter.side, counter.name, counter.news)
            put(image, sprite, x - window.left, y - window.top)
