"""What is printed on the cards, when each Event can be played, and when it comes with a warning."""

import pytest

from rules.wotr.components.card_catalog import CARDS
from rules.wotr.wpn import names
from tests.rules.wotr.cards.dealing import (
    BASE_CARDS,
    IN_MORDOR,
    holding,
    is_warned,
    option,
    owner,
    played,
    politics,
)

ENTS = ("the-ents-awake-treebeard", "the-ents-awake-huorns", "the-ents-awake-entmoot")
SIEGE = "minas-tirith#F:go2,sa3"
SARUMAN = "orthanc:sar"


def on(board="-", **parts):
    return {"board": board, **parts}


def at(fellowship):
    return on(fellowship=fellowship)


def with_only(companions):
    return on(companions=companions)


def at_war(*nations):
    return [on()], [on(politics=politics(**{nation: "1a"})) for nation in nations]


EXPOSED = (
    [at("hollin,p0,c0,h"), at("moria,p0,c0,h"), at(IN_MORDOR)],
    [
        at("rivendell,p3,c0,h"),
        at("dale,p0,c0,h"),
        at("bree,p0,c0,h"),
        on("bree!S", fellowship="bree,p0,c0,h"),
    ],
)
ON_ITS_WAY = [at("rivendell,p1,c0,h")], [at("hollin,p0,c0,h"), at(IN_MORDOR)]
REVEALED = [at("hollin,p0,c0,r"), at("morannon,m1,p0,c0,r")], [at("hollin,p1,c0,h")]
ALL_AT_WAR = at_war("isengard", "sauron", "southrons")
WITH_SARUMAN = [on(SARUMAN)], [on()]
WITH_THE_WITCH_KING = [on("nurn:wit")], [on("nurn:sa0.0.0.1")]

