"""Where things stand on the War of the Ring map."""

from functools import cache
from typing import Literal

from bot.render.pen import Box, Face, length
from bot.render.placement import MarkerArea
from bot.render.symbols import GLYPH_SIZE
from map_assets.geometry import Point, middle_earth
from rules.wotr.components.board import CITY, REGIONS, STRONGHOLD

GEOMETRY = middle_earth()
PLACES = GEOMETRY.regions
WIDTH, HEIGHT = GEOMETRY.size
PANEL_WIDTH = 400
PHONE_WIDTH = 560
"""A phone shows an embed's picture about 280 pixels wide, which halves a close-up of this much."""

MORDOR_TRACK = "mordor-track"
MORDOR_STEPS: tuple[Point, ...] = (
    (1974, 1128),
    (1976, 1088),
    (1972, 1048),
    (1974, 1008),
    (1977, 968),
    (1978, 928),
)
"""Up the eastern edge of Gorgoroth, whose own figures keep clear of it."""
MORDOR_BOX = Box(1953, 872, 2000, 1148)

Covering = Literal["nothing", "foothills", "name"]
"""The most that markers may hide of their own region."""


def name_face(region: str) -> Face:
    return "title" if REGIONS[region].feature in (STRONGHOLD, CITY) else "place"


@cache
def lettered(region: str) -> tuple[Box, ...]:
    """The room taken by a region's name, and then by anything else that is printed in it."""
    place, feature = PLACES[region], REGIONS[region].feature
    width = max(length(line, name_face(region), place.label_size) for line in place.label_lines)
    boxes = [Box.around(place.label, width, place.label_size * len(place.label_lines))]
    if feature and place.glyph:
        boxes.append(Box.around(place.glyph, *GLYPH_SIZE[feature]))
    if region == "gorgoroth":
        boxes.append(MORDOR_BOX)
    return tuple(boxes)


@cache
def room(region: str, covering: Covering) -> MarkerArea:
    place = PLACES[region]
    corners = set(place.outline)
    ridges = [ridge for ridge in GEOMETRY.ridges if covering == "nothing" and corners & set(ridge)]
    return MarkerArea(place.outline, () if covering == "name" else lettered(region), ridges, place.army[0])
