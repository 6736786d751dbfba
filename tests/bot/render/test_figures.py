"""Every figure stands inside its own region, and can be read."""

from itertools import combinations

import pytest
from PIL import ImageChops

from bot.render.wotr import BOARD, markers
from bot.render.wotr.figures import FigureStyle, RegionFigures, army, arrange
from bot.render.wotr.layout import PLACES, lettered
from rules.wotr.components.board import NAME, OWNER, STRONGHOLDS
from rules.wotr.components.forces import FIGURES, force
from rules.wotr.components.pieces import FREE, SHADOW
from tests.bot.render import scenes
from tests.bot.render.scenes import FREE_HOST, GARRISON, SHADOW_HOST
from tests.bot.render.shapes import is_inside, overlap

REVEALED = (11, False)
SMALLEST_NUMERALS = 13


def check(region, crowd, *, name_shows=True):
    arranged = arrange(region, crowd)
    assert all(is_inside(box, region) for box in arranged.boxes), region
    assert not any(overlap(*pair) for pair in combinations(arranged.boxes, 2)), region
    assert 18 * arranged.style.zoom >= SMALLEST_NUMERALS
    if name_shows:
        assert not any(overlap(box, printed) for box in arranged.boxes for printed in lettered(region)), (
            region
        )
    return arranged


def test_an_ordinary_army_is_never_abbreviated():
    crowd = RegionFigures(force((*scenes.army("gondor", 3, 2, 1), "boromir")))
    for region in PLACES:
        arranged = check(region, crowd)
        assert len(arranged.markers) == 2
        assert not arranged.style.initials, region


@pytest.mark.parametrize("region", sorted(STRONGHOLDS))
def test_the_worst_siege_fits_its_stronghold(region):
    assert check(region, RegionFigures(GARRISON, SHADOW_HOST, OWNER[region], REVEALED)).markers


def test_the_worst_crowd_fits_every_region():
    crowd = RegionFigures(FREE_HOST, SHADOW_HOST, None, REVEALED)
    hidden = [region for region in PLACES if check(region, crowd, name_shows=False).style.covering == "name"]
    assert set(hidden) <= {"high-pass", "narrows-of-the-forest", "western-mirkwood"}


def test_nazgul_are_counted_once_under_sauron():
    host = force((*scenes.army("isengard", 2), *scenes.army("southrons", 0, 1), *["nazgul"] * 3))
    expected = [("isengard", (2, 0, 0)), ("sauron", (0, 0, 3)), ("southrons", (0, 1, 0))]
    assert army(host, SHADOW, FigureStyle(1)) == [
        markers.badge((nation,), counts) for nation, counts in expected
    ]
    total = markers.badge(("isengard", "sauron", "southrons"), (2, 1, 3))
    assert army(host, SHADOW, FigureStyle(1, totals=True)) == [total]


def test_a_crowd_changes_no_pixel_outside_its_region():
    empty = scenes.with_figures(scenes.opening(), "grey-havens")
    full = scenes.with_figures(empty, "grey-havens", GARRISON, SHADOW_HOST)
    changed = ImageChops.difference(BOARD.compose(empty, ()).image, BOARD.compose(full, ()).image).getbbox()
    region = BOARD.places["grey-havens"]
    assert region.holds(*changed[:2])
    assert region.holds(*changed[2:])


def test_the_close_up_of_a_crowd_spells_it_out():
    view = scenes.crowded()
    assert BOARD.inset(view, "edoras") is None
    assert BOARD.inset(view, "grey-havens").height < 200
    alt = BOARD.describe(view, ["grey-havens"])
    assert alt.startswith(f"Close-up of {NAME['grey-havens']}.")
    for side in (FREE, SHADOW):
        assert all(FIGURES[id].name in alt for id in view.figures[side]["grey-havens"])
