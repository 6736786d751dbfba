from random import Random

import msgspec
import pytest

import rules
from rules import Refused
from rules.kernel import Order
from rules.kernel.orders import follow, with_orders
from tests.rules.wotr.play import GAME, position


class Table:
    """A position at which every answer given in person is followed by the standing orders."""

    def __init__(self, board="-", **parts):
        self.play = position(board, **parts)
        self.standing = {"free": [], "shadow": []}
        self.obeyed, self.lapsed = [], []

    def offers(self, seat):
        return {offer.id: offer for offer in GAME.orders.offers(self.play.state, seat)}

    def orders(self, seat, *ids):
        for id in ids:
            self.standing[seat] = with_orders(self.standing[seat], self.offers(seat)[id].orders)

    def queues(self, seat, *answers):
        answers = [(answer,) if isinstance(answer, str) else answer for answer in answers]
        self.standing[seat].append(GAME.orders.queue(self.play.state, seat, answers))

    def answers(self, seat, *answers):
        play, seen = self.play, len(self.play.events)
        getattr(play, seat).chooses(*answers)
        # Orders are stored between moves.
        standing = msgspec.json.decode(msgspec.json.encode(self.standing), type=dict[str, list[Order]])
        followed = follow(GAME, play.state, play.events[seen:], standing, play.chance)
        play.state, self.standing = followed.state, followed.standing
        play.events += [event for one in followed.obeyed for event in one.outcome.events]
        self.obeyed += [f"{one.seat} {one.prompt.topic} {'+'.join(one.answer)}" for one in followed.obeyed]
        self.lapsed += [order.slot for _, order in followed.lapsed]

    def declares(self, origin, site):
        """Shadow's attack, up to its last answer, which is returned."""
        self.answers("shadow", "army:attack", origin, site)
        return self.play.shadow.prompt.suggested


def test_nothing_is_answered_until_an_order_is_set():
    table = Table("lorien:el2/dimrill-dale:sa6", go="S")
    table.answers("shadow", table.declares("dimrill-dale", "lorien"))
    assert (table.obeyed, table.play.asked) == ([], "free field-or-siege")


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


def test_the_computers_orders_last_a_game_and_read_no_hidden_card():
    chance, rng = rules.Seeded(b"orders"), Random(0)
    state, standing, obeyed = GAME.start({}, chance).state, {}, 0
    while state.turn < 5:
        seat = GAME.waiting(state)[0]
        outcome = GAME.apply(state, seat, GAME.computer(state, seat, rng), chance)
        before = standing
        twin = follow(
            GAME,
            GAME.redeal(outcome.state, seat, rng),
            outcome.events,
            {seat: before.get(seat, [])},
            rules.Seeded(b"t"),
        )
        real = follow(GAME, outcome.state, outcome.events, {seat: before.get(seat, [])}, rules.Seeded(b"t"))
        assert [one.answer for one in twin.obeyed[:1]] == [one.answer for one in real.obeyed[:1]]
        followed = follow(GAME, outcome.state, outcome.events, before, chance)
        state, standing, obeyed = followed.state, followed.standing, obeyed + len(followed.obeyed)
        if seat not in GAME.waiting(state) or GAME.prompts(state)[seat].topic == "attack-figures":
            standing[seat] = GAME.orders.plan(state, seat, standing.get(seat, []), rng)
            offered = [order for offer in GAME.orders.offers(state, seat) for order in offer.orders]
            assert all(order in offered or order.slot == "queue" for order in standing[seat])
    assert obeyed > 20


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


def test_a_side_with_only_a_token_left_may_order_its_passes():
    table = Table(go="S", dice="____/AAAA___", options={"tokens": 2})
    table.orders("free", "pass")
    table.answers("shadow", "army:skip")
    assert (table.obeyed, table.play.asked) == (["free action pass"], "shadow action")


def slots(table, seat):
    return sorted(order.slot for order in table.standing[seat])


def reasons(table, seat):
    state = table.play.state
    prompt = GAME.prompts(state).get(seat)
    return [r for order in table.standing[seat] if (r := GAME.orders.why_not(order, seat, state, prompt))]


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


def test_passing_and_a_queued_action_replace_each_other():
    table = Table(go="S", dice="M/AAAA")
    queued = GAME.orders.queue(table.play.state, "free", [("muster:skip",)])
    table.orders("free", "pass")
    table.standing["free"] = with_orders(table.standing["free"], [queued])
    assert slots(table, "free") == ["queue"]

    table.orders("free", "pass")
    assert slots(table, "free") == ["pass"]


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


def test_a_hunt_with_more_dice_than_are_allowed_says_so_from_then_on():
    table = Table(go="F", dice="CC/A")
    table.orders("shadow", "hunt:7:declared")
    assert reasons(table, "shadow") == []

    table.answers("free", "character:separate", ("boromir",), "gandalf-grey", "rivendell")
    assert reasons(table, "shadow") == ["The Fellowship has shrunk, so at most 6 dice may hunt (HUNT-1)."]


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


def test_the_timely_offers_are_those_that_the_whole_list_marks():
    chance, rng = rules.Seeded(b"timely"), Random(0)
    state, seen = GAME.start({}, chance).state, set()
    while (waiting := GAME.waiting(state)) and state.turn < 14:
        for seat in ("free", "shadow"):
            timely = GAME.orders.timely_offers(state, seat)
            assert timely == [offer for offer in GAME.orders.offers(state, seat) if offer.timely]
            seen |= {offer.id for offer in timely}
        state = GAME.apply(state, waiting[0], GAME.question(state, waiting[0]).sample(rng), chance).state
    assert {"defend:walls:withdraw", "plan:last", "hunt:1"} <= seen
