"""Everything typed is used, or the move is refused or stops for Confirm with the reason."""

import pytest

from rules.wotr.components.card_catalog import CARDS
from tests.bot.club import labels, offered, words
from tests.bot.games.typed import at, move, suggested
from tests.bot.positions import NEAR_MORDOR, at_war

TWO_IN_LORIEN = (
    at_war(go="F").replace("lorien:el1.2.1", "lorien:el1.2.1,leg,gim").replace("bor,leg,gim,mer", "bor,mer")
)


async def test_an_option_that_cannot_be_obeyed_refuses_the_whole_command(game):
    for command, options, reason in [
        ("move", move("morannon", "nurn", what="nazgul", figures="witch king"), "“witch king”"),
        ("move", move("morannon", "nurn", what="nazgul", figures="2 nazgul"), "more than there is"),
        ("move", move("nurn", "gorgoroth", figures="1001R"), "more than there is"),
        ("move", move("nurn", "gorgoroth", figures2="1R"), "“from2”"),
        (
            "muster",
            {"region": "nurn", "figure": "witch king", "region2": "moria", "figure2": "elite"},
            "no use for “region2” and “figure2”",
        ),
        ("muster", {"region": "edoras"}, "Edoras is not Shadow’s"),
        ("muster", {"region": "gorgoroth"}, "Gorgoroth has no Settlement"),
        ("hunt", {"dice": "1 or 2"}, "not a number"),
    ]:
        assert reason in (await game.bob.type(command, **options)).content, (command, options)
    assert game.moves == 1


async def test_the_fellowship_refuses_options_that_its_action_does_not_take(club):
    await club.begin(position=at_war(go="F"))
    reply = await club.ann.type("fellowship", action="move", region="lorien", who="legolas")
    assert "no use for “region” and “who”" in reply.content
    assert "your own" in (await club.ann.type("muster", region="pelargir", figure="nazgul")).content

    await club.begin()
    reply = await club.ann.type("fellowship", action="declare", region="rivendell", who="strider")
    assert "no use for “who”" in reply.content
    assert club.moves == 2


async def test_a_second_army_picks_a_die_that_moves_two_or_else_waits_for_confirm(game):
    both = move("morannon", "dagorlad", from2="nurn", to2="gorgoroth")
    assert set(offered(await game.bob.type("move", **both))) == {"army:move", "muster-army:move"}

    panel = await game.bob.type("move", **both, die="character")
    assert "ends without using “from2” and “to2”" in panel.content
    assert "Confirm" in labels(panel) and game.moves == 1


async def test_act_carries_on_what_is_left_of_a_command(game):
    await game.bob.type("move", **move("nurn", "gorgoroth", figures="1R"))
    panel = await game.bob.type("act", answer="army:move")
    await game.bob.press(panel, "Confirm")

    assert at(game, "gorgoroth", "shadow") == ["sauron-regular"]


async def test_act_never_takes_one_region_for_its_namesake(game):
    await game.bob.choose(await game.bob.play(), "army:move>dol-guldur")
    reply = await game.bob.type("act", answer="Western Mirkwood")

    assert "No choice is called" in reply.content


@pytest.mark.parametrize("who", ["Gandalf the Grey, Gimli", "gandalf AND gimlii"])
async def test_a_list_is_not_taken_for_one_misspelt_name(club, who):
    await club.begin(position=at_war(go="F"))
    await club.ann.type("fellowship", action="separate", who=who, region="fords of bruinen")

    assert at(club, "fords-of-bruinen") == ["gandalf-grey", "gimli"]


async def test_one_of_two_companions_moves_alone(club):
    await club.begin(position=TWO_IN_LORIEN)
    assert await suggested(club.ann, "move", "from", what="companions") == ["Lórien"]
    await club.ann.type("move", **move("lorien", "fangorn", what="companions", figures="Legolas"))

    assert at(club, "fangorn") == ["legolas"] and "gimli" in at(club, "lorien")


