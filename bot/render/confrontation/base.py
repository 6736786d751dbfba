"""The layer that never changes: the land, the tunnel and the river."""

from functools import cache
from random import Random

from PIL import Image

from bot.render import terrain
from bot.render.arrows import arrow
from bot.render.confrontation.layout import (
    CENTRES,
    GEOMETRY,
    HEIGHT,
    LABELS,
    MAP,
    NAME_SIZE,
    RIVER_CROSSINGS,
    TUNNEL_LINE,
    WIDTH,
)
from bot.render.pen import Box, Pen, faded, length, put, star, write
from bot.render.symbols import glyph
from map_assets.colours import (
    BRASS,
    CREAM,
    FLAME,
    GOLD,
    INK,
    LIVERIES,
    NIGHT,
    PALE_BLUE,
    STONE,
    NationColours,
)
from rules.confrontation.components.board import (
    FANGORN,
    GONDOR,
    MIRKWOOD,
    MORDOR,
    MOUNTAINS,
    REGIONS,
    ROHAN,
    SHIRE,
)

_LANDS = {
    LIVERIES["elves"]: [SHIRE],
    LIVERIES["north"]: ["arthedain"],
    NationColours("", "#9a7a2a", "#e4d9a0"): ["cardolan"],
    NationColours("", "#83502a", "#dbbf94"): ["rhudaur"],
    NationColours("", "#b8923c", "#f3e9c6"): ["eregion"],
    NationColours("", "#c0702a", "#f0c898"): ["enedwaith"],
    NationColours("", "#4f6258", "#c2c8b4"): ["dagorlad"],
    NationColours("", "#6b5842", "#d3ccc0"): list(MOUNTAINS),
    NationColours("", "#2f5a34", "#9db58a"): [MIRKWOOD],
    NationColours("", "#4d7a2f", "#b9cc8c"): [FANGORN],
    LIVERIES["isengard"]: [ROHAN],
    LIVERIES["gondor"]: [GONDOR],
    LIVERIES["sauron"]: [MORDOR],
}
_SETTLEMENTS = {
    SHIRE: ("town", LIVERIES["elves"].marker),
    "arthedain": ("fortification", "#b08d5a"),
    ROHAN: ("city", LIVERIES["rohan"].marker),
    GONDOR: ("stronghold", CREAM),
    MORDOR: ("stronghold", "#4a3c3a"),
}


def name_box(region: str) -> Box:
    return Box.around(LABELS[region], length(REGIONS[region].name, "title", NAME_SIZE) + 6, NAME_SIZE)


def lettered(region: str) -> Box:
    """The room taken by a region's name, and by any settlement before it."""
    box = name_box(region)
    return box._replace(left=box.left - 44 * (region in _SETTLEMENTS))


def _keep_clear(region: str) -> list[Box]:
    box = lettered(region)
    return [box._replace(top=box.top - MAP.top, bottom=box.bottom - MAP.top)]


@cache
def base() -> Image.Image:
    image = Image.new("RGB", (WIDTH, HEIGHT), NIGHT)
    image.paste(terrain.paint(GEOMETRY, _LANDS, _keep_clear), (0, int(MAP.top)))
    for edge in (int(MAP.top), int(MAP.bottom) - 3):
        image.paste(BRASS, (0, edge, WIDTH, edge + 3))
    pen = Pen(WIDTH, HEIGHT, 2)
    _peaks(pen)
    _tunnel(pen)
    scenery = pen.done()
    image.paste(scenery, (0, 0), scenery)
    for spot in RIVER_CROSSINGS:
        put(image, arrow(0, PALE_BLUE, head_only=True), *spot)
    for region, settlement in _SETTLEMENTS.items():
        sprite = glyph(*settlement)
        put(image, sprite, name_box(region).left - 4 - sprite.width / 2, LABELS[region][1] - 2)
    return image


def write_names(image: Image.Image) -> None:
    """Not in the base, so that they can go over the arrows."""
    for region, (x, y) in LABELS.items():
        write(image, x, y, REGIONS[region].name, NAME_SIZE, INK, "title", "centre")


def _peaks(pen: Pen) -> None:
    rng = Random(3018)
    for region in MOUNTAINS:
        x, y = CENTRES[region]
        for dx, dy, size in ((-22, 24, 52), (26, 27, 42), (-58, 32, 30), (60, 34, 26), (2, 37, 24)):
            terrain.peak(pen, x + dx + rng.uniform(-6, 6), y + dy, size * rng.uniform(0.88, 1.1))
    x, y = name_box(MORDOR).right + 96, LABELS[MORDOR][1] + 18
    pen.polygon(star(x + 1, y - 27, 13, 7, 0.5), FLAME)
    pen.polygon(star(x + 1, y - 27, 7, 7, 0.5), GOLD)
    for dx, size in ((0, 27), (-34, 18), (34, 19), (62, 14), (-300, 20), (-330, 15), (-272, 14)):
        terrain.peak(pen, x + dx, y, size, dark=True)


def _tunnel(pen: Pen) -> None:
    pen.line(TUNNEL_LINE, faded(CREAM, 200), 13)
    for x, y in terrain.along(TUNNEL_LINE, 11):
        pen.disc(x, y, 3.4, INK)
    x, y = TUNNEL_LINE[0]
    pen.box((x - 13, y - 17, x + 13, y + 9), STONE, INK, 1.5, 9)
    pen.box((x - 7, y - 10, x + 7, y + 9), INK, radius=5)
    x, y = TUNNEL_LINE[-1]
    pen.polygon([(x + 12, y + 9), (x - 11, y + 7), (x + 1, y - 12)], PALE_BLUE, INK, 2)
