"""Lords of Middle-earth in Discord: starting it, its typed moves and pages, its secrets, and whole games."""

import csv
import os
import re
from random import Random

import pytest

import rules
from bot import render
from rules.wotr.components.pieces import VERSIONS
from tests.bot.autoplay import at_random, decide, moderator, play_on, redeal_the_past, resign
from tests.bot.club import labels, offered, selects, words
from tests.bot.games.typed import suggested
from tests.bot.invitations import begin
from tests.bot.leagues.seasons import change, new_season, sign_up_post, start
from tests.bot.leagues.uploads import exported
from tests.bot.panel import by_presses, confirm, dice

WOTR = rules.load("wotr")
DRAW = render.pictures
GAMES = int(os.environ.get("REDARROW_GAMES", "0"))
NEW_WORDS = re.compile(
    r"Gothmog|Elrond\b(?<!of Elrond)|Vilya|Nenya|Narya|Dúnadan|Card Draw|Use Balrog|Is Come|SDIE|BALR"
)


def council(dice="+CMW_/+?+YCAM___", special="o,D,-,B,o", go="S"):
    """Turn 6. The active Balrog's Army faces Lórien, and Gothmog is in Minas Morgul. Gimli is a secret."""
    return (
        f"wpn1 base-2e+lome+council t6 A:{go} b=dimrill-dale:sa4.1,bal/lorien:el2.2.1,gal/"
        "rivendell:el0.2.1,elr/minas-tirith:go3.1.1,bor/minas-morgul:sa5,got k=- p=2,1a,1a,3,3,1a,0a,2a "
        f"f=parth-celebrant,p1,c3,h,str,leg,gim,mer,per c=x:gtg d={dice} h=- cf=h:FC26,FS25 cs=h:SC17,SS26 "
        f"r=3/0 fl=hf v=a:gtg,bor,gim;s:leg,gim,mer,per sd={special} er=FFF lf=ad tk=ma"
    )


async def test_the_council_needs_the_expansion(club):
    reply = await club.ann.type("new wotr", club.lobby, council=True)
    assert "Set “lome” as well" in words(reply)
    assert not club.rows("SELECT * FROM tables")


async def test_a_game_is_exported_with_the_ladders_tag(club):
    boss = moderator(club)
    await begin(club, side="free", lome=True, council=True, rated=True)
    assert "With Lords of Middle-earth and the Council of Rivendell." in words(club.public(club.lobby)[0])
    await play_on(club, 6)
    await resign(club.ann)

    [row] = csv.DictReader((await exported(boss))["gameReports.csv"].splitlines())
    assert "LoME" in row["expansions"]


async def test_a_season_plays_it(club):
    boss = moderator(club)
    panel = await change(boss, await new_season(boss), "Lords of Middle-earth", "Yes")
    await change(boss, panel, "The Council of Rivendell", "Yes")
    assert "With Lords of Middle-earth and the Council of Rivendell." in sign_up_post(club)

    await start(club, boss, club.ann, club.bob)

    assert WOTR.view(club.state(), None).ruleset == ("lome", "council")


async def test_a_base_game_offers_nothing_of_the_expansion(game):
    bob, seen = game.bob, []
    for typed in ("", "bal", "go", "el", "n", "stri", "vil", "sdie"):
        seen += await suggested(bob, "lookup", "name", typed) + await suggested(bob, "rule", "query", typed)
    for command, option in (("move", "what"), ("move", "die"), ("muster", "figure"), ("pass", "skip")):
        seen += await suggested(bob, command, option)
    for command, options in (
        ("lookup", {"name": "Gothmo"}),
        ("lookup", {"name": "Strider"}),
        ("lookup", {}),
        ("rule", {"query": "which special die do I keep"}),
        ("card", {"name": "Balrog"}),
        ("draw", {"deck": "strategy", "die": "card"}),
        ("muster", {"region": "moria", "figure": "gothmo"}),
    ):
        seen.append(words(await bob.type(command, **options)))

    assert "Balrog of Moria (card)" in seen
    assert not [text for text in seen if NEW_WORDS.search(text)]


@pytest.mark.parametrize(
    ("name", "shadow_reads", "free_read"),
    [
        ("Gimli", "Which version he is, is secret", "Dwarven Lord"),
        ("Gimli, Dwarven Lord", "Which version he is, is secret", "Now: in the Fellowship."),
        ("Elven Prince", "Which version he is, is secret", "but as Legolas and not in this version"),
        ("Balrog", "The Balrog, active", "Now: in Dimrill Dale."),
        ("Vilya", ".\n\nKEEP-9: ", "\n\nSDIE-3: "),
        ("Nenya", "Now: unused.", "The Ring: Free Peoples."),
        ("Gothmog die", "Army★, Army, Muster", "Now: set aside."),
        ("We Shall Get It", "We Shall Get It", "tile"),
    ],
)
async def test_a_page_says_what_its_reader_knows(club, name, shadow_reads, free_read):
    await club.begin(position=council())
    assert shadow_reads in words(await club.bob.type("lookup", name=name))
    assert free_read in words(await club.ann.type("lookup", name=name))