# Positions where the requirement is met, and where it is not.
REQUIREMENTS = {
    "axe-and-bow": ([with_only("gim"), with_only("leg")], [with_only("bor"), on("dale:gim,leg")]),
    "horn-of-gondor": ([with_only("bor")], [on("dale:bor")]),
    "wizards-staff": ([with_only("gtg")], [on("dale:gtg"), on("dale:gtw")]),
    "i-will-go-alone": ([with_only("mer")], [with_only("")]),
    "challenge-of-the-king": (
        [on("edoras:ro1,str"), on("erech:el1,ara"), on(f"{SIEGE},ara")],
        [on("edoras:str"), on("osgiliath:go1,ara"), on("edoras:ro1,bor"), on("dale:no1,ara")],
    ),
    "the-eagles-are-coming": (
        [on("osgiliath:go1,mer/north-ithilien:sa1.0.0.1"), on(f"{SIEGE}.0.0.1,mer")],
        [
            on("osgiliath:go1,mer/north-ithilien:sa1,wit"),
            on("osgiliath:go1,mer/north-ithilien:sa0.0.0.1"),
            on("osgiliath:mer/north-ithilien:sa1.0.0.1"),
            on("osgiliath:go1.0.1/north-ithilien:sa1.0.0.1"),
            on("osgiliath:go1,mer/dagorlad:sa1.0.0.1"),
        ],
    ),
    **dict.fromkeys(
        ENTS, ([on("fangorn:gtw"), on("fangorn:mer/dale:gtw")], [on("fangorn:gtg"), on("edoras:gtw")])
    ),
    "dead-men-of-dunharrow": (
        [on("folde:str"), on("helms-deep#F:ro1,is1,ara")],
        [on("erech:ara"), on("folde:bor")],
    ),
    "house-of-the-stewards": ([on("erech:bor")], [on("osgiliath:bor"), at("minas-tirith,p0,c0,h")]),
    "the-grey-company": ([on("hollin:el1,str"), on(f"{SIEGE},ara")], [on("hollin:ara"), on("bree:no1,bor")]),
    "the-last-battle": (
        [on("osgiliath:go1,ara"), on("gorgoroth:go1,ara"), on("hollin:el1,ara", fellowship="bree,p0,c0,r")],
        [on("osgiliath:go1,str"), on("osgiliath:ara"), on("folde:go1,ara")],
    ),
    "the-red-arrow": ([on(politics=politics(gondor="2a"))], [on(politics=politics(gondor="1"))]),
    "paths-of-the-woses": at_war("rohan"),
    "through-a-day-and-a-night": ([on("bree:no1,mer"), on(f"{SIEGE},mer")], [on("bree:mer/dale:no1.0.1")]),
    "cirdans-ships": at_war("elves"),
    **dict.fromkeys(
        ("orc-patrol", "isildurs-bane", "foul-thing-from-the-deep", "candles-of-corpses"), EXPOSED
    ),
    **dict.fromkeys(("nazgul-search", "cruel-weather", "the-nazgul-strike"), ON_ITS_WAY),
    **dict.fromkeys(("morgul-wound", "lure-of-the-ring", "the-breaking-of-the-fellowship"), REVEALED),
    "dreadful-spells": (
        [on("osgiliath:go1/north-ithilien:sa1,wit"), on(f"{SIEGE}.0.0.1")],
        [
            on("osgiliath:go1/north-ithilien:sa0.0.0.1"),
            on("osgiliath:bor/north-ithilien:sa1,wit"),
            on("osgiliath:go1/dagorlad:sa1,wit"),
            on(f"{SIEGE},mou"),
        ],
    ),
    "grond-hammer-of-the-underworld": (
        [on(f"{SIEGE},wit")],
        [on(f"{SIEGE}.0.0.1/osgiliath:sa1,wit"), on("moria#S:el1,sa1,wit")],
    ),
    **dict.fromkeys(("the-palantir-of-orthanc", "wormtongue", "a-new-power-is-rising"), WITH_SARUMAN),
    **dict.fromkeys(("the-black-captain-commands", "return-of-the-witch-king"), WITH_THE_WITCH_KING),
    "return-to-valinor": (
        [on(f"{region}!S") for region in ("grey-havens", "lorien", "rivendell", "woodland-realm")],
        [on("erebor!S/lorien#F:el1,sa1")],
    ),
    "the-fighting-uruk-hai": (
        [on(f"{SARUMAN}/helms-deep#F:ro1,is1,sa1")],
        [on("helms-deep#F:ro1,is1"), on(f"{SARUMAN}/{SIEGE}"), on("orthanc#S:ro1,is1,sar")],
    ),
    "denethors-folly": (
        [on(SIEGE)],
        [on("minas-tirith:go1/osgiliath:sa1"), on("minas-tirith!S#S:go1,sa1"), on("dol-amroth#F:go1,sa1")],
    ),
    **dict.fromkeys(
        ("the-day-without-dawn", "the-shadow-is-moving", "musterings-of-long-planned-war"), ALL_AT_WAR
    ),
    "stormcrow": (
        [on(politics=politics(elves="1a")), on("folde:gim", politics=politics(rohan="3"))],
        [
            on("folde:gim", politics=politics(dwarves="3")),
            on("osgiliath:bor", politics=politics(gondor="2")),
            on(fellowship="moria,p0,c0,h", politics=politics(sauron="1a")),
        ],
    ),
    **dict.fromkeys(("corsairs-of-umbar", "horde-from-the-east"), at_war("southrons")),
    **dict.fromkeys(("rage-of-the-dunlendings", "half-orcs-and-goblin-men"), at_war("isengard")),
    **dict.fromkeys(("olog-hai", "hill-trolls", "pits-of-mordor"), at_war("sauron")),
    "the-king-is-revealed": ([on("dale:ara")], [on("dale:str")]),
}


@pytest.mark.parametrize("card", REQUIREMENTS)
def test_an_event_can_be_played_exactly_when_its_requirement_is_met(card):
    met, unmet = REQUIREMENTS[card]
    for parts in met + unmet:
        assert owner(holding(card, **parts), card).can_play(card) == (parts in met), parts


