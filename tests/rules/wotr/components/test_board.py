"""The map, the pieces and the set-up, against the figures of the rules."""

from collections import Counter

import pytest

from rules.wotr.components.board import IMPASSABLE, NEIGHBOURS, OWNER, REGIONS, WORTH, distances
from rules.wotr.components.card_catalog import CARDS
from rules.wotr.components.pieces import CHARACTERS
from tests.rules.wotr.play import Play, figures


def test_the_105_regions_are_connected_and_borders_are_symmetric():
    assert len(REGIONS) == len(distances("rivendell")) == 105
    assert all(
        region in NEIGHBOURS[other] and region != other for region in REGIONS for other in NEIGHBOURS[region]
    )


def test_an_impassable_border_is_no_border():
    assert frozenset(("lorien", "moria")) in IMPASSABLE
    assert not any(other in NEIGHBOURS[one] for one, other in IMPASSABLE)


def test_the_points_that_can_be_captured_total_20_and_18():
    totals = Counter()
    for region, side in OWNER.items():
        totals[side] += WORTH[region]
    assert totals == {"free": 20, "shadow": 18}


def test_the_regions_that_are_easily_got_wrong():
    assert (REGIONS["iron-hills"].feature, REGIONS["osgiliath"].nation) == ("town", None)
    assert "north-downs" not in NEIGHBOURS["angmar"]
    forts = {id for id, region in REGIONS.items() if region.feature == "fortification"}
    assert forts == {"osgiliath", "fords-of-isen"} and forts.isdisjoint(OWNER)


@pytest.mark.parametrize(
    ("nation", "counts"),
    {
        "dwarves": (2, 3, 3),
        "elves": (2, 4, 0),
        "gondor": (6, 4, 3),
        "north": (6, 4, 3),
        "rohan": (6, 4, 3),
        "isengard": (6, 5),
        "sauron": (8, 4, 4),
        "southrons": (10, 3),
    }.items(),
)
def test_the_starting_reinforcements(nation, counts):
    left = Play({}).view.reinforcements
    assert tuple(left[id] for id in figures(nation, *[1] * len(counts))) == counts


def test_the_hunt_pool_starts_with_the_16_standard_tiles():
    assert Counter(Play({}).view.hunt.pool) == {"3": 3, "2": 2, "2r": 1, "1": 2, "1r": 2, "0r": 2, "eye": 4}


def test_there_are_four_decks_of_24_and_the_icon_follows_the_deck():
    cards = [card for card in CARDS.values() if not card.expansion]
    assert list(Counter((card.side, card.deck) for card in cards).values()) == [24] * 4
    icons = {(card.deck, card.icon) for card in cards}
    assert icons == {("character", "character"), ("strategy", "army"), ("strategy", "muster")}


def test_each_characters_level_leadership_and_nations():
    every = ("dwarves", "elves", "gondor", "north", "rohan")
    facts = {
        id: (one.level, one.leadership, one.activates) for id, one in CHARACTERS.items() if not one.rules
    }
    assert facts.pop("witch-king")[1:] == (2, ())
    assert facts == {
        "gandalf-grey": (3, 1, every),
        "gandalf-white": (3, 1, every),
        "strider": (3, 1, ("north",)),
        "aragorn": (3, 2, every),
        "boromir": (2, 1, ("gondor",)),
        "legolas": (2, 1, ("elves",)),
        "gimli": (2, 1, ("dwarves",)),
        "meriadoc": (1, 1, every),
        "peregrin": (1, 1, every),
        "gollum": (0, 0, ()),
        "saruman": (0, 1, ()),
        "mouth-of-sauron": (3, 2, ()),
    }
