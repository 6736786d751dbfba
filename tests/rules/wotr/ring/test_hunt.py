"""Section 15, and the Guides' abilities in a Hunt."""

import pytest

from tests.rules.wotr.play import position

ALL_BUT_A_THREE = "d:eye-1,eye-2,eye-3,eye-4,3-2,3-3,2-1,2-2,2r,1-1,1-2,1r-1,1r-2,0r-1,0r-2"


def hunted(*dice, tiles_drawn=(), board="-", box=1, moved=0, fellowship="hollin,p0,c0,h", **parts):
    play = position(board, dice=f"{'+C' * moved}CM/{'+?' * box}AM", fellowship=fellowship, **parts)
    play.rolls(*dice)
    play.picks(*tiles_drawn)
    play.free.does("fellowship")
    return play


def draws(*picks, **parts):
    return hunted(6, tiles_drawn=picks, **parts)


def successes(play):
    return [event.facts["successes"] for event in play.events if event.kind == "hunt-roll"]


@pytest.mark.parametrize(
    ("companions", "flags", "allowed"),
    [("gim,mer,per", "h", "123"), ("gim,mer,per", "-", "0123"), ("", "-", "01"), ("", "h", "1")],
)
def test_allocation_is_bounded_by_the_companions_and_last_turns_box(companions, flags, allowed):
    play = position(phase="H", companions=companions, flags=flags)
    assert play.shadow.choices == list(allowed)
    assert play.shadow.is_refused_as("4", "HUNT-1")


def test_only_a_die_in_the_box_forces_a_hunt_and_a_card_leaves_none():
    play = position(dice="C___/_______")
    play.free.does("fellowship")
    play.free.chooses("done")
    assert play.shadow.choices[0] == "1"

    card = "there-is-another-way"
    play = position(dice="C___/_______", companions="", free_hand=[card])
    play.free.plays(card, "character")
    play.free.chooses(next(choice for choice in play.free.choices if "move" in choice), "done")
    assert (play.fellowship.progress, play.shadow.choices) == (1, ["0", "1"])


def test_allocation_cannot_exceed_a_small_pool():
    assert position(phase="H", dice="????/??").shadow.choices == ["0", "1", "2"]


def test_two_successes_draw_one_tile_and_take_one_casualty():
    play = hunted(2, 5, 6, tiles_drawn=["3", "gimli"], box=3, moved=1)
    play.free.chooses("random", "gandalf-grey")
    assert (successes(play), play.view.hunt.drawn, play.view.eliminated) == ([2], ("3",), ("gimli",))
    assert (play.fellowship.corruption, play.view.players["free"].hunting, play.asked) == (
        1,
        2,
        "shadow action",
    )


def test_an_eye_deals_the_successes_and_reveals():
    play = hunted(2, 5, 6, tiles_drawn=["eye"], box=3, moved=1)
    play.free.chooses("corruption")
    assert (play.fellowship.corruption, play.asked) == (2, "free fellowship-to")


def test_the_roll_is_at_most_five_dice():
    play = hunted(1, 1, 1, 1, 2, box=7, moved=4, tiles_drawn=["1"])
    assert (successes(play), play.chance.dice) == ([1], [])


def test_a_one_fails_even_with_five_dice_in_the_hunt_box():
    play = position(dice="+C+C+C+C+CC/+?AM", fellowship="hollin,p0,c0,h")
    play.rolls(1)
    play.free.does("fellowship")
    assert successes(play) == [0]


def test_with_no_shadow_dice_there_is_no_roll():
    play = hunted(box=0, board="hollin:sa1.0.0.1")
    assert (successes(play), play.asked) == ([], "shadow action")


def test_three_rerolls_are_earned_but_each_die_is_rerolled_once():
    play = hunted(1, 2, 3, 4, 6, box=2, board="moria:sa4.0.0.2", fellowship="moria,p2,c0,h")
    assert (successes(play), play.chance.dice) == ([0], [6])
    assert "re-rolls 3 4 (for a Stronghold, an Army and Nazgûl in Moria)" in play.log


