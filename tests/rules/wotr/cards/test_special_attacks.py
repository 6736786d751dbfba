"""The Events that start a battle on their own terms, or change one."""

import pytest

from tests.rules.wotr.cards.dealing import engaged, is_over, on_table, played, politics
from tests.rules.wotr.play import position

GROND, URUKS, CORSAIRS = "grond-hammer-of-the-underworld", "the-fighting-uruk-hai", "corsairs-of-umbar"
FOLLY, A_CARD = "denethors-folly", "celeborns-galadhrim"
MISSES = [2] * 60


@pytest.mark.parametrize(("garrison", "dice"), [("go1.1.1,sa8,bor", 3), ("go5,sa8", 1), ("go1,sa3", 2)])
def test_help_unlooked_for_takes_a_die_for_each_unit_inside_in_every_round(garrison, dice):
    board = f"minas-tirith#F:{garrison}/osgiliath:ro2/north-ithilien:sa1"
    play = played("help-unlooked-for", board, rolls=MISSES)
    play.free.chooses("osgiliath")
    assert play.free.choices == ["minas-tirith"]
    play.free.chooses("minas-tirith", ["rohan-regular"] * 2, "go-on")
    play.shadow.chooses("stand")

    assert play.throws() == [("free", 2, 5, 0), ("shadow", dice, 5, 0)] * 2


def test_help_unlooked_for_leaves_the_reroll_to_misses_and_leadership():
    play = played("help-unlooked-for", "minas-tirith#F:go2,sa5.0.0.4/osgiliath:ro2", rolls=MISSES)
    play.free.sends("osgiliath", "minas-tirith")

    assert play.throws()[1:] == [("shadow", 3, 5, 0)] * 2


def storm(card, garrison="ro3", **parts):
    play = played(card, f"orthanc:sar/helms-deep#F:{garrison},is1,sa2.1,wit", **{"rolls": MISSES, **parts})
    play.shadow.chooses("helms-deep", "helms-deep")
    return play


@pytest.mark.parametrize("card", [GROND, URUKS])
def test_a_cards_assault_has_three_free_rounds_and_the_first_allows_no_card(card):
    play = storm(card, free_hand=[A_CARD])
    play.shadow.chooses(play.shadow.prompt.suggested)
    for round in (2, 3):
        assert (play.asked, play.view.battle.round) == ("free combat-card", round)
        play.free.chooses("none")
    assert play.at("helms-deep") == "ro3,is1,sa2.1,wit"
    assert play.shadow.choices == ["sauron-elite", "cease"]
    play.shadow.chooses("sauron-elite")

    assert (play.at("helms-deep"), play.view.battle.round) == ("ro3,is1,sa3,wit", 4)


@pytest.mark.parametrize("card", [GROND, URUKS])
def test_a_companion_allows_a_first_card_and_the_named_figure_may_be_the_rearguard(card):
    play = storm(card, "ro3,mer", free_hand=[A_CARD])
    play.shadow.chooses(["sauron-regular"] * 2)

    assert (play.asked, play.view.battle.round) == ("free combat-card", 1)


@pytest.mark.parametrize("card", [GROND, URUKS])
def test_a_destroyed_garrison_ends_the_three_rounds(card):
    play = storm(card, "ro1", rolls=[6, 2])
    play.shadow.chooses(["sauron-regular"])

    assert play.view.captured == {"helms-deep"} and is_over(play)


def test_the_uruk_hai_pick_among_sieges_with_an_isengard_unit():
    play = played(URUKS, "orthanc:sar/helms-deep#F:ro1,is1/lorien#F:el1,is1/erebor#F:dw1,sa1")

    assert play.shadow.choices == ["helms-deep", "lorien"]


def land(shore, board, party=None, umbar="se4", **parts):
    play = played(CORSAIRS, f"umbar:{umbar}/{board}", **{"rolls": MISSES, **parts})
    assert play.shadow.choices == ["anfalas", "dol-amroth", "lamedon", "pelargir"]
    play.shadow.chooses(shore)
    play.shadow.chooses(party or play.shadow.prompt.suggested)
    return play


def test_the_corsairs_capture_an_empty_shore_with_any_units_at_war():
    standings = politics(isengard="1a", gondor="2")
    play = land("pelargir", "nurn:sa1", umbar="is1,sa1,se1,wit", politics=standings, rolls=[])

    assert (play.at("pelargir"), play.at("umbar"), play.standing("gondor")) == ("sa1,se1,wit", "is1", "1a")
    assert play.view.captured == {"pelargir"} and is_over(play)


