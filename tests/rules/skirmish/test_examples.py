"""The main rules, each shown by playing out a small position."""

import pytest

from rules import Refused, Result
from rules.skirmish.figures import SAURON, WEST, WHITE_HAND
from rules.skirmish.game import GAME
from tests.rules.skirmish.field import Field, dragon, piece, tree

PASS, FAIL, UNDECIDED = (6, 6), (1, 1), 3


def test_a_move_goes_its_rate_and_never_past_its_point():
    field = Field(piece("W1", "spearman", "D1"), piece("S1", "orc", "D6"))
    field.order("W1", "move", "D4")
    field.order("S1", "move", "D5")
    field.play()
    assert field["W1"].at == pytest.approx((21, 12))
    assert field["S1"].at == (21, 27)


@pytest.mark.parametrize(("distance", "may_charge"), [(19, True), (19.5, False)])
def test_a_charge_needs_the_gap_within_its_rate(distance, may_charge):
    field = Field(piece("W1", "spearman", (21, 3)), piece("S1", "orc", (21, 3 + distance)))
    assert "advance:W1" in field.offered("S1")
    assert ("charge:W1" in field.offered("S1")) == may_charge
    if not may_charge:
        with pytest.raises(Refused, match=r"The gap to W1 is 15\.5″, and a charge goes 15″"):
            field.order("S1", "charge", "W1")


def _clash():
    field = Field(piece("W1", "knight", (21, 3), 8), piece("S1", "shield-orc", (21, 21)))
    field.order("W1", "charge", "S1")
    field.order("S1", "charge", "W1")
    return field


def test_two_charges_meet_and_both_test():
    field = _clash()
    field.play(*PASS, *PASS, 3, 4, *PASS)
    assert (field["W1"].at[1], field["S1"].at[1]) == pytest.approx((12, 15.375))
    assert field.throws.count("pre-melee morale") == 2


@pytest.mark.parametrize(("dice", "routs"), [((5, 5), False), ((5, 4), True)])
def test_shield_orcs_mauled_by_charging_knights_rout_if_they_fail_their_test(dice, routs):
    field = _clash()
    field.play(*PASS, *PASS, 3, 4, *dice)
    assert "3, for 16 kill points" in field.throws and "4, for 9 kill points" in field.throws
    assert (field["W1"].count, field["S1"].count) == (6, 4)
    assert bool(field["S1"].routed) == routs


def _neighbours():
    field = Field(piece("S1", "shield-orc", "B5"), piece("S2", "shield-orc", "E5", tribe=WHITE_HAND))
    field.order("S2", "move", "C5")
    return field


def test_orcs_throw_once_for_a_quarrel_while_they_stay_close():
    field = _neighbours()
    field.play(2)
    assert field["S2"].at == pytest.approx((15, 27))
    field.play()


def test_orcs_who_throw_a_1_for_a_quarrel_stop_and_fight():
    field = _neighbours()
    field.play(1, 1, 4, *PASS)
    assert field["S2"].at == pytest.approx((17, 27))
    assert (field["S1"].count, field["S2"].count) == (8, 11)
    assert "sauron 8%" in field.report


def test_hits_on_a_hero_never_add_up():
    field = Field(piece("W1", "hero", (21, 20)), piece("S1", "shield-orc", (21, 22)))
    for _ in range(2):
        field.play(1, 4)
        assert field["W1"] and field["S1"].count == 12
    field.play(1, 5)
    assert field["W1"] is None


@pytest.mark.parametrize(("archers", "hero_lives"), [(10, True), (12, False)])
def test_the_hero_is_the_last_man_killed(archers, hero_lives):
    orcs = piece("S1", "shield-orc", (21, 23), 6), piece("S2", "orc-archer", (21, 17), archers)
    field = Field(piece("W1", "spearman", (21, 20), 2, led_by="hero"), *orcs)
    field.play(1, 6)
    assert f"6, for {13 if hero_lives else 14} kill points" in field.throws
    assert field["W1"] is None
    assert bool(field["W9"]) == hero_lives


def test_two_leaders_of_one_kind_count_once():
    leaders = piece("S2", "wizard", (27, 24)), piece("S3", "anti-hero", (15, 24))
    field = Field(
        piece("S1", "shield-orc", (21, 24), led_by="anti-hero", routed=0),
        piece("W1", "archer", (21, 10), 4),
        *leaders,
    )
    field.order("W1", "charge", "S1")
    field.play(1, 2, 1, 1, *PASS)
    assert "1+2 at +2 makes 5, and 5 is needed. Passed" in field.throws