@pytest.mark.parametrize(
    ("board", "region", "rerolls"),
    [
        ("-", "moria", 1),
        ("moria!F", "moria", 0),
        ("lorien!S", "lorien", 1),
        ("lorien#F:el1,sa5", "lorien", 1),
        ("hollin:wit", "hollin", 1),
        ("hollin:mou/moria:sa1", "hollin", 0),
        ("moria:sa4.0.0.2", "moria", 3),
    ],
)
def test_rerolls_come_from_the_last_known_region_even_after_a_success(board, region, rerolls):
    play = hunted(
        5, 1, 1, 1, 1, 5, 5, 5, box=5, moved=1, board=board, fellowship=f"{region},p2,c0,h", tiles_drawn=["3"]
    )
    assert successes(play) == [1 + rerolls]


@pytest.mark.parametrize(
    ("tile", "damage", "reveals"),
    [("3", 3, False), ("2", 2, False), ("2r", 2, True), ("1", 1, False), ("1r", 1, True), ("0r", 0, True)],
)
def test_a_numbered_tile_deals_its_number_and_stays_out(tile, damage, reveals):
    play = draws(tile)
    if damage:
        play.free.chooses("corruption")
    assert (play.fellowship.corruption, play.fellowship.hidden) == (damage, not reveals)
    assert (play.view.hunt.drawn, len(play.view.hunt.pool)) == ((tile,), 15)


def test_the_guide_absorbs_his_level_and_the_surplus_is_wasted_but_the_tile_still_reveals():
    play = draws("1r", fellowship="hollin,p0,c4,h")
    play.free.chooses("guide")
    assert (play.view.eliminated, play.fellowship.guide) == (("gandalf-grey",), "strider")
    assert (play.fellowship.corruption, play.fellowship.hidden) == (4, False)


def test_a_random_casualty_is_picked_from_all_with_the_guide_among_them():
    play, offered = draws("3"), []
    play.chance.pick = lambda ids: offered.append(ids) or ids[0]
    play.free.chooses("random")
    assert [sorted(ids) for ids in offered] == [
        ["boromir", "gandalf-grey", "gimli", "legolas", "meriadoc", "peregrin", "strider"]
    ]


def test_one_table_card_reduces_the_damage_and_the_log_says_so():
    play = draws("3", table=["axe-and-bow", "horn-of-gondor"])
    play.free.chooses("axe-and-bow")
    assert play.free.is_refused_as("horn-of-gondor", "HUNT-8")
    play.free.chooses("corruption")
    assert play.fellowship.corruption == 2 and "1 less damage" in play.log


def test_the_staff_comes_before_the_draw_and_the_coat_after_and_neither_is_the_one_card():
    play = draws("3", "2", table=["wizards-staff", "mithril-coat-and-sting", "axe-and-bow"])
    assert play.view.hunt.drawn == ()
    play.free.chooses("draw", "mithril-coat-and-sting", "axe-and-bow", "corruption")
    assert (play.fellowship.corruption, play.view.hunt.drawn, play.view.hunt.pool.count("3")) == (
        1,
        ("2",),
        3,
    )


def test_a_chain_of_guides_meets_one_tile_and_the_hobbits_leave_together():
    play = draws("3", companions="mer,per", fellowship="hollin,p1,c0,h")
    play.free.chooses("hobbit", "hobbit")
    assert play.free.is_refused_as("guide", "HUNT-9")
    play.free.chooses("gollum")
    assert "goblins-gate" in play.free.choices and "old-ford" not in play.free.choices
    play.free.chooses("goblins-gate", "hollin", "safe")

    assert play.at("goblins-gate") == "mer,per"
    assert " f=hollin,p0,c0,r,gol " in play.wpn


def test_a_hobbit_who_separates_is_not_the_casualty():
    play = draws("3", companions="mer,per")
    play.free.chooses("hobbit", "guide", "corruption", "hollin")
    assert (play.at("hollin"), play.fellowship.corruption) == ("mer,per", 1)


def test_a_guide_who_comes_after_the_casualty_may_use_his_ability():
    play = draws("3", companions="gim,per")
    play.free.chooses("guide")
    assert play.free.choices == ["hobbit", "corruption"]


def test_a_guide_who_let_the_casualty_be_taken_has_missed_his_step():
    play = draws("3", "peregrin", companions="mer,per")
    play.free.chooses("random", "hollin")
    assert (play.fellowship.corruption, play.asked) == (2, "shadow action")


def test_a_hobbit_casualty_is_taken_alive_and_absorbs_one():
    play = draws("2", "meriadoc", companions="gtg,mer")
    play.free.chooses("random", "high-pass")
    assert (play.at("high-pass"), play.fellowship.corruption) == ("mer", 1)


