"""War of the Ring at the table: its presses, its typed commands, and what can be looked up."""

import pytest

import rules
from rules.wotr.components.card_catalog import CARDS
from tests.bot.club import labels, offered, words
from tests.bot.games.typed import at, suggested
from tests.bot.positions import at_war

WOTR = rules.load("wotr")


async def test_an_army_move_takes_four_presses_and_shows_where(game, real_pictures):
    bob = game.bob
    bob.presses, pings = 0, game.pings(game.ann)
    panel = await bob.play()
    for option in ("army:move>morannon", "gorgoroth"):
        panel = await bob.choose(panel, option)
    assert game.moves == 1
    await bob.press(panel, "Confirm")

    assert bob.presses == 4
    assert len(at(game, "gorgoroth", "shadow")) == 6
    assert [file.filename for file in game.post.attachments] == ["map.jpg", "close-up.jpg"]
    assert game.pings(game.ann) == pings + 1


async def test_a_muster_takes_four_presses(game):
    bob = game.bob
    bob.presses = 0
    panel = await bob.press(await bob.play(), "Recruit")
    panel = await bob.pick(panel, "Sauron Regular in Nurn", "Nazgûl in Moria")
    await bob.press(panel, "Confirm")

    assert (bob.presses, len(at(game, "nurn", "shadow")), at(game, "moria", "shadow")[0]) == (4, 3, "nazgul")


@pytest.mark.parametrize(
    ("command", "options", "told"),
    [
        (
            "move",
            {"from": "BARAD DUR", "to": "gorgoroth!", "figures": "2R 1N", "die": "army"},
            "2 Sauron Regulars and 1 Nazgûl from Barad-dûr",
        ),
        (
            "move",
            {"from": "nurn", "to": "gorg", "from2": "morannon", "to2": "dagorlad", "die": "army"},
            "Morannon to Dagorlad",
        ),
        ("move", {"what": "nazgul", "from": "morannon", "to": "hollin"}, "1 Nazgûl from Morannon to Hollin"),
        ("muster", {"region": "nurn", "figure": "elite", "die": "muster"}, "1 Sauron Elite in Nurn"),
        (
            "muster",
            {"region": "nurn", "region2": "moria", "figure2": "nazgul", "die": "muster"},
            "1 Nazgûl in Moria",
        ),
        ("muster", {"region": "morannon", "figure": "witch king", "die": "muster"}, "Witch-king"),
        ("draw", {"deck": "strat"}, "draws 1 Strategy card"),
        ("pass", {"skip": "event"}, "discards an Event die"),
    ],
)
async def test_one_typed_command_makes_a_move(game, command, options, told):
    reply = await game.bob.type(command, **options)

    assert told in game.post.content, words(reply)
    assert game.moves == 2


async def test_what_cannot_be_typed_is_refused_with_its_reason(game):
    for command, options, reason in [
        ("move", {"from": "minas", "to": "gorgoroth"}, "could be Minas Morgul or Minas Tirith"),
        ("move", {"from": "narnia", "to": "gorgoroth"}, "No region is called"),
        ("move", {"from": "nurn", "to": "gorgoroth", "figures": "3R"}, "more than there is"),
        ("move", {"from": "nurn", "to": "gorgoroth", "die": "event"}, "(DICE-3"),
        ("move", {"from": "nurn", "to": "gorgoroth", "to2": "dagorlad"}, "from2"),
        ("move", {"from": "nurn", "to": "hollin", "what": "nazgul"}, "no Nazgûl in Nurn"),
        ("attack", {"from": "north ithilien", "to": "minas tirith"}, "(BAT-1)"),
        ("muster", {"region": "orthanc"}, "not At War"),
        ("muster", {"region": "nurn", "region2": "nurn"}, "(MUS-3)"),
        ("diplomacy", {"nation": "rohan"}, "not one of your Nations"),
        ("card", {"name": "mithril coat"}, "not in your hand"),
        ("hunt", {"dice": "some"}, "not a number"),
        ("hunt", {"dice": "1"}, "cannot be done now"),
        ("pass", {}, "(ACT-2"),
    ]:
        assert reason in (await game.bob.type(command, **options)).content, (command, options)
    assert game.moves == 1


async def test_the_panel_asks_what_a_command_leaves_open(game):
    panel = await game.bob.type("move", **{"from": "nurn", "to": "gorgoroth"})
    assert "Move up to two Armies: which will you use?" in words(panel)
    assert labels(panel)[:2] == ["Army die", "Muster/Army die"]

    await game.bob.press(await game.bob.press(panel, "Army die"), "Confirm")
    assert len(at(game, "gorgoroth", "shadow")) == 2


async def test_a_command_that_joins_a_forgotten_draft_waits_for_confirm(game):
    await game.bob.type("act", answer="muster:diplomacy")
    panel = await game.bob.type("diplomacy", nation="isengard")

    assert "Confirm this move?" in words(panel)
    assert game.moves == 1


async def test_suggestions_are_legal_values_only(game):
    bob = game.bob
    assert await suggested(bob, "move", "to", **{"from": "nurn"}) == ["Gorgoroth"]
    assert await suggested(bob, "move", "figures", **{"from": "nurn", "to": "gorgoroth"}) == [
        "2 Sauron Regulars",
        "1 Sauron Regular",
    ]
    assert await suggested(bob, "attack", "from") == ["North Ithilien"]
    assert await suggested(bob, "attack", "to") == ["Osgiliath"]
    assert await suggested(bob, "muster", "figure", region="nurn") == ["Elite", "Regular", "The Witch-king"]
    assert "Nurn" not in await suggested(bob, "muster", "region2", region="nurn")
    assert await suggested(bob, "diplomacy", "nation") == ["Isengard", "Southrons & Easterlings"]
    assert await suggested(bob, "draw", "die") == ["Event"]
    assert await suggested(game.ann, "move", "from") == []


