"""An action that is queued for the next go, and what cancels it."""

import pytest

from rules import Refused
from rules.kernel.orders import with_orders
from tests.rules.wotr.orders.table import Table, slots
from tests.rules.wotr.play import GAME

MARCH = ("muster-army:move", "edoras", "westemnet", ("rohan-regular",) * 2)


@pytest.mark.parametrize(
    ("source", "end", "westemnet"), [("nurn", "gorgoroth", "ro2"), ("orthanc", "fords-of-isen", "")]
)
def test_a_queued_action_is_taken_unless_the_enemy_moves_nearby(source, end, westemnet):
    table = Table("edoras:ro2/nurn:sa1/orthanc:sa1", go="S")
    table.queues("free", *MARCH)
    table.answers("shadow", "army:move", source, end, ["sauron-regular"], "done")
    assert table.play.at("westemnet") == westemnet
    assert table.play.asked == ("shadow action" if westemnet else "free action")
    assert table.standing["free"] == []


def test_a_queued_action_is_cancelled_by_an_event():
    table = Table("edoras:ro2", go="S", shadow_hand=["flocks-of-crebain"])
    table.queues("free", *MARCH)
    table.answers("shadow", "event:card", "flocks-of-crebain")
    assert (table.lapsed, table.play.at("edoras")) == (["queue"], "ro2")


def with_presets(table, seat):
    table.standing[seat] += [preset.order for preset in GAME.orders.presets(table.play.state, seat)]


@pytest.mark.parametrize(
    ("card", "lapsed", "westemnet"), [("monsters-roused", [], "ro2"), ("flocks-of-crebain", ["queue"], "")]
)
def test_a_preset_keeps_a_queued_action_after_an_event_that_is_distant_and_over(card, lapsed, westemnet):
    table = Table("edoras:ro2", go="S", shadow_hand=[card])
    with_presets(table, "free")
    table.queues("free", *MARCH)
    table.answers("shadow", "event:card", card)
    assert (table.lapsed, table.play.at("westemnet")) == (lapsed, westemnet)


def test_a_queued_action_says_what_cancels_it_with_and_without_the_preset():
    table = Table("edoras:ro2", go="S")
    with_presets(table, "free")
    table.queues("free", *MARCH)
    kept = GAME.orders.combined(table.standing["free"], "free")[-1]
    assert "harm to the Fellowship" in kept.label and "an Event" not in kept.label
    assert GAME.orders.combined([kept], "free") == table.standing["free"][-1:]


def test_an_action_can_be_queued_while_a_battle_waits_for_the_opponent():
    table = Table("edoras:ro2/dale:no3/old-forest-road:sa3", go="S", shadow_hand=["monsters-roused"])
    table.answers("shadow", table.declares("old-forest-road", "dale"))
    assert table.play.asked == "shadow combat-card"
    assert GAME.orders.foresee(table.play.state, "shadow") is None
    table.queues("free", *MARCH, "done")
    table.play.rolls(*[1] * 6)
    table.answers("shadow", "none")
    table.answers("shadow", "cease")
    assert (table.play.at("westemnet"), table.play.asked) == ("ro2", "shadow action")


def test_only_one_legal_action_can_be_queued_and_only_while_waiting():
    table = Table("edoras:ro2", go="S")
    for seat, answers, reason in (
        ("shadow", ["army:skip"], "while another player has the go"),
        ("free", ["muster-army:move", "edoras", "lorien"], "not next to"),
        ("free", ["event:skip", "muster:skip"], "Only one action"),
        ("free", [], "Choose an action"),
    ):
        with pytest.raises(Refused, match=reason):
            table.queues(seat, *answers)


def test_a_queued_action_does_not_wait_for_a_later_go():
    table = Table("edoras:ro2", go="S", dice="X___/AAA____")
    table.orders("free", "pass")
    table.queues("free", *MARCH)  # Behind the pass, as release 0.1.0 could store the two.
    table.answers("shadow", "army:skip")
    assert (table.obeyed, table.lapsed) == (["free action pass"], ["queue"])


def test_what_is_left_of_a_queued_action_answers_no_other_question():
    table = Table("erech:go2/anfalas:sa2", go="S", free_hand=["elven-rope", "athelas"])
    table.queues("free", "event:card", "elven-rope", "none")
    table.orders("free", "always:draw")
    table.answers("shadow", "event:skip")
    assert table.obeyed[-1] == "free draw character"
    table.answers("shadow", table.declares("anfalas", "erech"))
    assert table.play.asked == "free combat-card"


def test_passing_and_a_queued_action_replace_each_other():
    table = Table(go="S", dice="M/AAAA")
    queued = GAME.orders.queue(table.play.state, "free", [("muster:skip",)])
    table.orders("free", "pass")
    table.standing["free"] = with_orders(table.standing["free"], [queued])
    assert slots(table, "free") == ["queue"]

    table.orders("free", "pass")
    assert slots(table, "free") == ["pass"]
