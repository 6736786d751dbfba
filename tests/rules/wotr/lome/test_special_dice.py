import pytest

from tests.rules.wotr.cards.dealing import IN_MORDOR
from tests.rules.wotr.lome.table import (
    LOME,
    field,
    hunted,
    in_the_box,
    lome,
    next_turn,
    unused,
)
from tests.rules.wotr.play import AT_THE_START, Play

KEEPERS = "rivendell:el2,elr/lorien:el2,gal"
FOUR = ("muster",) * 4


def roll(play, hunt, *faces):
    play.picks(*faces)
    play.shadow.chooses(str(hunt))
    return play


def test_l1_the_keeper_as_starting_guide_is_public_and_brings_the_narya_die():
    play = Play(LOME)
    play.free.chooses("gandalf-keeper", "gandalf-grey")
    assert play.shadow.view.versions == ("gandalf-keeper",)
    assert play.wpn.startswith("wpn1 base-2e+lome t1 F ")
    assert play.wpn.endswith(" r=3/0 fl=- v=a:gtg sd=-,-,?,-,- er=FFF lf=-")
    play.rolls_action_dice()
    assert len(unused(play, "free")) == 5


def test_l1_behind_strider_he_is_secret_and_taking_over_in_phase_2_is_too_late():
    play = Play(LOME)
    play.free.chooses("gandalf-keeper", "strider")
    assert (play.shadow.view.versions, play.free.view.versions) == ((), ("gandalf-keeper",))
    play.free.chooses("guide:gandalf-grey")
    assert play.shadow.view.versions == ("gandalf-keeper",)
    play.rolls_action_dice()
    assert len(unused(play, "free")) == 4


def test_l2_the_narya_die_is_earned_by_moving_and_its_eye_is_no_move():
    play = lome(turn=2, v="a:gtg", sd="-,-,+Y,-,-", dice="C___/_______")
    next_turn(play)
    play.free.chooses("done")
    assert field(play, "sd") == "-,-,-,-,-" and "0" in play.shadow.choices
    roll(play, 0).free.does("fellowship")
    next_turn(play)
    assert field(play, "sd") == "-,-,?,-,-"


def test_l3_one_special_die_is_kept_and_it_must_be_an_eye_if_there_is_one():
    def rolled(narya):
        play = lome(KEEPERS, phase="H", v="a:gtg", sd="?,?,?,-,-")
        return roll(play, 0, *FOUR, *["army"] * 7, "muster", "event", narya)

    play = rolled("character")
    assert play.free.choices == ["vilya", "nenya", "narya"]
    play.free.chooses("nenya")
    assert unused(play, "free") == [*FOUR, "event"] and field(play, "sd") == "o,E,o,-,-"
    play = rolled("eye")
    assert unused(play, "free") == [*FOUR] and field(play, "sd") == "o,o,+Y,-,-"


def test_l4_a_keepers_eye_is_a_shadow_die_in_the_hunt_box():
    parts = {"sd": "+Y*,-,-,-,-", "dice": "C___/+?AAAAAA"}
    play = hunted(lome(KEEPERS, **parts), rolls=(5, 5))
    (hunt,) = [event.facts for event in play.events if event.kind == "hunt-roll"]
    assert (len(hunt["dice"]), hunt["needed"]) == (2, 6)
    play = hunted(lome(KEEPERS, fellowship=IN_MORDOR, **parts), "eye", rolls=())
    assert "Nenya" in play.free.prompt.options[1].label and "would deal 2" in play.free.prompt.text


@pytest.mark.parametrize(("allocated", "first"), [(3, "free"), (2, "shadow")])
def test_l5_the_side_that_rolled_more_dice_keeps_first(allocated, first):
    play = roll(lome(f"{KEEPERS}/moria:bal,got", phase="H", sd="?,?,-,?,?"), allocated)
    assert play.asked == f"{first} special-die"
    assert "Vilya: Army★" in play.log and "Gothmog: Army★" in play.log


@pytest.mark.parametrize(("white", "left"), [("/fangorn:gtw", "?,!,-,-,-"), ("", "?,?,-,-,-")])
def test_l6_a_kept_star_costs_the_die_once_gandalf_the_white_is_in_play(white, left):
    play = lome(KEEPERS + white, phase="H", sd="?,?,-,-,-")
    roll(play, 0, *FOUR, *["army"] * 7, "army*", "character*").free.chooses("nenya")
    next_turn(play)
    assert field(play, "sd") == left and play.at("lorien") == "el2,gal"


def test_l7_card_draw_neither_plays_a_card_nor_takes_a_ring():
    play = lome(
        f"{KEEPERS}/erebor:gim", politics=AT_THE_START, sd="D,o,-,-,-", dice="____/A______", hands=["athelas"]
    )
    assert play.free.choices == ["card-draw:draw", "card-draw:gimli", "card-draw:skip"]
    assert play.free.is_refused_as("ring", "SDIE-8")


def test_a_ring_changes_only_standard_dice_and_its_user_says_which_ring():
    play = lome(KEEPERS, sd="M,o,-,-,-", dice="E___/A______")
    play.free.chooses("ring")
    assert {id.partition(":")[0] for id in play.free.choices} == {"event"}
    play.free.chooses("event:muster", "nenya")
    assert (field(play, "er"), field(play, "r"), field(play, "sd")) == ("FSF", "2*/1", "M,o,-,-,-")
    play.free.does("skip", "muster")
    assert (field(play, "sd"), field(play, "d")) == ("_,o,-,-,-", "M___/A______")


def test_a_keeper_die_that_moves_the_fellowship_is_a_free_peoples_die_in_the_box():
    play = hunted(lome("lorien:gal", sd="-,C*,-,-,-", dice="____/A______"), rolls=())
    assert (field(play, "sd"), in_the_box(play, "free"), field(play, "d")) == (
        "-,+C*,-,-,-",
        1,
        "____/A______",
    )


def test_the_mirror_cannot_turn_a_keeper_die_but_the_lidless_eye_can_turn_a_minions():
    play = lome("lorien:gal", v="a:gtg", sd="-,C*,-,-,-", dice="E___/A______", hands=["mirror-of-galadriel"])
    play.free.plays("mirror-of-galadriel")
    assert unused(play, "free") == ["character"]
    play = lome("minas-morgul:got", go="S", sd="-,-,-,-,M", dice="C___/E______", hands=["the-lidless-eye"])
    play.shadow.plays("the-lidless-eye")
    play.shadow.chooses("gothmog")
    assert (field(play, "sd"), in_the_box(play)) == ("-,-,-,-,+Y*", 1)


def test_dwarven_rings_come_after_the_kept_die_and_before_the_lore():
    parts = {"phase": "H", "sd": "?,-,-,-,-", "table": ["the-lore-of-the-elven-rings"]}
    play = roll(lome(KEEPERS, options={"dwarven_rings": 1}, **parts), 0, *FOUR, *["army"] * 7, "eye*")
    assert play.free.choices == ["muster", "muster:roll-on", "done"]
    play.free.chooses("done")
    assert play.asked == "shadow lore"
