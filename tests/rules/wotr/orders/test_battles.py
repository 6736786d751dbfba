"""Plans for attack and defence."""

import pytest

import rules
from rules.kernel.orders import follow
from tests.rules.wotr.orders.table import Table, reasons, slots
from tests.rules.wotr.play import GAME


def test_a_siege_is_laid_with_no_hand_off():
    table = Table("minas-tirith:go5.2/osgiliath:sa8", go="S")
    assert table.offers("free")["defend:walls:withdraw"].timely
    table.orders("free", "defend:walls:withdraw")
    party = table.declares("osgiliath", "minas-tirith")
    assert table.offers("shadow")["plan:advance"].timely
    table.orders("shadow", "plan:advance")

    table.answers("shadow", party)

    assert table.play.at("minas-tirith") == "go3.2,sa8"
    assert table.play.asked == "free action"
    assert table.standing["shadow"] == []


def test_an_attack_goes_on_until_the_number_of_units_named():
    table = Table("erech:go5/anfalas:sa3.1", go="S", shadow_hand=["olog-hai"])
    table.orders("free", "defend:erech:hold:stand")
    party = table.declares("anfalas", "erech")
    table.orders("shadow", "plan:half:no-card", "always:casualties:regulars", "attack:advance:none")
    table.standing["shadow"] = [
        order for order in table.standing["shadow"] if order.slot != "attack:casualties"
    ]
    table.play.rolls(*[1] * 4, 6, *[1] * 4, *[1] * 3, 6, *[1] * 4)

    table.answers("shadow", party)

    assert table.play.at("anfalas") == "sa1.1"
    assert [line for line in table.obeyed if "cease" in line] == ["shadow cease go-on", "shadow cease cease"]
    assert table.play.asked == "free action"


def test_a_retreat_and_an_advance_that_leaves_a_garrison():
    table = Table("erech:go1/anfalas:sa3", go="S")
    table.orders("free", "defend:hold:stand", "defend:erech:hold:lamedon")
    party = table.declares("anfalas", "erech")
    table.orders("shadow", "attack:fight:0", "attack:advance:all-but-one")
    table.play.rolls(1, 1, 1, 1)
    table.answers("shadow", party)
    assert [table.play.at(region) for region in ("anfalas", "erech", "lamedon")] == ["sa1", "sa2", "go1"]


def test_a_defence_order_does_not_cover_an_attack_on_a_cards_own_terms():
    table = Table("dol-amroth:go3/umbar:se5", go="S", shadow_hand=["corsairs-of-umbar"])
    table.orders("free", "defend:walls:withdraw")
    table.answers("shadow", "event:card", "corsairs-of-umbar", "dol-amroth", ["southrons-regular"] * 5)
    assert table.play.asked == "free field-or-siege"


@pytest.mark.parametrize("hand", [["athelas"], ["wisdom-of-elrond"], ["the-red-arrow"]])
def test_no_combat_card_is_answered_alike_whatever_the_hand_holds(hand):
    table = Table("erech:go2/anfalas:sa2", go="S", free_hand=hand)
    table.orders("free", "defend:no-card:1")
    table.play.rolls(1, 1, 1, 1)
    table.answers("shadow", table.declares("anfalas", "erech"))
    assert (table.obeyed, table.play.asked) == (["free combat-card none"], "shadow cease")


def test_a_withdrawal_order_does_not_trim_a_garrison_that_a_card_overfills():
    table = Table("dol-amroth#F:go3.2,se5", free_hand=["imrahil-of-dol-amroth"])
    table.orders("free", "defend:walls:withdraw")
    table.answers("free", "event:card", "imrahil-of-dol-amroth", "dol-amroth:1e1l")
    assert (table.obeyed, table.play.asked) == ([], "free stacking")


def test_every_order_to_withdraw_says_who_is_sent_back():
    table = Table("minas-tirith:go5.2/osgiliath:sa8", go="S")
    before = table.offers("free")["defend:minas-tirith:walls:withdraw"]
    table.answers("shadow", table.declares("osgiliath", "minas-tirith"))
    for offer in (before, table.offers("free")["defend:walls:withdraw"]):
        assert "sending back Regulars first" in offer.label


@pytest.mark.parametrize("army", ["sa0.3", "sa1"])
def test_an_order_to_leave_a_regular_behind_never_advances_with_all(army):
    table = Table(f"lorien:el1/dimrill-dale:{army}", go="S")
    table.orders("free", "defend:walls:withdraw")
    party = table.declares("dimrill-dale", "lorien")
    table.orders("shadow", "attack:advance:all-but-one")
    table.answers("shadow", party)
    assert (table.play.at("dimrill-dale"), table.play.asked) == (army, "shadow advance")


