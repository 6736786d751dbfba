"""The battle picture says what the public events say, and nothing that they do not."""

from io import BytesIO
from random import Random

import pytest
from msgspec.structs import replace
from PIL import Image

import rules
from bot import render
from bot.render.wotr import battle_report
from tests.rules.arnor.campaign import Campaign, army
from tests.rules.wotr.play import GAME, position

DESPERATE_BATTLE, BATS, VALOUR = "monsters-roused", "the-shadow-is-moving", "eomer-son-of-eomund"


def assault(**hands):
    play = position("lorien#F:el1.1.1,sa4.1.0.1", go="S", **hands)
    play.rolls(6, 5, 2, 2, 1, 4, 3, 6, 1)
    play.shadow.attacks("lorien", "lorien")
    return play


def picture(play):
    return render.battle("wotr", GAME.view(play.state, None), play.events)


def test_a_round_shows_the_card_each_throw_the_hits_and_the_losses():
    play = assault(shadow_hand=[DESPERATE_BATTLE])
    play.shadow.chooses(DESPERATE_BATTLE)
    play.shadow.chooses("reduce:sauron-1e")
    assert picture(play).alt == (
        "Assault on Lórien. Shadow takes Lórien. "
        "Shadow, attacking: 5 Sauron Regulars and 1 Nazgûl left. Free Peoples, defending: nothing left. "
        "Round 1. Shadow: Desperate Battle, roll 6 5 2 2 1 (hits on 5+), re-roll 6 (hits on 5+), 3 hits and "
        "reduces 1 Elite. Free Peoples: roll 4 3 (hits on 4+), re-roll 1 (hits on 4+), 1 hit and "
        "loses 1 Regular, 1 Elite, 1 Leader."
    )


def test_a_card_that_lies_face_down_is_the_same_picture_whichever_it_is():
    pictures = []
    for card in (DESPERATE_BATTLE, BATS):
        play = assault(shadow_hand=[card], free_hand=[VALOUR])
        play.shadow.chooses(card)
        pictures.append(picture(play))
    assert pictures[0] == pictures[1]
    assert "Shadow: a Strategy card face down" in pictures[0].alt

    play.free.chooses(VALOUR)
    assert "Free Peoples: Valour (cancelled)" in picture(play).alt


def test_a_battle_that_the_release_declared_has_no_picture_and_no_fault():
    play = assault()
    old = [replace(e, facts={k: v for k, v in e.facts.items() if k != "armies"}) for e in play.events]
    assert render.battle("wotr", GAME.view(play.state, None), old) is None


def fights(game_id, seed, answers):
    """Each position of a warlike random game, with the events so far."""
    game, rng, chance = rules.load(game_id), Random(seed), rules.Seeded(bytes([seed]))
    state, events = game.start({}, chance).state, []
    for _ in range(answers):
        if state.result:
            return
        prompt = game.question(state, seat := game.waiting(state)[0])
        attacks = [(option.id,) for option in getattr(prompt, "options", ()) if option.id.endswith(":attack")]
        outcome = game.apply(state, seat, rng.choice(attacks) if attacks else prompt.sample(rng), chance)
        state = outcome.state
        events += outcome.events
        yield game.view(state, None), events


def test_the_armies_in_the_picture_are_those_on_the_board_throughout_random_games():
    compared = 0
    for seed in range(3):
        for view, events in fights("wotr", seed, 500):
            if view.battle:
                last = render.battles("wotr", events)[-1]
                report = battle_report.read([e for e in events[last.start :] if e.is_for(None)])
                assert (report.armies, report.outcome) == (view.battle.armies, "")
                compared += 1
    assert compared > 100


@pytest.mark.parametrize("game_id", ["wotr", "confrontation"])
def test_a_battle_can_be_drawn_at_every_stage(game_id):
    drawn = {}
    for view, events in fights(game_id, 1, 250):
        if (spans := render.battles(game_id, events)) and spans[-1] not in drawn:
            drawn[spans[-1]] = render.battle(game_id, view, events)
    assert len(drawn) > 10
    for shown in drawn.values():
        assert shown.alt and Image.open(BytesIO(shown.data)).width == 800


def test_the_confrontation_shows_the_totals_and_who_fell_and_no_card_until_both_are_in():
    decided = sealed = 0
    for view, events in fights("confrontation", 1, 250):
        if view.battle and not any(fighter.played for fighter in view.battle.fighters.values()):
            assert "; plays " not in render.battle("confrontation", view, events).alt
            sealed += events[-1].kind == "picked"
        elif not view.battle and [event.kind for event in events[-2:]] == ["totals", "defeat"]:
            alt, totals = render.battle("confrontation", view, events).alt, events[-2].facts
            low, high = sorted((totals["fellowship"], totals["sauron"]))
            assert f"total {low}. Defeated." in alt and f"total {high}. Stands." in alt
            decided += 1
    assert decided and sealed


def test_a_battle_in_arnor_is_drawn_once_it_is_decided():
    armies = army("angmar", 1500, "ettenmoors"), army("arthedain", 750, "weather-hills", inside=True)
    play = Campaign(*armies, dice={"angmar": ("army", "army")})
    play.answer("march:1", "weather-hills")
    assert render.battle("arnor", None, play.events) is None
    play.answer("assault:weather-hills", "auto", dice=(6, 5, 2, 1))
    alt = render.battle("arnor", None, play.events).alt
    assert alt.startswith("Battle 1, the assault on ") and "6+5 scores" in alt and "Victory for Angmar" in alt


def test_a_game_with_no_battle_picture_has_no_battles():
    events = assault().events
    assert render.battles("skirmish", events) == [] and render.battle("skirmish", None, events) is None
