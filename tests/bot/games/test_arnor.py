"""The campaign through a simulated Discord."""

import pytest

from bot.store.records import DAY
from tests.bot.club import labels, words
from tests.bot.panel import die_select
from tests.rules.arnor.campaign import army

ARMIES = (
    army("angmar", 2000, "ettenmoors", "witch-king"),
    army("arthedain", 750, "weather-hills"),
    army("cardolan", 500, "weather-hills"),
    army("angmar", 500, "ettenmoors"),
)


async def test_typed_moves_and_several_players_waited_for_at_once(club, begin):
    dice = {"angmar": ("character", "muster"), "arthedain": ("muster-army",), "cardolan": ("muster-army",)}
    seats = await begin(*ARMIES, dice=dice)
    ann, arthedain, cardolan = (seats[seat] for seat in ("angmar", "arthedain", "cardolan-rhudaur"))
    assert "own core regions" in (await ann.type("muster", region="bree")).content
    await ann.type("muster", region="carn dum")
    assert "musters 500 in Angmar" in club.post.content
    assert "not next to" in (await ann.type("move", **{"from": "ettenmoors", "to": "hollin"})).content
    assert [c["value"] for c in await ann.suggestions("move", "from")] == ["ettenmoors"]

    before = [club.pings(person) for person in (arthedain, cardolan)]
    await ann.type("move", **{"from": "etten", "to": "weathertop"})
    assert [club.pings(person) for person in (arthedain, cardolan)] == [count + 1 for count in before]
    await arthedain.press(await arthedain.choose(await arthedain.play(), "2:inside"), "Confirm")
    await club.wait(DAY + 60)
    assert [sum("It is your go" in dm.content for dm in p.dms) for p in (ann, arthedain, cardolan)] == [
        0,
        0,
        1,
    ]

    await cardolan.press(await cardolan.choose(await cardolan.play(), "3:bree"), "Confirm")
    assert "besieges Weathertop" in club.post.content
    assert "Assault Weathertop" in labels(await ann.play())
    await arthedain.press(await arthedain.type("game resign"), "Resign")
    assert "Arthedain has fallen" in club.post.content and club.rows("SELECT status FROM tables") == [
        ("live",)
    ]


async def test_a_battle_on_a_real_table_with_an_umpire(club, begin):
    seats = await begin(*ARMIES, dice={"angmar": ("army",)}, battles="table", days=3)
    ann, arthedain, umpire = (seats[seat] for seat in ("angmar", "arthedain", "umpire"))
    await ann.type("move", **{"from": "ettenmoors", "to": "weather hills", "figures": "2000"})
    assert "Cardolan, 500, under a sub-general" in club.post.content

    assert (
        "from 1 to 2,000"
        in (await ann.type("fought", winner="angmar", attacker_left="2001", defender_left="0")).content
    )
    pinged = club.pings(arthedain)
    await ann.type("fought", winner="angmar", attacker_left="1,234", defender_left="0")
    assert club.pings(arthedain) == pinged + 1, "There is now a report to confirm."
    assert "Surviving: Angmar 1,234 of 2,000" in club.post.content
    await arthedain.press(await arthedain.press(await arthedain.play(), "Reject it"), "Confirm")
    await club.wait(3 * DAY + 60)
    assert "Send it to the bot’s dice" in labels(await ann.play())

    panel = await umpire.choose(await umpire.play(), "attacker")
    panel = await umpire.press(await umpire.pick(await umpire.pick(panel, "1 thousand"), "5 tens"), "Next")
    panel = await umpire.press(await umpire.pick(await umpire.press(panel, "Next"), "Witch-king"), "Next")
    await umpire.press(panel, "Confirm")
    assert "The umpire’s ruling" in club.post.content
    assert [(a.points, a.characters) for a in club.state().armies] == [(1050, ()), (500, ())]


