"""How the computer plays Lords of Middle-earth."""

from random import Random

import pytest

import rules
from rules.wotr.computer import lome as knowledge
from tests.rules.wotr.cards.dealing import politics
from tests.rules.wotr.computer.moves import move
from tests.rules.wotr.lome.table import COUNCIL, council, fights, hunted, lome
from tests.rules.wotr.play import AT_THE_START, GAME, Play

ROHAN_AT_PEACE = politics(rohan="3")
"""So that the Mouth of Sauron cannot enter."""
STRONG = pytest.mark.parametrize("level", ["normal", "hard"])
WAR = (
    "minas-tirith:go3.1.1/helms-deep:ro2/barad-dur:sa6.1.0.1/orthanc:is4.1,sar/"
    "morannon:sa5/minas-morgul:sa5/umbar:se5"
)
HOMES = f"{WAR}/rivendell:el0.2.1/lorien:el1.2.1"


def answer(play, seat, level="normal"):
    return "+".join(GAME.computer(play.state, seat, Random(0), level))


def reason(play, seat):
    return GAME.hints(play.state, seat, Random(0))[0].reason


def test_no_step_is_on_two_of_the_expansions_price_lists():
    assert len(knowledge.PRICES) == sum(map(len, knowledge.PRICE_LISTS))


def test_galadriel_comes_to_a_threatened_lorien_before_elrond():
    play = lome(f"{HOMES}/dimrill-dale:sa7.1.0.1", dice="M___/_______", politics=politics(elves="2a"))
    assert move(play, "free") == ["muster:galadriel", "lorien"]


def test_no_keeper_comes_to_a_stronghold_that_is_about_to_fall():
    play = lome(f"{WAR}/rivendell:el0.2.1/lorien#F:el1,sa8.2.0.4", dice="M___/_______")
    assert move(play, "free")[0] != "muster:galadriel"


@STRONG
def test_the_chief_comes_early_and_the_black_captain_once_there_is_war(level):
    parts = {"go": "S", "dice": "____/M______", "fellowship": "hollin,p0,c0,h"}
    assert move(lome(HOMES, politics=AT_THE_START.replace("1a", "0a", 1), **parts), "shadow", level)[0] == (
        "muster:witch-king-chief"
    )
    assert move(lome(HOMES, politics=ROHAN_AT_PEACE, **parts), "shadow", level)[0] == "muster:witch-king"


def test_the_chief_becomes_the_black_captain_at_a_siege_and_stays_there():
    siege = f"{WAR}/moria:sa2,bal/gorgoroth:got/lorien#F:el1.2.1,sa8.2.0.2,wit"
    play = lome(
        siege,
        v="a:wit",
        sd="-,-,-,o,!",
        politics=ROHAN_AT_PEACE,
        go="S",
        dice="____/M______",
        fellowship="hollin,p0,c0,h",
    )
    assert move(play, "shadow") == ["muster:witch-king-change"]
    for board, wanted in ((siege, "stay"), (f"{WAR}/angmar:wit", "follow")):
        play = lome(board, v="a:wit", phase="F", fellowship="hollin,p1,c0,h")
        play.free.chooses("declare", "moria")
        assert answer(play, "shadow") == wanted


def test_the_balrog_waits_in_moria_and_goes_after_a_fellowship_that_has_passed():
    parts = {"go": "S", "lf": "a", "dice": "____/_______", "sd": "-,-,-,B,-"}
    play = lome(f"{HOMES}/moria:bal", fellowship="hollin,p0,c0,h", **parts)
    move(play, "shadow")
    assert "bal" in play.at("moria") + play.at("hollin")
    play = lome(f"{HOMES}/moria:bal", fellowship="parth-celebrant,p0,c0,h", **parts)
    assert "costs it a Hunt tile" in reason(play, "shadow")
    move(play, "shadow")
    assert play.at("parth-celebrant") == "bal"


def test_a_will_of_the_west_rids_the_fellowship_of_a_balrog_outside_moria():
    parts = {"lf": "a", "dice": "W___/+?+?+?____", "sd": "-,-,-,_,-", "fellowship": "dimrill-dale,p0,c3,h"}
    assert move(lome(f"{HOMES}/dimrill-dale:sa6,bal", **parts), "free") == ["will:quell-balrog"]


@STRONG
def test_gothmog_musters_at_a_siege(level):
    board = "lorien#F:el1.1.1,sa9.0.0.2,got,wit/orthanc:is4,sar/moria:sa3,bal/dol-guldur:sa3"
    assert (
        move(lome(board, go="S", dice="____/M______", politics=ROHAN_AT_PEACE), "shadow", level)[0]
        == "muster:fray"
    )


def test_of_two_special_dice_it_keeps_the_better_face_and_shuns_a_star():
    for nenya, narya, wanted in (("character*", "card-draw", "nenya"), ("character*", "character", "narya")):
        play = lome(f"{HOMES},gal", v="a:gtg", phase="H", sd="-,?,?,-,-")
        play.picks(*["event"] * 4, *["army"] * 7, nenya, narya)
        play.shadow.chooses("0")
        assert answer(play, "free") == wanted


def test_the_ring_with_no_power_is_spent_first_and_never_on_a_special_die():
    board, parts = f"{WAR}/rivendell:el2,elr/lorien:el2,gal", {"turn": 8, "sd": "D,o,-,-,-"}
    play = lome(board, dice="E___/+?______", fellowship="noman-lands,p1,c0,h", **parts)
    assert move(play, "free")[:3] == ["ring", "event:character", "narya"]


