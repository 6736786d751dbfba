"""Each preset does what its words say, and leaves the rest to the player."""

from random import Random

import pytest

import rules
from rules.kernel.orders import follow, with_orders
from tests.rules.wotr.orders.table import Table
from tests.rules.wotr.play import GAME


def with_presets(seat, board="-", **parts):
    table = Table(board, **parts)
    table.standing[seat] = [preset.order for preset in GAME.orders.presets(table.play.state, seat)]
    return table


def attacked(table, origin, site, *dice):
    table.play.rolls(*dice)
    table.answers("shadow", table.declares(origin, site))
    return table.obeyed


@pytest.mark.parametrize(
    ("board", "obeyed"),
    [
        ("lorien:el2/dimrill-dale:sa6", ["free field-or-siege withdraw"]),
        ("lorien:el2/dimrill-dale:sa2", []),
        ("lorien:el4.2/dimrill-dale:sa9", []),
    ],
)
def test_an_army_withdraws_only_if_it_is_outnumbered_and_fits(board, obeyed):
    assert attacked(with_presets("free", board, go="S"), "dimrill-dale", "lorien") == obeyed


@pytest.mark.parametrize(
    ("attackers", "asked"), [(3, "free retreat"), (2, "shadow cease"), (1, "free action")]
)
def test_an_attack_goes_on_only_with_more_units(attackers, asked):
    table = with_presets("shadow", f"erech:go2/anfalas:sa{attackers}", go="S")
    attacked(table, "anfalas", "erech", *[1] * (attackers + 2))
    assert table.play.asked == asked


@pytest.mark.parametrize(("others", "asked"), [("", "free action"), ("/gap-of-rohan:ro1", "shadow advance")])
def test_an_advance_that_would_expose_a_stronghold_is_left_to_the_player(others, asked):
    table = with_presets("shadow", f"orthanc:is3/fords-of-isen:ro1{others}", go="S")
    attacked(table, "orthanc", "fords-of-isen", 6, 6, 6, 1)
    assert table.play.asked == asked


def test_casualties_are_taken_but_a_combat_card_is_always_asked_for():
    table = with_presets("free", "erech:go2.1/anfalas:sa3", go="S", free_hand=["athelas"])
    assert attacked(table, "anfalas", "erech", 6, 1, 1, 1, 1, 1) == []
    table.answers("free", "none")
    assert table.play.at("erech") == "go3"


def test_another_order_comes_first_and_one_that_is_stuck_leaves_the_question_to_the_player():
    table = Table("lorien:el2/dimrill-dale:sa6", go="S")
    presets = [preset.order for preset in GAME.orders.presets(table.play.state, "free")]
    table.orders("free", "defend:lorien:walls:field")
    table.standing["free"] = with_orders(table.standing["free"], presets)
    assert attacked(table, "dimrill-dale", "lorien", *[1] * 7) == ["free field-or-siege field"]

    table = with_presets("shadow", "erech:go1/anfalas:sa0.3", go="S")
    table.orders("shadow", "attack:advance:all-but-one")
    attacked(table, "anfalas", "erech", 6, 6, 6, 1)
    assert table.play.asked == "shadow advance"


@pytest.mark.parametrize(
    ("fellowship", "parts", "is_asked"),
    [
        ("hollin,p1,c2,h", {}, False),
        ("hollin,p3,c0,h", {}, False),
        ("hollin,p3,c1,h", {}, True),
        ("hollin,p3,c0,h", {"politics": "3,3,3,3,3,0a,0a,0a"}, True),
        ("hollin,p3,c0,h", {"table": ["worn-with-sorrow-and-toil"]}, True),
        ("hollin,p1,c0,h", {"board": "hollin:sa1"}, True),
        ("dagorlad,p1,c0,h", {}, True),
    ],
)
def test_only_a_quiet_fellowship_phase_is_skipped(fellowship, parts, is_asked):
    table = with_presets("free", dice="-/A______", go="S", fellowship=fellowship, **parts)
    table.answers("shadow", "army:skip")
    assert table.play.asked == ("free fellowship-phase" if is_asked else "shadow hunt-allocation")


def test_the_hunt_is_repeated_until_the_fellowship_enters_mordor():
    table = with_presets("shadow", phase="H", fellowship="morannon,p0,c0,h")
    table.answers("shadow", "2")
    for answers, asked in ((["done"], "free action"), (["enter-mordor", "done"], "shadow hunt-allocation")):
        table.play.ends_turn()
        while table.play.asked.endswith("discard"):
            seat = GAME.waiting(table.play.state)[0]
            table.answers(seat, GAME.question(table.play.state, seat).sample(Random(0)))
        table.answers("free", *answers)
        assert table.play.asked == asked
    assert table.obeyed == ["shadow hunt-allocation 2"]


def test_presets_last_the_whole_game_and_read_no_hidden_card():
    chance, rng = rules.Seeded(b"presets"), Random(0)
    state, topics = GAME.start({}, chance).state, set()
    standing = {seat: [each.order for each in GAME.orders.presets(state, seat)] for seat in GAME.seats(state)}
    while waiting := GAME.waiting(state):
        outcome = GAME.apply(state, waiting[0], GAME.question(state, waiting[0]).sample(rng), chance)
        twin = follow(
            GAME, GAME.redeal(outcome.state, None, rng), outcome.events, standing, rules.Seeded(b"t")
        )
        state, obeyed, lapsed, standing = follow(GAME, outcome.state, outcome.events, standing, chance)
        assert [one.answer for one in twin.obeyed[:1]] == [one.answer for one in obeyed[:1]]
        assert not lapsed
        topics |= {one.prompt.topic for one in obeyed}
    assert topics >= {"casualties", "advance", "hunt-allocation", "fellowship-phase"}
