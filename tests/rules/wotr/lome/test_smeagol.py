import pytest

from rules.wotr.odds.hunt import hunt_odds
from rules.wotr.reference import character_page
from tests.rules.wotr.cards.dealing import IN_MORDOR, on_table
from tests.rules.wotr.lome.table import HUNTED, drawn_tiles, field, hunted, lome

COAT, GET_IT, NO_GOING_BACK = "mithril-coat-and-sting", "we-shall-get-it", "we-wont-go-back"
ARRIVED = {"dice": HUNTED, "tiles": "x:smeagol-1"}


def test_l17_he_arrives_as_the_guide_and_the_coat_cannot_stop_him():
    play = hunted(lome(dice=HUNTED, table=[COAT]), "smeagol")
    assert play.asked == "shadow action" and play.fellowship.corruption == 0
    assert (play.fellowship.guide, play.view.guide_level, len(play.fellowship.companions)) == (
        "smeagol",
        3,
        8,
    )
    assert field(play, "h") == "x:smeagol-1"


def test_his_tile_lets_the_fellowship_climb_in_mordor():
    play = hunted(lome(dice=HUNTED, fellowship=IN_MORDOR), "smeagol", rolls=())
    assert (play.fellowship.mordor_step, play.fellowship.guide) == (2, "smeagol")


def test_l18_as_a_casualty_he_absorbs_the_highest_level_of_the_others():
    play = hunted(lome(companions="sme,bor,per", **ARRIVED), "3")
    play.free.chooses("guide")
    assert (play.fellowship.corruption, play.fellowship.guide, on_table(play)) == (1, "boromir", [GET_IT])


def test_l19_left_alone_he_is_replaced_by_gollum_at_once():
    play = hunted(lome(companions="sme,gim", **ARRIVED), "2r", "gimli")
    play.free.chooses("random")
    party = play.fellowship
    assert (party.corruption, party.guide, party.hidden, on_table(play)) == (0, "gollum", True, [])
    assert field(play, "c").endswith(";r:sme")


def test_separating_with_the_last_companion_he_adds_no_range_and_leaves_his_card():
    play = lome(companions="sme,per", **ARRIVED)
    play.free.chooses("character:separate", ["smeagol", "peregrin"])
    assert "up to 1 region" in play.free.prompt.text and on_table(play) == [GET_IT]


def test_l20_he_leaves_in_a_haven_and_his_tile_is_then_redrawn():
    def declared(region):
        parts = {"companions": "sme,gim", "tiles": "x:smeagol-1", "table": [NO_GOING_BACK]}
        play = lome(phase="F", fellowship=f"{region},p0,c2,h", **parts)
        play.free.chooses("declare", region)
        return play

    assert declared("bree").fellowship.guide == "smeagol"
    play = declared("lorien")
    assert (play.fellowship.guide, play.fellowship.corruption, on_table(play)) == ("gimli", 1, [GET_IT])
    play.free.chooses("done")
    play.shadow.chooses("1")
    hunted(play, "smeagol", "1", rolls=(6,))
    assert drawn_tiles(play) == ["smeagol", "1"] and play.view.hunt.removed == ("smeagol", "smeagol")


def test_l21_we_wont_go_back_adds_2_that_nothing_reduces():
    table = [NO_GOING_BACK, "axe-and-bow"]
    play = hunted(
        lome(companions="sme,gim", table=table, hands=["orc-patrol", "olog-hai"], **ARRIVED), "smeagol"
    )
    assert play.shadow.choices == ["orc-patrol", NO_GOING_BACK, "none"]
    play.shadow.chooses("orc-patrol")
    assert (play.fellowship.corruption, set(on_table(play)), play.asked) == (2, set(table), "shadow action")


def test_l22_shadow_redraws_first_and_the_first_tile_stays_out_until_the_action_ends():
    parts = {"companions": "", "gone": "x:gtg,str,bor,leg,gim,mer,per,sme", "table": [GET_IT, COAT]}
    play = lome(dice=HUNTED, fellowship=IN_MORDOR, tiles="p:phial-of-galadriel", **parts)
    hunted(play, "phial-of-galadriel", "3", "1", rolls=()).shadow.chooses(GET_IT)
    assert play.free.choices == ["keep", COAT] and play.view.hunt.held == ("phial-of-galadriel",)
    play.free.chooses(COAT, "corruption")
    assert play.fellowship.corruption == 5 and field(play, "h") == "p:phial-of-galadriel;d:1-1"


def test_the_breaking_of_the_fellowship_sets_off_neither_card():
    card = "the-breaking-of-the-fellowship"
    play = lome(
        go="S",
        fellowship="hollin,p0,c0,r",
        companions="sme,gim",
        table=[NO_GOING_BACK],
        hands=[card],
        **ARRIVED,
    )
    play.picks("smeagol")
    play.shadow.plays(card, "character")
    assert (play.asked, play.fellowship.companions) == ("free action", ("gimli", "smeagol"))


def test_in_challenge_of_the_king_his_tile_is_one_of_the_three():
    play = lome("edoras:ro1,str", hands=["challenge-of-the-king"])
    play.picks("eye", "smeagol", "eye")
    play.free.plays("challenge-of-the-king", "character")
    assert (play.fellowship.guide, field(play, "h")) == ("smeagol", "x:eye-1,eye-2,smeagol-1")


def test_the_odds_count_his_tiles_only_while_they_would_stand():
    def damage(**parts):
        return hunt_odds(lome(dice="C___/+?AAAAAA", fellowship=IN_MORDOR, **parts).state).damage

    total = 3 * 3 + 3 * 2 + 4 * 1 + 4
    assert (damage(), damage(companions="")) == (pytest.approx(total / 18), pytest.approx(total / 16))


def test_challenge_of_the_king_is_not_called_pointless_while_it_could_draw_his_tile():
    def warning(tiles):
        play = lome(
            "edoras:ro1,str", hands=["challenge-of-the-king"], tiles=f"x:eye-1,eye-2,eye-3,eye-4{tiles}"
        )
        play.free.chooses("character:card")
        return play.free.prompt.options[0].warning

    assert not warning("") and "would do nothing" in warning(",smeagol-1,smeagol-2")


def test_his_page_does_not_call_him_level_0():
    assert character_page("smeagol", lome(companions="sme,gim").view).text.startswith("Level: varies.")
