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
    board = f"{NORTHERN_SIEGE}/moria:sa1/gorgoroth:sa3/south-anduin-vale:el1/north-ithilien:go1"
    play = shadow_to_act(board, "XW__/AAM____")
    move(play, "shadow", "hard")
    assert play.at("dol-guldur") and play.at("minas-morgul")


def test_an_army_leaves_a_guard_when_it_marches_out_of_a_stronghold():
    play = shadow_to_act(
        "woodland-realm:el1.1.1/moria:sa2/minas-morgul:sa3/dol-guldur:sa6.2,wit", "____/C______"
    )
    play.shadow.does("move")
    assert "dol-guldur" in move(play, "shadow", "hard")
    assert play.at("dol-guldur")


def test_a_conquered_stronghold_is_not_left_open():
    board = FREE_HOMES.replace("helms-deep:ro3.0.1", "helms-deep!S:is4")
    play = position(f"{board}/{SHADOW_HOMES}", turn=6, go="S", dice="____/A______")
    play.shadow.does("move")
    play.shadow.chooses("helms-deep")
    move(play, "shadow", "hard")
    assert play.at("helms-deep")


def test_an_army_with_a_guard_to_keep_does_not_march_out_and_back():
    board = f"{FREE_HOMES}/{SHADOW_HOMES.replace('is3', 'is3.1,sar')}/moria:sa2/minas-morgul:sa1"
    play = position(board, turn=2, go="S", dice="____/CC_____", politics="3,1a,2,3,2a,0a,0a,2a")
    play.shadow.does("move")
    move(play, "shadow", "hard")
    assert "is" in play.at("orthanc")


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
    assert "Retaking Minas Morgul can stop a Free Peoples win this turn" in best.reason
