"""The bare table: its scale, its squares and its labelled points."""

from dataclasses import dataclass
from functools import cache

from PIL import Image

from bot.render.pen import Box, Pen, mix, write
from map_assets.colours import HEADING, INK, NIGHT
from map_assets.geometry import Point
from rules.skirmish.distances import COLUMNS, SQUARE, Size, Spot, points
from rules.skirmish.position import CENTRE_REACH

WIDTH, MARGIN, HEADER = 1608, 48, 128
GRASS = "#c5cb96"


@dataclass(frozen=True)
class TableSurface:
    size: Size

    @property
    def inch(self) -> float:
        """In pixels."""
        return (WIDTH - 2 * MARGIN) / self.size[0]

    @property
    def box(self) -> Box:
        return Box(MARGIN, HEADER + MARGIN, WIDTH - MARGIN, HEADER + MARGIN + round(self.size[1] * self.inch))

    @property
    def height(self) -> int:
        return round(self.box.bottom) + MARGIN

    def pixel(self, spot: Spot) -> Point:
        return MARGIN + spot[0] * self.inch, self.box.bottom - spot[1] * self.inch


@cache
def bare(cloth: TableSurface) -> Image.Image:
    pen, side = Pen(WIDTH, cloth.height, 2, NIGHT), SQUARE * cloth.inch
    for spot in points(cloth.size).values():
        is_dark = (spot[0] // SQUARE + spot[1] // SQUARE) % 2
        pen.box(Box.around(cloth.pixel(spot), side, side), mix(GRASS, "#6f8248", 0.13 * is_dark))
    pen.disc(*cloth.box.centre, CENTRE_REACH * cloth.inch, (255, 250, 220, 80), (110, 90, 40, 150), 3)
    for point, spot in points(cloth.size).items():
        x, y = cloth.pixel(spot)
        pen.disc(x, y, 3.5, mix(GRASS, INK, 0.55))
        pen.text(x, y + 27, point, "text", 38, mix(GRASS, INK, 0.46))
    pen.box(cloth.box, None, INK, 2)
    image = pen.done()
    for column in range(cloth.size[0] // SQUARE):
        for y in (cloth.box.top - MARGIN / 2, cloth.box.bottom + MARGIN / 2):
            write(image, MARGIN + side * (column + 0.5), y, COLUMNS[column], 46, HEADING, "number", "centre")
    for row in range(cloth.size[1] // SQUARE):
        for x in (MARGIN / 2, WIDTH - MARGIN / 2):
            write(
                image, x, cloth.box.bottom - side * (row + 0.5), str(row + 1), 46, HEADING, "number", "centre"
            )
    return image
