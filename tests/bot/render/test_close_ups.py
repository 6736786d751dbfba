"""The pictures that are read at a phone's width."""

from itertools import combinations
from random import Random

import pytest
from PIL import ImageChops

import rules
from bot import render
from bot.render import arnor, sheets, wotr
from bot.render.pen import Box
from bot.render.wotr.layout import PLACES
from bot.render.wotr.theatres import THEATRE_OF, THEATRES
from rules.wotr.components.board import NAME
from tests.bot.render import scenes
from tests.bot.render.scenes import MOVES, event, move
from tests.bot.render.shapes import holds

CLOSE_UPS = wotr.BOARD.close_ups


@pytest.mark.parametrize("count", [1, 2, 3, 5, 9, 20, len(PLACES)])
def test_every_place_is_whole_in_some_tile_and_tiles_do_not_overlap(count):
    view, area = scenes.crowded(), wotr.BOARD.area
    for seed in range(8):
        wanted = [CLOSE_UPS.focus(view, place) for place in Random(seed).sample(list(PLACES), count)]
        size, tiles = sheets.lay_out(wanted, area, 720)
        for box in wanted:
            on_map = Box(*map(max, box[:2], area[:2]), *map(min, box[2:], area[2:]))
            assert any(tile.box.joined(on_map) == tile.box for tile in tiles)
        placed = [Box(x, y, x + box.width, y + box.height) for box, (x, y) in tiles]
        assert sheets.spanning(placed) == (0, 0, *size)
        assert not any(one.overlaps(other) for one, other in combinations(placed, 2))
        assert all(area.joined(tile.box) == area for tile in tiles)


def test_a_post_shows_every_place_that_the_move_touched(monkeypatch):
    laid_out = []
    monkeypatch.setattr(
        render.phone, "lay_out", lambda *given: laid_out.append(sheets.lay_out(*given)) or laid_out[-1]
    )
    alt = render.pictures("wotr", scenes.siege(), [*MOVES, event("recruit", region="erebor")])[1].alt
    for together in (["north-ithilien", "osgiliath"], ["fords-of-isen", "westemnet"], ["erebor"]):
        assert any(all(box.holds(*PLACES[id].label) for id in together) for box, _ in laid_out[0].tiles)
        assert NAME[together[-1]] in alt


def _arnor_scene():
    game = rules.load("arnor")
    view = game.view(game.start({}, rules.Seeded(b"close-ups")).state, None)
    march = event("march", source="bree", region="buckland", attacks=False)
    return arnor.BOARD, view, [march], Box(300, 150, 1200, 700)


def _wotr_scene():
    return wotr.BOARD, scenes.crowded(), [*MOVES, move("barad-dur", "moria")], Box(800, 574, 1520, 1114)


@pytest.mark.parametrize("scene", [_wotr_scene, _arnor_scene])
def test_a_part_that_is_drawn_alone_is_the_same_as_on_the_whole_map(scene):
    board, view, events, box = scene()
    alone = board.close_ups.scene(view, events, ()).cut(box)
    assert ImageChops.difference(alone, board.compose(view, events).image.crop(box)).getbbox() is None


def test_a_number_stands_in_its_own_region():
    view = scenes.siege()
    spots = {region: CLOSE_UPS.pin_spot(view, region) for region in PLACES}
    assert [region for region, spot in spots.items() if not holds(region, *spot)] == []


def test_every_region_of_arnor_is_in_a_theatre():
    boxes = [box for _, box in arnor.BOARD.close_ups.theatres().values()]
    assert [id for id, place in arnor.PLACES.items() if not any(b.holds(*place.label) for b in boxes)] == []


def test_every_region_is_on_the_picture_of_its_theatre():
    assert [id for id in PLACES if not THEATRES[THEATRE_OF[id]].box.holds(*PLACES[id].label)] == []
