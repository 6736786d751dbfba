from random import Random

import pytest

from rules import Refused
from tests.rules.wotr.cards.dealing import IN_MORDOR, carrying
from tests.rules.wotr.lome.table import (
    COUNCIL,
    HUNTED,
    LOME,
    council,
    field,
    fights,
    hunted,
)
from tests.rules.wotr.play import AT_THE_START, GAME, Play, line


def opened(*versions):
    play = Play(COUNCIL)
    play.free.chooses(versions, "strider")
    return play


def test_the_council_needs_the_expansion_and_a_position_must_have_it():
    for options, words in (({"council": True}, "LOME-1"), ({**LOME, "position": line()}, "without Lords")):
        with pytest.raises(Refused, match=words):
            Play(options)


def test_l45_starting_outside_gives_shadow_one_token_or_both():
    play = opened("boromir-captain", "gimli-lord")
    play.free.chooses(["boromir"])
    play.shadow.chooses("council-move")
    assert ("bor" in play.at("minas-tirith"), play.standing("gondor"), field(play, "tk")) == (True, "2", "m")
    assert play.shadow.view.versions == ("boromir-captain",)
    play = opened("boromir-captain", "gimli-lord")
    play.free.chooses(["boromir", "gimli"])
    assert ("gim" in play.at("erebor"), field(play, "tk")) == (True, "ma")


def test_a_council_token_is_listed_beside_unlimited_action_tokens():
    play = Play({**COUNCIL, "tokens": "unlimited", "tokens_for": "shadow"})
    play.free.chooses(["boromir-captain"], "strider")
    play.free.chooses(["boromir"])
    play.shadow.chooses("council-move")
    [dice] = [page.text for page in GAME.look_up(play.view) if page.id == "dice"]
    assert "Action Tokens: unlimited and Council Move." in dice


def test_l46_a_token_is_no_die_and_only_one_is_used_in_a_turn():
    play = council("nurn:sa0.0.0.1", go="S", tk="ma", politics=AT_THE_START, dice="CCC_/AA_____")
    assert "pass" in play.shadow.choices
    play.shadow.chooses("token:council-politics", "sauron")
    play.free.does("skip")
    assert play.standing("sauron") == "0a" and play.shadow.is_refused_as("token:council-move", "OPT-2")


def test_shadow_has_a_go_with_only_a_token():
    play = council("nurn:sa0.0.0.1", go="S", tk="m", dice="C___/_______")
    assert play.shadow.choices == ["pass", "token:council-move"] and " A:S " in play.wpn


@pytest.mark.parametrize(("progress", "needed"), [(1, [6, 6, 5]), (0, [6, 5, 4])])
def test_l47_the_dunadan_spares_the_first_die(progress, needed):
    parts = {"v": "a:str", "companions": "str,gim", "dice": "CCCW/+?______"}
    play = council(fellowship=f"rivendell,p{progress},c0,h", **parts)
    for _ in needed:
        hunted(play, rolls=(1,))
    assert [event.facts["needed"] for event in play.events if event.kind == "hunt-roll"] == needed


def test_the_dunadan_cannot_hide_with_any_die():
    play = council(v="a:str", companions="str", fellowship="hollin,p0,c0,r")
    assert play.free.is_refused_as("muster:hide", "CHAR-6")


def test_l48_boromir_and_gimli_leave_together():
    play = hunted(council(v="a:bor,gim", companions="bor,gim", dice=HUNTED, fellowship="hollin,p1,c0,h"), "2")
    assert play.free.prompt.option(("guide",)).label == "Lose Boromir (−1)"
    play.free.chooses("separate", "separate")
    assert "Boromir and Gimli up to 4 regions" in play.free.prompt.text
    play.free.chooses("moria")
    assert (play.fellowship.guide, play.fellowship.corruption) == ("gollum", 0)


def test_a_council_lord_may_leave_even_on_a_tile_that_does_no_damage():
    play = hunted(council(v="a:leg", companions="leg", dice=HUNTED), "0r")
    play.free.chooses("separate", "rivendell")
    assert play.fellowship.hidden and play.fellowship.corruption == 0


@pytest.mark.parametrize(
    ("ours", "theirs", "by", "dice"),
    [
        ("osgiliath", "north-ithilien", "shadow", 4),
        ("north-ithilien", "osgiliath", "free", 4),
        ("osgiliath", "north-ithilien", "free", 3),
    ],
)
def test_l49_a_champion_adds_a_die_when_the_defenders_region_is_his(ours, theirs, by, dice):
    play = council(f"{ours}:go3,bor/{theirs}:sa3", v="a:bor", go=by[0].upper())
    fights(play, *((ours, theirs) if by == "free" else (theirs, ours)), by=by)
    assert next(count for side, count, _, _ in play.throws() if side == "free") == dice


