"""The 105 regions, and the borders between them."""

from collections.abc import Callable
from functools import cache
from importlib.resources import files

import msgspec

from rules.wotr.components.pieces import NATIONS, Side

STRONGHOLD, CITY, TOWN, FORTIFICATION = "stronghold", "city", "town", "fortification"


class Muster(msgspec.Struct, frozen=True):
    nation: str
    regular: int
    elite: int
    leader: int


class Region(msgspec.Struct, frozen=True):
    id: str
    name: str
    aliases: tuple[str, ...]
    nation: str | None
    feature: str | None
    setup: Muster | None
    neighbours: tuple[str, ...]
    coastal: bool


class _Board(msgspec.Struct):
    regions: list[Region]
    impassable: list[tuple[str, str]]


_BOARD = msgspec.json.decode(files("rules.wotr").joinpath("data/board.json").read_bytes(), type=_Board)

REGIONS = {region.id: region for region in _BOARD.regions}
NAME = {region.id: region.name for region in _BOARD.regions}
NEIGHBOURS = {region.id: region.neighbours for region in _BOARD.regions}
IMPASSABLE = frozenset(frozenset(pair) for pair in _BOARD.impassable)

OWNER: dict[str, Side] = {
    region.id: NATIONS[region.nation].side
    for region in _BOARD.regions
    if region.nation and region.feature in (STRONGHOLD, CITY, TOWN)
}
"""Every Settlement, with the side that starts with it (TERM-7, TERM-8)."""
STRONGHOLDS = frozenset(region for region in OWNER if REGIONS[region].feature == STRONGHOLD)
WORTH = {region: 2 if region in STRONGHOLDS else int(REGIONS[region].feature == CITY) for region in OWNER}
"""The Victory points for each Settlement: 2 for a Stronghold, 1 for a City, 0 for a Town (CAP-3)."""


@cache
def settlements(nation: str, *features: str) -> tuple[str, ...]:
    """A Nation's Settlements, or only those with one of these features."""
    own = (region for region in OWNER if REGIONS[region].nation == nation)
    return tuple(region for region in own if not features or REGIONS[region].feature in features)


def reach(
    start: str,
    most: int,
    may_enter: Callable[[str], bool] = lambda _: True,
    may_cross: Callable[[str], bool] = lambda _: True,
) -> dict[str, int]:
    """The regions within `most` steps, `start` included, with the length of the shortest way to each."""
    found, edge = {start: 0}, [start]
    for distance in range(1, most + 1):
        entered = []
        for region in edge:
            for neighbour in NEIGHBOURS[region]:
                if neighbour not in found and may_enter(neighbour):
                    found[neighbour] = distance
                    entered.append(neighbour)
        edge = [region for region in entered if may_cross(region)]
    return found


@cache
def distances(start: str) -> dict[str, int]:
    return reach(start, len(REGIONS))


def why_not_adjacent(source: str, destination: str, rule: str) -> str:
    if source == destination:
        return f"The Army is already in {NAME[source]} ({rule})."
    if frozenset((source, destination)) in IMPASSABLE:
        return f"The border between {NAME[source]} and {NAME[destination]} is impassable (TERM-11)."
    return f"{NAME[destination]} is not next to {NAME[source]} ({rule})."
