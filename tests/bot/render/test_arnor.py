from itertools import combinations

from bot import render
from bot.render.arnor import markers
from bot.render.arnor.layout import HEIGHT, PLACES, WIDTH
from bot.render.pen import Box
from rules.arnor.game import GAME
from rules.arnor.realm import NEIGHBOURS
from tests.rules.arnor.campaign import QUIET, Campaign, army


def test_regions_share_a_border_on_the_map_exactly_where_the_rules_say():
    for one, other in combinations(PLACES, 2):
        if other in NEIGHBOURS[one]:
            assert len(set(PLACES[one].outline) & set(PLACES[other].outline)) > 1
    assert all(
        Box(-1, -1, WIDTH, HEIGHT).holds(*point) for place in PLACES.values() for point in place.outline
    )


def test_a_crowd_is_drawn_without_one_marker_hiding_another():
    armies = [
        army(nation, 500, "bree", inside=True)
        for nation in ("arthedain", "cardolan", "rhudaur")
        for _ in range(4)
    ]
    state = Campaign(*armies, army("angmar", 9500, "bree", "witch-king", "first-nazgul")).state
    boxes = [
        Box(x, y, x + s.width, y + s.height)
        for s, (x, y) in markers.arrange("bree", markers.stacks_in(state, "bree"))
    ]
    assert len(boxes) == 4 and not any(one.holds(*other.centre, 10) for one, other in combinations(boxes, 2))
    assert "besieged" in render.close_up("arnor", GAME.view(state, None), "bree").alt


def test_a_skirmish_takes_the_maps_place_but_for_close_ups():
    play = Campaign(
        army("angmar", 1000, "ettenmoors"),
        army("arthedain", 500, "arnor"),
        dice={"angmar": ("army",)},
        battles="skirmish",
    )
    play.answer("march:1", "arnor")
    whole, close_up = render.pictures("arnor", GAME.view(play.state, None), play.events)
    assert "A battle is to be settled" in whole.alt and close_up.alt.startswith("Arnor: ")
    play.answer("skirmish")
    view = GAME.view(play.state, None)
    assert "choosing forces" in render.whole("arnor", view).alt
    assert "Angmar’s 1,000" in render.close_up("arnor", view, "arnor").alt


def test_the_armies_that_a_plague_may_strike_are_places_on_the_map():
    play = Campaign(roll=("eye", *QUIET[1:]))
    close_ups, view = render.close_ups_for("arnor", GAME.view(play.state, None))
    assert play.prompt().topic == "plague"
    for id in play.offered():
        assert close_ups.places_in(view, "plague", id) == [play.state.army(int(id)).region]
