"""The north-west of the shared map, enlarged, and the layer of it that never changes."""

from functools import cache

from msgspec.structs import replace
from PIL import Image, ImageDraw

from bot.render import terrain
from bot.render.pen import Box, length, placed
from bot.render.placement import MarkerArea
from map_assets.colours import NIGHT, NationColours
from map_assets.geometry import Line, MapGeometry, MapPlace, Point, middle_earth
from rules.arnor.realm import ANGMAR, ARTHEDAIN, CARDOLAN, NAME, RHUDAUR, STRONGHOLDS

ZOOM, _WEST_EDGE = 1.7, 150
WIDTH, HEIGHT = 1768, 1326
NAME_SIZE, KEEP_NAME_SIZE, KEEP_SIZE = 31, 25, (62, 48)

LIVERIES = {
    ANGMAR: NationColours("An", "#4b2168", "#b593e0"),
    ARTHEDAIN: NationColours("Ar", "#1f55a8", "#8fbdff"),
    CARDOLAN: NationColours("C", "#1f6e3c", "#9ccb8c"),
    RHUDAUR: NationColours("R", "#b4441a", "#eeab72"),
}

_NAMES: dict[str, tuple[Point, tuple[str, ...]]] = {
    "angmar": ((640, 18), ("Angmar",)),
    "mount-gram": ((760, 16), ("Mount Gram",)),
    "mount-gundabad": ((1000, 20), ("Mount Gundabad",)),
    "north-downs": ((508, 186), ("North Downs",)),
    "bree": ((598, 282), ("Bree",)),
    "buckland": ((498, 354), ("Buckland",)),
    "weather-hills": ((694, 244), ("Weather", "Hills")),
    "the-shire": ((386, 338), ("The Shire",)),
    "cardolan": ((562, 512), ("Cardolan",)),
    "old-forest": ((432, 452), ("Old Forest",)),
    "south-downs": ((652, 392), ("South", "Downs")),
    "rivendell": ((942, 158), ("The Angle",)),
    "trollshaws": ((806, 156), ("Trollshaws",)),
    "fords-of-bruinen": ((852, 278), ("Fords of", "Bruinen")),
    "arnor": ((462, 24), ("Arnor",)),
    "ettenmoors": ((668, 134), ("Ettenmoors",)),
}
"""Where names stand, on the shared map, when they must leave more room for armies than they do there."""
_KEEPS: dict[str, Point] = {
    "angmar": (566, 20),
    "mount-gundabad": (890, 20),
    "north-downs": (476, 158),
    "bree": (592, 256),
    "weather-hills": (634, 222),
    "the-shire": (384, 294),
    "cardolan": (556, 484),
    "rivendell": (942, 130),
}
_KEEP_NAMES: dict[str, Point] = {
    "angmar": (570, 44),
    "north-downs": (526, 163),
    "weather-hills": (694, 214),
    "the-shire": (384, 316),
}
"""For the strongholds that are not called after their regions."""


def _enlarged(line: Line) -> Line:
    return tuple(placed(line, -_WEST_EDGE * ZOOM, 0, ZOOM))


def _place(id: str, place: MapPlace) -> MapPlace:
    label, lines = _NAMES.get(id, (place.label, place.label_lines))
    [label, keep] = _enlarged((label, _KEEPS.get(id, label)))
    below = (label[0], label[1] + NAME_SIZE * len(lines) / 2 + 44)
    outline = _enlarged(place.outline)
    return MapPlace(
        label, lines, NAME_SIZE, keep if id in STRONGHOLDS else None, (below,), place.terrain, outline
    )


def _north_west() -> MapGeometry:
    whole = middle_earth()
    regions = {id: _place(id, place) for id, place in whole.regions.items()}
    boxes = {id: Box.bounding(place.outline) for id, place in regions.items()}
    return MapGeometry(
        size=(WIDTH, HEIGHT),
        regions={
            id: place for id, place in regions.items() if boxes[id].left < WIDTH and boxes[id].top < HEIGHT
        },
        waters=tuple(replace(water, outline=_enlarged(water.outline)) for water in whole.waters),
        ridges=tuple(map(_enlarged, whole.ridges)),
        rivers=tuple(replace(river, line=_enlarged(river.line)) for river in whole.rivers),
    )


GEOMETRY = _north_west()
PLACES = {id: GEOMETRY.regions[id] for id in NAME}
KEEP_NAMES = dict(zip(_KEEP_NAMES, _enlarged(tuple(_KEEP_NAMES.values())), strict=True))


@cache
def lettered(region: str) -> tuple[Box, ...]:
    """The room taken by a region's name and its stronghold."""
    if region not in PLACES:
        return ()
    place = PLACES[region]
    width = max(length(line, "title", NAME_SIZE) for line in place.label_lines)
    name = Box.around(place.label, width, NAME_SIZE * len(place.label_lines))
    boxes = [name, Box.around(place.glyph, *KEEP_SIZE)] if place.glyph else [name]
    if region in KEEP_NAMES:
        width = length(STRONGHOLDS[region], "italic", KEEP_NAME_SIZE)
        boxes.append(Box.around(KEEP_NAMES[region], width, KEEP_NAME_SIZE))
    return tuple(boxes)


@cache
def room(region: str) -> MarkerArea:
    return MarkerArea(PLACES[region].outline, lettered(region), (), PLACES[region].army[0])


def land() -> Image.Image:
    """With all that is out of play in shadow."""
    image = terrain.paint(GEOMETRY, {}, lettered)
    shadow = Image.new("L", image.size, 120)
    for place in PLACES.values():
        ImageDraw.Draw(shadow).polygon(place.outline, 0, 0)
    image.paste(NIGHT, mask=shadow)
    return image
