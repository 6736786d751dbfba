from random import Random

import pytest

from rules.wotr.components.card_catalog import CARDS
from tests.rules.wotr.cards.dealing import on_table
from tests.rules.wotr.lome.table import field, fights, in_the_box, lome, unused
from tests.rules.wotr.play import GAME

LORE, DESPAIR, GATES = "the-lore-of-the-elven-rings", "captain-of-despair", "the-gates-are-closed"
SMEAGOL_GONE = {"gone": "x:sme", "table": ["we-shall-get-it"]}


def played(card, board="-", *, rolls=(), **parts):
    side = CARDS[card].side
    play = lome(board, **{"go": side[0].upper(), **parts, "hands": [card, *parts.get("hands", ())]})
    play.rolls(*rolls)
    getattr(play, side).plays(card, {"army": "muster-army"}.get(CARDS[card].icon, CARDS[card].icon))
    return play


def test_the_decks_have_28_and_26_cards_without_balrog_of_moria():
    play = lome()
    assert [(side.deck.character, side.deck.strategy) for side in play.view.players.values()] == [
        (28, 26)
    ] * 2
    assert not {"balrog-of-moria", "we-shall-get-it"} & set(play.state.teams["shadow"].deck)


def test_you_know_the_way_there_adds_two_tiles_at_once():
    assert (
        field(played("you-know-the-way-there", tiles="x:smeagol-1"), "h")
        == "p:smeagol-3,smeagol-4;x:smeagol-1"
    )


def test_safe_paths_heals_and_discards_smeagols_card():
    play = played("safe-paths-in-the-dark", fellowship="moria,p0,c3,h", **SMEAGOL_GONE)
    assert (play.fellowship.corruption, on_table(play)) == (2, [])


def test_every_little_is_a_gain():
    play = played("every-little-is-a-gain", "lamedon!S:se1")
    assert [play.at(at) for at in ("pelargir", "lossarnach", "lamedon")] == ["go1", "go1", "se1"]
    assert len(play.free.view.hand) == 1


def test_rangers_of_the_north_strike_and_then_recruit_beside_the_target():
    play = played("rangers-of-the-north", "arnor:sa3/angmar:sa3", rolls=(5, 6, 1))
    assert play.at("arnor") == "sa1" and play.free.choices == ["north-downs:1e1l", "north-downs:1r1l"]


def test_l36_three_rings_come_back_from_out_of_the_game_first():
    play = played("three-rings-for-the-elven-kings", er="-SS", rolls=(6, 5, 2))
    assert play.free.choices == ["nenya", "narya"]
    play.free.chooses("narya")
    assert (field(play, "er"), field(play, "r")) == ("FSF", "2/1")
    assert field(played("three-rings-for-the-elven-kings", er="-SS", rolls=(6, 1, 2)), "er") == "FSS"


def test_l37_wind_from_the_west_must_take_a_table_card_if_there_is_one():
    play = played("wind-from-the-west", hands=["orc-patrol"], **SMEAGOL_GONE)
    assert (on_table(play), play.asked, play.shadow.view.hand) == ([], "shadow action", ("orc-patrol",))


def test_wind_from_the_west_shows_the_hand_to_its_player_alone():
    play = played("wind-from-the-west", hands=["orc-patrol", "olog-hai"])
    assert GAME.preview(play.state, "free", ("hand:shadow",)).state is None
    play.free.chooses("hand:shadow")
    assert GAME.prompts(GAME.redeal(play.state, "free", Random(1))) == GAME.prompts(play.state)
    assert GAME.prompts(GAME.redeal(play.state, None, Random(1))) != GAME.prompts(play.state)
    play.free.chooses("olog-hai")
    assert play.shadow.view.buried == ("olog-hai",) and "Olog" not in play.log and "Patrol" not in play.log


def test_l38_the_lore_turns_a_rolled_eye_but_never_an_allocated_die():
    def rolled(*faces):
        play = lome("rivendell:elr", phase="H", sd="?,-,-,-,-", table=[LORE])
        play.picks(*["muster"] * 4, *["army"] * 5, *faces)
        play.shadow.chooses("1")
        return play

    play = rolled("eye", "eye*")
    play.shadow.chooses("eye:character")
    assert (in_the_box(play), unused(play, "shadow")[0], on_table(play)) == (2, "character", [LORE])
    assert "eye:character" not in rolled("army", "eye*").shadow.choices
    assert rolled("eye", "muster").asked == "free action"


def test_the_lore_and_the_gates_can_be_removed():
    play = lome(table=[LORE, GATES], dice="CMW_/_______")
    play.free.chooses(f"muster:remove-{LORE}", "narya", f"character:remove-{GATES}")
    assert (on_table(play), field(play, "r")) == ([], "2*/1")
    assert lome(table=[GATES], companions="str").free.is_refused_as(f"character:remove-{GATES}", "CARD-6")


