"""Standing orders, as they are offered, set, obeyed and revoked."""

import rules
from bot.play.game_record import verify
from tests.bot.club import labels, selects, words
from tests.bot.positions import at_war

WOTR = rules.load("wotr")


async def order(person, message, offer_id):
    control = next(c for c in selects(message) if offer_id in [option["value"] for option in c["options"]])
    return await person.select(message, control, [offer_id])


async def advanced(person):
    return await person.press(await person.type("orders"), "Advanced")


def standing(club):
    return [orders for (orders,) in club.rows("SELECT orders FROM players") if orders != "[]"]


async def queue_diplomacy(club):
    panel = await club.ann.press(await club.ann.type("orders"), "Queue my next action")
    panel = await club.ann.choose(panel, "muster:diplomacy>elves")
    assert "You are queueing" in words(panel)
    return await club.ann.press(panel, "Confirm")


async def test_two_battle_plans_fight_a_whole_battle_and_only_their_owners_know(game):
    ann, bob = game.ann, game.bob
    panel = await bob.type("attack", **{"from": "north ithilien", "to": "osgiliath", "die": "army"})
    panel = await order(bob, panel, "plan:last:no-card")
    assert "to win" in words(panel)
    assert not standing(game)
    assert "Your standing order answered" in words(await bob.press(panel, "Confirm"))
    await game.restart()

    await ann.pick(ann.dms[-1], "Stand to the last; no Combat cards")

    assert game.state().battle is None
    assert game.moves == 3
    assert "Your standing order answered" in words(bob.dms[-1])
    assert "order" not in "".join(map(words, game.public())) + words(await game.cat.type("log"))
    await ann.press(await ann.type("game resign"), "Resign")
    assert verify(await game.public()[-1].attachments[1].read())[1:] == ([], [])


async def test_next_turns_hunt_is_offered_with_the_last_die(club):
    await club.begin(position=at_war("-/E______"))
    panel = await order(club.bob, await club.bob.choose(await club.bob.play(), "event:skip"), "hunt:2")
    await club.bob.press(panel, "Confirm")
    pings = club.pings(club.bob)
    await club.ann.type("fellowship", action="stay")

    assert "puts 2 dice" in club.post.content
    assert WOTR.waiting(club.state()) == ("free",)
    assert club.pings(club.bob) == pings
    assert not standing(club)


async def test_an_order_can_be_revoked(game):
    page = await order(game.ann, await advanced(game.ann), "no-declaration")
    assert "• No declaration next turn" in words(page)
    assert "Orders (1)" in labels(await game.ann.play())

    page = await game.ann.select(page, selects(page)[-1], ["=no-declaration"])
    assert "No declaration next turn" not in words(page)
    assert not standing(game)
    assert len(game.public()) == 1


async def test_a_queued_action_is_played_at_the_next_go_and_pings_the_opponent_no_more(game):
    assert "Your standing orders" in words(await queue_diplomacy(game))
    assert game.moves == 1
    await game.bob.type("pass", skip="event")

    assert "Elves" in game.post.content
    assert WOTR.waiting(game.state()) == ("shadow",)
    assert "Your standing order answered" in words(game.ann.dms[-1])


async def test_a_queued_action_lapses_at_something_unforeseen(game):
    await queue_diplomacy(game)
    panel = await game.bob.type("attack", **{"from": "north ithilien", "to": "osgiliath", "die": "army"})
    await game.bob.press(panel, "Confirm")

    assert not standing(game)
    assert "Your standing order has ended" in words(await game.ann.play())


async def test_a_move_ends_the_drafting_of_a_queued_action(game):
    panel = await game.ann.press(await game.ann.type("orders"), "Queue my next action")
    panel = await game.ann.choose(panel, "event:skip")
    await game.bob.type("pass", skip="event")

    assert "out of date" in (await game.ann.press(panel, "Confirm")).content
    assert game.moves == 2


async def test_a_fault_in_an_order_cancels_it_and_stops_nobody(game, monkeypatch, faults):
    await queue_diplomacy(game)
    monkeypatch.setattr(WOTR.orders, "review", lambda *_: 1 / 0)
    await game.bob.type("pass", skip="event")

    assert "ZeroDivisionError" in faults.pop()
    assert (game.moves, standing(game)) == (2, [])


def attack(person):
    return person.type("attack", **{"from": "north ithilien", "to": "osgiliath", "die": "army"})


async def test_a_new_plan_says_what_it_replaces_and_confirm_shows_the_one_that_stands(game):
    page = await order(game.bob, await advanced(game.bob), "plan:last:no-card")
    page = await order(game.bob, page, "plan:last")
    assert "That replaces “In my next attack this turn: play no Combat card”" in page.content

    panel = await attack(game.bob)
    assert "Your standing orders:\n• In my next attack this turn: fight to the last" in words(panel)
    assert "play no Combat card" not in panel.embeds[-1].description
    assert "Play a Combat card" in words(await game.bob.press(panel, "Confirm"))


async def test_a_ticked_plan_outlives_back(game):
    panel = await order(game.bob, await attack(game.bob), "plan:last:no-card")
    panel = await game.bob.press(await game.bob.press(panel, "Back"), "Next")
    assert "your standing orders become" in words(panel)

    assert "Your standing order answered" in words(await game.bob.press(panel, "Confirm"))


async def test_a_ticked_plan_that_does_not_go_with_the_new_move_is_not_dropped_in_silence(game):
    panel = await order(game.bob, await attack(game.bob), "plan:last:no-card")
    while "Back" in labels(panel):
        panel = await game.bob.press(panel, "Back")
    panel = await game.bob.choose(panel, "event:skip")

    assert "An order that you ticked does not go with this move" in words(panel)


async def test_the_owner_of_a_hunt_with_too_many_dice_is_told_why_it_cannot_fire(club):
    await club.begin(position=at_war("C___/E______"))
    panel = await order(club.bob, await club.bob.choose(await club.bob.play(), "event:skip"), "hunt:3")
    await club.bob.press(panel, "Confirm")
    await order(club.bob, await advanced(club.bob), "hunt:7:declared")
    panel = await club.ann.type("fellowship", action="separate", who="Boromir", region="Fords of Bruinen")
    await club.ann.press(await club.ann.choose(panel, "gandalf-grey"), "Confirm")

    assert "cannot be carried out. The Fellowship has shrunk, so at most 6" in words(await club.bob.play())


async def test_no_two_battle_plans_have_the_same_label(game):
    plans = [option["label"] for option in selects(await attack(game.bob))[-1]["options"]]
    assert "Fight to the last; no Combat cards" in plans
    assert len(set(plans)) == len(plans)
