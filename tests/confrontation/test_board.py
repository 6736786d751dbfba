"""The picture."""

from io import BytesIO
from itertools import combinations

import pytest
from PIL import Image

from bot import render
from bot.render.confrontation.layout import OUTLINES
from rules.confrontation.board import ADJACENT, BESIDE, REGIONS
from rules.confrontation.game import GAME
from tests.confrontation.table import FELLOWSHIP, SAURON, duel, position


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
