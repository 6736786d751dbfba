"""Section 14."""

import pytest

from tests.rules.wotr.play import AT_THE_START, position

ONE_HUNTER = "CCMW/+?AM____"


def declaring(fellowship, board="-", **parts):
    play = position(board, phase="F", fellowship=fellowship, **parts)
    play.free.chooses("declare")
    return play


def revealed(fellowship, board="-", *tiles, **parts):
    """It moves, and the Hunt draws a 0 with the Reveal icon."""
    play = position(board, dice=ONE_HUNTER, fellowship=fellowship, **parts)
    play.rolls(6)
    play.picks("0r", *tiles)
    play.free.does("fellowship")
    return play


def tiles_drawn(play):
    return len(play.view.hunt.drawn)


def test_it_moves_any_number_of_times_and_each_die_goes_to_the_hunt_box():
    play = position(dice="CCW_/_______", fellowship="hollin,p11,c0,h")
    play.free.does("fellowship", "will")
    play.free.does("fellowship")
    assert (play.fellowship.progress, play.fellowship.region) == (13, "hollin")
    assert play.view.players["free"].hunting == 2


def test_a_revealed_fellowship_hides_without_moving_and_never_by_itself():
    play = position(fellowship="hollin,p0,c0,r", dice="M___/_______")
    play.ends_turn()
    assert play.free.is_refused_as("declare", "FEL-4")
    play.rolls_action_dice()
    assert play.free.is_refused_as("character:fellowship", "FEL-2")
    play.free.does("hide")
    assert (play.fellowship.hidden, play.fellowship.progress, play.view.players["free"].hunting) == (
        True,
        0,
        0,
    )


def test_a_declaration_through_moria_draws_no_tile_and_heals():
    play = declaring("rivendell,p5,c3,h", "moria:sa9/hollin:sa1")
    assert play.free.is_refused_as("fangorn", "FEL-4")
    play.free.chooses("lorien")
    assert " f=lorien,p0,c2,h," in play.wpn and tiles_drawn(play) == 0
    assert play.free.is_refused_as("declare", "TURN-2")


def test_a_revealed_fellowship_avoids_its_own_strongholds_and_moria_draws_a_tile():
    play = revealed("rivendell,p4,c0,h", "-", "eye")
    assert play.asked == "free fellowship-to" and "must place it" in play.free.prompt.text
    assert play.free.is_refused_as("lorien", "FEL-7") and play.free.is_refused_as("rivendell", "FEL-7")
    play.free.chooses("dimrill-dale")
    assert " f=dimrill-dale,p0,c0,r," in play.wpn and play.view.hunt.drawn == ("0r", "eye")


def test_the_player_picks_the_road_when_it_matters():
    play = revealed("rivendell,p5,c0,h")
    play.free.chooses("dimrill-dale")
    assert play.free.choices == ["safe", "moria"]
    play.free.chooses("safe")
    assert tiles_drawn(play) == 1


@pytest.mark.parametrize(
    ("board", "start", "answers", "extra"),
    [
        ("-", "moria,p0", ["hollin"], 1),
        ("-", "moria,p0", ["moria"], 1),
        ("-", "hollin,p0", ["moria"], 1),
        ("-", "morannon,p1", ["minas-morgul"], 2),
        ("moria#S:el1,sa1", "hollin,p0", ["moria"], 1),
        ("moria!F", "hollin,p0", ["moria"], 0),
        ("lorien!S", "dimrill-dale,p0", ["lorien"], 0),
    ],
)
def test_each_shadow_stronghold_on_the_path_draws_one_tile(board, start, answers, extra):
    play = revealed(f"{start},c0,h", board, "eye", "eye")
    play.free.chooses(*answers)
    assert (tiles_drawn(play), play.asked) == (1 + extra, "shadow action")


def test_at_progress_0_a_revealed_fellowship_stays_where_it_is():
    play = position(go="S", fellowship="hollin,p0,c0,h", shadow_hand=["orc-patrol"])
    play.picks("0r")
    play.shadow.plays("orc-patrol")
    assert " f=hollin,p0,c0,r," in play.wpn