def test_an_order_to_fight_on_does_not_give_up_a_whole_elite():
    table = Table("lorien#F:el2,is0.2/orthanc:is10/north-dunland:is2", go="S")
    party = table.declares("lorien", "lorien")
    table.orders("shadow", "attack:fight:0")
    table.play.rolls(*[1] * 8)
    table.answers("shadow", party)
    assert (table.play.at("lorien"), table.play.asked) == ("el2,is0.2", "shadow extend")


def test_the_plans_for_an_assault_name_its_price_and_no_advance():
    table = Table("lorien#F:el2,sa4.2", go="S")
    table.declares("lorien", "lorien")
    offers = table.offers("shadow")
    assert offers["plan:last"].label == "Fight to the last, reducing an Elite for each further round"
    assert not [order for offer in offers.values() for order in offer.orders if "advance" in order.label]


def test_a_large_army_keeps_its_elites_against_an_event_too():
    table = Table("nurn:sa4.2,se2", free_hand=["the-spirit-of-mordor"])
    table.orders("shadow", "always:casualties:need")
    table.play.rolls(6, 1, 1, 1, 1)
    table.answers("free", "event:card", "the-spirit-of-mordor")
    assert table.play.at("nurn") == "sa3.2,se2"


def test_a_plan_with_combat_cards_replaces_one_without():
    table = Table("erech:go5/anfalas:sa3.1", go="S", shadow_hand=["olog-hai"])
    table.orders("shadow", "plan:last:no-card", "plan:last")
    table.answers("shadow", table.declares("anfalas", "erech"))

    assert table.play.asked == "shadow combat-card"


@pytest.mark.parametrize(
    ("older", "newer", "left"),
    [
        ("plan:last:no-card", "plan:advance", ["attack:advance"]),
        ("attack:casualties", "always:casualties:elites", ["always:casualties"]),
        ("defend:dale:hold:erebor", "defend:hold:stand", ["defend:hold"]),
        ("defend:hold:stand", "defend:dale:hold:erebor", ["defend:dale:hold", "defend:hold"]),
        ("defend:erebor:walls:field", "defend:walls:withdraw", ["defend:walls"]),
        ("defend:erebor:hold:dale", "defend:erebor:walls:withdraw", ["defend:erebor:walls"]),
        ("defend:erebor:hold:dale", "defend:walls:withdraw", ["defend:walls"]),
        ("defend:dale:hold:erebor", "defend:walls:withdraw", ["defend:dale:hold", "defend:walls"]),
    ],
)
def test_a_new_order_replaces_all_that_it_contradicts_and_no_more(older, newer, left):
    table = Table("dale:no2/erebor:dw2/iron-hills!S:sa3/northern-rovanion:sa3", go="S")
    if older == "attack:casualties":
        table.standing["free"] = [o for o in table.offers("free")["plan:last"].orders if o.slot == older]
    else:
        table.orders("free", older)
    table.orders("free", newer)

    assert slots(table, "free") == left


@pytest.mark.parametrize(
    ("plan", "answer"),
    [("plan:stand", "field"), ("defend:hold:parth-celebrant", "field"), ("plan:withdraw", "withdraw")],
)
def test_every_plan_for_a_stronghold_answers_whether_to_withdraw(plan, answer):
    table = Table("lorien:el2/dimrill-dale:sa6", go="S")
    table.answers("shadow", table.declares("dimrill-dale", "lorien"))
    table.orders("free", plan)
    followed = follow(GAME, table.play.state, [], table.standing, rules.Seeded(b"orders"))

    assert (followed.obeyed[0].prompt.topic, followed.obeyed[0].answer) == ("field-or-siege", (answer,))


@pytest.mark.parametrize(
    ("board", "plan", "asked", "reason"),
    [
        ("minas-tirith#F:go5,sa2.1,se2.1", "plan:last:no-card", "extend", "more than one Nation"),
        ("minas-tirith:go1/osgiliath:sa0.2", "attack:advance:all-but-one", "advance", "no Regular"),
    ],
)
def test_an_attackers_order_that_cannot_answer_says_why(board, plan, asked, reason):
    table = Table(board, go="S")
    table.play.rolls(*[2] * 20)
    table.orders("free", "defend:walls:withdraw")
    table.orders("shadow", plan)
    table.answers("shadow", "army:attack")
    while table.play.asked != f"shadow {asked}":
        prompt = table.play.shadow.prompt
        table.answers("shadow", getattr(prompt, "suggested", None) or prompt.options[0].id)

    [said] = reasons(table, "shadow")
    assert reason in said


def test_a_retreat_that_would_cost_units_is_left_to_the_player():
    table = Table("osgiliath:go3/minas-tirith:go9/north-ithilien:sa3", go="S")
    table.play.rolls(*[2] * 20)
    table.orders("free", "defend:osgiliath:hold:minas-tirith")
    table.orders("shadow", "plan:last")
    table.answers("shadow", table.declares("north-ithilien", "osgiliath"))

    assert table.play.asked == "free retreat"
    assert reasons(table, "free") == [table.play.free.prompt.option(("minas-tirith",)).warning]
