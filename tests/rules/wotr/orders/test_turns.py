"""Orders for the course of a turn: declaring, hunting and passing."""

import pytest

from tests.rules.wotr.orders.table import Table, reasons


def last_dice(**parts):
    return Table(dice="E___/A______", fellowship="hollin,p2,c0,h", **parts)


def test_next_turns_declaration_and_hunt_are_given_with_the_last_die():
    table = last_dice()
    assert table.offers("free")["no-declaration"].timely and table.offers("shadow")["hunt:2"].timely
    table.orders("free", "no-declaration")
    table.answers("free", "event:skip")
    table.orders("shadow", "hunt:2")

    table.answers("shadow", "army:skip")

    assert table.obeyed == ["free fellowship-phase done", "shadow hunt-allocation 2"]
    assert (table.play.view.turn, table.play.asked) == (4, "free action")
    assert table.standing == {"free": [], "shadow": []}


def test_no_declaration_stops_when_the_fellowship_is_newly_watched():
    table = last_dice(board="moria:sa2")
    table.orders("free", "no-declaration")
    table.answers("free", "event:skip")
    table.answers("shadow", "army:move", "moria", "hollin", ["sauron-regular"] * 2)
    assert (table.lapsed, table.play.asked) == (["no-declaration"], "free fellowship-phase")


def test_no_declaration_never_passes_up_mordor():
    table = Table(dice="C___/A______", fellowship="dagorlad,p0,c0,h")
    table.orders("free", "no-declaration")
    table.answers("free", "character:fellowship")
    assert table.lapsed == ["no-declaration"] and "no-declaration" not in table.offers("free")


@pytest.mark.parametrize(
    ("order", "asked"), [("hunt:2", "shadow hunt-allocation"), ("hunt:2:declared", "free action")]
)
def test_a_declaration_stops_the_hunt_order_unless_it_says_otherwise(order, asked):
    table = last_dice()
    table.answers("free", "event:skip")
    table.orders("shadow", order)
    table.answers("shadow", "army:skip")
    table.answers("free", "declare", "dimrill-dale", "done")
    assert table.play.asked == asked


def test_passing_goes_on_while_it_is_allowed():
    table = Table(go="S", dice="E___/AAAA___")
    table.orders("free", "pass")
    for _ in range(3):
        table.answers("shadow", "army:skip")
    assert (table.obeyed, table.play.asked) == (["free action pass"] * 2, "free action")


def test_passing_stops_when_an_army_nears_a_stronghold():
    table = Table("moria:sa5/lorien:el1", go="S", dice="E___/AAAA___")
    table.orders("free", "pass")
    table.answers("shadow", "army:move", "moria", "dimrill-dale", ["sauron-regular"] * 5)
    assert (table.lapsed, table.play.asked) == (["pass"], "free action")


def test_passing_stops_when_a_siege_is_reinforced():
    table = Table("lorien#F:el1,sa1/dimrill-dale:sa5", go="S", dice="E___/AAAA___")
    table.orders("free", "pass")
    table.answers("shadow", "army:move", "dimrill-dale", "lorien", ["sauron-regular"] * 5, "done")
    assert (table.lapsed, table.play.asked) == (["pass"], "free action")


def test_the_hunt_order_takes_no_move_of_last_turn_for_a_declaration():
    table = Table(go="S", dice="____/E______", fellowship="hollin,p2,c0,h", shadow_hand=["cruel-weather"])
    table.orders("shadow", "hunt:2")
    table.answers("shadow", "event:card", "cruel-weather", "trollshaws")
    table.answers("free", "done")
    assert table.obeyed == ["shadow hunt-allocation 2"]


def test_no_declaration_is_not_suggested_while_the_hunt_is_about_to_undo_it():
    table = Table(dice="C___/+?A_____", fellowship="hollin,p2,c0,h")
    table.play.rolls(6)
    table.play.picks("3")
    table.answers("free", "character:fellowship")
    assert table.play.asked == "free hunt-damage" and not table.offers("free")["no-declaration"].timely
    table.answers("free", "corruption")
    assert table.offers("free")["no-declaration"].timely


@pytest.mark.parametrize(
    ("fellowship", "label"),
    [
        ("hollin,p2,c0,h", "No declaration next turn, same Guide, unless the Fellowship is hurt"),
        ("morannon,m1,p0,c0,h", "Same Guide next turn, unless a Companion is lost"),
    ],
)
def test_no_declaration_says_that_it_keeps_the_guide(fellowship, label):
    assert Table(fellowship=fellowship).offers("free")["no-declaration"].label.startswith(label)


def test_orders_given_before_their_phase_say_this_turn():
    six = ["athelas", "elven-rope", "elven-cloaks", "bilbos-song", "the-red-arrow", "wisdom-of-elrond"]
    table = Table(phase="R", free_hand=six)
    assert table.play.asked == "free discard"
    assert "this turn" in table.offers("free")["no-declaration"].label
    assert "this turn" in Table(phase="F", fellowship="morannon,m1,p0,c0,h").offers("shadow")["hunt:1"].label


def test_a_side_with_only_a_token_left_may_order_its_passes():
    table = Table(go="S", dice="____/AAAA___", options={"tokens": 2})
    table.orders("free", "pass")
    table.answers("shadow", "army:skip")
    assert (table.obeyed, table.play.asked) == (["free action pass"], "shadow action")


def test_a_hunt_with_more_dice_than_are_allowed_says_so_from_then_on():
    table = Table(go="F", dice="CC/A")
    table.orders("shadow", "hunt:7:declared")
    assert reasons(table, "shadow") == []

    table.answers("free", "character:separate", ("boromir",), "gandalf-grey", "rivendell")
    assert reasons(table, "shadow") == ["The Fellowship has shrunk, so at most 6 dice may hunt (HUNT-1)."]
