"""Geometry for checking the drawing, which shares no code with it."""

from itertools import pairwise

from bot.render.wotr.layout import PLACES


def holds(region, x, y):
    outline = PLACES[region].outline
    crossings = (
        (y0 > y) != (y1 > y) and x < x0 + (y - y0) * (x1 - x0) / (y1 - y0)
        for (x0, y0), (x1, y1) in pairwise(outline + outline[:1])
    )
    return sum(crossings) % 2 == 1


def is_inside(box, region):
    left, top, right, bottom = box
    if any(left < x < right and top < y < bottom for x, y in PLACES[region].outline):
        return False
    return all(holds(region, x, y) for x in (left, right) for y in (top, bottom))


def overlap(one, other):
    return one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3]
