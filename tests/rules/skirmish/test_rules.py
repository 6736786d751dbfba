"""The finer points of the rules. The main ones are in test_cases.py."""

import pytest

from rules import Refused, Result, Seeded
from rules.skirmish.figures import SAURON, WEST, WHITE_HAND
from rules.skirmish.game import GAME
from rules.skirmish.rulebook import RULES
from rules.skirmish.state import Order
from tests.rules.skirmish.field import Field, dragon, piece, tree

PASS, FAIL, UNDECIDED = (6, 6), (1, 1), 3


@pytest.mark.parametrize(
    ("scenario", "size", "turns", "costs", "pieces"),
    [("raid", (48, 36), 8, [79, 91], 7), ("pelennor", (72, 48), 12, [283, 315], 21)],
)
def test_the_scenarios(scenario, size, turns, costs, pieces):
    table = GAME.start({"scenario": scenario}, Seeded(b"")).state.table
    assert (table.size, table.last_turn, len(table.pieces)) == (size, turns, pieces)
    assert [table.commands[side].cost for side in (WEST, SAURON)] == costs


def test_orders_are_secret_and_may_change_until_both_are_in():
    field = Field(piece("W1", "spearman", "D1"))
    before = [GAME.view(field.state, seat) for seat in (SAURON, None)]
    field.order("W1", "move", "A1")
    assert [GAME.view(field.state, seat) for seat in (SAURON, None)] == before
    field.answer(WEST, "submit")
    assert GAME.waiting(field.state) == (SAURON,)
    field.answer(WEST, "change", "W1", "move", "E1", "submit")
    assert [event.kind for event in field.events] == ["submitted"]
    field.answer(SAURON, "submit")
    assert field["W1"].at == (27, 3)


def test_the_menus_start_on_last_turns_orders_while_they_are_legal():
    field = Field(piece("W1", "man-at-arms", "D1"), piece("W2", "wizard", "A1", magic=True))
    field.order("W1", "move", "D8")
    field.order("W2", "fireball", "A4")
    field.play(1, 1)
    assert field.table.sheets[WEST].orders == {"W1": Order("move", "D8")}
    field.play()
    assert field["W1"].at == pytest.approx((21, 15))


@pytest.mark.parametrize(
    ("id", "reason"),
    [
        ("W1", "engaged"),
        ("W1-character", "engaged"),
        ("W2", "routing"),
        ("S1", "not one of your"),
        ("dragon", "not attacking"),
    ],
)
def test_who_takes_no_order(id, reason):
    pieces = piece("W1", "spearman", "D3", led_by="hero"), piece("S1", "orc", (21, 19)), dragon("L4")
    field = Field(*pieces, piece("W2", "archer", "A3", routed=1), mood=WEST)
    with pytest.raises(Refused, match=reason):
        field.answer(WEST, id)


def test_what_may_be_shot_at_and_followed():
    engaged = piece("W2", "spearman", "D3"), piece("S1", "orc", (21, 19))
    field = Field(
        piece("W1", "archer", "D1"),
        *engaged,
        piece("S2", "orc", "E3", routed=1),
        dragon("F1"),
        tree("T1", "A1"),
    )
    assert field.offered("W1") == {
        *("hold", "move", "charge:S1", "advance:S1", "advance:S8"),
        *("shoot:S2", "shoot:S8", "shoot:dragon", "burn:T1"),
    }


def test_an_advance_gives_a_melee_but_no_charge_and_any_enemy_stops_it():
    field = Field(
        piece("W1", "knight", (21, 3), 8), piece("S1", "orc", (21, 40)), piece("S2", "orc", (21, 16))
    )
    field.order("W1", "advance", "S1")
    field.play(3, 1, *PASS)
    assert field["W1"].at == pytest.approx((21, 12))
    assert field["S2"].count == 3


def test_archers_shoot_when_just_contacted_and_all_shooting_is_simultaneous():
    field = Field(
        piece("W1", "archer", (21, 3), 1),
        piece("S1", "orc-archer", (21, 31), 1),
        piece("S2", "orc", (10, 3), 4),
    )
    field.order("W1", "shoot", "S1")
    field.order("S1", "shoot", "W1")
    field.order("S2", "advance", "W1")
    field.play(*PASS, *PASS)
    assert field["W1"] is None and field["S1"] is None


def test_range_is_measured_after_movement_and_a_wasted_fireball_is_kept():
    field = Field(
        piece("W1", "archer", (21, 3)),
        piece("W2", "wizard", (21, 7), magic=True),
        piece("S1", "orc", (21, 30)),
    )
    field.order("W1", "shoot", "S1")
    field.order("W2", "fireball", "S1")
    field.order("S1", "move", "D6")
    field.play()
    assert field.table.sheets[WEST].orders["W2"] == Order("fireball", "S1")


