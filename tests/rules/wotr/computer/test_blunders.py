"""Each position holds a kind of blunder that the computer must not make."""

from random import Random

import pytest

import rules
from tests.rules.wotr.computer.moves import move
from tests.rules.wotr.play import AT_THE_START, GAME, position

pytestmark = pytest.mark.parametrize("level", ["normal", "hard"])

HOMES = "rivendell:el0.2.1/grey-havens:el1.1.1/erebor:dw1.2.1/the-shire:no1"
GONDOR = "minas-tirith:go3.1.1/dol-amroth:go3/pelargir:go1"
ROHAN = "helms-deep:ro3.0.1/edoras:ro1.1"
SEVEN_POINTS = "helms-deep!S:is4/edoras!S:is2/lorien!S:sa6.2.0.3/woodland-realm!S:sa4"
MORDOR = (
    "minas-morgul:sa8.2.0.2/morannon:sa5/dol-guldur:sa3/moria:sa3/mount-gundabad:sa3/orthanc:is3/umbar:se3"
)


def late_in_the_race(dice):
    board = f"{HOMES}/{GONDOR}/{SEVEN_POINTS}/{MORDOR}"
    return position(board, turn=7, fellowship="dagorlad,p0,c0,h", companions="str,bor,leg", dice=dice)


def test_an_uncorrupted_fellowship_moves_when_shadow_has_seven_points(level):
    assert move(late_in_the_race("C___/A______"), "free", level)[0] == "character:fellowship"


def test_an_elven_ring_gets_the_fellowship_to_the_gate(level):
    assert move(late_in_the_race("E___/A______"), "free", level)[:3] == [
        "ring",
        "event:character",
        "character:fellowship",
    ]


def test_gandalf_returns_in_fangorn_when_saruman_is_ill_guarded(level):
    play = position(f"{HOMES}/orthanc:is1,sar", companions="str,bor,leg", dice="W___/A______")
    assert move(play, "free", level) == ["will:gandalf-white", "fangorn"]


def test_strider_is_not_crowned_in_the_path_of_the_witch_king(level):
    board = f"{GONDOR}/north-ithilien:sa8.2.0.3,wit/erech:str"
    play = position(board, companions="bor,leg", dice="C___/A______")
    play.free.does("companions")
    assert move(play, "free", level)[-1] == "dol-amroth"


def test_a_besieged_stronghold_is_defended_with_cards(level):
    play = position(
        "lorien#F:el1.2.1,sa7.1.0.3",
        go="S",
        free_hand=["kindred-of-glorfindel", "swords-in-eriador", "challenge-of-the-king"],
        shadow_hand=["monsters-roused"],
    )
    play.shadow.attacks("lorien", "lorien")
    play.shadow.chooses("monsters-roused")
    assert GAME.computer(play.state, "free", Random(0), level) != ("none",)


def test_the_first_action_leaves_a_guard_at_both_crossings(level):
    start = GAME.to_position(opening()).split()
    dice = next(part for part in start if part.startswith("d="))
    for seed in range(3):
        play = position()
        play.state = GAME.from_position(" ".join(start).replace(dice, "d=X___/A______"))
        play.free.chooses("muster-army:move")
        move(play, "free", level, seed)
        assert play.at("fords-of-isen") and play.at("osgiliath")


def opening():
    chance = rules.Seeded(b"opening")
    state = GAME.start({}, chance).state
    for seat, answer in (("free", "done"), ("shadow", "1")):
        state = GAME.apply(state, seat, (answer,), chance).state
    return state


def test_shadow_keeps_its_only_elite_on_the_way_to_a_siege(level):
    play = position("orthanc:is4.1/fords-of-isen:ro2/helms-deep:ro3", go="S")
    play.rolls(1, 1, 1, 1, 1, 6, 1)
    play.shadow.attacks("orthanc", "fords-of-isen")
    assert move(play, "shadow", level)[0] == "lose:isengard-1r"


def test_the_witch_king_joins_the_army_that_is_about_to_fight(level):
    board = f"{GONDOR}/{HOMES}/woodland-realm#F:el1.1.1,sa5.1/minas-morgul:sa8.1/barad-dur:sa4.1"
    play = position(board, go="S", dice="____/M______")
    play.shadow.does("witch-king")
    assert move(play, "shadow", level) == ["woodland-realm"]


