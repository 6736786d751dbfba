"""Middle-earth at a phone's width: no names, and each Army as one token that grows with its strength."""

from functools import cache

from PIL import Image

from bot.render.pen import Pen, Sprite, chamfered, put
from bot.render.wotr import markers
from bot.render.wotr.base import small_land
from bot.render.wotr.layout import MORDOR_STEPS, PLACES, WIDTH
from map_assets.colours import CREAM
from map_assets.geometry import Point
from rules.wotr.components.forces import units
from rules.wotr.components.pieces import FREE, SIDES, Side
from rules.wotr.view import View


def draw(view: View) -> Image.Image:
    image, ring = small_land().copy(), view.fellowship
    for side in SIDES:
        for region, force in view.figures[side].items():
            if count := len(units(force)):
                x, y = spot(region)
                aside = (-7 if side == FREE else 7) if region in view.sieges else 0
                put(image, _token(side, min(count, 10)), x + aside, y)
    if ring.mordor_step is None:
        (x, y), number = spot(ring.region), ring.progress
    else:
        (x, y), number = _shrunk(MORDOR_STEPS[ring.mordor_step]), ring.mordor_step
    put(image, markers.fellowship(number, ring.hidden, False, 0.8), x - 22, y - 10)
    return image


def spot(region: str) -> Point:
    return _shrunk(PLACES[region].army[0])


def _shrunk(point: Point) -> Point:
    zoom = small_land().width / WIDTH
    return point[0] * zoom, point[1] * zoom


@cache
def _token(side: Side, count: int) -> Sprite:
    pen, radius = Pen(28, 28), 3 + 2.6 * count**0.5
    if side == FREE:
        pen.disc(14, 14, radius, markers.SIDE_COLOUR[side], CREAM)
    else:
        radius *= 0.88
        square = chamfered((14 - radius, 14 - radius, 14 + radius, 14 + radius), 1.5)
        pen.polygon(square, markers.SIDE_COLOUR[side], CREAM)
    return pen.done()