def test_spare_hits_never_reach_an_attached_character():
    field = Field(piece("W1", "archer", "D1", 3), piece("S1", "orc", "D4", 1, led_by="anti-hero"))
    field.order("W1", "shoot", "S1")
    field.play(*PASS * 3)
    assert (field["S1"], field["S9"].figure, field["S9"].at) == (None, "anti-hero", (21, 21))
    assert "lives on as S9" in field.report


def test_a_character_leaves_under_the_next_number_and_joins_another_unit():
    field = Field(piece("W1", "spearman", "D1", led_by="hero"), piece("W2", "archer", "F1"))
    field.order("W1-character", "move", "E1")
    field.play()
    assert (field["W1"].character, field["W9"].at) == (None, (27, 3))
    field.order("W9", "join", "W2")
    field.play()
    assert field["W9"] is None and field["W2"].character.figure == "hero"


def test_an_attached_wizard_goes_with_his_unit_and_burns_friends_too():
    field = Field(piece("W1", "spearman", "D1", led_by="wizard", magic=True))
    field.order("W1", "move", "D2")
    field.order("W1-character", "fireball", "D2")
    field.play(3, 4)
    assert (field["W1"].count, field["W1"].character) == (7, None)


def test_losses_come_from_the_fullest_affordable_unit():
    west = (
        piece("W1", "knight", (18, 20), 9),
        piece("W2", "archer", (24, 20), 8),
        piece("W3", "spearman", (21, 17), 8),
    )
    field = Field(*west, piece("S1", "shield-orc", (21, 20)))
    field.play(1, 6, *PASS * 3)
    assert [field[id].count for id in ("W1", "W2", "W3")] == [7, 6, 6]


@pytest.mark.parametrize(("die", "left"), [(2, ["W1", "W2", "W3"]), (4, ["W1", "W2"]), (6, ["W1"])])
def test_ents_die_before_heroes_and_heroes_before_wizards(die, left):
    west = piece("W1", "wizard", (19, 20)), piece("W2", "hero", (23, 20)), piece("W3", "ent", (21, 18))
    field = Field(*west, piece("S1", "knight", (21, 20)))
    field.play(*[1] * 12, 1, die, *(PASS if die == 2 else ()))
    assert [p.id for p in field.table.force(WEST)][:-1] == left


def test_a_unit_that_fails_before_the_melee_flees_at_once_and_leaves_its_hero():
    field = Field(piece("W1", "spearman", (21, 20), led_by="hero"), piece("S1", "orc", (21, 30)))
    field.order("S1", "charge", "W1")
    field.play(*FAIL)
    assert (field["W1"].at, field["W1"].count, field["W9"].at) == ((21, 8), 12, (21, 20))


@pytest.mark.parametrize(("dice", "rallies"), [((4, 4), True), ((4, 3), False)])
def test_routers_flee_again_and_then_rally_on_8(dice, rallies):
    field = Field(piece("W1", "spearman", (21, 12), routed=1), piece("W2", "spearman", (40, 11.9), routed=1))
    field.play(*dice)
    assert field["W2"] is None
    assert (field["W1"].at, field["W1"].routed) == ((21, 0), 0 if rallies else 1)


def test_orcs_throw_again_once_they_have_been_apart():
    field = Field(piece("S1", "orc", "B5"), piece("S2", "orc", "C5", tribe=WHITE_HAND))
    field.play(2)
    field.order("S2", "move", "E5")
    field.play()
    field.order("S2", "move", "C5")
    field.play(6)
    assert "S1 meets S2: 6" in field.throws


@pytest.mark.parametrize(("die", "mood"), list(enumerate([WEST, WEST, None, None, SAURON, SAURON], 1)))
def test_the_dragons_mood(die, mood):
    field = Field(dragon("F4"))
    field.play(die)
    assert field.table.mood == mood


@pytest.mark.parametrize(("x", "verb", "after"), [(37, "flame", 19), (37.5, "fly", 17)])
def test_the_dragons_default_order(x, verb, after):
    field = Field(piece("W1", "hero", (10, 30)), dragon((x, 30)), mood=WEST)
    assert field.table.sheets[SAURON].orders == {"dragon": Order(verb, "W1")}
    field.play(*[6] * (verb == "flame"), UNDECIDED)
    assert field["dragon"].at == pytest.approx((after, 30))


def test_a_swoop_takes_the_highest_slot_and_a_survivor_takes_his_unit_along():
    field = Field(
        piece("W1", "archer", (21, 20), 5), piece("S1", "orc", (21, 40)), dragon((30, 20)), mood=WEST
    )
    field.order("W1", "shoot", "S1")
    field.order("dragon", "swoop", "W1")
    field.play(6, *PASS, UNDECIDED)
    assert (field["dragon"].at, field["W1"].at, field["W1"].routed) == ((19.5, 20.5), (21, 0), 0)