def test_gondor_is_not_brought_to_war_before_mordor_has_moved(level):
    board = f"{GONDOR}/{ROHAN}/{HOMES}/lorien:el1.2.1/woodland-realm:el1.1.1/dale:no1.0.1/west-harondor:se3.1"
    board += "/barad-dur:sa4.1.0.1/gorgoroth:sa3/morannon:sa5.0.0.1/dol-guldur:sa5.1.0.1,wit"
    play = position(board, go="S", dice="____/A______", politics="3a,0a,1a,3a,3a,0a,0a,0a")
    move(play, "shadow", level)
    assert play.standing("gondor") == "1a"


def test_an_army_does_not_shuttle_between_two_conquests(level):
    board = "dale!S:sa5.0.0.2/woodland-realm!S:sa1/carrock:no1.1/iron-hills:dw1/erebor:dw2.3.1/" + GONDOR
    play, marches = position(board, go="S", dice="____/AAAAAAA"), []
    for _ in range(5):
        answers = move(play, "shadow", level)
        marches += zip(answers[1::3], answers[2::3], strict=False) if answers[0] == "army:move" else []
    assert not [(source, end) for source, end in marches if (end, source) in marches]


def test_saruman_is_guarded_against_the_ents(level):
    play = position(
        f"orthanc:is1,sar/fangorn:gtw/{MORDOR.replace('/orthanc:is3', '')}", go="S", dice="____/M______"
    )
    play.shadow.does("recruit")
    assert move(play, "shadow", level) == ["isengard-elite:orthanc"]


def test_the_lidless_eye_turns_idle_dice_on_a_fellowship_near_the_crack(level):
    play = position(
        f"{HOMES}/{GONDOR}/{SEVEN_POINTS}",
        turn=9,
        go="S",
        fellowship="morannon,m3,p0,c7,h",
        companions="",
        dice="CC__/EEEE___",
        shadow_hand=["the-lidless-eye"],
        politics=AT_THE_START,
    )
    assert move(play, "shadow", level)[:3] == ["event:card", "the-lidless-eye", "event"]


def test_the_fellowship_is_not_declared_in_a_shadow_stronghold(level):
    board = f"{HOMES}/{GONDOR}/{MORDOR.replace('/dol-guldur:sa3', '')}"
    play = position(board, phase="F", fellowship="narrows-of-the-forest,p1,c2,h", companions="str,bor,leg")
    assert GAME.computer(play.state, "free", Random(0), level) == ("done",)


def test_a_crowd_of_companions_shields_ring_bearers_who_are_half_corrupted(level):
    play = position(
        f"{HOMES}/{GONDOR}/{SEVEN_POINTS}/{MORDOR}",
        fellowship="eastern-emyn-muil,p0,c6,h",
        companions="leg,bor,gim,mer,per",
        dice="C___/+?A_____",
    )
    play.rolls(6)
    play.picks("1")
    play.free.does("fellowship")
    assert GAME.computer(play.state, "free", Random(0), level) in (("random",), ("guide",))


def test_the_dice_that_would_reach_mordor_are_not_traded_to_retake_a_city(level):
    board = "iron-hills:dw1/dale!S/woodland-realm!S:sa4.1.0.3,wit/erebor#F:dw2.0.2,sa0.0.0.3,se0.1"
    board += "/helms-deep!S:is1.4/dol-amroth!S:se2/pelargir!S:sa3/edoras:ro2.2/minas-tirith:go4.1.1"
    board += "/grey-havens:el1.1.1/ered-luin:dw1/the-shire:no1/rivendell:el0.3.1/lorien:el1.3.1"
    board += "/moria:sa2/dol-guldur:sa5/orthanc:is2/mount-gundabad:sa2/morannon:sa2/umbar:se3/angmar:sa1"
    board += "/minas-morgul:sa5"
    play = position(
        board, turn=8, fellowship="dagorlad,p0,c8,r", companions="leg,bor,gim,mer", dice="CC____/+?XX_____"
    )
    assert move(play, "free", level)[0] == "character:hide"


