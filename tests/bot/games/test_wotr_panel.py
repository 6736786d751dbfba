"""The panel's shortcuts in War of the Ring: few presses, and no legal answer out of reach."""

from random import Random

import msgspec
import pytest

from bot.play import moves
from bot.play.drafts import presses
from bot.play.drafts.preview import DraftPreview
from bot.store.records import Draft
from rules.wotr.game import GAME as WOTR
from tests.bot.club import labels, offered, words
from tests.bot.panel import dice, die_select, draft
from tests.bot.positions import at_war


async def drafted(club):
    """The answers of Bob's draft, with a form's as the number of figures."""
    context = await moves.open_panel(club.env.bot.table_service, 1, club.bob.id)
    given = context.preview.given
    return [len(one.answer) if one.prompt.topic.endswith("figures") else one.answer[0] for one in given]


def army(club, region):
    return club.state().figures["shadow"].get(region, ())


async def test_two_armies_move_in_six_presses(game):
    bob, game.bob.presses = game.bob, 0
    panel = await bob.play()
    for option in ("army:move>morannon", "dagorlad", "minas-morgul", "gorgoroth"):
        panel = await bob.choose(panel, option)
    await bob.press(panel, "Confirm")

    assert (bob.presses, len(army(game, "dagorlad")), len(army(game, "gorgoroth"))) == (6, 6, 3)


async def test_diplomacy_takes_three_presses_and_the_least_useful_die(game):
    bob, game.bob.presses = game.bob, 0
    panel = await bob.pick(await bob.play(), "Isengard: to war")
    assert "uses a Muster die" in words(panel) and "At War" in words(panel)
    await bob.press(panel, "Confirm")

    assert (bob.presses, game.state().politics["isengard"].steps) == (3, 0)
    assert "muster-army" in game.state().teams["shadow"].dice


async def test_an_attack_and_its_combat_card_take_four_presses_and_show_only_a_back(game):
    bob, game.bob.presses = game.bob, 0
    panel = await bob.pick(await bob.play(), "North Ithilien → Osgiliath")
    panel = await bob.choose(panel, "orcs-multiplying-again")
    assert "to win" in words(panel) and "Onslaught" in words(panel)
    await bob.press(panel, "Confirm")

    assert (bob.presses, game.state().battle.shadow.card) == (4, "orcs-multiplying-again")
    assert "Onslaught" not in game.told(game.ann) and "Orcs Multiplying" not in game.told(game.ann)


async def test_a_two_round_assault_takes_seven_presses_after_the_attack(club):
    siege = "minas-tirith#F:go5.0.1,sa3.5"
    await club.begin(position=at_war().replace("minas-tirith:go3.1.1", siege).replace(".1.0.1", ".0.0.1"))
    ann, bob = club.ann, club.bob
    panel = await bob.pick(await bob.play(), "Assault Minas Tirith")
    await bob.press(await bob.choose(panel, "none"), "Confirm")
    bob.presses = 0

    await ann.type("card", name="none")
    panel = await bob.play()
    panel = await bob.choose(panel, next(id for id in offered(panel) if id.endswith("sauron-elite")))
    await bob.press(await bob.choose(panel, "none"), "Confirm")
    assert club.state().battle.round == 2

    await ann.type("card", name="none")
    panel = await bob.play()
    await bob.press(await bob.choose(panel, next(id for id in offered(panel) if "cease" in id)), "Confirm")

    assert (bob.presses, club.state().battle) == (7, None)


async def test_back_undoes_one_press_whatever_it_did(game):
    bob = game.bob
    panel = await bob.choose(await bob.choose(await bob.play(), "army:move>morannon"), "dagorlad")
    panel = await bob.select(panel, die_select(panel), ["character:move"])
    panel = await bob.pick(await bob.press(panel, "Split"), "2 Sauron Regulars")
    panel = await bob.press(panel, "Next")
    await game.restart()

    seen = [await drafted(game)]
    for _ in range(5):
        panel = await bob.press(panel, "Back")
        seen.append(await drafted(game))
    assert seen == [
        ["character:move", "morannon", "dagorlad", 3],
        ["character:move", "morannon", "dagorlad"],
        ["character:move", "morannon", "dagorlad", 6],
        ["army:move", "morannon", "dagorlad", 6],
        ["army:move", "morannon"],
        [],
    ]


async def test_only_dice_that_can_pay_for_the_whole_move_are_offered(game):
    bob = game.bob
    panel = await bob.choose(await bob.choose(await bob.play(), "army:move>morannon"), "dagorlad")
    assert dice(panel) == (["army:move", "muster-army:move", "character:move"], "army:move")

    assert dice(await bob.choose(panel, "barad-dur"))[0] == ["army:move", "muster-army:move"]


async def test_events_are_listed_whichever_die_they_need(club):
    await club.begin(position=at_war(dice="CMXE/+?CM_____", shadow_hand="SC01,SS20"))
    panel = await club.bob.press(await club.bob.play(), "Play an Event")
    assert len(offered(panel)) == 2
    await club.bob.choose(panel, "orcs-multiplying-again")

    assert await drafted(club) == ["muster:card", "orcs-multiplying-again"]


async def test_two_recruits_for_one_settlement_are_refused_with_the_rule(game):
    panel = await game.bob.press(await game.bob.play(), "Recruit")
    panel = await game.bob.pick(panel, "Sauron Regular in Moria", "Nazgûl in Moria")

    assert "(MUS-3)" in panel.content
    assert await drafted(game) == ["muster:recruit"]


async def test_a_control_and_a_draft_of_the_first_release_carry_on(game):
    service, bob = game.env.bot.table_service, game.bob
    async with service.transaction(1) as txn:
        stored = b'{"answers":[["muster-army:move"],["morannon"],["dagorlad"]],"picks":null,"wishes":[]}'
        txn.player(bob.id).draft = msgspec.json.decode(stored, type=Draft)
    panel = await bob.press(await bob.press(await bob.play(), "Next"), "Back")
    panel = await bob.press(await bob.press(panel, "Back"), "Start over")

    # That release's first panel offered each action under each die.
    key = (await moves.open_panel(service, 1, bob.id)).key
    await moves.press(service, key, bob.id, presses.choose("muster-army:diplomacy"))
    await bob.press(await bob.choose(await bob.play(), "isengard"), "Confirm")
    assert "muster-army" not in game.state().teams["shadow"].dice
    assert game.state().politics["isengard"].steps == 0


@pytest.mark.parametrize(("side", "go"), [("shadow", "S"), ("free", "F")])
async def test_every_way_to_spend_a_die_can_be_reached(club, side, go):
    await club.begin(position=at_war(dice="CW__/+?CX_____", go=go))
    person, rng, service = club.bob if side == "shadow" else club.ann, Random(3), club.env.bot.table_service
    start = DraftPreview.of(WOTR, club.state(), side)

    for first in start.prompt.answers():
        wanted = start.after(first)
        while wanted.prompt:
            wanted = wanted.after(wanted.prompt.sample(rng))
        panel = await draft(person, await person.play(), [(one.prompt, one.answer) for one in wanted.given])
        context = await moves.open_panel(service, 1, person.id)
        assert list(map(sorted, context.preview.complete.answers)) == list(map(sorted, wanted.answers))
        assert any(label.startswith("Confirm") for label in labels(panel))
        await moves.press(service, context.key, person.id, presses.start_over)