def test_every_other_event_can_be_played_on_an_empty_map_at_peace():
    peace = "3,3,3,3,3,1a,1a,1a"
    for card in BASE_CARDS.keys() - REQUIREMENTS.keys():
        assert owner(holding(card, politics=peace, companions=""), card).can_play(card), card


def test_a_card_that_cannot_be_played_says_why():
    play = holding("a-new-power-is-rising", also=["orcs-multiplying-again", "shadows-gather"])
    play.shadow.chooses("muster:card")

    assert "only if Saruman is in play" in play.shadow.is_refused("a-new-power-is-rising")
    assert "needs an Army or Event result" in play.shadow.is_refused("shadows-gather")


def test_orc_patrol_is_barred_by_a_captured_city_but_not_by_a_fortification():
    captured = holding("orc-patrol", "minas-tirith!S", fellowship="minas-tirith,p0,c0,h")
    assert not captured.shadow.can_play("orc-patrol")

    play = played("orc-patrol", fellowship="osgiliath,p0,c0,h", picks=["eye"])

    assert (play.fellowship.hidden, play.fellowship.corruption) == (True, 0)
    assert play.view.hunt.drawn == ("eye",)


def test_each_card_has_its_icon():
    army = "FS01 FS02 FS03 FS05 FS06 FS10 FS11 FS12 SS01 SS02 SS03 SS04 SS07 SS08 SS09 SS10 SS13 SS14 SS15"
    assert len(names.CARDS) == 96
    for code, card in names.CARDS.items():
        assert CARDS[card].icon == ("character" if code[1] == "C" else "army" if code in army else "muster")


@pytest.mark.parametrize(
    ("card", "paying"),
    [
        ("athelas", {"character", "event", "will"}),
        ("the-spirit-of-mordor", {"muster-army", "event", "will"}),
        ("wisdom-of-elrond", {"muster", "muster-army", "event", "will"}),
        ("shelobs-lair", {"character", "event"}),
        ("olog-hai", {"army", "muster-army", "event"}),
        ("monsters-roused", {"muster", "muster-army", "event"}),
    ],
)
def test_an_event_is_paid_for_by_its_icon_or_an_event_result(card, paying):
    choices = owner(holding(card), card).choices
    assert {choice.removesuffix(":card") for choice in choices if choice.endswith(":card")} == paying


def _deck(code):
    return [card for name, card in names.CARDS.items() if name.startswith(code)]


_PALANTIR = "the-palantir-of-orthanc"
_NO_EYES = "d:eye-1,eye-2,eye-3,eye-4"
_SPENT = [card for card in _deck("S") if card != _PALANTIR]