@pytest.mark.parametrize(
    ("command", "options", "told"),
    [
        (
            "move",
            {"what": "Gothmog", "from": "minas morgul", "to": "nurn", "die": "character"},
            "Gothmog from",
        ),
        ("move", {"what": "gothmog", "from": "minas morgul", "to": "nurn", "die": "token"}, "Council Move"),
        ("move", {"what": "balrog", "from": "dimrill", "to": "moria", "die": "use balrog"}, "Balrog from"),
        ("move", {"what": "balrog", "from": "dimrill", "to": "moria", "die": "character"}, "Balrog from"),
        ("move", {"from": "dimrill", "to": "moria", "die": "use balrog"}, "4 Sauron Regulars"),
        ("attack", {"from": "dimrill", "to": "lorien", "die": "use balrog"}, "Lórien"),
        ("muster", {"figure": "chief", "region": "parth celebrant"}, "Chief of the Ringwraiths, enters"),
        ("diplomacy", {"nation": "isengard", "die": "token"}, "Council Politics"),
    ],
)
async def test_a_typed_move(club, command, options, told):
    await club.begin(position=council())
    reply = await club.bob.type(command, **options)
    if command == "attack":
        await confirm(club.bob, reply)

    assert club.moves == 2, words(reply)
    assert told in words(club.post)


def numenorean():
    """The Black Númenórean besieges Minas Tirith, with an Elite to spare."""
    line = council().replace("minas-tirith:go3.1.1,bor", "minas-tirith#F:go3.1.1,bor,sa8.1,mou")
    return line.replace("v=a:gtg,bor,gim", "v=a:gtg,bor,gim,mou")


async def test_great_sorcery_is_typed_with_a_muster_die_and_its_free_round_is_offered(club):
    await club.begin(position=numenorean())
    reply = await club.bob.type("attack", **{"from": "minas tirith", "to": "minas tirith", "die": "muster"})
    await confirm(club.bob, reply)
    assert "Great Sorcery" in club.told(club.cat)

    people, rng = {"free": club.ann, "shadow": club.bob}, Random(1)
    while (
        WOTR.prompts(state := club.state())[seat := WOTR.waiting(state)[0]].topic
        not in ("casualties", "extend")
        or seat == "free"
    ):
        await by_presses(people[seat], await people[seat].play(), decide(state, seat, rng, at_random))

    assert any(id.endswith("free-round") for id in offered(await club.bob.play()))


async def test_a_card_is_drawn_with_the_card_draw_die_before_any_other(club):
    await club.begin(position=council("+CEW_/+?+YCAM___", go="F"))
    panel = await club.ann.choose(await club.ann.play(), "card-draw:draw>strategy")
    assert dice(panel) == (["card-draw:draw", "event:draw", "will:draw"], "card-draw:draw")


async def test_a_special_die_is_named_wherever_a_die_is_chosen(club):
    await club.begin(position=council("+CXM_/+?+YCAM___", special="M,o,-,B,o", go="F"))
    panel = await club.ann.play()
    assert "Your dice: Muster (Vilya die), Muster, Muster/Army." in words(panel)
    assert "Use Balrog (Balrog die)" in words(panel)
    panel = await club.ann.choose(panel, "muster:diplomacy>rohan")
    ways = ["Muster (Vilya die)", "Muster/Army die"]
    assert [entry["label"] for entry in selects(panel)[0]["options"]] == [f"Pay with: {way}" for way in ways]
    await club.ann.press(panel, "Back")
    assert labels(await club.ann.type("diplomacy", nation="rohan"))[:2] == ways


async def test_a_hint_for_the_versions_names_each_companion_once(club):
    await begin(club, side="free", lome=True, council=True)
    assert "**Pick any second versions.**\nThe rest" in words(club.ann.dms[-1])
    hints = await club.ann.type("hint")
    assert re.search(r"1 · Second versions of Gandalf the Grey, \w+ and \w+ → Guide: \w", hints.content)
    await club.ann.press(await club.ann.press(hints, "Draft 1"), "Confirm")
    assert "gandalf-keeper" in club.state().versions


async def test_a_rule_of_the_expansion_is_found_by_a_question(club):
    await club.begin(position=council())
    assert "SDIE-3" in words(await club.bob.type("rule", query="which special die do I keep"))


async def test_the_odds_count_the_balrog(club):
    chances = []
    for line in (council(), council().replace("sa4.1,bal", "sa4.1/moria:bal")):
        await club.begin(position=line)
        chances.append(
            int(re.search(r"(\d+)% to win", words(await club.bob.type("odds", about="lorien")))[1])
        )
    assert chances[0] > chances[1]


