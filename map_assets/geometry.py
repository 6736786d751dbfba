"""Our own drawing of Middle-earth. The data file explains its fields under "about"."""

from functools import cache
from importlib.resources import files

import msgspec

Point = tuple[float, float]
Line = tuple[Point, ...]


class MapPlace(msgspec.Struct, frozen=True):
    label: Point
    label_lines: tuple[str, ...]
    label_size: int
    glyph: Point | None
    army: tuple[Point, ...]
    terrain: str | None
    outline: Line


class Water(msgspec.Struct, frozen=True):
    id: str
    name: str
    label: Point
    outline: Line


class River(msgspec.Struct, frozen=True):
    name: str
    line: Line


class MapGeometry(msgspec.Struct, frozen=True):
    size: tuple[int, int]
    regions: dict[str, MapPlace]
    waters: tuple[Water, ...]
    ridges: tuple[Line, ...]
    rivers: tuple[River, ...]


@cache
def middle_earth() -> MapGeometry:
    return msgspec.json.decode(
        files("map_assets").joinpath("middle-earth.json").read_bytes(), type=MapGeometry
    )