def test_a_hobbit_on_the_map_dies_like_anyone():
    play = position("hollin:el1,mer/moria:sa1", go="S")
    play.rolls(6, 1, 1)
    play.shadow.attacks("moria", "hollin")
    assert play.view.eliminated == ("meriadoc",)


@pytest.mark.parametrize(("tile", "hidden"), [("0r", True), ("1r", True), ("eye", False)])
def test_gollum_ignores_the_icon_on_numbered_tiles_only(tile, hidden):
    play = draws(tile, companions="")
    if tile == "1r":
        play.free.chooses("corruption")
    assert play.fellowship.hidden == hidden


def test_gollum_who_becomes_the_guide_on_a_tile_ignores_its_icon():
    play = draws("2r", companions="gim")
    play.free.chooses("guide")
    assert play.fellowship.hidden


def test_gollums_reveal_is_a_full_one_with_stronghold_tiles():
    play = draws("2", "1", companions="")
    play.free.chooses("gollum", "moria")
    assert (play.fellowship.corruption, play.view.hunt.drawn) == (2, ("1", "2"))


@pytest.mark.parametrize("tile", ["eye", "elven-rope"])
def test_an_eye_or_a_blue_tile_drawn_for_a_card_does_nothing(tile):
    play = position(
        go="S", fellowship="morannon,m1,p0,c3,h", tiles="p:elven-rope", shadow_hand=["orc-patrol"]
    )
    play.picks(tile)
    play.shadow.plays("orc-patrol")
    assert ",m1,p0,c3,h," in play.wpn and play.view.hunt.drawn == (tile,)


def test_the_revealing_tile_then_the_balrogs_then_the_strongholds():
    play = draws("1r", "2", "3", fellowship="hollin,p1,c0,h", table=["balrog-of-moria"])
    play.free.chooses("corruption", "dimrill-dale")
    play.shadow.chooses(play.shadow.choices[0])
    assert play.view.hunt.drawn == ("1r", "2")
    play.free.chooses("corruption", "corruption")
    assert play.fellowship.corruption == 6


@pytest.mark.parametrize(
    ("board", "end", "after"),
    [("-", "lorien", "c0,h"), ("lorien!S", "lorien", "c1,h"), ("-", "parth-celebrant", "c1,r")],
)
def test_a_tile_on_a_declaration_comes_before_healing_and_cannot_reveal_in_a_stronghold(board, end, after):
    play = position(board, phase="F", fellowship="hollin,p3,c0,h", table=["balrog-of-moria"])
    play.picks("1r")
    play.free.chooses("declare", end)
    play.shadow.chooses(play.shadow.choices[0])
    play.free.chooses("corruption")
    assert f" f={end},p0,{after}," in play.wpn


def test_an_empty_pool_takes_back_the_standard_tiles_only():
    tiles = ALL_BUT_A_THREE.replace("eye-1,", "elven-rope,") + ";x:eye-1"
    play = draws("3", tiles=tiles)
    play.free.chooses("corruption")
    assert (len(play.view.hunt.pool), play.view.hunt.drawn, play.view.hunt.removed) == (
        15,
        ("elven-rope",),
        ("eye",),
    )


def test_a_refill_for_a_second_draw_leaves_out_the_tile_that_is_held():
    play, offered = draws("3", tiles=ALL_BUT_A_THREE, table=["mithril-coat-and-sting"]), []
    play.chance.pick = lambda ids: offered.append(ids) or "1"
    play.free.chooses("mithril-coat-and-sting", "corruption")
    assert ([len(ids) for ids in offered], len(play.view.hunt.pool)) == ([15], 15)


def test_a_hunt_with_every_tile_out_of_the_game_draws_nothing():
    play = draws(tiles=ALL_BUT_A_THREE.replace("d:", "x:3-1,"))
    assert (play.fellowship.corruption, play.asked) == (0, "shadow action")


def test_corruption_from_a_card_cannot_be_reduced():
    play = position(go="S", fellowship="hollin,p0,c0,r", table=["axe-and-bow"], shadow_hand=["morgul-wound"])
    play.shadow.plays("morgul-wound")
    assert (play.fellowship.corruption, play.asked) == (2, "free action")
