"""The picture."""

from io import BytesIO
from itertools import combinations

import pytest
from PIL import Image

from bot import render
from bot.render.confrontation import BOARD
from bot.render.confrontation.layout import OUTLINES, TUNNEL_LINE
from bot.render.terrain import along
from rules.confrontation.components.board import ADJACENT, BESIDE, REGIONS
from rules.confrontation.game import GAME
from tests.rules.confrontation.table import FELLOWSHIP, SAURON, duel, position


def picture(play, seat=None, events=()):
    return render.whole("confrontation", GAME.view(play.state, seat), events)


def test_regions_share_a_border_exactly_where_the_rules_join_them():
    for one, other in combinations(REGIONS, 2):
        touch = len(set(OUTLINES[one]) & set(OUTLINES[other])) > 5
        assert touch == (other in ADJACENT[one] or other in BESIDE[one]), (one, other)


def test_the_alt_text_names_only_what_the_viewer_may_know():
    play = duel("balrog", "gimli", rohan="orcs shelob")
    public, private = picture(play).alt, picture(play, SAURON).alt
    assert public.startswith("Battle in Eregion.") and "Gimli (revealed)" in public
    assert "Rohan, Sauron: 2 hidden pieces." in public and "Rohan, Sauron: Orcs and Shelob." in private
    assert "Frodo" not in public + private


def test_a_players_board_adds_their_abilities_under_the_public_one():
    play = position()
    public, private = (Image.open(BytesIO(picture(play, seat).data)) for seat in (None, FELLOWSHIP))
    assert public.width == private.width and public.height < private.height


def test_discards_special_cards_and_the_last_move_each_show():
    moved = position()
    moved.sauron.moves("warg", "gondor")
    plays = [position(), position(hands=("1 2", "1 2")), position(specials=["gwaihir"]), moved]
    assert len({*(picture(play).data for play in plays), picture(moved, None, moved.events).data}) == 5


@pytest.mark.parametrize("region", ["shire", "gap-of-rohan", "mordor"])
def test_a_close_up_names_its_region_first(region):
    close_up = render.close_up("confrontation", GAME.view(position().state, None), region)
    assert close_up.alt.startswith(REGIONS[region].name)


@pytest.mark.parametrize(
    ("side", "move", "others", "is_tunnel"),
    [
        (FELLOWSHIP, "treebeard:eregion:fangorn", {"fangorn": "shelob"}, True),
        (FELLOWSHIP, "treebeard:eregion:fangorn:ability", {"fangorn": "shelob"}, False),
        (SAURON, "flying-nazgul:eregion:fangorn:ability", {"fangorn": "gimli"}, False),
    ],
)
def test_only_a_move_through_the_tunnel_is_drawn_along_it(side, move, others, is_tunnel):
    play = position(side, eregion=move.split(":")[0], **others)
    getattr(play, side).chooses(move)
    [attack] = [event for event in play.events if event.kind == "attack"]
    view = GAME.view(play.state, None)
    bare, drawn = (BOARD.compose(view, events).image for events in ([], [attack]))
    line = list(along(TUNNEL_LINE, 17))
    assert (sum(bare.getpixel(spot) != drawn.getpixel(spot) for spot in line) > len(line) / 2) == is_tunnel


@pytest.mark.parametrize(
    ("defender", "words"), [("orcs", "The Orcs defend with"), ("warg", "The Warg defends with")]
)
def test_a_battles_verbs_agree_with_the_fighters(defender, words):
    play = duel("legolas", defender)
    assert words in render.battle("confrontation", GAME.view(play.state, None), play.events).alt
