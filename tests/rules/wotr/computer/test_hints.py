"""What the hints give as their reasons."""

from random import Random

import rules
from tests.rules.wotr.play import GAME, position

HOMES = "rivendell:el0.2.1/erebor:dw1.2.1"


def best(play, seat):
    return GAME.hints(play.state, seat, Random(0))[0].answers[0]


def reasons(play, seat):
    return {hint.answers[0][0]: hint.reason for hint in GAME.hints(play.state, seat, Random(0))}


def test_a_hint_says_how_soon_a_stronghold_falls():
    play = position(f"lorien#F:el1.1.1,sa6.3.0.5/minas-tirith:go3.1.1/{HOMES}", go="S", dice="____/A______")
    hint = GAME.hints(play.state, "shadow", Random(0))[0]
    assert hint.answers[:3] == (("army:attack",), ("lorien",), ("lorien",))
    assert hint.reason == "Lórien falls in about 2 rounds (95%), and is worth 2 points."


def test_a_hint_gives_a_reason_for_the_voice_of_saruman_though_it_asks_nothing():
    play = position("orthanc:is10,sar/helms-deep:ro2.3.1/fords-of-isen:ro2", go="S", dice="____/M______")
    assert (
        reasons(play, "shadow")["muster:voice-upgrade"]
        == "An Elite takes two hits, and can extend an assault."
    )


def test_a_hint_says_why_aragorn_should_flee():
    board = f"minas-tirith:go3.1.1,ara/west-harondor:se7.3/{HOMES}"
    play = position(board, companions="bor,leg", dice="C___/A______")
    assert (
        reasons(play, "free")["character:companions"]
        == "The Army in Minas Tirith is too weak to keep Aragorn safe."
    )


def test_a_hint_says_what_a_companion_can_do_in_fangorn():
    board = f"eastemnet:gtw/orthanc:is1,sar/{HOMES}"
    play = position(board, companions="bor,leg", dice="C___/A______", free_hand=["the-ents-awake-huorns"])
    assert "can rouse the Ents against Saruman" in reasons(play, "free")["character:companions"]


def test_a_hint_gives_a_reason_for_skipping():
    play = position(HOMES, go="S", dice="____/E______")
    assert reasons(play, "shadow")["event:skip"].startswith("Skipping is better than")


def test_a_hint_for_the_hunt_gives_its_odds_unless_no_die_is_allocated():
    state = GAME.start({}, rules.Seeded(b"hunt")).state
    while GAME.waiting(state) != ("shadow",):
        state = GAME.apply(state, "free", ("done",), rules.Seeded(b"hunt")).state
    found = {hint.answers[0][0]: hint.reason for hint in GAME.hints(state, "shadow", Random(0))}
    assert found == {
        "0": "Only the Eyes that you roll will hunt, and you roll all 7 dice.",
        "1": "The Hunt finds a first move 17% of the time, or more if your other 6 dice roll Eyes.",
    }


def test_a_hint_gives_a_reason_for_declining_a_card():
    play = position(f"woodland-realm:el1/{HOMES}", dice="E___/A______", free_hand=["thranduils-archers"])
    play.free.does("card")
    while play.asked != "free draw":
        play.state = GAME.apply(play.state, "free", best(play, "free"), rules.Seeded(b"draw")).state
    assert reasons(play, "free")["none"] == "Your hand stays as it is, so you need discard nothing."


def test_a_hint_for_a_choice_within_an_event_says_what_the_event_does():
    play = position(
        HOMES, go="S", dice="____/E______", fellowship="dagorlad,p1,c0,h", shadow_hand=["cruel-weather"]
    )
    play.shadow.does("card")
    play.shadow.chooses("cruel-weather")
    assert play.asked == "shadow card-region"
    assert all(reason.startswith("Push the Fellowship") for reason in reasons(play, "shadow").values())
