"""The numbers that tie a menu's choices to places on the map."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from PIL import Image

from bot.render.pen import Box, Pen, Sprite, length, put, write
from map_assets.colours import BORDER, CREAM, GOLD, INK, NIGHT
from map_assets.geometry import Line, Point

_NAME_SIZE = 16


class NumberedPin(NamedTuple):
    number: int
    place: str
    name: str
    is_minor: bool = False
    """One of the many that follow the useful ones. An overview draws it small and pale."""


@lru_cache(maxsize=16)
def _disc(radius: int, is_minor: bool) -> Sprite:
    pen, middle = Pen(2 * radius + 6, 2 * radius + 6), radius + 3
    if is_minor:
        pen.disc(middle, middle, radius, CREAM, BORDER, 1)
    else:
        pen.disc(middle, middle, radius + 2.5, CREAM)
        pen.disc(middle, middle, radius, GOLD, INK, radius / 8)
    return pen.done()


def spot_beside(taken: Sequence[Box], outline: Line, radius: float) -> Point:
    """A spot next to a place's name, the first of `taken`, that hides little and lies inside its outline."""
    name, ring = taken[0], outline[::3]
    spots = [
        spot
        for box in taken
        for x, y in [box.centre]
        for spot in (
            (box.left - radius - 2, y),
            (box.right + radius + 2, y),
            (x, box.top - radius - 2),
            (x, box.bottom + radius + 2),
        )
    ]

    clear = [spot for spot in spots if not any(box.holds(*spot, radius - 4) for box in taken)] or spots
    clear.sort(key=lambda spot: abs(spot[1] - name.centre[1]))
    for reach in (0.7 * radius, 0):
        for x, y in clear:
            if all(_is_inside(point, ring) for point in ((x - reach, y), (x + reach, y), (x, y - reach))):
                return x, y
    return clear[0]


def _is_inside(point: Point, ring: Line) -> bool:
    x, y = point
    edges = zip(ring, (*ring[1:], ring[0]), strict=True)
    crossed = (
        x < x0 + (y - y0) * (x1 - x0) / (y1 - y0) for (x0, y0), (x1, y1) in edges if (y0 > y) != (y1 > y)
    )
    return sum(crossed) % 2 == 1


@lru_cache(maxsize=256)
def _pin(number: int, radius: int, is_minor: bool) -> Sprite:
    pin, size = _disc(radius, is_minor).copy(), round(radius * (1.5 if number < 10 else 1.25))
    write(pin, pin.width / 2, pin.height / 2, str(number), size, NIGHT, "number", "centre")
    return pin


@lru_cache(maxsize=128)
def _plate(name: str) -> Sprite:
    plate = Image.new("RGB", (round(length(name, "text", _NAME_SIZE)) + 8, _NAME_SIZE + 3), NIGHT)
    write(plate, plate.width / 2, plate.height / 2, name, _NAME_SIZE, CREAM, align="centre")
    return plate


def draw_pin(image: Image.Image, number: int, spot: Point, radius: int, is_minor: bool = False) -> None:
    put(image, _pin(number, radius, is_minor), *_inside(image, spot, radius + 2))


def draw_named(image: Image.Image, pins: Sequence[NumberedPin], spots: Sequence[Point]) -> None:
    """Pins for an overview, whose own names are too small. Each is named if there is room, in order."""
    radius, whole = round(image.width / 40), Box(0, 0, *image.size)
    spots = [_inside(image, spot, radius + 2) for spot in spots]
    radii = [radius - 3 * pin.is_minor for pin in pins]
    taken = [Box.around(spot, 2 * reach, 2 * reach) for spot, reach in zip(spots, radii, strict=True)]
    for pin, (x, y) in zip(pins, spots, strict=True):
        if pin.is_minor:
            continue
        width, height = (plate := _plate(pin.name)).size
        across, down = radius + 1 + width / 2, radius + 1 + height / 2
        middle = min(max(x, width / 2), whole.right - width / 2)
        for centre in ((middle, y + down), (x + across, y), (x - across, y), (middle, y - down)):
            box = Box.around(centre, width, height)
            is_inside = min(box) >= 0 and box.right <= whole.right and box.bottom <= whole.bottom
            if is_inside and not any(map(box.overlaps, taken)):
                taken.append(box)
                image.paste(plate, (round(box.left), round(box.top)))
                break
    for pin, spot, reach in reversed(list(zip(pins, spots, radii, strict=True))):
        draw_pin(image, pin.number, spot, reach, pin.is_minor)


def _inside(image: Image.Image, spot: Point, margin: float) -> Point:
    return min(max(spot[0], margin), image.width - margin), min(max(spot[1], margin), image.height - margin)
