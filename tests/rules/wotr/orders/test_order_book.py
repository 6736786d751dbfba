"""What holds for standing orders of every kind."""

from random import Random

import rules
from rules.kernel.orders import follow
from tests.rules.wotr.orders.table import Table
from tests.rules.wotr.play import GAME


def test_nothing_is_answered_until_an_order_is_set():
    table = Table("lorien:el2/dimrill-dale:sa6", go="S")
    table.answers("shadow", table.declares("dimrill-dale", "lorien"))
    assert (table.obeyed, table.play.asked) == ([], "free field-or-siege")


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
