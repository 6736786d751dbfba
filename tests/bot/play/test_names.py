"""Names and lists as they are typed."""

import pytest

from bot.play.drafts.typed_figures import read_picks
from bot.play.names import candidates, search
from rules import Form, Refused
from rules.kernel import Field, Item
from rules.wotr.components.card_catalog import CARDS


def form_of(*labels):
    items = tuple(Item(str(number), label) for number, label in enumerate(labels))
    return Form("pick", "Which?", [Field("items", "Items", items)], lambda _: ())


@pytest.mark.parametrize("between", [", ", " and "])
def test_every_title_is_read_whole_beside_another(between):
    titles = [card.title for card in CARDS.values()]
    for number, title in enumerate(titles):
        hand = [titles[(number + step) % len(titles)] for step in range(7)]
        assert read_picks(form_of(*hand), between.join((title, hand[1]))) == ("0", "1")
        assert read_picks(form_of(*hand), between.join((hand[5], title))) == ("5", "0")


@pytest.mark.parametrize(
    ("typed", "picks"),
    [
        ("axe and bow, grond", "0 1"),
        ("Grond, Hammer and axe", "1 0"),
        ("Elven Rope, The Ents Awake: Treebeard", "2 3"),
        ("500, 500 and 1,500", "4 5 6"),
        ("1 axe and bow & 1x grond, hammer", "0 1"),
        ("king", "8"),
    ],
)
def test_a_list_is_split_only_between_its_names(typed, picks):
    cards = ("Axe and Bow", "Grond, Hammer of the Underworld", "Elven Rope", "The Ents Awake: Treebeard")
    form = form_of(*cards, "500", "500", "1,500", "Witch-king", "King of Cardolan")

    assert " ".join(read_picks(form, typed)) == picks


def test_a_list_with_no_commas_is_refused_and_not_cut_short():
    with pytest.raises(Refused, match="No choice is called"):
        read_picks(form_of("Gandalf the Grey", "Gimli"), "Gandalf the Grey Gimli")


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("North Ithilien", "South Ithilien"),
        ("Westemnet", "Eastemnet"),
        ("Northern Rhovanion", "Southern Rhovanion"),
        ("1500", "500"),
        ("500", "1,500"),
        ("W1", "W10"),
        ("Road 12", "Road 13"),
    ],
)
def test_another_name_is_not_a_slip(typed, name):
    assert candidates(typed, {"only": [name]}) == []


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("mines tirth", "Minas Tirith"),
        ("helmsdeap", "Helm's Deep"),
        ("osgilliat", "Osgiliath"),
        ("1500", "1,500"),
    ],
)
def test_a_slip_is_forgiven(typed, name):
    assert candidates(typed, {"only": [name]}) == ["only"]


def test_search_finds_a_text_by_its_id_or_by_all_of_some_words():
    texts = {"A-1": "An Army may retreat.", "A-2": "A besieged Army never retreats from a siege."}
    assert search("a 1", texts) == ["A-1"]
    assert search("retreat siege", texts) == ["A-2"]