@pytest.mark.parametrize(("changed", "kept"), [(None, "army"), ("army", "character")])
async def test_a_march_spends_the_character_die_unless_that_is_changed(club, begin, changed, kept):
    ann = (await begin(*ARMIES, dice={"angmar": ("character", "army")}))["angmar"]
    panel = await ann.choose(await ann.choose(await ann.play(), "march:1"), "angmar")
    if changed:
        panel = await ann.select(panel, die_select(panel), [changed])
    await ann.press(panel, "Confirm")

    assert {"army", "character"} & set(club.state().nations["angmar"].dice) == {kept}


async def test_a_battle_as_a_skirmish_asks_only_its_commanders(club, begin):
    seats = await begin(*ARMIES, dice={"angmar": ("army",)})
    ann, arthedain = seats["angmar"], seats["arthedain"]
    panel = await ann.choose(await ann.choose(await ann.play(), "march:1"), "weather-hills")
    await ann.press(await ann.choose(panel, "skirmish"), "Confirm")
    panel = await arthedain.press(await arthedain.choose(await arthedain.play(), "accept"), "Confirm")
    for person, question in ((ann, ann.dms[-1]), (arthedain, panel)):
        await person.press(await person.choose(question, "fill"), "Confirm")
    assert "Angmar fields S1" in club.post.content and not seats["cardolan-rhudaur"].dms
    assert "Move to F4" in words(await ann.type("order", piece="S1", order="move", target="F4"))

    assert "Move 9″" in words(await ann.type("lookup", name="spearmen"))
    assert "Stronghold" in words(await ann.type("rule", query="AR-1.1"))
    for place in ("D4", "Weathertop"):
        assert (await ann.type("map", region=place)).attachments[0].filename == "close-up.jpg"


async def test_a_proposal_during_a_table_battle_waits_for_agreement(club, begin):
    seats = await begin(*ARMIES, dice={"angmar": ("army",)}, battles="table")
    ann, arthedain = seats["angmar"], seats["arthedain"]
    await ann.type("move", **{"from": "ettenmoors", "to": "weather hills", "figures": "2000"})
    await ann.press(await ann.choose(await ann.play(), "skirmish"), "Confirm")

    assert "to agree to settle it as a skirmish game, or report the battle" in club.post.content
    assert "Agree: as a skirmish game" in labels(await arthedain.play())


async def test_naming_a_character_never_marches_his_army(club, begin):
    ann = (await begin(*ARMIES, dice={"angmar": ("army",)}))["angmar"]
    reply = await ann.type("move", **{"from": "ettenmoors", "to": "arnor", "figures": "witch"})
    assert club.state().army(1).region == "ettenmoors"
    assert "needs a Character die" in reply.content


async def test_a_march_uses_the_army_and_the_die_that_were_named_or_none(club, begin):
    armies = (army("angmar", 1500, "ettenmoors"), army("arthedain", 750, "bree"))
    ann = (await begin(*armies, dice={"angmar": ("army", "muster-army")}))["angmar"]
    march = {"from": "ettenmoors", "to": "angmar"}

    assert "No army or character there" in (await ann.type("move", **march, figures="500")).content
    assert "A plain Army die" in (await ann.type("move", **march, die="muster/army")).content
    assert [choice["name"] for choice in await ann.suggestions("move", "die", **march)] == ["Army"]
    assert club.state().army(1).region == "ettenmoors"


async def test_a_report_takes_the_labels_that_were_suggested_and_the_king_is_not_the_witch_king(club, begin):
    armies = (ARMIES[0], army("arthedain", 750, "weather-hills", "king-of-arthedain"))
    ann = (await begin(*armies, dice={"angmar": ("army",)}, battles="table"))["angmar"]
    await ann.type("move", **{"from": "ettenmoors", "to": "weather hills"})
    left = {"attacker_left": "2,000 (no loss)", "defender_left": "0 (wiped out)"}
    await ann.type("fought", winner="Angmar (attacker)", **left, slain="King")

    assert "Angmar 2,000 of 2,000; Arthedain 0 of 750. Slain: the King of Arthedain." in club.post.content