def test_a_swooped_character_runs_alone_and_his_unit_does_not_test():
    field = Field(piece("W1", "archer", (21, 30), led_by="hero"), dragon((30, 20)), mood=WEST)
    field.order("dragon", "swoop", "W1-character")
    field.play(5, UNDECIDED)
    assert (field["W1"].at, field["W9"].at) == ((21, 30), (21, 6))


def test_a_swoop_out_of_reach_is_a_flight():
    field = Field(piece("W1", "hero", (10, 30)), dragon((35, 30)), mood=WEST)
    field.order("dragon", "swoop", "W1")
    field.play(UNDECIDED)
    assert field["dragon"].at == pytest.approx((17, 30))


def _stung(*dice):
    field = Field(piece("W1", "archer", (21, 20), 2), dragon((21, 40)))
    field.order("W1", "shoot", "dragon")
    field.play(*PASS * 2, *dice)
    return field


def test_an_enraged_dragon_breathes_twice_and_once_a_turn():
    field = _stung(1, 1, 1, 2, 6, 6, *PASS, UNDECIDED)
    assert field["dragon"].at == pytest.approx((21, 27))
    assert field.throws.count("misfire") == 2


def test_the_dragons_death_overrides_everything():
    assert _stung(1, 1, 5, 6)["dragon"] is None


def test_a_fireball_drives_the_dragon_off_as_far_as_the_edge():
    field = Field(piece("W1", "wizard", (21, 20), magic=True), dragon((21, 40)))
    field.order("W1", "fireball", "dragon")
    field.play(2, 5, 1)
    assert (field["dragon"].at, field.table.mood) == ((21, 48), None)


def test_a_tree_obeys_the_lowest_ent_even_an_engaged_one():
    ents = piece("W1", "ent", "B2"), piece("W2", "ent", "D2"), piece("S1", "anti-hero", (9, 10))
    field = Field(*ents, tree("T1", "C2"), tree("T2", "C3"), tree("T3", "H8"))
    field.order("W1-trees", "herd", "C1", trees=("T1",))
    field.order("W2-trees", "herd", "C8")
    field.play(1, 1)
    assert [field[id].at[1] for id in ("T1", "T2", "T3")] == pytest.approx([7, 17, 45])


def test_only_the_figures_that_pass_near_an_ent_throw():
    field = Field(piece("W1", "ent", (21, 20)), piece("S1", "orc", (15, 27), led_by="anti-hero"))
    field.order("S1", "move", "C3")
    field.play(*[6] * 6)
    assert field["S1"].count == 6


def test_an_ent_in_its_wood_outlives_a_fireball_that_burns_the_tree():
    field = Field(piece("W1", "ent", "D3"), tree("T1", "D3"), piece("S1", "wizard", "D6", magic=True))
    field.order("S1", "fireball", "W1")
    field.play(3, 4, 3, 4)
    assert field["W1"] and field["T1"] is None


@pytest.mark.parametrize(("figure", "dice", "lives"), [("orc", (), False), ("archer", FAIL, True)])
def test_routing_orcs_are_lost_in_an_entwood_on_their_line(figure, dice, lives):
    field = Field(
        piece("W1", "ent", (30, 20)), tree("T1", (22.9, 20)), piece("S1", figure, (21, 12), routed=1)
    )
    field.play(*dice)
    assert bool(field["S1"]) == lives


@pytest.mark.parametrize(("costs", "winners"), [((30, 29), (SAURON,)), ((30, 30), ()), ((29, 29), None)])
def test_a_loss_of_60_ends_the_game(costs, winners):
    field = Field(piece("W1", "orc", "A1"), piece("S1", "orc", "L8"), reserves=False, costs=costs)
    field.play()
    assert GAME.result(field.state) == (None if winners is None else Result(winners, "broken"))


def test_every_rule_can_be_looked_up():
    assert len(RULES) == 55 and RULES["SK-8.3"].startswith("Missiles kill a hero only on doubles")


@pytest.mark.parametrize(("save", "dice", "at"), [(5, (), (15, 45)), (4, (1, 1), (15, 21))])
def test_orcs_who_have_run_from_a_swoop_are_too_far_off_to_quarrel(save, dice, at):
    orcs = piece("S1", "orc", "B4"), piece("S2", "orc", "C4", tribe=WHITE_HAND)
    field = Field(*orcs, dragon("E4"), mood=SAURON)
    field.order("dragon", "swoop", "S2")
    field.play(1, save, *PASS, *dice, UNDECIDED)
    assert field["S2"].at == at
    assert ("Quarrel of S1 with S2" in field.report) == bool(dice)
