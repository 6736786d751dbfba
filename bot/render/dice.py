"""Ordinary six-sided dice, for every game."""

from functools import lru_cache

from bot.render.pen import Pen, Sprite
from map_assets.colours import CREAM, GOLD, INK, RED

_CORNERS = ((-1, -1), (1, 1), (1, -1), (-1, 1))
_PIPS = {
    1: ((0, 0),),
    2: _CORNERS[2:],
    3: ((0, 0), *_CORNERS[2:]),
    4: _CORNERS,
    5: ((0, 0), *_CORNERS),
    6: (*_CORNERS, (-1, 0), (1, 0)),
}
PLAIN, HIT, MISS = "plain", "hit", "miss"
_COLOURS = {PLAIN: (CREAM, INK, INK), HIT: (GOLD, RED, INK), MISS: ("#57504b", "#7d746c", "#d9d0c0")}
"""Ground, edge and pips. A hit is light and a miss dark, so that colour is never the only sign."""


@lru_cache(maxsize=24)
def die(face: int, mark: str, size: int) -> Sprite:
    """`mark` is PLAIN, HIT or MISS."""
    ground, edge, pips = _COLOURS[mark]
    pen = Pen(size, size)
    margin = size * (0.02 if mark == HIT else 0.07)
    box = margin, margin, size - margin, size - margin
    pen.box(box, ground, edge, size * (0.07 if mark == HIT else 0.03), size * 0.2)
    for x, y in _PIPS[face]:
        pen.disc(size * (0.5 + 0.21 * x), size * (0.5 + 0.225 * y), size * 0.088, pips)
    return pen.done()
