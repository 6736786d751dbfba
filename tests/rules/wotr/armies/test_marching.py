"""Moving Armies, stacking and capture (sections 9 and 12, POL-7, POL-8)."""

import pytest

from tests.rules.wotr.play import AT_THE_START, figures, position

NORTH_AT_PEACE = "0a,0a,0a,3,0a,0a,0a,0a"
ROHAN_AT_PEACE = "0a,0a,0a,0a,3,0a,0a,0a"


def moving(board, *answers, go="F", die="muster-army", **parts):
    play = position(board, go=go, **parts)
    seat = play.free if go == "F" else play.shadow
    seat.does("move", die)
    seat.chooses(*answers)
    return play, seat


def test_no_figure_moves_twice_in_one_action():
    play, free = moving("pelargir:go3/lossarnach:go2", "pelargir", "lossarnach", figures("gondor", 3))
    free.chooses("lossarnach", "minas-tirith")
    assert free.is_refused_as(figures("gondor", 5), "MOVE-4")
    free.chooses(figures("gondor", 2))
    play.shadow.does("skip")
    free.moves("lossarnach", "minas-tirith", die="will")
    assert play.at("minas-tirith") == "go5"


def test_the_second_move_may_take_those_left_behind_but_not_those_who_arrived():
    play, free = moving("pelargir:go3", "pelargir", "lamedon", figures("gondor", 1))
    assert free.is_refused_as("lamedon", "MOVE-4")
    free.sends("pelargir", "osgiliath", figures("gondor", 1))
    assert (play.at("pelargir"), play.at("osgiliath"), play.asked) == ("go1", "go1", "shadow action")


def test_a_character_result_takes_a_leader_and_a_leader_is_never_left_alone():
    play, free = moving("fords-of-isen:ro2.0.1", "fords-of-isen", "helms-deep", die="character")
    assert free.is_refused_as(figures("rohan", 1), "MOVE-2")
    assert free.is_refused_as(figures("rohan", leaders=1), "MOVE-3")
    free.chooses(figures("rohan", 1, leaders=1))
    assert play.asked == "shadow action"

    _, free = moving("fords-of-isen:ro2.0.1", "fords-of-isen", "helms-deep")
    legal = [figures("rohan", 1), figures("rohan", 1, leaders=1), figures("rohan", 2, leaders=1)]
    assert sorted(free.prompt.answers()) == sorted(map(tuple, legal))
    assert free.is_refused_as(figures("rohan", 2), "MOVE-3")


def test_characters_and_nazgul_may_stay_behind_alone():
    play, _ = moving("nurn:sa1.0.0.1,mou", "nurn", "gorgoroth", figures("sauron", 1), go="S")
    assert play.at("nurn") == "sa0.0.0.1,mou"


def test_saruman_never_moves_with_an_army():
    _, shadow = moving("orthanc:is2,sar", "orthanc", "gap-of-rohan", go="S")
    assert shadow.is_refused_as(["isengard-regular", "saruman"], "CMOVE-6")
    assert position("orthanc:is2,sar", go="S").shadow.is_refused_as("character:move", "MOVE-2")


def test_units_over_the_stacking_limit_go_to_reinforcements_at_the_end_of_the_action():
    play, free = moving("lossarnach:go10/pelargir:go0.1.1", "pelargir", "lossarnach")
    assert "STACK-2" in free.prompt.warn(free.prompt.suggested)
    free.chooses(figures("gondor", 0, 1, 1), "done")
    assert sorted(free.prompt.answers()) == [("gondor-elite",), ("gondor-regular",)]
    free.chooses(["gondor-regular"])

    assert (play.at("lossarnach"), play.view.casualties) == ("go9.1.1", ())
    assert play.view.reinforcements["gondor-regular"] == 6


def test_the_second_move_can_undo_an_overstack():
    play, free = moving("lossarnach:go10/pelargir:go2", "pelargir", "lossarnach", figures("gondor", 2))
    free.sends("lossarnach", "osgiliath", figures("gondor", 2))
    assert (play.at("lossarnach"), play.asked) == ("go10", "shadow action")


def test_two_full_armies_are_trimmed_to_ten():
    play, shadow = moving("nurn:sa10/gorgoroth:se10", "nurn", "gorgoroth", figures("sauron", 10), go="S")
    shadow.chooses("done", figures("sauron", 5), figures("sauron", 2) + figures("southrons", 3))
    assert play.at("gorgoroth") == "sa3,se7"


def test_a_nation_not_at_war_crosses_no_border_except_in_retreat():
    _, free = moving("dale:no2", "dale", politics=NORTH_AT_PEACE)
    assert {"northern-rhovanion", "old-forest-road"} <= set(free.choices)
    assert free.is_refused_as("erebor", "POL-7")

    play = position("dale:no2/withered-heath:sa1", go="S", politics=NORTH_AT_PEACE)
    play.rolls(1, 1, 1)
    play.shadow.attacks("withered-heath", "dale")
    play.shadow.chooses("go-on")
    play.free.chooses("erebor")
    play.shadow.chooses("none")
    play.free.does("move")
    play.free.chooses("erebor")
    assert play.free.choices == ["dale"]
    assert play.free.is_refused_as("iron-hills", "POL-7")


