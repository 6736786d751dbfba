"""Section 16."""

import pytest

from tests.rules.wotr.play import position


def climbs(tile, *, box=0, moved=0, at="m1,p0,c0,h", dice=(), **parts):
    special = "-" if len(tile) < 4 else f"p:{tile}"
    line = f"{'+C' * moved}CC/{'+?' * box}A"
    play = position(dice=line, fellowship=f"morannon,{at}", tiles=special, **parts)
    play.picks(tile)
    play.rolls(*dice)
    play.free.does("fellowship")
    return play


@pytest.mark.parametrize(
    ("board", "fellowship"), [("-", "morannon,p2,c0,h"), ("minas-morgul!F", "minas-morgul,p0,c0,r")]
)
def test_entering_returns_the_eyes_and_adds_the_special_tiles(board, fellowship):
    play = position(board, phase="F", fellowship=fellowship, tiles="y:elven-rope;d:eye-1,3-1;x:eye-2")
    play.free.chooses("enter-mordor")

    region, *_, state = fellowship.split(",")
    assert f" f={region},m0,p0,c0,{state}," in play.wpn
    assert " h=p:elven-rope;d:3-1;x:eye-1 " in play.wpn
    assert play.free.is_refused_as("declare", "MOR-3") and play.free.is_refused_as("enter-mordor", "MOR-1")


def test_entering_follows_a_declaration_and_is_optional():
    play = position(phase="F", fellowship="dagorlad,p1,c0,h")
    assert play.free.is_refused_as("enter-mordor", "MOR-1")
    play.free.chooses("declare", "morannon")
    assert "enter-mordor" in play.free.choices
    play.free.chooses("done")
    assert play.fellowship.mordor_step is None


@pytest.mark.parametrize(("fellowship", "tiles"), [("moria", "y"), ("morannon,m2", "p")])
def test_a_special_tile_waits_for_mordor_or_joins_the_pool_at_once(fellowship, tiles):
    play = position(go="S", fellowship=f"{fellowship},p0,c0,h", shadow_hand=["shelobs-lair"])
    play.shadow.plays("shelobs-lair")
    assert f" h={tiles}:shelobs-lair " in play.wpn


def test_an_eye_deals_every_die_in_the_box_and_gollum_cannot_help():
    play = climbs("eye", box=5, moved=1, companions="")
    assert " f=morannon,m2,p0,c6,r,gol " in play.wpn
    assert (sum(player.hunting for player in play.view.players.values()), play.view.hunt.drawn) == (
        7,
        ("eye",),
    )


def test_the_die_that_pays_is_not_yet_in_the_box():
    play = climbs("eye", box=4, moved=1)
    play.free.chooses("corruption")
    assert play.fellowship.corruption == 5


@pytest.mark.parametrize(
    ("tile", "after"),
    [
        ("3", "m2,p0,c6,h"),
        ("elven-cloaks", "m2,p0,c3,h"),
        ("elven-rope", "m2,p0,c3,h"),
        ("smeagol-helps-nice-master", "m2,p0,c2,h"),
        ("phial-of-galadriel", "m2,p0,c1,h"),
        ("shelobs-lair", "m1,p0,c7,h"),
        ("the-ring-is-mine", "m1,p0,c5,r"),
        ("on-on-they-went", "m1,p0,c6,h"),
        ("give-it-to-uss", "m1,p0,c4,r"),
    ],
)
def test_each_tile_in_mordor_with_gollum_as_the_guide(tile, after):
    play = climbs(tile, box=2, at="m1,p0,c3,h", dice=[4], companions="")
    if play.asked == "free hunt-damage":
        play.free.chooses("corruption")
    assert f" f=morannon,{after},gol " in play.wpn and play.view.players["free"].hunting == 1


def test_a_tile_is_drawn_even_with_an_empty_box_and_gollum_may_reveal():
    play = climbs("2", companions="")
    play.free.chooses("gollum")
    assert " f=morannon,m2,p0,c1,r,gol " in play.wpn
    play.shadow.does("skip")
    assert play.free.is_refused_as("character:fellowship", "FEL-2")


def test_a_stopped_fellowship_may_try_again():
    play = climbs("on-on-they-went")
    play.free.chooses("corruption")
    play.shadow.does("skip")
    assert "character:fellowship" in play.free.choices


def test_nobody_separates_in_mordor_and_a_hobbit_who_would_dies():
    play = position(fellowship="morannon,m1,p0,c0,h")
    assert play.free.is_refused_as("character:separate", "MOR-6")

    play = climbs("3", companions="mer,per")
    play.free.chooses("hobbit", "guide", "corruption")
    assert (play.view.eliminated[-2:], play.fellowship.corruption) == (("meriadoc", "peregrin"), 1)


def test_a_turn_with_no_move_and_no_hide_costs_one_corruption():
    play = position(phase="F", fellowship="morannon,p0,c0,h", table=["axe-and-bow"])
    play.free.chooses("enter-mordor")
    play.rolls_action_dice()
    play.ends_turn()
    assert play.fellowship.corruption == 1


def test_a_hide_or_a_stopped_move_is_not_idling():
    play = position(fellowship="morannon,m1,p0,c0,r")
    play.free.does("hide")
    play.ends_turn()
    assert play.fellowship.corruption == 0
    play.rolls_action_dice()
    play.ends_turn()
    assert play.fellowship.corruption == 1

    play = climbs("on-on-they-went")
    play.free.chooses("corruption")
    play.ends_turn()
    assert play.fellowship.corruption == 3


def test_idling_outside_mordor_is_free():
    play = position(fellowship="morannon,p0,c0,h")
    play.ends_turn()
    assert play.fellowship.corruption == 0
