"""As Shadow, the hard level does not give the Free Peoples a military win."""

from random import Random

from tests.rules.wotr.computer.moves import move
from tests.rules.wotr.play import GAME, position

FREE_HOMES = (
    "rivendell:el0.2.1/grey-havens:el1.1.1/erebor:dw1.2.1/the-shire:no1/dale:no1.0.1/helms-deep:ro3.0.1"
    "/edoras:ro1.1/minas-tirith:go3.1.1/dol-amroth:go3/pelargir:go1/lorien:el0.2.1"
)
SHADOW_HOMES = "morannon:sa5/mount-gundabad:sa2/umbar:se3/orthanc:is3"
NORTHERN_SIEGE = "woodland-realm#F:el1.1.1,sa6.2.0.3,wit"


def shadow_to_act(board, dice):
    return position(f"{FREE_HOMES}/{SHADOW_HOMES}/{board}", turn=6, go="S", dice=dice)


def test_a_stronghold_is_besieged_when_the_free_peoples_hold_four_points():
    play = shadow_to_act(
        f"{NORTHERN_SIEGE}/moria:sa2/dol-guldur!F:el1/minas-morgul!F:go1/gorgoroth:sa4", "____/AA_____"
    )
    assert move(play, "shadow", "hard")[:3] == ["army:attack", "gorgoroth", "minas-morgul"]


def test_an_empty_stronghold_is_manned_before_raiders_walk_in():
    play = shadow_to_act(
        f"{NORTHERN_SIEGE}/moria!F:el1/minas-morgul:sa3/north-anduin-vale:el1", "CC__/MA_____"
    )
    move(play, "shadow", "hard")
    assert play.at("dol-guldur")


def test_an_army_leaves_a_guard_when_it_marches_out_near_raiders():
    play = shadow_to_act(
        "woodland-realm:el1/moria!F:el1/minas-morgul:sa3/dol-guldur:sa7.2.0.1/dimrill-dale:el1",
        "CC__/C______",
    )
    play.shadow.does("move")
    assert "dol-guldur" in move(play, "shadow", "hard")
    assert play.at("dol-guldur")


def test_the_last_two_points_come_before_a_distant_rescue():
    conquests = "lorien!S:sa1/helms-deep!S:is1/rivendell!S:sa1/dol-amroth!S:se1"
    board = f"{conquests}/{SHADOW_HOMES}/{NORTHERN_SIEGE}/moria!F:el2/dol-guldur!F:el2/minas-morgul:sa6.0.0.1"
    play = position(f"{board}/minas-tirith:go3.1.1", turn=9, go="S", dice="____/C______")
    assert move(play, "shadow", "hard")[:2] == ["character:attack", "woodland-realm"]


def test_a_hint_says_that_the_game_is_at_stake():
    play = shadow_to_act(
        f"{NORTHERN_SIEGE}/moria:sa2/dol-guldur!F:el1/minas-morgul!F:go1/nurn:sa4", "____/AAA____"
    )
    best = GAME.hints(play.state, "shadow", Random(0))[0]
    assert "will win this turn, and retaking Minas Morgul is the way to stop them" in best.reason
