"""The bare table: its scale, its squares and its labelled points."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from random import Random

from PIL import Image, ImageOps

from bot.render.pen import Box, Colour, Face, Pen, write
from map_assets.colours import HEADING, INK, NIGHT
from map_assets.geometry import Point
from rules.skirmish.distances import COLUMNS, SQUARE, Size, Spot, points
from rules.skirmish.position import CENTRE_REACH

WIDTH, MARGIN, HEADER = 1608, 48, 128
GRASS = "#abc074"
_GRID, _LETTERS, _TUFTS = (60, 88, 40, 60), "#5f7a40", 420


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
    def corner(self) -> tuple[int, int]:
        return MARGIN, HEADER + MARGIN

    @property
    def height(self) -> int:
        return round(self.box.bottom) + MARGIN

    def pixel(self, spot: Spot) -> Point:
        return MARGIN + spot[0] * self.inch, self.box.bottom - spot[1] * self.inch


class TablePen(Pen):
    """Takes the frame's coordinates, but covers only the table, so rings and templates stop at its edge."""

    def __init__(self, cloth: TableSurface, ground: Image.Image) -> None:
        super().__init__(*ground.size, 2, ground)
        self._left, self._top = cloth.corner

    def text(
        self, x: float, y: float, words: str, face: Face, size: float, fill: Colour, anchor: str = "mm"
    ) -> None:
        super().text(x - self._left, y - self._top, words, face, size, fill, anchor)

    def _scaled(self, points: Sequence[Point]) -> list[Point]:
        return [((x - self._left) * self.scale, (y - self._top) * self.scale) for x, y in points]


@cache
def bare(cloth: TableSurface) -> Image.Image:
    side, (left, top, right, bottom) = SQUARE * cloth.inch, cloth.box
    rng = Random(1970)
    pen = TablePen(cloth, _meadow(round(right - left), round(bottom - top), rng))
    pen.disc(*cloth.box.centre, CENTRE_REACH * cloth.inch, (236, 214, 160, 130), (110, 90, 40, 150), 3)
    for _ in range(_TUFTS):
        _tuft(pen, rng.uniform(left + 12, right - 12), rng.uniform(top + 16, bottom - 4), rng)
    for column in range(1, cloth.size[0] // SQUARE):
        pen.line([(left + column * side, top), (left + column * side, bottom)], _GRID, 2)
    for row in range(1, cloth.size[1] // SQUARE):
        pen.line([(left, top + row * side), (right, top + row * side)], _GRID, 2)
    for point, spot in points(cloth.size).items():
        x, y = cloth.pixel(spot)
        pen.disc(x, y, 3.5, _LETTERS)
        pen.text(x, y + 27, point, "text", 38, _LETTERS)
    pen.box(cloth.box, None, INK, 2)
    grass = pen.done()
    del pen
    image = Image.new("RGB", (WIDTH, cloth.height), NIGHT)
    image.paste(grass, cloth.corner)
    for column in range(cloth.size[0] // SQUARE):
        for y in (cloth.box.top - MARGIN / 2, cloth.box.bottom + MARGIN / 2):
            write(image, MARGIN + side * (column + 0.5), y, COLUMNS[column], 46, HEADING, "number", "centre")
    for row in range(cloth.size[1] // SQUARE):
        for x in (MARGIN / 2, WIDTH - MARGIN / 2):
            write(
                image, x, cloth.box.bottom - side * (row + 0.5), str(row + 1), 46, HEADING, "number", "centre"
            )
    return image


def _meadow(width: int, height: int, rng: Random) -> Image.Image:
    """Broad patches of lush and dry grass. There is no hedge or stream, since the rules have no terrain."""
    broad, fine = (
        Image.frombytes("L", size, rng.randbytes(size[0] * size[1])).resize(
            (width, height), Image.Resampling.BICUBIC
        )
        for size in ((9, 8), (44, 60))
    )
    return ImageOps.colorize(Image.blend(broad, fine, 0.3), "#86a95c", "#d0d08c", GRASS)


def _tuft(pen: Pen, x: float, y: float, rng: Random) -> None:
    size = rng.uniform(7, 13)
    for lean in (-0.6, 0, 0.6):
        pen.line([(x + 4 * lean, y), (x + size * lean, y - size * (1 - abs(lean) / 2))], (70, 108, 48, 95), 2)
    if rng.random() < 0.15:
        pen.disc(x, y - size, 2.5, rng.choice(("#fffbe6", "#f4dc6a")))