def test_a_path_never_crosses_an_impassable_border():
    assert "moria" not in declaring("lorien,p1,c0,h").free.choices


@pytest.mark.parametrize(
    ("board", "region", "corruption", "gondor"),
    [
        ("-", "minas-tirith", 1, "2a"),
        ("minas-tirith#F:go1,sa1", "minas-tirith", 1, "2a"),
        ("-", "pelargir", 1, "2a"),
        ("pelargir!S", "pelargir", 2, "2"),
        ("-", "lamedon", 2, "2"),
        ("moria!F", "moria", 2, "2"),
    ],
)
def test_declaring_in_place_heals_and_activates_in_an_unconquered_city_or_stronghold(
    board, region, corruption, gondor
):
    play = declaring(f"{region},p0,c2,h", board, politics=AT_THE_START)
    assert "0 regions" not in play.free.prompt.text
    play.free.chooses(region)
    assert (play.fellowship.corruption, play.standing("gondor")) == (corruption, gondor)


def test_healing_repeats_every_turn_and_stops_at_zero_and_surplus_progress_is_lost():
    play = declaring("rivendell,p3,c1,h")
    for _ in range(2):
        play.free.chooses("rivendell")
        assert (play.fellowship.corruption, play.fellowship.progress) == (0, 0)
        play.rolls_action_dice()
        play.ends_turn()
        play.free.chooses("declare")


def test_the_guide_is_changed_once_to_an_equal_and_last():
    play = position(phase="F", fellowship="morannon,p0,c0,h")
    assert play.free.is_refused_as("guide:boromir", "GUIDE-1")
    play.free.chooses("guide:strider")
    assert (play.fellowship.guide, play.free.choices) == ("strider", ["done"])
    assert play.free.is_refused_as("enter-mordor", "TURN-2")


def test_the_guide_is_chosen_again_whenever_anyone_leaves():
    play = position()
    play.free.does("separate")
    play.free.chooses(["peregrin"])
    assert play.free.choices == ["gandalf-grey", "strider"]
    assert play.free.is_refused_as("boromir", "GUIDE-1")


def test_gollum_guides_as_soon_as_the_last_companion_leaves():
    play = position(companions="gim")
    play.free.does("separate")
    play.free.chooses(["gimli"], "hollin")
    assert play.fellowship.guide == "gollum"
    play.shadow.does("skip")
    assert play.free.is_refused_as("will:separate", "SEP-1")


def test_companions_in_the_fellowship_neither_fight_nor_die_with_the_army():
    play = position("hollin:el1/moria:sa1", go="S", fellowship="hollin,p0,c0,h")
    play.rolls(6, 1)
    play.shadow.attacks("moria", "hollin")
    assert (play.throws()[1][1], len(play.fellowship.companions)) == (1, 7)


@pytest.mark.parametrize("state", ["h", "r"])
def test_a_group_separates_as_far_as_progress_plus_its_highest_level(state):
    play = position(fellowship=f"rivendell,p5,c0,{state}", dice=ONE_HUNTER)
    play.free.does("separate")
    play.free.chooses(["legolas", "meriadoc"], "gandalf-grey")
    assert "dale" in play.free.choices and "erebor" not in play.free.choices
    play.free.chooses("woodland-realm")
    assert (play.at("woodland-realm"), play.fellowship.progress, play.asked) == (
        "leg,mer",
        5,
        "shadow action",
    )


def test_companions_who_separate_in_a_siege_go_inside():
    play = position("rivendell#F:el1,sa1", fellowship="rivendell,p3,c0,h", companions="gtg,leg")
    play.free.does("separate")
    play.free.chooses(["legolas"])
    assert (play.at("rivendell"), play.asked) == ("el1,sa1,leg", "shadow action")


def test_leaving_the_fellowship_as_it_is_takes_one_press():
    assert position(phase="F").free.prompt.option(("done",)).finishes