@pytest.mark.parametrize("target", ["anti-hero", "wizard"])
def test_missiles_kill_a_hero_on_doubles_and_never_a_wizard(target):
    field = Field(piece("W1", "archer", "D1", 4), piece("S1", target, "D4"))
    field.order("W1", "shoot", "S1")
    field.play(*((4, 5, 4, 4, 6, 6, 1, 1, 2, 5, 3, 3) if target == "anti-hero" else ()))
    assert bool(field["S1"]) == (target == "wizard")


@pytest.mark.parametrize(("save", "lives"), [(5, True), (4, False)])
def test_a_wizard_throws_a_fireball_only_every_other_turn(save, lives):
    field = Field(piece("W1", "wizard", "D1", magic=True), piece("S1", "orc", "D4", led_by="anti-hero"))
    field.order("W1", "fireball", "S1")
    field.play(3, 4, save)
    assert (field["S1"].count, bool(field["S1"].character)) == (7, lives)
    assert "fireball:S1" not in field.offered("W1")
    field.play()
    assert field.table.turn == 4 and "fireball:S1" in field.offered("W1")


@pytest.mark.parametrize(("windage", "left", "modifier"), [(2, 6, "−2"), (6, 12, "+0")])
def test_the_dragon_breathes_and_the_unit_tests(windage, left, modifier):
    field = Field(piece("W1", "spearman", (21, 20)), dragon((21, 13)), mood=WEST)
    field.play(windage, *PASS, UNDECIDED)
    assert field["W1"].count == left
    assert f"at {modifier} makes" in field.throws and "5 is needed" in field.throws


@pytest.mark.parametrize(("fireball", "mood"), [(False, SAURON), (True, None)])
def test_arrows_turn_the_dragon_and_a_fireball_holds_it_off(fireball, mood):
    field = Field(piece("W1", "archer", "D1", 2), piece("S1", "wizard", "D7", magic=True), dragon("D4"))
    field.order("W1", "shoot", "dragon")
    if fireball:
        field.order("S1", "fireball", "dragon")
    field.play(5, 5, 6, 6, 4, 5, 3, 3, *((3, 4) if fireball else ()))
    assert field.table.mood == mood
    assert bool(GAME.prompts(field.state)[WEST].option(("dragon",))) == (not fireball)


@pytest.mark.parametrize("save", range(1, 7))
def test_a_lone_hero_escapes_the_dragons_swoop_on_a_5_or_6(save):
    field = Field(piece("W1", "hero", (21, 30)), dragon((40, 30)), mood=WEST)
    field.order("dragon", "swoop", "W1")
    field.play(save, UNDECIDED)
    assert field["dragon"].at == (21, 30)
    assert (field["W1"] and field["W1"].at) == ((21, 6) if save >= 5 else None)


@pytest.mark.parametrize(("figure", "left"), [("orc", 2), ("spearman", 3)])
def test_orcs_survive_the_terror_of_the_ents_less_often_than_men(figure, left):
    field = Field(piece("W1", "ent", (21, 10)), tree("T1", (21, 20)), piece("S1", figure, (21, 24), 5))
    field.play(1, 2, 3, 5, 6)
    assert field["S1"].count == left


@pytest.mark.parametrize(
    ("leader", "dice", "burns"),
    [("anti-hero", (4, 4), True), ("anti-hero", (4, 3), False), (None, (5, 5), False), (None, (5, 6), True)],
)
def test_a_tree_burns_on_the_best_number(leader, dice, burns):
    field = Field(tree("T1", (21, 20)), piece("S1", "orc", (21, 30), led_by=leader))
    field.order("S1", "burn", "T1")
    field.play(*dice)
    assert field["S1"].at == pytest.approx((21, 24))
    assert (field["T1"] is None) == burns


@pytest.mark.parametrize(("target", "left"), [("archer", 11), ("spearman", 12)])
def test_an_entwood_is_cover(target, left):
    wood = piece("W2", "ent", (21, 5)), tree("T1", (21, 10))
    field = Field(piece("W1", target, (21, 11)), *wood, piece("S1", "orc-archer", (21, 30), 1))
    field.order("S1", "shoot", "W1")
    field.play(5, 6)
    assert field["W1"].count == left


def test_the_centre_is_worth_20_at_the_end():
    west, sauron = piece("W1", "orc", (36, 18), 7), piece("S1", "orc", (36, 40), 17)
    field = Field(west, sauron, turn=12, reserves=False, costs=(10, 20))
    field.play()
    assert field.table.verdict.losses == {WEST: 30, SAURON: 35}
    assert GAME.result(field.state) == Result((WEST,), "nightfall")
