"""Map symbols that belong to no one game: settlements, flags, name chips and marks over a region."""

import math
from collections.abc import Sequence
from functools import cache, lru_cache

from PIL import ImageChops

from bot.render.pen import Box, Pen, Sprite, faded, length, placed, star
from map_assets.colours import CARD, CREAM, GOLD, INK, RED, SEA_INK
from map_assets.geometry import Line

GLYPH_SIZE = {"stronghold": (44, 34), "city": (36, 28), "town": (26, 20), "fortification": (40, 20)}
_BLADE = ((0, -23), (3.6, -17.5), (3.6, 8), (-3.6, 8), (-3.6, -17.5))


@lru_cache(maxsize=128)
def glyph(feature: str, colour: str) -> Sprite:
    width, foot = GLYPH_SIZE[feature]
    pen = Pen(width + 2, foot + 2)

    def tower(left: float, right: float, top: float, teeth: int) -> None:
        step = (right - left) / (2 * teeth - 1)
        crown = [(left + (i + j) * step, top + 3 * (i % 2)) for i in range(2 * teeth - 1) for j in (0, 1)]
        pen.polygon([(left, foot), *crown, (right, foot)], colour, INK)

    def house(left: float, right: float, eave: float, ridge: float) -> None:
        pen.polygon([(left + 1, foot), (left + 1, eave), (right - 1, eave), (right - 1, foot)], CREAM, INK)
        pen.polygon([(left - 1, eave), ((left + right) / 2, ridge), (right + 1, eave)], colour, INK)

    if feature == "stronghold":
        for walls in ((15, 31, 2, 3), (9, 37, 18, 5), (2, 12, 10, 2), (34, 44, 10, 2)):
            tower(*walls)
        pen.box((19.5, 25, 26.5, foot), INK, radius=3)
        pen.box((22, 9, 24.5, 14), CREAM)
    elif feature == "city":
        for walls in ((13, 25, 11, 1), (3, 15, 17, 8), (23, 35, 17, 8)):
            house(*walls)
        pen.box((2, 21, 36, foot), colour, INK)
        pen.box((16, 22, 22, foot), INK, radius=2)
    elif feature == "town":
        house(5, 23, 11, 2)
        pen.box((12, 14, 16, foot), INK)
    else:
        for stake in range(6):
            x, top = 3 + 6 * stake, 2 + 2 * abs(stake - 2.5)
            pen.polygon(
                [(x, foot), (x, top + 4), (x + 3, top - 1), (x + 6, top + 4), (x + 6, foot)], colour, INK
            )
        pen.line([(2, 15), (40, 15)], INK, 1.4)
    return pen.done()


@cache
def blaze() -> Sprite:
    """Fire behind a keep, cut off at its foot so that the name stays clear."""
    pen = Pen(76, 76)
    pen.polygon(star(38, 44, 37, 16, 0.76), RED, INK, 1)
    pen.polygon(star(38, 44, 30, 16, 0.8), "#ffc46b")
    pen.box((0, 55, 76, 76), (0, 0, 0, 0))
    return pen.done()


@lru_cache(maxsize=16)
def flag(colour: str, angular: bool) -> Sprite:
    pen = Pen(24, 30)
    pen.polygon([(3, 2), (23, 2), (17 if angular else 23, 9), (23, 16), (3, 16)], colour, INK)
    pen.line([(3, 1), (3, 30)], INK, 2)
    if angular:
        pen.polygon(star(10, 9, 4.5, 2, 0.8), CREAM)
    else:
        pen.disc(13, 9, 3.5, CREAM)
    return pen.done()


def sword(pen: Pen, x: float, y: float, zoom: float, degrees: float, colour: str) -> None:
    pen.polygon(placed(_BLADE, x, y, zoom, degrees), colour)
    pen.line(placed(((-9, 9), (9, 9)), x, y, zoom, degrees), colour, 3.5 * zoom)
    pen.line(placed(((0, 9), (0, 21)), x, y, zoom, degrees), colour, 4 * zoom)


@cache
def crossed_swords() -> Sprite:
    pen = Pen(38, 38)
    pen.disc(19, 19, 18.5, RED, INK, 1.5)
    pen.disc(19, 19, 16.8, None, GOLD, 1.3)
    for degrees in (-42, 42):
        sword(pen, 19, 19, 0.6, degrees, CREAM)
    return pen.done()


@lru_cache(maxsize=256)
def chip(words: str, colour: str, angular: bool, zoom: float = 1, edge: str = CREAM) -> Sprite:
    """A name on a coloured plate."""
    width = max(22, length(words, "text", 15) + (14 if len(words) > 2 else 7))
    pen = Pen(width + 2, 24)
    pen.box((1, 1, width + 1, 23), colour, edge, 1.3 if edge == CREAM else 2.2, 2 if angular else 11)
    pen.text(width / 2 + 1, 11.5, words, "text", 15, "white")
    return pen.done(zoom)


@lru_cache(maxsize=96)
def region_mark(
    outline: Line, colour: str, hatch: int, clear: Sequence[Box]
) -> tuple[Sprite, tuple[int, int]]:
    """A rim inside an outline, and where to paste it. `hatch` is 1 or -1 for stripes, which avoid `clear`."""
    left, top, right, bottom = map(int, Box.bounding(outline))
    width, height = right - left + 2, bottom - top + 2
    ring = placed(outline, -left, -top)
    pen, inside = Pen(width, height, 2), Pen(width, height, 2)
    inside.polygon(ring, "white")
    for x in range(-height, width + height, 13) if hatch else ():
        pen.line([(x, height), (x + hatch * height, 0)], faded(colour, 88), 3)
    for box in clear:
        bare = box.left - left - 2, box.top - top - 1, box.right - left + 2, box.bottom - top + 1
        pen.box(bare, (0, 0, 0, 0), radius=6)
    pen.line(ring + ring[:2], faded(colour, 150 if hatch else 230), 6 if hatch else 9)
    pen.image.putalpha(ImageChops.multiply(pen.image.getchannel("A"), inside.image.getchannel("A")))
    return pen.done(), (left, top)


@cache
def compass() -> Sprite:
    pen = Pen(150, 204, 2)
    for reach, degrees in ((46, 45), (72, 0)):
        for quarter in range(4):
            for side, fill in ((1, SEA_INK), (-1, CARD)):
                point = ((0, 0), (0, -reach), (side * 15 / math.sqrt(2), -15 / math.sqrt(2)))
                pen.polygon(placed(point, 75, 102, 1, degrees + 90 * quarter), fill, SEA_INK, 1)
    pen.text(75, 14, "N", "title", 24, SEA_INK)
    return pen.done()
