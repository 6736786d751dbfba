"""The tape measure and the templates. Inches, with x eastward and y northward (section 1)."""

import math
from functools import cache

Spot = tuple[float, float]
Size = tuple[int, int]

SMALL_TABLE, LARGE_TABLE = (48, 36), (72, 48)
SQUARE = 6
COLUMNS = "ABCDEFGHIJKL"
NORTH: Spot = (0.0, 1.0)
TOLERANCE = 0.000001

SLOTS: tuple[Spot, ...] = (
    *((-0.5, 0.5), (0.5, 0.5), (-0.5, -0.5), (0.5, -0.5)),
    *((-1.5, 0.5), (1.5, 0.5), (-1.5, -0.5), (1.5, -0.5)),
    *((-0.5, 1.5), (0.5, 1.5), (-0.5, -1.5), (0.5, -1.5)),
)
"""Where each figure of a unit stands, as an offset from its centre. They fill in this order (SK-1.4)."""
BURST_RADIUS = 1.25
FLAME_LENGTH, FLAME_WIDTH = 9, 2


def is_within(distance: float, limit: float) -> bool:
    """ "Within" a distance includes the limit itself, with a tolerance for rounding (SK-1.1)."""
    return distance <= limit + TOLERANCE


@cache
def points(size: Size) -> dict[str, Spot]:
    """The labelled points of a table, column by column. Each is the centre of a 6″ square (SK-1.2)."""
    return {
        f"{COLUMNS[column]}{row + 1}": (SQUARE * (column + 0.5), SQUARE * (row + 0.5))
        for column in range(size[0] // SQUARE)
        for row in range(size[1] // SQUARE)
    }


def nearest_point(spot: Spot, size: Size) -> str:
    column, row = (
        min(max(int(at // SQUARE), 0), side // SQUARE - 1) for at, side in zip(spot, size, strict=True)
    )
    return f"{COLUMNS[column]}{row + 1}"


def heading(start: Spot, end: Spot) -> Spot:
    """A direction of length 1. From the very same spot it is north."""
    distance = math.dist(start, end)
    if is_within(distance, 0):
        return NORTH
    return (end[0] - start[0]) / distance, (end[1] - start[1]) / distance


def toward(start: Spot, end: Spot, most: float, short: float = 0) -> Spot:
    """Up to `most` along the straight line, stopping `short` of its end and never backing off."""
    distance = math.dist(start, end)
    if distance <= short:
        return start
    if not short and distance <= most:
        return end
    share = min(most, distance - short) / distance
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def away(start: Spot, source: Spot, most: float, size: Size) -> Spot:
    """Straight away from `source`, stopping at the table's edge."""
    direction = heading(source, start)
    for at, pace, side in zip(start, direction, size, strict=True):
        if abs(pace) > TOLERANCE:
            most = min(most, max(((side if pace > 0 else 0) - at) / pace, 0))
    return start[0] + direction[0] * most, start[1] + direction[1] * most


def distance_to_line(spot: Spot, start: Spot, end: Spot) -> float:
    dx, dy = heading(start, end)
    along = (spot[0] - start[0]) * dx + (spot[1] - start[1]) * dy
    return math.dist(spot, toward(start, end, max(along, 0)))


def is_under_burst(spot: Spot, burst: Spot) -> bool:
    """Whether a spot is inside a fireball's burst, a circle 2.5″ across (SK-8.6)."""
    return is_within(math.dist(spot, burst), BURST_RADIUS)


def aim_point(dragon: Spot, target: Spot, to_the_right: float) -> Spot:
    """The point that the dragon's breath is aimed at, which windage shifts to its right or left (SK-9.4)."""
    dx, dy = heading(dragon, target)
    return target[0] + dy * to_the_right, target[1] - dx * to_the_right


def is_under_flame(spot: Spot, tip: Spot, direction: Spot) -> bool:
    """Whether a spot is inside the breath, a triangle 9″ long and 2″ wide at its far end (SK-9.4)."""
    x, y = spot[0] - tip[0], spot[1] - tip[1]
    along, across = x * direction[0] + y * direction[1], abs(x * direction[1] - y * direction[0])
    is_in_length = is_within(-along, 0) and is_within(along, FLAME_LENGTH)
    return is_in_length and is_within(across, along * FLAME_WIDTH / 2 / FLAME_LENGTH)