def test_being_with_a_nation_at_war_changes_nothing():
    _, free = moving("folde:go2,ro1", "folde", "druadan-forest", politics=ROHAN_AT_PEACE)
    assert free.is_refused_as(["gondor-regular", "rohan-regular"], "POL-7")


def test_a_unit_stays_with_a_leader_who_cannot_cross():
    _, free = moving("folde:go2,ro0.0.1", "folde", "druadan-forest", politics=ROHAN_AT_PEACE)
    assert list(free.prompt.answers()) == [("gondor-regular",)]
    _, free = moving("folde:go1,ro0.0.1", "folde", politics=ROHAN_AT_PEACE)
    assert free.is_refused_as("druadan-forest", "POL-7")


def test_shadow_keeps_out_of_other_nations_until_it_is_at_war():
    _, shadow = moving("moria:sa2.0.0.1", "moria", go="S", politics=AT_THE_START)
    assert shadow.choices == ["dimrill-dale", "hollin"]


@pytest.mark.parametrize(("region", "rule"), [("moria", "MOVE-5"), ("bree", "MOVE-1"), ("hollin", "MOVE-1")])
def test_an_army_moves_to_a_neighbour_with_no_enemy_unit(region, rule):
    _, free = moving("hollin:el1/moria:sa1", "hollin")
    assert free.is_refused_as(region, rule)


def test_an_impassable_border_is_named():
    _, free = moving("lorien:el1", "lorien")
    assert free.is_refused_as("moria", "TERM-11")


@pytest.mark.parametrize(
    ("source", "region", "points"),
    [("fangorn", "westemnet", 0), ("folde", "edoras", 1), ("fords-of-isen", "helms-deep", 2)],
)
def test_entering_an_empty_settlement_captures_it_and_lone_companions_are_unharmed(source, region, points):
    mark = "!S" * (source == "folde")
    play, _ = moving(f"{source}{mark}:is1/{region}:leg", source, region, figures("isengard", 1), go="S")
    assert (region in play.view.captured, play.points("shadow"), play.at(region)) == (True, points, "is1,leg")


def test_control_lasts_without_a_garrison_until_a_recapture_restores_it():
    play = position("pelargir!S:se1/lamedon:go1", go="S", politics="0a,0a,0a,0a,0a,0a,0a,2a")
    play.shadow.moves("pelargir", "west-harondor")
    assert play.points("shadow") == 1
    play.free.moves("lamedon", "pelargir")
    assert (play.points("shadow"), play.points("free"), play.standing("southrons")) == (0, 0, "2a")

    play.shadow.does("skip")
    play.free.does("recruit")
    assert "gondor-elite:pelargir" in play.free.choices


def test_a_fortification_is_never_captured():
    play, _ = moving("orthanc:is1", "orthanc", "fords-of-isen", figures("isengard", 1), go="S")
    assert not play.view.captured


def test_every_move_on_a_crowded_board_is_offered():
    _, shadow = moving("dol-guldur:sa3.2.0.2,se2.1,wit", "dol-guldur", go="S")
    assert len(shadow.choices) == 7
    shadow.chooses("southern-mirkwood")
    assert len(set(shadow.prompt.answers())) == (4 * 3 * 3 * 2 - 1) * 3 * 2


def test_a_card_move_offers_each_road_that_matters_and_captures_on_the_way():
    board = "fords-of-isen:is5/eastemnet:is1/fangorn:is0.1,sa9"
    play = position(board, go="S", shadow_hand=["shadows-gather"])
    play.shadow.plays("shadows-gather")
    play.shadow.chooses("fords-of-isen", "eastemnet")

    assert {"fangorn+eastemnet", "westemnet+eastemnet"} <= set(play.shadow.choices)
    play.shadow.chooses("westemnet+eastemnet")
    play.shadow.chooses(figures("isengard", 5))
    assert (play.at("eastemnet"), play.view.captured) == ("is6", {"westemnet"})


def leaves_by_moving(play):
    play.shadow.moves("orthanc", "gap-of-rohan")


def leaves_by_advancing(play):
    play.rolls(6, 6, 1)
    play.shadow.attacks("orthanc", "fords-of-isen")
    play.shadow.chooses("all")


def leaves_by_retreating(play):
    play.shadow.does("skip")
    play.rolls(1, 1, 1, 1)
    play.free.attacks("fords-of-isen", "orthanc")
    play.shadow.chooses("field", "none")
    play.free.chooses("go-on")
    play.shadow.chooses("gap-of-rohan")
    play.free.chooses("all")


def leaves_by_a_card(play):
    play.shadow.plays("shadows-gather")
    play.shadow.chooses("orthanc", "south-dunland")
    while play.asked != "free action":
        play.shadow.chooses(next(play.shadow.prompt.answers()))


@pytest.mark.parametrize(
    "leave", [leaves_by_moving, leaves_by_advancing, leaves_by_retreating, leaves_by_a_card]
)
def test_saruman_and_an_enemy_companion_stay_however_the_army_leaves(leave):
    hand = ["shadows-gather"] if leave in (leaves_by_retreating, leaves_by_a_card) else []
    play = position("orthanc:is2,leg,sar/fords-of-isen:ro1/south-dunland:is1", go="S", shadow_hand=hand)
    leave(play)
    assert play.at("orthanc").removeprefix("ro1,") == "leg,sar"