async def test_the_fellowship_by_typed_commands(club):
    await club.begin(position=at_war(go="F"))
    ann = club.ann
    assert await suggested(ann, "fellowship", "action") == ["Move", "Separate Companions"]
    reply = await ann.type("fellowship", action="separate", who="Legolas and Gimli", region="high pass")
    await ann.press(await ann.press(reply, "Strider"), "Confirm")
    assert at(club, "high-pass", "free") == ["gimli", "legolas"]

    await club.begin()
    await ann.type("fellowship", action="guide", who="strider")
    await club.bob.type("hunt", dice="2")
    assert club.state(2).fellowship.guide == "strider"
    assert "puts 2 dice" in club.post.content


async def test_combat_cards_go_by_dm_and_the_defender_sees_only_a_back(game):
    ann, bob = game.ann, game.bob
    panel = await bob.choose(await bob.play(), "character:attack>north-ithilien>osgiliath")
    assert "to win" in words(panel)
    await bob.press(panel, "Confirm")

    card = next(id for id in offered(bob.dms[-1]) if id != "none")
    assert "go to the game" in bob.dms[-1].content
    await bob.press(await bob.choose(bob.dms[-1], card), "Confirm")
    title = CARDS[card].title
    assert "The attacker has played a" in words(ann.dms[-1])
    assert title not in game.told(ann)

    await ann.type("card", name="none")
    assert title in game.told(game.cat)


async def test_backing_out_of_a_card_shows_nothing(game):
    posts = len(game.public())
    panel = await game.bob.choose(await game.bob.play(), "event:card")
    await game.bob.press(await game.bob.choose(panel, next(iter(offered(panel)))), "Back")

    assert (len(game.public()), game.moves) == (posts, 1)


async def test_the_panel_does_not_repeat_the_post_and_the_log_has_it_all(game):
    await game.bob.type("draw", deck="character")
    assert "Shadow draws 1 Character card" in game.post.content
    assert "Since you last looked" not in words(await game.ann.play())

    assert "You drew" in words(await game.bob.type("log"))
    for reader in (game.ann, game.cat):
        log = words(await reader.type("log"))
        assert "Move 2" in log
        assert "You drew" not in log


async def test_maps_now_close_up_and_earlier(game, real_pictures):
    await game.bob.type("move", **{"from": "nurn", "to": "gorgoroth", "die": "army"})
    now, before = await game.cat.type("map", region="nurn"), await game.cat.type("map", region="nurn", move=1)

    assert now.attachments[0].description != before.attachments[0].description
    assert (await game.cat.type("map")).attachments[0].filename == "map.jpg"
    assert "only reached move 2" in (await game.cat.type("map", move=3)).content


async def test_looking_up_leaves_a_draft_alone(game):
    panel = await game.bob.choose(await game.bob.play(), "army:move>morannon")
    book = await game.bob.press(panel, "Look up")
    facts = words(book)
    assert all(page.text in facts for page in WOTR.look_up(WOTR.view(game.state(), "shadow")))
    topic = words(await game.bob.pick(book, "The Hunt Pool"))
    assert "In the pool" in topic and "Gondor:" not in topic
    assert "Event (" in words(await game.bob.press(panel, "My hand"))

    assert "Confirm" in labels(await game.bob.choose(panel, "gorgoroth"))


async def test_rules_and_cards_can_be_read_with_no_game(club):
    assert (await club.ann.type("rule", query="move-1")).embeds[0].title == "MOVE-1 · War of the Ring"
    assert "SIEGE-" in words(await club.ann.type("rule", query="sortie"))
    assert "No rule" in (await club.ann.type("rule", query="zeppelin")).content
    assert "Rohan Regular" in words(await club.ann.type("lookup", name="helms deep"))
    assert "Combat" in words(await club.ann.type("lookup", name="mithril coat and sting"))
    help = words(await club.ann.press(await club.ann.type("help"), "Commands"))
    assert "`/muster`" in help and "The Confrontation" in help


async def test_why_gives_the_rule_for_what_is_not_offered(game):
    everything = words(await game.bob.type("why"))
    assert "Pass: You may pass only" in everything
    assert "Bring in Saruman:" in everything
    assert "Recruit:" not in everything
    assert "is on offer" in words(await game.bob.type("why", what="recruit"))
    assert "not your go" in (await game.ann.type("why")).content

    await game.bob.choose(await game.bob.play(), "army:move>north-ithilien")
    assert "(MOVE-5)" in words(await game.bob.type("why", what="osgiliath"))


async def test_odds_for_an_attack_and_for_the_hunt(club):
    await club.begin(position=at_war(go="F"))
    odds = words(await club.bob.type("odds", about="osgiliath"))
    assert "North Ithilien attacks Osgiliath" in odds
    assert "Hunt" not in odds

    assert "that the Hunt succeeds" in words(
        await club.ann.choose(await club.ann.play(), "character:fellowship")
    )


async def test_a_card_that_cannot_be_played_gives_its_own_reason(club):
    await club.begin(position=at_war("C/M______", "F", free_hand="FS09,FS14"))

    for name in (card.title for id, card in CARDS.items() if id in WOTR.view(club.state(), "free").hand):
        assert (await club.ann.type("card", name=name)).content.startswith(name)
