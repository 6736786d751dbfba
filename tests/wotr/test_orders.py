from random import Random

import msgspec
import pytest

import rules
from rules import Refused
from rules.kernel import Order
from rules.kernel.orders import follow, with_orders
from tests.wotr.play import GAME, position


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


def test_only_one_legal_action_can_be_queued_and_only_while_waiting():
    table = Table("edoras:ro2", go="S")
    for seat, answers, reason in (
        ("shadow", ["army:skip"], "while your opponent has the go"),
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