def test_l39_captain_of_despair_takes_each_later_character_die_once_its_action_is_over():
    parts = {"dice": "____/+?+?CCC__", "fellowship": "hollin,p1,c0,h", "hands": ["the-nazgul-strike"]}
    play = played(DESPAIR, "hollin:wit", **parts)
    assert in_the_box(play) == 2
    play.rolls(1, 1, 1)
    play.shadow.plays("the-nazgul-strike", "character")
    play.shadow.chooses("done", "hunt")
    (hunt,) = [event.facts for event in play.events if event.kind == "hunt-roll"]
    assert (len(hunt["dice"]) - hunt["rerolled"], in_the_box(play)) == (2, 3)


@pytest.mark.parametrize(("region", "left"), [("dale", [DESPAIR]), ("erebor", [])])
def test_captain_of_despair_ends_in_a_stronghold_but_not_in_a_city(region, left):
    play = lome("nurn:wit", phase="F", fellowship="dale,p1,c0,h", table=[DESPAIR])
    play.free.chooses("declare", region)
    assert on_table(play) == left


def test_a_balrog_is_come_wakes_it_and_no_more():
    play = played("a-balrog-is-come", "moria:sa1,bal")
    assert (field(play, "lf"), play.asked) == ("a", "free action")


def test_l40_shadow_of_dol_guldur_stops_at_the_stacking_limit():
    play = played("shadow-of-dol-guldur", "dol-guldur:sa8.0.0.2,wit")
    assert play.at("dol-guldur") == "sa10.0.0.2,wit" and play.shadow.choices == ["move", "none"]
    assert (
        played("shadow-of-dol-guldur", "dol-guldur:sa1.0.0.2,wit", v="a:wit").at("dol-guldur")
        == "sa4.0.0.2,wit"
    )


def test_l41_madness_and_horror_recruits_next_to_the_army_or_with_the_besiegers():
    play = played("madness-and-horror", "eagles-eyrie:no2", rolls=(5, 1, 1))
    assert play.at("eagles-eyrie") == "no1" and play.shadow.choices == ["mount-gundabad", "old-ford"]
    assert played("madness-and-horror", "moria!F#F:dw1,sa1", rolls=(5, 1, 1)).at("moria") == "sa3"


@pytest.mark.parametrize(("gandalf", "needed"), [("", 3), (",gtw", 5)])
def test_l42_fear_of_their_masters(gandalf, needed):
    play = lome(f"dagorlad:sa5.0.0.2,got/noman-lands:go3{gandalf}", go="S", hands=[LORE])
    fights(play, "dagorlad", "noman-lands", rolls=(1, 1, 1, 1, 1, 6, 6, 2))
    if gandalf:
        play.free.chooses("use")
    play.shadow.chooses(LORE)
    shadow = [(dice, lowest) for side, dice, lowest, _ in play.throws() if side == "shadow"]
    assert shadow == [(5, needed), *[(1, 5)] * bool(gandalf)] and play.at("dagorlad") == "sa1.0.0.2,got"


def test_l43_servant_of_the_shadow():
    play = lome("dagorlad:sa4.0.0.1,bal/noman-lands:go7", go="S", lf="a", hands=[DESPAIR])
    fights(play, "dagorlad", "noman-lands").shadow.chooses(DESPAIR)
    assert [throw[:2] for throw in play.throws()] == [("shadow", 5), ("free", 2), ("shadow", 1)]


def test_durins_bane_follows_the_balrog():
    for board, lf, is_offered in (("dagorlad:sa1,bal", "a", True), ("dagorlad:sa1", "-", False)):
        play = fights(
            lome(f"{board}/noman-lands:go3", go="S", lf=lf, hands=["a-balrog-is-come"]),
            "dagorlad",
            "noman-lands",
        )
        assert ("a-balrog-is-come" in play.shadow.choices) == is_offered


def test_l44_orderly_withdrawal_cancels_a_hit_and_the_army_must_leave_if_it_can():
    def cancelled(others=""):
        play = lome(f"eastemnet:sa5/westemnet:ro3.0.1{others}", go="S", hands=["wind-from-the-west"])
        fights(play, "eastemnet", "westemnet", rolls=(6, 6)).free.chooses("wind-from-the-west", "cancel")
        return play

    play = cancelled()
    play.free.chooses("edoras")
    assert (play.at("edoras"), play.asked) == ("ro2.0.1", "shadow advance")
    play = cancelled("/edoras!S:sa1/folde!S:sa1/helms-deep!S:sa1/fords-of-isen:sa1/fangorn:sa1")
    assert (play.at("westemnet"), play.asked) == ("ro2.0.1", "shadow cease")


def test_an_attacker_who_withdraws_in_good_order_ceases():
    play = lome("westemnet:ro3.0.1/eastemnet:sa5", hands=["wind-from-the-west"])
    fights(play, "westemnet", "eastemnet", by="free", rolls=(1, 1, 1, 6)).free.chooses(
        "wind-from-the-west", "cancel"
    )
    assert (play.at("westemnet"), play.asked) == ("ro3.0.1", "shadow action")
