"""Section 8."""

import pytest

from tests.rules.wotr.play import position


def mustering(board="-", go="F", **parts):
    play = position(board, go=go, **parts)
    seat = play.free if go == "F" else play.shadow
    seat.does("recruit")
    return play, seat


def test_two_figures_go_into_two_settlements_and_a_leader_needs_a_unit():
    play, free = mustering()
    assert free.is_refused_as("gondor-leader:lamedon", "MUS-4")
    free.chooses("gondor-regular:minas-tirith")
    assert free.is_refused_as("gondor-regular:minas-tirith", "MUS-3")
    assert free.is_refused_as("gondor-leader:minas-tirith", "MUS-3")
    assert free.is_refused_as("rohan-elite:edoras", "MUS-1")
    free.chooses("rohan-regular:edoras")

    assert (play.at("minas-tirith"), play.at("edoras"), play.asked) == ("go1", "ro1", "shadow action")
    assert play.view.reinforcements["rohan-regular"] == 9


def test_an_elite_takes_the_whole_result():
    play, free = mustering()
    free.chooses("elves-elite:lorien")
    assert (play.at("lorien"), play.asked) == ("el0.1", "shadow action")


def test_one_figure_of_a_pair_may_be_taken_alone():
    play, free = mustering()
    free.chooses("north-regular:bree", "done")
    assert " b=bree:no1 " in play.wpn


def test_two_leaders_may_join_units_of_any_nation():
    play, free = mustering("edoras:go1/dale:dw1")
    free.chooses("rohan-leader:edoras", "north-leader:dale")
    assert (play.at("edoras"), play.at("dale")) == ("go1,ro0.0.1", "dw1,no0.0.1")


def test_every_settlement_of_a_nation_is_offered():
    _, free = mustering(politics="3,3a,0a,3,3,0a,0a,0a")
    towns = ("minas-tirith", "dol-amroth", "pelargir", "lamedon", "lossarnach")
    assert set(free.choices) == {f"gondor-{kind}:{town}" for kind in ("regular", "elite") for town in towns}


@pytest.mark.parametrize(
    ("board", "answer"),
    [
        ("pelargir!S", "gondor-regular:pelargir"),
        ("minas-tirith#F:go1,sa1", "gondor-regular:minas-tirith"),
        ("moria!F:go1", "gondor-regular:moria"),
        ("-", "gondor-regular:edoras"),
        ("-", "gondor-regular:osgiliath"),
        ("-", "rohan-regular:fords-of-isen"),
        ("-", "dwarves-regular:erebor"),
        ("erech:go0.5", "gondor-elite:pelargir"),
    ],
)
def test_a_muster_needs_war_figures_and_a_free_settlement_of_the_nation(board, answer):
    _, free = mustering(board, politics="1a,0a,0a,0a,0a,0a,0a,0a")
    assert free.is_refused_as(answer, "MUS-2")


def test_casualties_are_never_recruited():
    _, free = mustering(casualties="dw5")
    assert free.is_refused_as("dwarves-regular:erebor", "MUS-2")


def test_enemy_figures_with_no_unit_do_not_stop_a_muster():
    play, free = mustering("pelargir:sa0.0.0.2")
    free.chooses("gondor-elite:pelargir")
    assert play.at("pelargir") == "go0.1,sa0.0.0.2"


def test_nazgul_muster_only_in_saurons_strongholds_with_or_without_a_unit():
    play, shadow = mustering("nurn:sa1/orthanc:is1", go="S")
    assert shadow.is_refused_as("nazgul:nurn", "MUS-4")
    assert shadow.is_refused_as("nazgul:orthanc", "MUS-2")
    assert shadow.is_refused_as("witch-king:moria", "MUS-5")
    shadow.chooses("nazgul:moria", "nazgul:barad-dur")
    assert (play.at("moria"), play.at("barad-dur")) == ("sa0.0.0.1", "sa0.0.0.1")


def test_with_no_nation_at_war_there_is_no_muster():
    play = position(politics="3,3a,2,3,3,1a,1a,2a")
    assert play.free.is_refused_as("muster:recruit", "MUS-2")


def test_a_muster_may_overstack_after_a_warning():
    play, shadow = mustering("nurn:sa10", go="S")
    assert "STACK-2" in shadow.prompt.option(("sauron-elite:nurn",)).warning
    shadow.chooses("sauron-elite:nurn", ["sauron-regular"])
    assert play.at("nurn") == "sa9.1"


def test_a_card_recruits_into_a_siege_but_not_beside_an_enemy_army():
    board = "eastemnet:sa2,gim/helms-deep#F:ro3,is4,leg"
    play = position(board, politics="0a,0a,0a,0a,1a,0a,0a,0a", free_hand=["riders-of-theoden"])
    play.free.plays("riders-of-theoden", "muster")
    assert play.free.choices == ["edoras", "helms-deep"]
    play.free.chooses("helms-deep", "helms-deep:1r1l")
    assert play.at("helms-deep") == "ro4.0.1,is4,leg"


def test_a_card_that_only_names_a_stronghold_cannot_add_to_its_besiegers():
    play = position("dol-amroth!S#S:go2,se1", free_hand=["imrahil-of-dol-amroth"])
    play.free.plays("imrahil-of-dol-amroth", "muster")
    assert (play.at("dol-amroth"), play.asked) == ("go2,se1", "shadow action")


def test_a_card_that_recruits_where_a_companion_stands_adds_to_besiegers():
    play = position("helms-deep!S#S:ro2,is1,gim/edoras!S", free_hand=["riders-of-theoden"])
    play.free.plays("riders-of-theoden", "muster")
    play.free.chooses("helms-deep:1e1l")
    assert play.at("helms-deep") == "ro2.1.1,is1,gim"
