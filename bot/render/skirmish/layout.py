"""Where each counter and its tag is drawn, so that none hides another."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from bot.render.pen import Box, length
from map_assets.geometry import Point

TAG_HEIGHT, NAME_SIZE, NOTE_SIZE = 40, 37, 32
_OVERHANG = 12
"""How far a tag may reach past the table's edge, short of the letters in the margin."""
_SLACK = 4
"""How much of a counter's rim may be covered."""
_ROUNDS = 30
_FURTHEST_CLASH = 600
"""Counters that are further apart than this cannot get in each other's way, even with the longest tags."""


class PieceMarker(NamedTuple):
    """A piece, or the cross where one was lost. It is measured in pixels."""

    id: str
    side: str
    spot: Point
    """Where it truly stands."""
    radius: float
    name: str = ""
    """With no name it has no tag."""
    news: str = ""
    gives_way: bool = False


class PlacedMarker(NamedTuple):
    counter: PieceMarker
    at: Point
    tag: Box | None

    @property
    def box(self) -> Box:
        disc = Box.around(self.at, 2 * self.counter.radius, 2 * self.counter.radius)
        return disc.joined(self.tag) if self.tag else disc


def tag_widths(name: str, news: str) -> list[int]:
    parts = (name, NAME_SIZE), (news, NOTE_SIZE)
    return [round(length(words, "number", size)) + 10 if words else 0 for words, size in parts]


@lru_cache(maxsize=8)
def arrange(counters: tuple[PieceMarker, ...], table: Box) -> tuple[PlacedMarker, ...]:
    """Counters that overlap share the move apart. One with no room even then takes the nearest free place."""
    spread = [PlacedMarker(*pair, None) for pair in zip(counters, _spread(counters, table), strict=True)]
    placed: list[PlacedMarker] = []
    crowded = []
    for number, (counter, at, _) in enumerate(spread):
        to_come = spread[number + 1 :]
        # If it can, a tag leaves room for the counters that are still to come.
        if found := _fit(counter, at, placed, table, to_come) or _fit(counter, at, placed, table):
            placed.append(found)
        else:
            crowded.append(counter)
    for counter in crowded:
        tries = (_fit(counter, at, placed, table) for at in _around(counter.spot, table.width))
        last_resort = PlacedMarker(counter, counter.spot, next(_tags(counter, counter.spot), None))
        placed.append(next(filter(None, tries), last_resort))
    return tuple(placed)


def _spread(counters: Sequence[PieceMarker], table: Box) -> list[Point]:
    """A cross or a tree gives way entirely to a piece that can fight."""
    spots = [_on_table(counter.spot, counter.radius, table) for counter in counters]
    pairs = [
        (a, b, one, other)
        for (a, one), (b, other) in combinations(enumerate(counters), 2)
        if math.dist(one.spot, other.spot) < 3 * (one.radius + other.radius)
    ]
    for _ in range(_ROUNDS):
        before = list(spots)
        for a, b, one, other in pairs:
            (x, y), (u, v), apart = spots[a], spots[b], math.dist(spots[a], spots[b])
            if (overlap := one.radius + other.radius - apart) > _SLACK / 2:
                dx, dy = (
                    ((u - x) / apart, (v - y) / apart)
                    if apart > 1
                    else (math.cos(b - a - 1), math.sin(b - a - 1))
                )
                share = overlap * (1 + one.gives_way - other.gives_way) / 2
                spots[a] = _on_table((x - dx * share, y - dy * share), one.radius, table)
                spots[b] = _on_table(
                    (u + dx * (overlap - share), v + dy * (overlap - share)), other.radius, table
                )
        if spots == before:
            break
    return spots


def _on_table(at: Point, radius: float, table: Box) -> Point:
    x = min(max(at[0], table.left + radius), table.right - radius)
    return x, min(max(at[1], table.top + radius), table.bottom - radius)


def _around(spot: Point, furthest: float) -> Iterator[Point]:
    reach = 0.0
    while (reach := reach * 1.12 + 9) < furthest:
        steps = min(8 + 4 * int(reach // 40), 24)
        for step in range(steps):
            angle = math.tau * step / steps
            yield spot[0] + reach * math.cos(angle), spot[1] + reach * math.sin(angle)


def _tags(counter: PieceMarker, at: Point) -> Iterator[Box]:
    """A tag always touches its counter: below it if there is room, or else above or at one side."""
    if counter.name:
        width, radius = sum(tag_widths(counter.name, counter.news)), counter.radius
        down, up = 0.66 * radius + TAG_HEIGHT / 2, -0.88 * radius - TAG_HEIGHT / 2
        aside, across = max(width / 2 - radius / 2, radius / 2), 0.85 * radius + width / 2
        offsets = (
            (0, down),
            (aside, down),
            (-aside, down),
            (across, 0),
            (-across, 0),
            (0, up),
            (aside, up),
            (-aside, up),
        )
        for dx, dy in (*offsets, (0, down - 0.4 * radius)):
            yield Box.around((at[0] + dx, at[1] + dy), width, TAG_HEIGHT)


def _fit(
    counter: PieceMarker,
    at: Point,
    placed: Sequence[PlacedMarker],
    table: Box,
    to_come: Sequence[PlacedMarker] = (),
) -> PlacedMarker | None:
    """None unless there is room here for both the counter and its tag."""
    radius = counter.radius
    if not table.holds(*at, _SLACK - radius) or any(
        math.dist(at, other.at) < radius + other.counter.radius - _SLACK for other in reversed(placed)
    ):
        return None
    if any(other.tag and _covers(other.tag, at, radius) for other in placed):
        return None
    if not counter.name:
        return PlacedMarker(counter, at, None)
    near = [other for other in (*placed, *to_come) if math.dist(at, other.at) < _FURTHEST_CLASH]
    return next(
        (PlacedMarker(counter, at, tag) for tag in _tags(counter, at) if _is_free(tag, near, table)), None
    )


def _is_free(tag: Box, placed: Sequence[PlacedMarker], table: Box) -> bool:
    return (
        table.holds(tag.left, tag.top, _OVERHANG)
        and table.holds(tag.right, tag.bottom, _OVERHANG)
        and not any(
            _covers(tag, other.at, other.counter.radius) or (other.tag and tag.overlaps(other.tag))
            for other in placed
        )
    )


def _covers(tag: Box, centre: Point, radius: float) -> bool:
    x, y = centre
    return (
        math.hypot(max(tag.left - x, 0, x - tag.right), max(tag.top - y, 0, y - tag.bottom)) < radius - _SLACK
    )
