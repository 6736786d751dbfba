"""Where things are. The regions are laid like bricks, so two share a border exactly when they are linked."""

import math
from itertools import pairwise
from random import Random

from bot.render.pen import Box
from map_assets.geometry import Line, MapGeometry, MapPlace, Point, River, Water
from rules.confrontation.components.board import HOME, MOUNTAINS, REGIONS, ROWS

WIDTH = 900
HEADER, BAR = 64, 66
MAP = Box(0, HEADER + BAR, WIDTH, HEADER + BAR + 976)
HEIGHT = int(MAP.bottom) + BAR
NAME_SIZE = 26

_LEVELS = (-14, 144, 284, 424, 552, 692, 832, 990)
"""The top of each row, and the foot of the last."""
_COASTS = (250, 184, 92, 12, 12, 92, 184, 250)
"""How far in from either edge the land begins, at each level."""
_DIVIDES = ((), (450,), (326, 574), (212, 456, 678), (326, 574), (450,), ())
_TERRAIN = {
    **dict.fromkeys(("shire", "arthedain", "rhudaur", "cardolan", "eregion", "rohan"), "hills"),
    **dict.fromkeys(("mirkwood", "fangorn"), "forest"),
    **dict.fromkeys(("enedwaith", "mordor"), "waste"),
    "dagorlad": "marsh",
}


def _wander(start: Point, end: Point, depth: float) -> Line:
    """A border that looks drawn by hand, and is the same from either end."""
    if end < start:
        return _wander(end, start, depth)[::-1]
    rng, span = Random(f"{start}{end}"), math.dist(start, end)
    waves = [
        (rng.uniform(0.8, 1.2) * span / wave, rng.uniform(0, math.tau), wave / 150) for wave in (150, 61, 23)
    ]
    dx, dy, count = end[0] - start[0], end[1] - start[1], round(span / 5)
    points = []
    for t in (step / count for step in range(1, count)):
        swing = sum(size * math.sin(math.tau * turns * t + phase) for turns, phase, size in waves)
        aside = depth * swing * math.sin(math.pi * t) ** 0.5 / span
        points.append((start[0] + dx * t - dy * aside, start[1] + dy * t + dx * aside))
    return (start, *points, end)


def _edges(row: int, level: int) -> list[Point]:
    """Where a row's coasts and divides meet its top or its foot."""
    return [(x, _LEVELS[level]) for x in (_COASTS[level], *_DIVIDES[row], WIDTH - _COASTS[level])]


def _is_coast(point: Point) -> bool:
    return min(point[0], WIDTH - point[0]) == _COASTS[_LEVELS.index(int(point[1]))]


def _through(corners: list[Point]) -> Line:
    legs = (_wander(a, b, 7 if _is_coast(a) and _is_coast(b) else 3.4) for a, b in pairwise(corners))
    return tuple(point for leg in legs for point in leg[:-1])


def _place(region: str) -> MapPlace:
    row = REGIONS[region].row
    column, sides = ROWS[row].index(region), []
    for level, other in ((row, row - 1), (row + 1, row + 1)):
        left, right = _edges(row, level)[column : column + 2]
        meeting = _edges(other, level) if 0 <= other < len(ROWS) else []
        sides.append([left, *(point for point in meeting if left < point < right), right])
    top, foot = sides
    left_x, right_x = max(top[0][0], foot[0][0]), min(top[-1][0], foot[-1][0])
    x = (left_x + right_x) / 2 + (8 * (column - 1) if len(ROWS[row]) == 3 else 0)
    label = x, max(_LEVELS[row], 2) + 25
    centre = x, (label[1] + 13 + min(_LEVELS[row + 1], MAP.height - 4)) / 2
    outline = _through([*top, *reversed(foot), top[0]])
    return MapPlace(label, (REGIONS[region].name,), NAME_SIZE, None, (centre,), _TERRAIN.get(region), outline)


def _sea(beyond: float) -> Water:
    """The sea to the west or to the east, out to this x beyond the picture."""
    shore: list[Point] = [(x if beyond < 0 else WIDTH - x, y) for x, y in zip(_COASTS, _LEVELS, strict=True)]
    return Water(
        "sea", "", (0, 0), (*_through(shore), shore[-1], (beyond, _LEVELS[-1]), (beyond, _LEVELS[0]))
    )


_places = {region: _place(region) for region in REGIONS}
_ANDUIN = ((96, 548), (92, 610), (215, 684), (326, 626), (450, 686), (574, 626), (700, 680), (830, 660))


def _smooth(points: Line) -> Line:
    for _ in range(3):
        cuts = (
            (a[0] + (b[0] - a[0]) * t, a[1] + (b[1] - a[1]) * t)
            for a, b in pairwise(points)
            for t in (0.25, 0.75)
        )
        points = (points[0], *cuts, points[-1])
    return points


GEOMETRY = MapGeometry(
    size=(WIDTH, int(MAP.height)),
    regions=_places,
    waters=(_sea(-90), _sea(WIDTH + 90)),
    ridges=tuple(_wander((x, _LEVELS[3] + 8), (x, _LEVELS[4] - 4), 3) for x in _DIVIDES[3]),
    rivers=(River("Anduin", _smooth(_ANDUIN)),),
)
"""In the map's own coordinates. All that follows is in the picture's."""


def lowered(point: Point) -> Point:
    return point[0], min(max(point[1] + MAP.top, MAP.top + 3), MAP.bottom - 4)


OUTLINES = {region: tuple(map(lowered, place.outline)) for region, place in _places.items()}
LABELS = {region: lowered(place.label) for region, place in _places.items()}
CENTRES = {region: lowered(place.army[0]) for region, place in _places.items()}
"""The middle of the room that a region has for pieces."""
COLUMNS = {region: 2 if region in HOME.values() else 1 for region in REGIONS}
ROOM = {region: 86 if region in MOUNTAINS else 98 for region in REGIONS}
"""Its height."""
RIVER_CROSSINGS = tuple(lowered((x, 641)) for x in _DIVIDES[4])
TUNNEL_LINE = _smooth(tuple(map(lowered, ((546, 414), (484, 436), (478, 490), (484, 536), (540, 564)))))