async def test_declaring_at_a_gate_leaves_mordor_on_offer(club):
    await club.begin(position=NEAR_MORDOR)
    panel = await club.ann.type("fellowship", action="declare", region="minas morgul")
    assert {"enter-mordor", "guide:strider"} <= set(offered(panel))

    panel = await club.ann.type("fellowship", action="enter mordor")
    assert "guide:strider" in offered(panel) and club.moves == 1
    await club.ann.press(panel, "Confirm")
    assert club.state().fellowship.mordor_step == 0


async def test_the_fellowship_phase_can_be_typed_in_any_order(club):
    await club.begin(position=NEAR_MORDOR)
    panel = await club.ann.type("fellowship", action="guide", who="strider")
    assert "cannot be declared this turn" in words(panel)
    panel = await club.ann.type("fellowship", action="declare", region="minas morgul")
    assert "cannot enter Mordor this turn" in words(panel)
    panel = await club.ann.type("fellowship", action="enter mordor")
    assert club.moves == 1

    await club.ann.press(panel, "Confirm")
    assert (club.state().fellowship.mordor_step, club.state().fellowship.guide) == (0, "strider")


async def test_a_second_declaration_takes_the_place_of_the_first(club):
    await club.begin(position=NEAR_MORDOR)
    await club.ann.type("fellowship", action="declare", region="minas morgul")
    panel = await club.ann.type("fellowship", action="declare", region="osgiliath")
    assert "takes the place of" in panel.content

    await club.ann.press(panel, "Confirm")
    assert club.state().fellowship.region == "osgiliath"


async def test_a_command_does_not_spend_a_forgotten_elven_ring(club):
    await club.begin(position=at_war(go="F"))
    panel = await club.ann.choose(await club.ann.play(), "ring")
    await club.ann.choose(panel, next(iter(offered(panel))))
    panel = await club.ann.type("pass", skip="event")

    assert "Confirm this move?" in words(panel) and club.moves == 1


async def test_only_what_would_be_accepted_is_suggested(club):
    await club.begin(position=at_war(go="F"))
    ann = club.ann
    assert "Fords of Bruinen" in await suggested(
        ann, "fellowship", "region", action="separate", who="Boromir"
    )
    assert await suggested(ann, "fellowship", "region") == []

    await club.begin()
    assert await suggested(ann, "fellowship", "who", action="guide") == ["Strider"]


async def test_a_card_suggests_its_dice_and_a_refusal_lists_the_cards_of_every_die(club):
    await club.begin(position=at_war("C/CM_____", shadow_hand="SC01,SS20"))
    assert await suggested(club.bob, "card", "die", name="orcs multiplying") == ["Muster"]

    for options in ({"name": "mithril coat"}, {"name": "orcs multiplying", "die": "character"}):
        reply = await club.bob.type("card", **options)
        assert "Orcs Multiplying Again" in reply.content.partition("you can play")[2]
        assert "Shelob" in reply.content


async def test_a_card_that_moves_several_groups_takes_one_command_for_each(club):
    await club.begin(position=at_war(shadow_hand="SC23"))
    await club.bob.type("card", name="ringwraiths are abroad", die="character")
    await club.bob.type("move", **move("morannon", "hollin", what="nazgul"))
    panel = await club.bob.type("move", **move("barad dur", "moria", what="nazgul"))

    for told in ("Ringwraiths Are Abroad", "Morannon to Hollin", "Barad-dûr to Moria"):
        assert told in words(panel)
    assert club.moves == 1


async def test_a_post_gives_only_the_half_of_a_card_that_was_played(club):
    await club.begin(position=at_war(shadow_hand="SS20"))
    await club.bob.type("card", name="orcs multiplying", die="muster")

    assert "Event (Muster): " in club.post.content
    assert "initiative" not in club.post.content


async def test_the_panel_never_tells_what_the_opponent_drew(game):
    held = game.state().hands["shadow"].cards
    mine = await game.bob.type("draw", deck="character")
    [drawn] = set(game.state().hands["shadow"].cards).difference(held)
    title, theirs = CARDS[drawn].title, words(await game.ann.play())

    assert title in words(mine)
    post = words(game.post)
    assert "Shadow draws 1 Character card" in post and title not in post + theirs
