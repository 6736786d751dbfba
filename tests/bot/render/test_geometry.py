"""The drawing agrees with the board's facts, and has room for what goes on it."""

import math
from collections import defaultdict
from itertools import combinations, pairwise

import pytest
from PIL import Image, ImageChops, ImageDraw

from bot.render.pen import Box
from bot.render.terrain import along
from bot.render.wotr.layout import GEOMETRY, HEIGHT, PLACES, WIDTH, lettered
from rules.wotr.components.board import IMPASSABLE, NAME, NEIGHBOURS, REGIONS, STRONGHOLDS
from tests.bot.render.shapes import is_inside, overlap

ADJACENT = {frozenset((region, other)) for region in REGIONS for other in NEIGHBOURS[region]}
SHAPES = {id: place.outline for id, place in PLACES.items()} | {w.id: w.outline for w in GEOMETRY.waters}


def edges(line):
    return [frozenset(edge) for edge in pairwise(line)]


def ring(outline):
    return outline + outline[:1]


@pytest.fixture(scope="module")
def sides():
    """The shapes on the sides of each edge."""
    found = defaultdict(list)
    for id, outline in SHAPES.items():
        for edge in edges(ring(outline)):
            found[edge].append(id)
    return found


def test_every_region_is_drawn_under_its_own_name():
    assert {id: " ".join(place.label_lines) for id, place in PLACES.items()} == NAME
    assert {id for id, place in PLACES.items() if place.glyph} == {
        id for id in REGIONS if REGIONS[id].feature
    }


def test_regions_share_a_visible_border_exactly_when_they_are_neighbours_or_impassable(sides):
    borders = defaultdict(float)
    for edge, ids in sides.items():
        if len(ids) == 2 and set(ids) <= PLACES.keys():
            borders[frozenset(ids)] += math.dist(*edge)
    assert borders.keys() == ADJACENT | IMPASSABLE
    assert min(borders.values()) >= 35


def test_mountains_mark_every_impassable_border_and_nothing_else(sides):
    ridged = {edge for ridge in GEOMETRY.ridges for edge in edges(ridge)}
    assert ridged == {edge for edge, ids in sides.items() if frozenset(ids) in IMPASSABLE}


def test_other_regions_never_seem_to_touch():
    cells = defaultdict(list)
    for id, place in PLACES.items():
        for x, y in along(ring(place.outline), 5):
            for cell in {((x + dx) // 74, (y + dy) // 74) for dx in (0, 37) for dy in (0, 37)}:
                cells[cell].append((id, (x, y)))
    touching = ADJACENT | IMPASSABLE
    gaps = (
        math.dist(here, there)
        for points in cells.values()
        for (one, here), (other, there) in combinations(points, 2)
        if one != other and frozenset((one, other)) not in touching
    )
    assert min(gaps) >= 37


def test_regions_and_waters_tile_the_map_with_no_hole_or_overlap():
    def area(outline):
        return abs(sum(x0 * y1 - x1 * y0 for (x0, y0), (x1, y1) in pairwise(ring(outline)))) / 2

    covered = Image.new("1", (WIDTH, HEIGHT))
    for outline in SHAPES.values():
        ImageDraw.Draw(covered).polygon(outline, 255, 255)
    assert ImageChops.invert(covered).getbbox() is None
    assert sum(map(area, SHAPES.values())) == pytest.approx(WIDTH * HEIGHT, abs=1)


def test_every_region_holds_its_name_its_glyph_and_its_marker_slots():
    for id, place in PLACES.items():
        slots = [Box.around(slot, 88, 26) for slot in place.army]
        assert len(slots) >= (3 if id in STRONGHOLDS else 2), id
        boxes = [*lettered(id)[: 2 if place.glyph else 1], *slots]
        assert all(is_inside(box, id) for box in boxes), id
        assert not any(overlap(*pair) for pair in combinations(boxes, 2)), id