def test_the_witch_king_joins_a_siege_that_waits_for_help(level):
    board = f"{GONDOR}/{ROHAN}/{HOMES}/woodland-realm#F:el1.0.1,sa4.0.0.1/dale:no3.0.1/lorien:el1.2.1"
    board += "/dol-guldur:sa2/moria:sa4/north-ithilien:sa5.0.0.1/gorgoroth:sa9.1.0.1/west-harondor:se6.2"
    board += "/orthanc:is3.1,sar/osgiliath:go2/bree:no1/north-downs:no0.1/carrock:no1/iron-hills:dw1"
    play = position(board, go="S", dice="____/M______", politics="3,0a,2,3a,2a,0a,0a,1a")
    play.shadow.does("witch-king")
    assert move(play, "shadow", level) == ["woodland-realm"]


def test_cruel_weather_is_not_discarded_for_being_of_no_use_yet(level):
    hand = ["cruel-weather", "denethors-folly", "lure-of-the-ring", "orc-patrol", "the-king-is-revealed"]
    play = position(
        f"{HOMES}/{GONDOR}/{ROHAN}/{MORDOR}", phase="R", fellowship="rivendell,p6,c1,h", shadow_hand=hand
    )
    assert GAME.computer(play.state, "shadow", Random(0), level) != ("cruel-weather",)


def test_nazgul_search_is_followed_by_a_flight_to_the_fellowship(level):
    sieges = "rivendell#F:el2.0.1,sa4.1.0.2/erebor#F:dw1.2.1,sa6.1.0.3,se2,wit"
    play = position(
        f"{sieges}/{GONDOR}/{ROHAN}/lorien:el1.2.1/woodland-realm:el0.3.1/grey-havens:el1.1.1/dale:el1",
        go="S",
        fellowship="narrows-of-the-forest,p1,c2,h",
        dice="____/E______",
        shadow_hand=["nazgul-search"],
    )
    play.shadow.does("card")
    play.shadow.chooses("nazgul-search")
    assert "narrows-of-the-forest" in move(play, "shadow", level)


def test_the_corsairs_land_in_strength_where_they_must_fight(level):
    play = position(
        f"{HOMES}/pelargir:go1,mer/dol-amroth:go4/minas-tirith:go3.1.1/umbar:se3/dol-guldur:sa5.1",
        go="S",
        dice="____/E______",
        shadow_hand=["corsairs-of-umbar"],
    )
    play.shadow.does("card")
    play.shadow.chooses("corsairs-of-umbar")
    play.shadow.chooses("pelargir")
    assert len(GAME.computer(play.state, "shadow", Random(0), level)) > 1


def test_an_attack_on_a_stronghold_goes_on_to_lay_the_siege(level):
    board = f"{HOMES}/{GONDOR}/westemnet:ro1.1.1/helms-deep!S:is2/orthanc:is1,sar/dol-guldur!F:el1"
    board += "/edoras!S:is1.2/moria:sa5/mount-gundabad:sa5/angmar:sa3/minas-morgul:sa7/morannon:sa5/umbar:se5"
    play = position(board, turn=8, dice="C___/E______")
    play.free.attacks("westemnet", "helms-deep")
    play.shadow.chooses("withdraw")
    assert move(play, "free", level)[0] != "none"


def test_an_elven_ring_is_not_spent_before_an_urgent_muster(level):
    board = f"{HOMES}/{GONDOR}/{SEVEN_POINTS}/{MORDOR}/lossarnach!S:se8.2,wit"
    play = position(
        board, turn=7, fellowship="dagorlad,p0,c0,h", companions="str,bor,leg", dice="ME__/A______"
    )
    assert move(play, "free", level)[0] == "muster:recruit"
    assert move(play, "shadow", level) and move(play, "free", level)[:2] == ["ring", "event:character"]


def test_aragorn_flees_toward_an_army_that_can_keep_him_safe(level):
    board = "minas-tirith:go3.1.1,ara/west-harondor:se7.3/erebor:dw1.2.1/lorien:el1.3.1"
    play = position(board, companions="bor,leg", dice="C___/A______")
    play.free.does("companions")
    assert move(play, "free", level)[0] == "parth-celebrant"
