import pytest

from rules import Refused
from tests.rules.wotr.play import GAME, position

FREE_LANDS = "minas-tirith:go3.1.1/dol-amroth:go3/rivendell:el0.2.1/erebor:dw1.2.1/grey-havens:el1.1.1"
WAR = f"{FREE_LANDS}/helms-deep!S:is4/lorien!S:sa6.2.0.3/minas-morgul:sa8.2"


def chance(board=WAR, **parts):
    parts = {"turn": 7, "fellowship": "morannon,m1,p0,c4,h", "companions": "bor,leg", **parts}
    return GAME.win_chance(position(board, **parts).state, "free")


def test_the_two_sides_chances_make_one():
    state = position(WAR).state
    assert 0 < GAME.win_chance(state, "free") < 1
    assert GAME.win_chance(state, "free") + GAME.win_chance(state, "shadow") == pytest.approx(1)


def test_progress_helps_and_corruption_and_conquest_hurt():
    assert chance(fellowship="morannon,m3,p0,c4,h") > chance() > chance(fellowship="morannon,m1,p0,c9,h")
    assert chance() > chance(f"{WAR}/woodland-realm!S:sa5/dale!S:sa2/edoras!S:is2")


def test_lopsided_positions_are_called():
    assert chance(fellowship="morannon,m4,p0,c0,h") > 0.9
    assert chance(f"{WAR}/woodland-realm!S:sa5/dale!S:sa2/edoras!S:is2", fellowship="hollin,p0,c8,r") < 0.1


def test_four_points_raise_the_free_peoples_chance():
    far = {"fellowship": "hollin,p0,c4,h"}
    assert chance(f"{WAR}/moria!F:el2/dol-guldur!F:el2", **far) > 0.5 > chance(**far)
    assert chance(f"{WAR}/moria!F:el2/dol-guldur!F:el2", dice="M___/_______", **far) > 0.9


def test_a_finished_game_is_certain_and_a_stranger_has_no_chance_to_ask_for():
    play = position(WAR, fellowship="morannon,m4,p0,c0,h", companions="", dice="C___/A______")
    play.picks("0r")
    play.free.does("fellowship")
    assert (GAME.win_chance(play.state, "free"), GAME.win_chance(play.state, "shadow")) == (1, 0)
    with pytest.raises(Refused):
        GAME.win_chance(play.state, "mordor")


@pytest.mark.parametrize("fellowship", ["rivendell,p0,c{},h", "lorien,p2,c{},r", "morannon,m2,p0,c{},h"])
def test_each_point_of_corruption_lowers_the_chance(fellowship):
    chances = [chance(fellowship=fellowship.format(corruption)) for corruption in range(12)]
    assert chances == sorted(chances, reverse=True) and chances[0] > chances[-1]


def test_each_step_toward_mordor_raises_the_chance():
    chances = [chance(fellowship=f"rivendell,p{progress},c2,h") for progress in range(11)]
    assert chances == sorted(set(chances))
