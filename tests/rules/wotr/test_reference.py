"""What can be looked up, and the rule ids that refusals cite."""

import re
from importlib.resources import files
from pathlib import Path
from random import Random

import rules
from rules.wotr import reference
from rules.wotr.components.board import REGIONS
from rules.wotr.components.pieces import CHARACTERS
from rules.wotr.rulebook import RULES
from tests.rules.wotr.play import GAME, position

RULE_ID = re.compile(r"\b[A-Z]{2,}-\d+\b")
WRONG_ANSWERS = ("andrast", "forlindon", "khand", "nazgul:andrast")
LAST_IDS = (
    "TERM-12 SETUP-6 TURN-6 DICE-9 ACT-5 RING-4 CARD-8 CMOVE-7 MUS-6 MOVE-7 STACK-2 BAT-13 FORT-1 CC-7 CAS-4 "
    "SIEGE-11 CAP-3 POL-9 FEL-9 GUIDE-3 SEP-3 HUNT-14 MOR-7 CHAR-19 VIC-5 INFO-5 OPT-5 DWARF-8 "
    "MULTI-14 TEAM-31 LOME-11 SDIE-10 KEEP-11 SMEA-7 TILE-5 BALR-7 GOTH-3 CHIEF-5 MOUTH-4 COUN-11 MIX-4"
)


def pages(view):
    return {page.id: page.text for page in GAME.look_up(view)}


def test_the_rulebook_has_every_rule():
    lasts = (id.split("-") for id in LAST_IDS.split())
    assert set(RULES) == {f"{topic}-{n}" for topic, last in lasts for n in range(1, int(last) + 1)}
    assert "Combat cards" in RULES["BAT-6"] and "one casualty" in RULES["HUNT-8"]


def test_every_id_that_is_cited_exists():
    package = Path(str(files("rules.wotr")))
    sources = [path for path in package.rglob("*") if path.suffix in (".py", ".md", ".toml")]
    cited = {id for path in sources for id in RULE_ID.findall(path.read_text(encoding="utf-8"))}
    assert len(cited) > 100 and cited <= set(RULES)


def test_in_random_games_every_refusal_cites_a_rule_and_the_log_is_in_sentences():
    topics = set()
    for seed in range(2):
        chance, rng = rules.Seeded(b"refusals %d" % seed), Random(seed)
        outcome = GAME.start({"tokens": 1, "ask_rerolls": True}, chance)
        while prompts := GAME.prompts(outcome.state):
            seat, prompt = next(iter(prompts.items()))
            if prompt.topic not in topics:
                topics.add(prompt.topic)
                reasons = [prompt.objection((id,)) or "" for id in WRONG_ANSWERS]
                assert RULE_ID.search(" ".join(reasons)), prompt.topic
            for event in outcome.events:
                assert re.fullmatch(r"[A-Z0-9É].*([^!.]\.|!)", event.text), event.text
            outcome = GAME.apply(outcome.state, seat, prompt.sample(rng), chance)
    assert len(topics) > 25


def test_every_public_fact_has_a_page():
    play = position(
        "minas-tirith#F:go2,sa3,bor/pelargir!S/nurn:mou",
        casualties="go2.1",
        companions="str,mer",
        tiles="y:elven-rope;d:eye-1,eye-2;x:eye-3",
        free_hand=["athelas", "the-red-arrow"],
        table=["flocks-of-crebain"],
        played=["olog-hai", "the-ring-is-mine"],
        rings="2*/1",
        flags="hm",
    )
    found = pages(play.shadow.view)
    for page, words in (
        ("reinforcements", "Gondor: 11R 4E 4L. Casualties: 2R 1E."),
        ("characters", "Legolas: eliminated."),
        ("characters", "Boromir: in Minas Tirith."),
        ("fellowship", "Strider (3) and Meriadoc (1)"),
        ("hunt", "Drawn: Eye with Reveal ×2."),
        ("hunt", "Waiting for Mordor: Elven Rope"),
        ("hunt", "allocates at least 1"),
        ("cards", "Hand: 1 Character, 1 Strategy."),
        ("cards", "Played: Olog-hai; The Ring Is Mine!"),
        ("table", "Flocks of Crebain: "),
        ("politics", "Shadow: 1 of 10 Victory points. Captured: Pelargir (1)."),
        ("dice", "Elven Rings: 2, one used this turn."),
        ("dice", "Messenger of the Dark Tower has been used"),
        ("free-forces", "Minas Tirith (besieged): 2 Gondor Regulars and Boromir"),
    ):
        assert words in found[page]
    assert "Athelas" not in str(found) and "!." not in str(found)


def test_a_spent_token_can_be_looked_up():
    play = position(options={"tokens": 2})
    play.free.chooses("token:draw", "strategy")
    assert "Action Tokens: Politics, one used this turn." in pages(play.view)["dice"]


def test_the_battle_page_shows_both_armies_and_only_the_back_of_a_card():
    play = position(
        "fangorn:sa3.0.0.1/eastemnet:ro2,gtw", go="S", shadow_hand=["stormcrow"], free_hand=["athelas"]
    )
    play.shadow.attacks("fangorn", "eastemnet", ["sauron-regular", "nazgul"])
    play.free.chooses("use")
    play.shadow.chooses("stormcrow")

    page = pages(play.free.view)["battle"]
    for words in (
        "1 Sauron Regular and 1 Nazgûl",
        "2 Rohan Regulars",
        "rearguard: 2",
        "White Rider",
        "Strategy card",
    ):
        assert words in page
    assert "Great Host" not in page and "Great Host" in pages(play.shadow.view)["battle"]


def test_the_hand_marks_an_event_whose_requirement_is_not_met():
    play = position(free_hand=["elven-rope", "the-last-battle"])
    assert ["cannot be played now" in page.text for page in GAME.hand(play.free.view)] == [False, True]


def test_every_region_and_character_has_a_page():
    view = position("lorien!S#S:el2,sa1").view
    regions = {id: reference.region_page(view, id).text for id in REGIONS}
    for words in ("Stronghold. Nation: Elves.", "Captured by: Shadow", "(besieging): 2 Elven", "with: "):
        assert words in regions["lorien"]
    characters = {id: reference.character_page(id, view).text for id in CHARACTERS}
    assert "CHAR-17" in characters["witch-king"] and "guiding the Fellowship" in characters["gandalf-grey"]