# A position where the Event would do nothing, and one like it where it would do something.
FUTILE = [
    ("athelas", on(), at("hollin,p0,c1,h")),
    ("bilbos-song", on(), at("hollin,p0,c1,h")),
    ("there-is-another-way", on(), with_only("")),
    ("mirror-of-galadriel", on(dice="ME/CA"), on(dice="CE/CA")),
    ("challenge-of-the-king", on("edoras:ro1,str", tiles=_NO_EYES), on("edoras:ro1,str")),
    ("gwaihir-the-windlord", on(f"{SIEGE},bor,mer", companions=""), on("dale:bor", companions="")),
    ("we-prove-the-swifter", with_only(""), with_only("mer")),
    ("there-and-back-again", with_only(""), on("dale:gim", companions="", politics=politics(north="1"))),
    (ENTS[0], on("fangorn:gtw"), on(f"{SARUMAN}/fangorn:gtw")),
    (ENTS[0], on("fangorn:gtw", also=ENTS[1:]), on("fangorn:gtw/orthanc:is1", also=ENTS[1:])),
    (ENTS[0], on("fangorn:gtw", also=["wizards-staff"]), on("fangorn:gtw", also=["elven-rope"])),
    (
        ENTS[0],
        on("fangorn:mer/dale:gtw", also=["elven-rope"]),
        on("fangorn:mer/folde:gtw", also=["elven-rope"]),
    ),
    (
        "book-of-mazarbul",
        on("erebor#F:dw1,sa1,gim"),
        on("erebor#F:dw1,sa1,gim", politics=politics(dwarves="1a")),
    ),
    ("fear-fire-foes", on(), on("hollin:mer")),
    ("the-spirit-of-mordor", on("nurn:sa2,wit"), on("nurn:sa1,se1")),
    ("faramirs-rangers", on("dagorlad:sa1"), on("osgiliath:go1")),
    ("wisdom-of-elrond", on(), on(politics=politics(north="1"))),
    (
        "wisdom-of-elrond",
        on(SARUMAN, politics=politics(rohan="1"), table=["wormtongue"]),
        on(SARUMAN, politics=politics(rohan="2"), table=["wormtongue"]),
    ),
    ("help-unlooked-for", on(SIEGE), on(f"{SIEGE}/osgiliath:go1")),
    ("paths-of-the-woses", on("osgiliath:ro1"), on("folde:ro1")),
    ("through-a-day-and-a-night", on(f"{SIEGE},bor"), on("minas-tirith:go1,bor")),
    ("guards-of-the-citadel", on("minas-tirith!S"), on(SIEGE)),
    ("celeborns-galadhrim", on("lorien!S", played=_deck("FS")[:14] + _deck("FS")[15:]), on("lorien!S")),
    ("nazgul-search", at("hollin,p1,c0,h"), on("nurn:wit", fellowship="hollin,p1,c0,h")),
    ("worn-with-sorrow-and-toil", with_only(""), with_only("mer")),
    ("flocks-of-crebain", at(IN_MORDOR), on()),
    ("the-lidless-eye", on(dice="C/E"), on(dice="C/EM")),
    (
        "grond-hammer-of-the-underworld",
        on("lorien#F:el1,sa1,wit", table=["a-power-too-great"]),
        on(f"{SIEGE},wit"),
    ),
    (_PALANTIR, on(SARUMAN, played=_SPENT), on(SARUMAN, played=_SPENT[1:])),
    ("wormtongue", on(SARUMAN), on(SARUMAN, politics=politics(rohan="3"))),
    ("the-ringwraiths-are-abroad", on("nurn:sa1"), on("nurn:wit")),
    ("return-to-valinor", on("lorien!S/rivendell:no1"), on("lorien!S/rivendell:el1")),
    ("the-day-without-dawn", on(dice="CM/EA"), on(dice="CW/EA")),
    ("threats-and-promises", on(politics=politics(rohan="1", elves="3a")), on(politics=politics(rohan="2"))),
    ("shadows-gather", on("nurn:sa1"), on("nurn:sa1/morannon:sa1")),
    ("corsairs-of-umbar", on("umbar#S:go1,se1"), on("umbar:se1")),
    ("hill-trolls", on("nurn:sa2.6"), on("nurn:sa2.5")),
    ("olog-hai", on("nurn:wit"), on("nurn:se1")),
]


@pytest.mark.parametrize(("card", "futile", "useful"), FUTILE, ids=[row[0] for row in FUTILE])
def test_an_event_that_would_do_nothing_comes_with_a_warning(card, futile, useful):
    assert is_warned(card, **futile)
    assert not is_warned(card, **useful)


def test_the_log_says_when_an_event_did_nothing():
    assert "The Spirit of Mordor does nothing" in played("the-spirit-of-mordor").log
    assert "does nothing" not in played("guards-of-the-citadel", casualties="go0.5").log


def test_a_title_that_ends_a_sentence_gets_no_second_stop():
    assert "Foes!\n" in played("fear-fire-foes").log


def test_a_card_is_offered_and_played_with_the_text_of_both_halves():
    play = holding("orcs-multiplying-again")
    play.shadow.chooses("event:card")
    text = option(play.shadow, "orcs-multiplying-again").detail
    play.shadow.chooses("orcs-multiplying-again")

    assert "Dol Guldur" in text and "Onslaught (initiative 7)" in text
    assert [event.detail for event in play.events if event.kind == "card"] == [text]