def test_council_companions_rouse_their_nations_with_any_die():
    board = "minas-tirith:bor/lorien:leg/erebor:gim/dale:mer/the-shire!S:sa1,per"
    play = council(board, v="a:bor,leg,gim,mer,per", politics=AT_THE_START, dice="EEEEE/_______")
    assert play.free.is_refused_as("event:boromir", "LOME-9")
    assert play.free.is_refused_as("event:peregrin-shire", "COUN-9")
    play.free.chooses(
        "event:boromir-captain", "event:legolas-prince", "event:gimli-lord", "event:meriadoc-shire"
    )
    assert field(play, "p").startswith("2a,2a,1a,2a,3,")


def test_l50_two_council_hobbits_cancel_a_standard_tile():
    hobbits = {"companions": "mer,per", "dice": HUNTED}
    play = hunted(council(v="a:mer,per;s:per", **hobbits), "eye", rolls=(6, 6, 6))
    play.free.chooses("hobbits")
    assert (play.fellowship.corruption, play.fellowship.hidden, play.fellowship.guide) == (0, True, "gollum")
    assert {"meriadoc", "peregrin"} <= set(play.view.eliminated)
    free = hunted(council(v="a:mer;s:per", **hobbits), "eye").free
    assert free.is_refused_as("hobbits", "COUN-10") and free.is_refused_as("hobbit", "COUN-10")
    play = council(v="a:mer,per", fellowship=IN_MORDOR, tiles="p:shelobs-lair", **hobbits)
    assert "hobbits" not in hunted(play, "shelobs-lair", rolls=(3,)).free.choices


def test_l51_a_council_hobbit_disappears_from_a_lost_battle():
    play = council("osgiliath:sa5/lossarnach:go1,per/minas-tirith#F:go1,sa1", go="S", v="a:per")
    fights(play, "osgiliath", "lossarnach", rolls=(6,))
    assert play.free.choices == ["osgiliath", "pelargir"]
    play.free.chooses("osgiliath")
    assert play.at("osgiliath") == "sa5,per" and not play.view.eliminated


def test_he_cannot_slip_out_of_a_stronghold_that_is_still_besieged():
    card = carrying("heroic-death")
    play = council("minas-tirith#F:go3,per,sa5", go="S", v="a:per", hands=[card])
    fights(play, "minas-tirith", "minas-tirith", rolls=(6,)).free.chooses(card, "peregrin")
    assert play.view.eliminated == ("peregrin",)


def seen_by_shadow(play):
    prompts = GAME.prompts(play.state)
    told = [event for event in play.events if event.is_for("shadow")]
    asked = {seat: (prompt.waiting_for, prompt.secret) for seat, prompt in prompts.items()}
    chance = GAME.win_chance(play.state, "shadow")
    return play.shadow.view, GAME.look_up(play.shadow.view), told, asked, chance


def test_nothing_that_shadow_sees_of_the_opening_depends_on_the_versions():
    plain, secret = opened(), opened("gandalf-keeper", "boromir-captain", "meriadoc-shire")
    assert seen_by_shadow(plain) == seen_by_shadow(secret)
    plain.free.chooses("none")
    secret.free.chooses([])
    assert seen_by_shadow(plain) == seen_by_shadow(secret)


def test_the_next_guide_is_asked_for_even_if_a_secret_leaves_one_choice():
    def lost_strider(versions):
        play = hunted(council(v=versions, companions="str,bor,per", dice=HUNTED), "3")
        play.free.chooses("guide")
        return play

    plain, secret = lost_strider("s:bor,per"), lost_strider("a:bor;s:bor,per")
    assert (plain.free.choices, secret.free.choices) == (["boromir"], ["boromir", "peregrin"])
    assert seen_by_shadow(plain) == seen_by_shadow(secret)


def test_smeagols_level_tells_nothing_once_he_has_left():
    plain, secret = (council(v=v, companions="sme,str,bor,per") for v in ("s:bor,per", "a:bor;s:bor,per"))
    for play in (plain, secret):
        play.free.chooses("character:separate", ["smeagol", "strider"])
    assert seen_by_shadow(plain) == seen_by_shadow(secret)


def test_a_council_hobbit_is_asked_about_a_harmless_tile_while_the_other_is_secret():
    one, both = (
        hunted(council(v=v, companions="mer,per", dice=HUNTED), "0r")
        for v in ("a:mer;s:per", "a:mer,per;s:per")
    )
    assert (one.free.choices, both.free.choices) == (["corruption"], ["hobbits", "corruption"])
    assert seen_by_shadow(one) == seen_by_shadow(both)


def test_a_redeal_picks_secret_versions_afresh_among_those_that_fit_smeagols_level():
    play = council(v="s:bor,leg", companions="sme,bor,leg")
    dealt = {GAME.redeal(play.state, "shadow", Random(seed)).versions for seed in range(30)}
    assert dealt == {(), ("boromir-captain",), ("legolas-prince",)}
    assert GAME.redeal(play.state, "free", Random(1)).versions == ()
