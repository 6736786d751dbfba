"""Arrows for the last move: across a border, or a dotted trail for a longer journey."""

import math
from collections.abc import Sequence
from functools import lru_cache

from PIL import Image

from bot.render.pen import Box, Pen, Sprite, placed, put
from bot.render.terrain import along
from map_assets.colours import INK
from map_assets.geometry import Line, Point

_ARROW = ((-36, -9), (-29, 0), (-36, 9), (9, 6), (6, 17), (34, 0), (6, -17), (9, -6))
_HEAD = ((-14, -15), (16, 0), (-14, 15), (-7, 0))


@lru_cache(maxsize=256)
def arrow(degrees: int, colour: str, head_only: bool = False) -> Sprite:
    side = 48 if head_only else 84
    pen = Pen(side, side)
    pen.polygon(placed(_HEAD if head_only else _ARROW, side / 2, side / 2, 1, degrees), colour, INK, 2)
    return pen.done()


@lru_cache(maxsize=16)
def _dot(colour: str, radius: float) -> Sprite:
    pen = Pen(2 * radius + 2, 2 * radius + 2)
    pen.disc(radius + 1, radius + 1, radius, colour, INK, 1.5)
    return pen.done()


def _heading(start: Point, end: Point) -> int:
    """In steps of five degrees, so that few sprites are needed."""
    return 5 * round(math.degrees(math.atan2(end[1] - start[1], end[0] - start[0])) / 5)


@lru_cache(maxsize=512)
def crossing(
    source: Line, destination: Line, start: Point, end: Point, avoid: tuple[Box, ...]
) -> tuple[int, Point]:
    """The heading and place of an arrow that crosses the border of two outlines where it hides least."""
    shared = set(destination)
    border = [point for point in source if point in shared]
    middle = Box.bounding(border).centre

    def plan(point: Point) -> tuple[float, int, Point]:
        degrees = _heading(((point[0] + start[0]) / 2, (point[1] + start[1]) / 2), end)
        shaft = placed([(t, 0) for t in range(-32, 33, 8)], *point, 1, degrees)
        hidden = sum(box.holds(x, y, 8) for box in avoid for x, y in shaft)
        return 36 * hidden + math.dist(point, middle), degrees, point

    return min(map(plan, border[::2]))[1:]


def trail(start: Point, end: Point, middle: Point, avoid: Sequence[Box]) -> Line:
    """Dots from `start` to `end`. They bow towards `middle`, to keep a trail off the edge of the map."""
    (x0, y0), (x1, y1) = start, end
    bends = [((x0 + x1) / 2 + bow * (y1 - y0), (y0 + y1) / 2 - bow * (x1 - x0)) for bow in (0.14, -0.14)]
    bx, by = min(bends, key=lambda bend: math.dist(bend, middle))
    weights = [((1 - step / 32) ** 2, (step / 32) ** 2) for step in range(33)]
    curve = [(bx + a * (x0 - bx) + b * (x1 - bx), by + a * (y0 - by) + b * (y1 - by)) for a, b in weights]
    dots = (dot for dot in along(curve, 17) if min(math.dist(dot, start), math.dist(dot, end)) > 14)
    return start, *(dot for dot in dots if not any(box.holds(*dot, 4) for box in avoid)), end


def draw_trail(image: Image.Image, points: Line, colour: str) -> None:
    *dots, head = points
    for number, dot in enumerate(dots):
        put(image, _dot(colour, 5.5 if number else 9), *dot)
    put(image, arrow(_heading(dots[-1], head), colour, head_only=True), *head)
