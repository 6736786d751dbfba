"""The layer that never changes: the land, its names, the key and the empty panel."""

import math
from functools import cache

from PIL import Image, ImageDraw

from bot.render import terrain
from bot.render.arrows import arrow
from bot.render.pen import Box, Pen, Sprite, font, put, write
from bot.render.symbols import crossed_swords, flag, glyph
from bot.render.wotr import markers, panel
from bot.render.wotr.layout import (
    GEOMETRY,
    HEIGHT,
    MORDOR_BOX,
    MORDOR_STEPS,
    PANEL_WIDTH,
    PHONE_WIDTH,
    PLACES,
    WIDTH,
    lettered,
    name_face,
)
from map_assets.colours import BRASS, CARD, CREAM, FAINT_INK, GOLD, INK, LIVERIES, RED, RIVER, SEA_INK
from rules.wotr.components.board import FORTIFICATION, REGIONS, STRONGHOLDS
from rules.wotr.components.pieces import FREE

_MORDOR = Box(1540, 780, WIDTH + 10, HEIGHT)
_KEY_CORNER, _KEY_SIZE = (20, 1352), (1048, 132)


def base() -> Image.Image:
    return _layers()[0]


def small_land() -> Image.Image:
    """The land and its Strongholds with no names, as wide as a close-up."""
    return _layers()[1]


@cache
def _layers() -> tuple[Image.Image, Image.Image]:
    lands = {
        livery: [id for id, region in REGIONS.items() if region.nation == nation]
        for nation, livery in LIVERIES.items()
    }
    image = Image.new("RGB", (WIDTH + PANEL_WIDTH, HEIGHT))
    image.paste(terrain.paint(GEOMETRY, lands, lettered, _MORDOR))
    small = _small(image)
    _names(image)
    _mordor_track(image)
    key = _key()
    image.paste(key, _KEY_CORNER, key)
    image.paste(panel.blank(), (WIDTH, 0))
    return image, small


def _small(land: Image.Image) -> Image.Image:
    zoom = PHONE_WIDTH / WIDTH
    small = land.resize((PHONE_WIDTH, round(HEIGHT * zoom)), Image.Resampling.BOX, (0, 0, WIDTH, HEIGHT))
    for region in sorted(STRONGHOLDS):
        x, y = PLACES[region].glyph or PLACES[region].label
        put(small, settlement(region).reduce(2), x * zoom, y * zoom)
    return small


def settlement(region: str) -> Sprite:
    feature, nation = REGIONS[region].feature, REGIONS[region].nation
    assert feature
    return glyph(feature, LIVERIES[nation].marker if nation and feature != FORTIFICATION else "#b08d5a")


def _names(image: Image.Image) -> None:
    draw = ImageDraw.Draw(image)
    for region, place in PLACES.items():
        (x, y), size = place.label, place.label_size
        for number, line in enumerate(place.label_lines):
            at = x, y + (number - (len(place.label_lines) - 1) / 2) * size
            draw.text(at, line, INK if place.glyph else FAINT_INK, font(name_face(region), size), "mm")
        if place.glyph:
            put(image, settlement(region), *place.glyph)
    x, y = GEOMETRY.waters[1].label
    write(image, x, y - 10, "Sea of", 19, SEA_INK, "italic", "centre")
    write(image, x, y + 10, "Rhûn", 19, SEA_INK, "italic", "centre")


def _mordor_track(image: Image.Image) -> None:
    pen = Pen(MORDOR_BOX.width, MORDOR_BOX.height)
    steps = [(x - MORDOR_BOX.left, y - MORDOR_BOX.top) for x, y in MORDOR_STEPS]
    markers.mount_doom(pen, steps[-1][0], steps[-1][1] - 8)
    pen.line(steps, "#4a3632", 5)
    for number, (x, y) in enumerate(steps):
        pen.disc(x, y, 12, "#4a3632", "#f0622e" if number == len(steps) - 1 else INK, 1.5)
        pen.text(x, y, str(number), "number", 15, CREAM)
    put(image, pen.done(), *MORDOR_BOX.centre)


def _key() -> Sprite:
    width, height = _KEY_SIZE
    pen = Pen(width, height, 2)
    pen.box((1, 1, width - 1, height - 1), CARD, INK, 2, 8)
    pen.box((6, 6, width - 6, height - 6), None, BRASS, 1, 5)
    pen.line([(222, 72), (262, 72)], terrain.RIDGE, 8)
    for x, size in ((228, 16), (255, 17), (242, 21)):
        terrain.peak(pen, x, 77, size)
    pen.line([(220 + t, 104 + 3 * math.sin(t / 5)) for t in range(44)], RIVER, 3.5)
    for kind, x in enumerate((416, 498, 558)):
        markers.pip(pen, kind, x, 104, markers.PIP_COLOURS[FREE][kind], 5)
    stone = "#9b9484"
    entries = (
        (72, 32, "Stronghold, 2 VP", glyph("stronghold", stone)),
        (72, 68, "City, 1 VP", glyph("city", stone)),
        (72, 104, "Town", glyph("town", stone)),
        (272, 32, "Fortification", glyph("fortification", stone)),
        (272, 68, "Impassable", None),
        (272, 104, "River, no effect", None),
        (508, 32, "Free Peoples army", markers.badge(("gondor",), (3, 2, 1))),
        (508, 68, "Shadow army", markers.badge(("sauron",), (5, 1, 2))),
        (426, 104, "Regular", None),
        (508, 104, "Elite", None),
        (568, 104, "Leader, Nazgûl", None),
        (776, 32, "Fellowship and its Progress", markers.fellowship(2, True)),
        (776, 68, "Besieged", markers.badge(("gondor",), (3, 2, 1), walled=True)),
        (942, 68, "Battle", crossed_swords()),
        (776, 104, "Captured", flag(RED, True)),
        (942, 104, "Last move", arrow(0, GOLD).reduce(2)),
    )
    for x, y, words, _ in entries:
        pen.text(x, y, words, "text", 17, FAINT_INK, "lm")
    key = pen.done()
    for x, y, _, sprite in entries:
        if sprite:
            left = x - 8 - (max(sprite.width, 46) + sprite.width) // 2
            key.alpha_composite(sprite, (left, y - 1 - sprite.height // 2))
    return key