def test_a_withdrawal_from_the_corsairs_begins_a_siege_with_no_round():
    play = land("dol-amroth", "dol-amroth:go3", rolls=[])
    assert (play.at("dol-amroth"), play.view.sieges) == ("go3,se4", {})
    play.free.chooses("withdraw")

    assert play.view.sieges == {"dol-amroth": "free"} and is_over(play)


def test_the_corsairs_cannot_cease_and_capture_without_advancing():
    play = land("dol-amroth", "dol-amroth:go3", ["southrons-regular"] * 3)
    play.free.chooses("field", "stand", "field", "erech")

    assert play.throws() == [("shadow", 3, 5, 0), ("free", 3, 5, 0)] * 2
    assert (play.at("dol-amroth"), play.at("umbar"), play.view.captured) == ("se3", "se1", {"dol-amroth"})
    assert play.asked == "free action"


@pytest.mark.parametrize(
    ("rolls", "after", "captured"),
    [([6, 1], "se1", {"pelargir"}), ([5, 5], "go1", set()), ([6, 5], "", set())],
)
def test_the_corsairs_take_a_city_only_by_outliving_its_defenders(rolls, after, captured):
    play = land("pelargir", "pelargir:go1", umbar="se1", rolls=rolls)

    assert (play.at("pelargir"), play.view.captured) == (after, captured) and is_over(play)


def test_the_corsairs_join_a_siege_cut_to_ten_and_make_an_ordinary_assault():
    play = land("dol-amroth", "dol-amroth#F:go2,sa7.1")
    assert play.asked == "shadow stacking"
    play.shadow.chooses(["sauron-regular"] * 2, ["sauron-elite", "southrons-regular"])

    assert play.throws() == [("shadow", 2, 6, 0), ("free", 2, 5, 0)]
    assert play.shadow.choices == ["sauron-elite", "cease"]


def test_the_corsairs_relieve_their_own_garrison_alone():
    play = land("dol-amroth", "dol-amroth!S#S:go3,sa5.0.0.1", umbar="se1", rolls=[2, 6, 6, 6])

    assert play.throws() == [("shadow", 1, 5, 0), ("free", 3, 5, 3)]
    assert (play.at("dol-amroth"), play.view.sieges) == ("go3,sa5.0.0.1", {"dol-amroth": "shadow"})


def test_a_relief_by_sea_is_not_held_to_the_garrisons_limit():
    play = played(CORSAIRS, "umbar:se5/dol-amroth!S#S:go1,sa5", rolls=[6, 2, 2, 2, 2, 2])
    play.shadow.chooses("dol-amroth")
    assert not play.shadow.prompt.warn(play.shadow.prompt.suggested)
    play.shadow.chooses(play.shadow.prompt.suggested)

    assert play.at("dol-amroth") == "sa5,se5" and is_over(play)


@pytest.mark.parametrize(
    ("board", "by", "barred"),
    [
        ("minas-tirith#F:go2,sa2", "shadow", True),
        ("minas-tirith#F:go2,sa2", "free", True),
        ("osgiliath:go2/minas-tirith#F:go2,sa2", "free", True),
        ("minas-tirith#F:go2,sa2/osgiliath:go2", "shadow", False),
    ],
)
def test_denethors_folly_bars_free_combat_cards_at_minas_tirith(board, by, barred):
    play = engaged(board, by=by, table=[FOLLY], free="daylight")

    assert (play.asked != "free combat-card") == barred


def test_denethors_folly_goes_with_the_siege():
    play = position("minas-tirith#F:go2,sa2", go="S", table=[FOLLY])
    play.shadow.moves("minas-tirith", "osgiliath")

    assert on_table(play) == []


@pytest.mark.parametrize(("who", "any_die"), [("gtg", True), ("gtw", True), ("ara", True), ("str", False)])
def test_denethors_folly_is_removed_for_a_will_or_any_die_with_gandalf_or_aragorn(who, any_die):
    play = position(f"minas-tirith#F:go2,sa2,{who}", table=[FOLLY])
    assert (f"muster:remove-{FOLLY}" in play.free.choices) == any_die
    play.free.chooses(f"{'muster' if any_die else 'will'}:remove-{FOLLY}")

    assert on_table(play) == []