def test_vilya_is_saved_until_it_takes_the_fellowship_to_mordor():
    for where, dice, wanted in (
        ("noman-lands,p0", "CC__", "none"),
        ("noman-lands,p0", "C___", "character"),
    ):
        play = lome(
            f"{WAR}/rivendell:el2,elr/lorien!S:sa3/erebor!S:sa3/dale!S:sa1/woodland-realm!S:sa2",
            dice=f"{dice}/+?+?_____",
            fellowship=f"{where},c0,h",
        )
        hunted(play, rolls=(1, 1))
        assert answer(play, "free") == wanted
        assert "Vilya" in reason(play, "free")


def test_nenya_cancels_a_heavy_eye_and_not_a_light_one():
    for rolls, wanted in (((6, 6, 6, 6), "nenya"), ((6, 1, 1, 1), "keep")):
        play = lome(f"{HOMES},gal", dice="CCCW/+?+?+?+?AMX", fellowship="hollin,p0,c4,h")
        assert answer(hunted(play, "eye", rolls=rolls), "free") == wanted


def test_narya_sends_a_threatened_nation_to_war():
    board = "helms-deep:ro2,gtg/fords-of-isen:is7.2/orthanc:sar/barad-dur:sa6"
    play = lome(board, v="a:gtg", dice="E___/_______", politics=politics(rohan="3"))
    assert move(play, "free") == ["event:narya"]
    assert play.standing("rohan") == "0a"


def test_we_shall_get_it_replaces_only_a_harmless_tile():
    parts = {"companions": "", "gone": "x:gtg,str,bor,leg,gim,mer,per,sme", "table": ["we-shall-get-it"]}
    for tile, wanted in (("3", "keep"), ("0r", "we-shall-get-it")):
        play = lome(HOMES, dice="CCCW/+?+?+?CAMX", fellowship="morannon,m3,p0,c5,h", **parts)
        play.picks(tile)
        play.free.does("fellowship", "character")
        assert answer(play, "shadow") == wanted


def test_smeagol_absorbs_by_his_level_of_the_moment():
    play = lome(HOMES, dice="CCCW/+?+?+?CAMX", companions="sme,str,leg", fellowship="hollin,p0,c9,h")
    assert answer(hunted(play, "3"), "free") != "corruption"
    assert any("Sméagol absorbs 3" in hint.reason for hint in GAME.hints(play.state, "free", Random(0)))


def test_orderly_withdrawal_saves_a_hit_only_for_an_army_that_wants_to_leave():
    for defenders, wanted in (("go2.0.1", "cancel"), ("go6.4.3", "none")):
        board = f"osgiliath:{defenders}/north-ithilien:sa6"
        play = lome(board, go="S", hands=["wind-from-the-west"])
        fights(play, "north-ithilien", "osgiliath", rolls=(6,))
        if play.asked == "shadow combat-card":
            play.shadow.chooses("none")
        play.free.chooses("wind-from-the-west")
        assert answer(play, "free") == wanted


def test_its_versions_vary_and_council_companions_start_at_home():
    picks, outside = set(), set()
    for seed in range(12):
        play = Play(COUNCIL)
        picked = GAME.computer(play.state, "free", Random(seed))
        assert ("meriadoc-shire" in picked) == ("peregrin-shire" in picked)
        picks.add(picked)
        play.free.chooses(picked)
        while play.asked != "free start-outside":
            play.free.chooses(answer(play, "free"))
        outside.update(GAME.computer(play.state, "free", Random(seed)))
    assert len(picks) > 5
    assert {"boromir", "gimli"} <= outside


def test_it_sets_orders_for_vilya_and_nenya():
    play = lome(f"{WAR}/rivendell:el2,elr/lorien:el2,gal")
    labels = " ".join(order.label for order in GAME.orders.plan(play.state, "free", [], Random(0)))
    assert "Vilya only when my die would go into the Hunt Box" in labels
    assert "Nenya only when the Eye would do harm" in labels


def test_a_dwarven_ring_is_weighed_beside_a_special_die():
    play = lome(f"{HOMES},gal", phase="H", sd="-,?,-,-,-", options={"dwarven_rings": 3})
    play.picks(*["event"] * 4, *["army"] * 7, "card-draw")
    play.shadow.chooses("0")
    assert answer(play, "free") == "dwarven-ring"


@pytest.mark.parametrize("level", ["easy", "normal", "hard"])
def test_no_secret_version_changes_shadows_answer_or_hint(level):
    secret = "bor,leg,gim,mer,per"
    games = [
        council(
            HOMES, v=f"{picked}s:{secret}", go="S", fellowship="hollin,p2,c3,h", companions=f"str,{secret}"
        ).state
        for picked in ("", f"a:{secret};")
    ]
    assert games[0].versions != games[1].versions
    for number in range(8):
        (seat,) = GAME.waiting(games[0])
        given = GAME.computer(games[0], seat, Random(number), level)
        if seat == "shadow":
            assert GAME.computer(games[1], seat, Random(number), level) == given
            assert GAME.redeal(games[0], seat, Random(number)) == GAME.redeal(games[1], seat, Random(number))
            if level == "hard":
                assert GAME.hints(games[0], seat, Random(number)) == GAME.hints(
                    games[1], seat, Random(number)
                )
        else:
            given = next(one for one in GAME.question(games[0], seat).answers() if one[0].endswith(":skip"))
        games = [GAME.apply(state, seat, given, rules.Seeded(b"dice")).state for state in games]
