"""Armies as markers with their exact points (AR-2.4), and how they are fitted into a region."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from PIL import Image

from bot.render.arnor.layout import KEEP_SIZE, LIVERIES, PLACES, room
from bot.render.pen import Colour, Pen, Sprite, length, placed
from bot.render.symbols import glyph
from map_assets.colours import CREAM, GOLD, INK, NIGHT, STONE
from rules.arnor.realm import ANGMAR, NATION_OF, NATIONS, WITCH_KING, markers
from rules.arnor.state import State

INFANTRY, CAVALRY, TROLL, SHIELD = "infantry", "cavalry", "troll", "shield"
ICON_WIDTH = {INFANTRY: 17, CAVALRY: 27, TROLL: 29, SHIELD: 23}
_HORSE = (
    (-11, 13),
    (-10, 1),
    (-5, -8),
    (0, -11),
    (1, -15),
    (4, -10),
    (12, -1),
    (11, 3),
    (7, 3),
    (3, -1),
    (1, 2),
    (8, 13),
)
_TROLL = (
    (-8, 13),
    (-6, 3),
    (-9, 0),
    (-10, 8),
    (-13, 7),
    (-12, -6),
    (-5, -9),
    (5, -9),
    (12, -6),
    (13, 7),
    (10, 8),
    (9, 0),
    (6, 3),
    (8, 13),
    (2, 13),
    (0, 7),
    (-2, 13),
)
_SHIELD = ((-9, -11), (9, -11), (9, 3), (0, 13), (-9, 3))
_ZOOMS = (1.15, 1.0, 0.85, 0.7)
_ICONS_SPELT = 3


class ArmyMarker(NamedTuple):
    """One army or, where room is short, several. With no points it is unattached characters."""

    nation: str
    points: tuple[int, ...]
    characters: tuple[str, ...]
    inside: bool


def icon(pen: Pen, kind: str, x: float, y: float, fill: Colour = CREAM) -> None:
    if kind == INFANTRY:
        pen.disc(x - 1, y - 4, 3.6, fill)
        pen.polygon(placed(((-6, 13), (-4, 0), (2, 0), (4, 13)), x, y), fill)
        pen.line(placed(((6, 13), (6, -11)), x, y), fill, 1.8)
    elif kind == TROLL:
        pen.polygon(placed(_TROLL, x, y), fill)
        pen.disc(x, y - 10, 4.5, fill)
    elif kind == CAVALRY:
        pen.polygon(placed(_HORSE, x, y), fill)
    else:
        pen.polygon(placed(_SHIELD, x, y), GOLD, INK, 1.2)


@lru_cache(maxsize=256)
def badge(stack: ArmyMarker, zoom: float) -> Sprite:
    large, small = (sum(markers(points)[size] for points in stack.points) for size in (0, 1))
    livery = LIVERIES[stack.nation]
    row = [livery.letter] if stack.points else []
    for kind, count in ((TROLL if stack.nation == ANGMAR else CAVALRY, large), (INFANTRY, small)):
        row += [kind] * count if count < _ICONS_SPELT else [f"{count}×", kind]
    row += stack.characters
    widths = [ICON_WIDTH.get(SHIELD if id in NATION_OF else id) or length(id, "number", 21) + 3 for id in row]
    words = f"{sum(stack.points):,}" if stack.points else livery.letter
    words += f" in {len(stack.points)}" * (len(stack.points) > 1)
    width, top = max(sum(widths), length(words, "number", 29)) + 16, 2 + 7 * stack.inside
    pen = Pen(width + 4, top + 66)
    for tooth in range(4) if stack.inside else ():
        left = 2 + tooth * width * 2 / 7
        pen.box((left, 1, left + width / 7, 14), STONE, INK, 1.2)
    pen.box(
        (2, top, width + 2, top + 64),
        livery.marker,
        STONE if stack.inside else CREAM,
        4 if stack.inside else 2,
        0 if stack.inside else 9,
    )
    x = 2 + (width - sum(widths)) / 2
    for id, across in zip(row, widths, strict=True):
        if id in NATION_OF or id in ICON_WIDTH:
            icon(pen, SHIELD if id in NATION_OF else id, x + across / 2, top + 19)
        else:
            pen.text(x + across / 2, top + 20, id, "number", 21, CREAM)
        if id in NATION_OF:
            initial = "W" if id == WITCH_KING else "N" if stack.nation == ANGMAR else "K"
            pen.text(x + across / 2, top + 17, initial, "number", 14, NIGHT)
        x += across
    pen.text(2 + width / 2, top + 47, words, "number", 29, "white")
    return pen.done(zoom)


@lru_cache(maxsize=32)
def keep(is_city: bool, holder: str | None) -> Sprite:
    colour = LIVERIES[holder].marker if holder else STONE
    sprite = glyph("stronghold" if is_city else "fortification", colour)
    return sprite.resize(
        (KEEP_SIZE[0], sprite.height * KEEP_SIZE[0] // sprite.width), Image.Resampling.LANCZOS
    )


def stacks_in(game: State, region: str) -> tuple[ArmyMarker, ...]:
    stacks = [
        ArmyMarker(a.nation, (a.points,), a.characters, a.inside) for a in game.armies if a.region == region
    ]
    stacks += [
        ArmyMarker(NATION_OF[one.id], (), (one.id,), one.inside)
        for one in game.loners
        if one.region == region
    ]
    return tuple(sorted(stacks, key=lambda stack: (not stack.inside, list(NATIONS).index(stack.nation))))


def _merged(stacks: Sequence[ArmyMarker]) -> tuple[ArmyMarker, ...]:
    groups = [list(group) for _, group in groupby(stacks, lambda stack: (stack.nation, stack.inside))]
    return tuple(
        group[0]._replace(
            points=tuple(points for stack in group for points in stack.points),
            characters=tuple(id for stack in group for id in stack.characters),
        )
        for group in groups
    )


@lru_cache(maxsize=256)
def arrange(region: str, stacks: tuple[ArmyMarker, ...]) -> list[tuple[Sprite, tuple[int, int]]]:
    """Each badge with its top left corner. Armies are drawn apart for as long as they stay readable."""
    tries = [(stacks, zoom) for zoom in _ZOOMS[:3]] + [(_merged(stacks), zoom) for zoom in _ZOOMS[1:]]
    for shown, zoom in tries:
        sprites = [badge(stack, zoom) for stack in shown]
        if corners := room(region).pack([[sprite.size for sprite in sprites]]):
            return list(zip(sprites, corners, strict=True))
    # Too many for the region: they spill over its border, two abreast.
    (x, y), pitch = PLACES[region].army[0], max(sprite.height for sprite in sprites)
    return [
        (sprite, (round(x - sprite.width * (1 - place % 2)), round(y - 28 + pitch * (place // 2))))
        for place, sprite in enumerate(sprites)
    ]
