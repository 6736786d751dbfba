"""Section 13."""

import pytest

from tests.rules.wotr.play import AT_THE_START, position

SHADOW_AT_WAR = "3,3a,2,3,3,0a,0a,0a"
MISSES = [1] * 20


def test_a_battle_of_any_length_and_a_capture_are_a_step_each():
    play = position("dale:no1/withered-heath:sa1", go="S", politics=SHADOW_AT_WAR)
    play.rolls(*MISSES)
    play.shadow.attacks("withered-heath", "dale")
    play.shadow.chooses("go-on")
    play.free.chooses("stand")
    play.shadow.chooses("go-on")
    play.free.chooses("old-forest-road")
    assert play.standing("north") == "2a"
    play.shadow.chooses("all")

    assert (play.standing("north"), play.points("shadow")) == ("1a", 1)
    assert play.log.count("now active") == 1


@pytest.mark.parametrize(
    ("name", "standing"), [("str", "1"), ("bor", "1a"), ("mer", "1a"), ("gtg", "1a"), ("leg", "1")]
)
def test_a_passive_nation_stops_short_until_the_right_companion_comes(name, standing):
    play = position(f"lossarnach:{name}", politics="3,3a,1,3,3,1a,1a,2a")
    start = play.state
    play.free.does("diplomacy")
    assert play.free.is_refused_as("gondor", "POL-2")

    play.state = start
    play.free.does("companions")
    play.free.chooses("minas-tirith")
    assert play.standing("gondor") == standing


def test_osgiliath_matters_only_for_the_units_in_it():
    play = position("osgiliath:go2/north-ithilien:sa2", go="S", politics=SHADOW_AT_WAR)
    play.rolls(6, 6, 1, 1)
    play.shadow.attacks("north-ithilien", "osgiliath")
    play.shadow.chooses("all")
    assert play.standing("gondor") == "1a"

    play = position("north-ithilien:sa2", go="S", politics=SHADOW_AT_WAR)
    play.shadow.moves("north-ithilien", "osgiliath")
    assert play.standing("gondor") == "2"


def test_a_muster_result_advances_one_of_your_nations_without_activating_it():
    play = position(politics=AT_THE_START)
    play.free.does("diplomacy")
    assert play.free.is_refused_as("sauron", "POL-4")
    play.free.chooses("gondor")
    play.shadow.does("diplomacy")
    play.shadow.chooses("sauron")
    assert " p=3,3a,1,3,3,1a,0a,2a " in play.wpn


def test_an_army_that_enters_a_nation_activates_it_and_nazgul_alone_do_not():
    play = position("fangorn:sa1.0.0.1", go="S", dice="____/CAE____", politics=SHADOW_AT_WAR)
    play.shadow.does("nazgul")
    play.shadow.chooses("edoras")
    assert play.standing("rohan") == "3"
    play.shadow.moves("fangorn", "eastemnet")
    assert play.standing("rohan") == "3a"


def test_a_retreat_into_a_nation_activates_it():
    play = position("fangorn:sa1/parth-celebrant:el1", politics="3,0a,2,3,3,1a,2a,2a")
    play.rolls(*MISSES)
    play.free.attacks("parth-celebrant", "fangorn")
    play.free.chooses("go-on")
    play.shadow.chooses("eastemnet")
    assert (play.standing("rohan"), play.standing("sauron")) == ("3a", "1a")


def test_activation_comes_before_the_step():
    play = position("fangorn:sa1", go="S", politics="3,3a,2,3,1,0a,0a,0a")
    play.shadow.moves("fangorn", "westemnet")
    assert play.standing("rohan") == "0a"


def test_an_attack_rouses_each_nation_with_units_but_not_one_with_only_a_leader():
    play = position("fangorn:dw1,go1,no0.0.1/parth-celebrant:sa1", go="S", politics=SHADOW_AT_WAR)
    play.rolls(*MISSES)
    play.shadow.attacks("parth-celebrant", "fangorn")
    assert [play.standing(nation) for nation in ("dwarves", "gondor", "north")] == ["2a", "1a", "3"]


def test_a_shadow_nation_steps_toward_war_when_it_loses_a_settlement():
    play = position("west-harondor:go1", politics="3,3a,0a,3,3,1a,1a,2a")
    play.free.moves("west-harondor", "near-harad")
    assert play.standing("southrons") == "1a"


@pytest.mark.parametrize(
    ("board", "end", "standing"),
    [
        ("minas-tirith:mer", "minas-tirith", "2a"),
        ("lamedon:mer", "pelargir", "2a"),
        ("pelargir:mer", "lamedon", "2"),
        ("lamedon:bor", "osgiliath", "2"),
        ("lamedon:mer/pelargir!S", "pelargir", "2"),
    ],
)
def test_a_companion_activates_only_where_he_stops_in_an_unconquered_city_or_stronghold(board, end, standing):
    play = position(board, politics=AT_THE_START)
    play.free.does("companions")
    play.free.chooses(end)
    assert play.standing("gondor") == standing


def test_a_companion_activates_by_moving_with_an_army_but_not_by_retreating():
    play = position("osgiliath:el1,bor", politics="3,0a,2,3,3,0a,0a,0a")
    play.free.moves("osgiliath", "pelargir")
    assert play.standing("gondor") == "2a"

    play = position("osgiliath:el1,bor/dead-marshes:sa1", go="S", politics=SHADOW_AT_WAR)
    play.rolls(*MISSES)
    play.shadow.attacks("dead-marshes", "osgiliath")
    play.shadow.chooses("go-on")
    play.free.chooses("pelargir")
    assert play.standing("gondor") == "2"


def test_a_companion_activates_by_separating_where_he_stands():
    play = position(politics=AT_THE_START, fellowship="dale,p0,c0,h")
    play.free.does("separate")
    play.free.chooses(["strider"], "dale")
    assert play.standing("north") == "3a"


def test_the_ents_count_as_an_attack_even_with_no_hits_and_dreadful_spells_do_not():
    card = "the-ents-awake-huorns"
    play = position("orthanc:is1/fangorn:gtw", politics=AT_THE_START, free_hand=[card])
    play.rolls(1, 1, 1)
    play.free.plays(card)
    assert play.standing("isengard") == "0a"

    play = position(
        "dale:no2/withered-heath:sa1.0.0.1", go="S", politics=SHADOW_AT_WAR, shadow_hand=["dreadful-spells"]
    )
    play.rolls(6)
    play.shadow.plays("dreadful-spells")
    assert (play.at("dale"), play.standing("north")) == ("no1", "3")


def test_stormcrow_moves_a_nation_back_and_a_leader_goes_with_the_last_unit():
    play = position(
        "dale:no1.0.1,gim",
        go="S",
        politics="3,3a,2,2a,3,0a,0a,0a",
        fellowship="hollin,p0,c0,h",
        shadow_hand=["stormcrow"],
    )
    play.shadow.plays("stormcrow")
    play.free.chooses(next(choice for choice in play.free.choices if "regular" in choice))
    assert (play.at("dale"), play.standing("north")) == ("gim", "3a")