async def test_an_order_saves_vilya_without_a_question(club):
    await club.begin(position=council(go="F"))
    page = await club.ann.press(await club.ann.type("orders"), "Advanced")
    await club.ann.select(page, selects(page)[0], ["vilya:never"])
    await club.ann.type("draw", deck="strategy", die="card draw")

    assert WOTR.waiting(club.state()) == ("shadow",)


@pytest.mark.parametrize("policy", ["never", "always"])
async def test_an_order_answers_for_nenya(club, policy):
    """In Mordor, with only Eyes left to draw."""
    line = council("C____/+?+YCAM___", go="F").replace("parth-celebrant,p1", "minas-morgul,m1,p0")
    gone = "3-1,3-2,3-3,2-1,2-2,1-1,1-2,2r,1r-1,1r-2,0r-1,0r-2,smeagol-1,smeagol-2"
    await club.begin(position=line.replace("h=-", f"h=x:{gone}").replace("sd=o,D", "sd=o,o"))
    page = await club.ann.press(await club.ann.type("orders"), "Advanced")
    await club.ann.select(page, selects(page)[0], [f"nenya:{policy}"])
    await confirm(club.ann, await club.ann.choose(await club.ann.play(), "character:fellowship"))

    assert WOTR.question(club.state(), "free").topic == "hunt-damage"
    assert ("Nenya" in club.post.content) == (policy == "always")


async def test_the_exported_positions_keep_the_expansion(club):
    await club.begin(position=council())
    await resign(club.ann)
    files = (await club.cat.type("game export")).attachments
    [positions] = [file for file in files if file.filename.endswith("positions.txt")]
    assert WOTR.to_position(WOTR.from_position(council())) in (await positions.read()).decode()


async def test_help_has_a_page_for_the_expansion(club):
    page = await club.ann.press(await club.ann.type("help"), "Lords of Middle-earth")
    assert "keeps one, an Eye if there is any" in words(page)


async def all_that_is_shown(person):
    """The words, alt text and pictures of each way of looking at the game, and the suggestions."""
    asked = [("lookup", {"name": VERSIONS[id].name}) for id in ("gimli", "gimli-lord", "meriadoc-shire")]
    shown = [await suggested(person, "lookup", "name", "gim")]
    for command, options in (*asked, *((name, {}) for name in ("lookup", "map", "odds", "log", "replay"))):
        reply = await person.type(command, **options)
        files = [(file.description, await file.read()) for file in reply.attachments]
        shown.append((words(reply), sorted(offered(reply)), files))
    return shown


async def test_nothing_shown_to_shadow_changes_with_the_secret_versions(club, real_pictures):
    await club.begin(position=council())
    person, before = club.bob, club.state().versions
    shown = await all_that_is_shown(person)

    redeal_the_past(club, "shadow")
    await club.restart()

    assert club.state().versions != before
    assert await all_that_is_shown(person) == shown


async def test_the_same_move_is_posted_alike_whatever_the_secret_versions(club, real_pictures):
    posts = []
    for secret in ("gim", "leg,mer,per"):
        await club.begin(position=council(go="F").replace("bor,gim;", f"bor,{secret};"))
        await club.ann.type("diplomacy", nation="rohan", die="muster")
        await club.ann.type("act", answer="confirm")
        files = [(file.description, await file.read()) for file in club.post.attachments]
        embeds = [embed.description for embed in club.post.embeds]
        posts.append((club.post.content, embeds, files, club.pings(club.bob), len(club.public())))

    assert "Rohan" in posts[0][0]
    assert posts[0] == posts[1]


@pytest.mark.parametrize("seed", range(GAMES or 2))
async def test_random_play_through_the_panel(club, seed):
    """Odd seeds are for four players. With REDARROW_GAMES, that many games go on for 250 moves."""
    options, rng = {"lome": True, "council": True, "dwarven_rings": 2}, Random(seed)
    if seed % 2:
        people = await club.begin_for_four(**options)
    else:
        people = {"free": club.ann, "shadow": club.bob}
        await begin(club, side="free", **options)

    for number in range(250 if GAMES else 14):
        if WOTR.result(state := club.state()):
            break
        seat, made = WOTR.waiting(state)[0], club.moves
        person, move = people[seat], decide(state, seat, rng, at_random)
        await by_presses(person, await person.play(), move)
        assert club.moves == made + 1, (move, words(person.replies[-1]))
        if number % 13 == 0:
            assert DRAW("wotr", WOTR.view(club.state(), None), [])[0].data
        secret = [
            VERSIONS[id].name
            for id in club.state().versions
            if id not in WOTR.view(club.state(), None).versions
        ]
        assert not [name for name in secret if name in words(club.post)]
