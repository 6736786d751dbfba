import math
from io import BytesIO
from itertools import permutations
from random import Random

import pytest
from PIL import Image, ImageChops, ImageColor

from bot import render
from bot.render.pen import Box
from bot.render.skirmish import BOARD, pieces
from bot.render.skirmish.surface import TableSurface
from map_assets.colours import WINE
from rules import Refused, Seeded
from rules.skirmish.figures import FIGURES
from rules.skirmish.game import GAME
from rules.skirmish.state import TableMark
from tests.rules.skirmish.field import Field, dragon, piece, tree


def colour_at(field, spot, seat=None):
    image = Image.open(BytesIO(render.draw("skirmish", GAME.view(field.state, seat))))
    return image.getpixel(TableSurface(field.table.size).pixel(spot))


def layout_of(field):
    return pieces.lay_out(TableSurface(field.table.size), field.table, field.table.pieces)


def is_blue(colour):
    return colour[2] > colour[0] + 60


def is_fiery(colour):
    return colour[0] > 215 and colour[2] < 110


def test_a_unit_is_drawn_to_scale():
    field = Field(piece("W1", "spearman", (21, 21), 4))
    assert is_blue(colour_at(field, (22.7, 21))) and not is_blue(colour_at(field, (23.3, 21)))


def test_orders_show_only_in_their_writers_picture():
    field = Field(piece("W1", "knight", (21, 3)))
    others = [render.whole("skirmish", GAME.view(field.state, seat)) for seat in ("sauron", None)]
    field.order("W1", "move", "H1")
    assert is_blue(colour_at(field, (33, 3), "west"))
    assert others == [render.whole("skirmish", GAME.view(field.state, seat)) for seat in ("sauron", None)]


def test_the_templates_lie_where_they_fell():
    field = Field(
        piece("W1", "ent", (21, 30)),
        dragon((21, 23)),
        piece("S1", "wizard", (40, 40), magic=True),
        tree("T1", (3, 3)),
        mood="west",
    )
    field.order("S1", "fireball", "G4")
    field.play(5, 6, 6, 6, 6, 3)
    assert is_fiery(colour_at(field, (23.2, 30.5))) and not is_fiery(colour_at(field, (19, 30.5)))
    assert is_fiery(colour_at(field, (42, 23)))
    whole, close_up = render.pictures("skirmish", GAME.view(field.state, None), field.events)
    assert "W1: Ent at D6" in whole.alt and close_up.filename == "close-up.jpg"


def test_every_question_of_a_custom_game_can_be_drawn():
    chance, rng, topics = Seeded(b"pictures"), Random(3), set()
    state = GAME.start({"budget": 400, "dragon": True}, chance).state
    while state.table.turn < 3 and (waiting := GAME.waiting(state)):
        prompt = GAME.question(state, waiting[0])
        if (prompt.topic, state.table.turn) not in topics:
            topics.add((prompt.topic, state.table.turn))
            assert 0 < len(render.draw("skirmish", GAME.view(state, waiting[0]))) < 1_000_000
        state = GAME.apply(state, waiting[0], prompt.sample(rng), chance).state
    assert {"force", "place", "orders", "order"} <= {topic for topic, _ in topics}


def test_the_small_table_has_fewer_points():
    view = GAME.view(GAME.start({}, Seeded(b"")).state, None)
    assert "S4" in render.close_up("skirmish", view, "F6").alt
    with pytest.raises(Refused, match="A1 to H6"):
        render.close_up("skirmish", view, "L8")


def test_a_dragon_that_lands_on_a_figure_beyond_the_edge_is_still_seen():
    field = Field(piece("W1", "spearman", (21, 0)), dragon((21, 20)), mood="west")
    field.order("dragon", "swoop", "W1")
    field.play(1, 6, 6, 3)
    assert field["dragon"].at == (21.5, -1.5)
    [at] = [each.at for each in layout_of(field) if each.counter.id == "dragon"]
    image = Image.open(BytesIO(render.draw("skirmish", GAME.view(field.state, None))))
    assert image.getpixel(at) == pytest.approx(ImageColor.getrgb(WINE), abs=20)


def test_trees_that_are_taking_an_order_do_not_show_the_ents_rates():
    field = Field(piece("W1", "ent", (21, 21)), tree("T1", (30, 21)))
    spots = (14.6, 21), (9.05, 21)
    charge, control = (colour_at(field, spot, "west") for spot in spots)
    field.answer("west", "W1-trees")
    assert colour_at(field, spots[0], "west") == charge and colour_at(field, spots[1], "west") != control


@pytest.mark.parametrize("spot", [(36, 24), (0, 0), (72, 30)])
@pytest.mark.parametrize(("count", "scatter"), [(2, 0), (7, 0), (16, 6), (32, 0)])
def test_no_counter_or_tag_hides_another_however_many_share_a_spot(spot, count, scatter):
    rng, kinds = Random(count), [id for id in FIGURES if id not in ("tree", "dragon")]
    crowd = [
        piece(
            f"{'WS'[n % 2]}{n // 2 + 1}",
            kinds[n % len(kinds)],
            [at + rng.uniform(-scatter, scatter) for at in spot],
            routed=n % 5 == 4,
        )
        for n in range(count)
    ]
    layout, table = layout_of(Field(*crowd, reserves=False)), TableSurface((72, 48)).box
    assert len(layout) == count and all(table.holds(*each.at, 5 - each.counter.radius) for each in layout)
    for one, other in permutations(layout, 2):
        assert math.dist(one.at, other.at) > one.counter.radius + other.counter.radius - 5
        assert not one.tag.overlaps(other.tag) and not one.tag.holds(*other.at, other.counter.radius / 2)


def test_a_lost_tag_touches_its_cross_even_in_a_crowd():
    field = Field(*(piece(f"W{n}", "spearman", (30 + n, 24)) for n in range(1, 6)))
    field.table.marks = [TableMark("gone", id, "sauron", ((33, 24),)) for id in ("S1", "S2")]
    crosses = [each for each in layout_of(field) if each.counter.news == "lost"]
    assert len(crosses) == 2 and all(each.tag.holds(*each.at, each.counter.radius) for each in crosses)


def test_every_kind_of_troops_has_its_own_picture():
    kinds = set(FIGURES) - {"tree", "anti-hero"}
    assert len({pieces.icon(id, "west", "", 22).tobytes() for id in kinds}) == len(kinds)


def test_a_close_up_shows_a_tag_whole_or_not_at_all():
    field = Field(piece("W1", "spearman", (33, 27), routed=1))
    frame = BOARD.compose(GAME.view(field.state, None), ())
    [(_, (x, y), tag)] = [each for each in layout_of(field) if each.counter.id == "W1"]
    x, y, top = round(x), round(y), round(tag.top)
    words = frame.image.crop((round(tag.left) + 8, top + 4, round(tag.left) + 150, top + 36))

    through_the_counter = frame.cut(Box(x, y - 100, x + 300, y + 100))
    moved = through_the_counter.crop((8, top - y + 104, 150, top - y + 136))
    assert not ImageChops.difference(words, moved).getbbox()

    beside_it = Box(x + 50, y - 100, x + 350, y + 100)
    assert tag.right > beside_it.left
    assert frame.cut(beside_it).tobytes() == BOARD.base().crop(beside_it).tobytes()
