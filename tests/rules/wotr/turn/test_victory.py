"""Section 18."""

import pytest

from tests.rules.wotr.play import GAME, position

EIGHT = "minas-tirith!S/helms-deep!S/lorien!S/erebor!S"
FOUR_FOR_THE_FREE = "moria!F/orthanc!F"


def last_step(corruption, companions):
    play = position(fellowship=f"morannon,m4,p0,c{corruption},h", companions=companions)
    play.picks("3")
    play.free.does("fellowship")
    return play


@pytest.mark.parametrize(
    ("answer", "corruption", "result"), [("corruption", 12, "shadow corruption"), ("guide", 11, "free ring")]
)
def test_the_last_tile_is_resolved_before_the_last_step(answer, corruption, result):
    play = last_step(10, "bor,leg")
    assert "VIC-1" in play.free.prompt.option(("corruption",)).warning
    play.free.chooses(answer)
    assert (play.fellowship.corruption, play.result, GAME.prompts(play.state)) == (corruption, result, {})
    assert "over" in play.shadow.is_refused("pass")


def test_the_damage_comes_first_and_the_log_does_not_claim_the_crack_of_doom():
    play = last_step(11, "")
    play.free.chooses("gollum")
    assert play.result == "shadow corruption"
    assert "reaches the Crack of Doom, but too late." in play.log


def test_ten_points_win_only_at_the_end_of_the_turn():
    play = position(f"{EIGHT}/dale!S/west-harondor:se1/lamedon:go1/druadan-forest:go1", go="S")
    play.shadow.moves("west-harondor", "pelargir")
    assert (play.points("shadow"), play.result) == (10, None)
    start = play.state

    play.ends_turn()
    assert play.result == "shadow military"

    play.state = start
    play.free.moves("druadan-forest", "minas-tirith")
    play.ends_turn()
    assert (play.points("shadow"), play.result) == (8, None)


def test_the_ring_beats_ten_points():
    play = position(f"{EIGHT}/rivendell!S", fellowship="morannon,m4,p0,c0,h")
    play.picks("0r")
    play.free.does("fellowship")
    assert play.result == "free ring"


@pytest.mark.parametrize(
    ("board", "result"),
    [
        (f"{EIGHT}/rivendell!S/{FOUR_FOR_THE_FREE}", "shadow military"),
        (f"{EIGHT}/dale!S/bree!S/{FOUR_FOR_THE_FREE}", "free military"),
        ("moria!F#F:el1,sa9/angmar!F/far-harad!F", "free military"),
        ("moria!F/angmar!F/nurn!F", None),
    ],
)
def test_the_victory_check_tests_shadow_first(board, result):
    play = position(board)
    play.ends_turn()
    assert play.result == result


def test_idling_into_corruption_comes_before_a_military_win():
    play = position(FOUR_FOR_THE_FREE, fellowship="morannon,m1,p0,c11,h")
    play.ends_turn()
    assert play.result == "shadow corruption"
