"""Section 19, and the log: all that changes is told, with its cause, to those who may know."""

from random import Random

import pytest

from rules import Refused
from tests.rules.wotr.play import GAME, Play, position


def told(play, seat):
    return [event for event in play.events if event.is_for(seat)]


def attack(shadow_hand, free_hand, **parts):
    board = "moria:sa2.0.0.2/dimrill-dale:el2"
    play = position(board, go="S", shadow_hand=shadow_hand, free_hand=free_hand, **parts)
    play.rolls(*[2] * 10)
    play.shadow.attacks("moria", "dimrill-dale")
    return play


def test_a_drawn_card_shows_its_face_to_its_owner_and_its_back_to_everyone():
    play = Play({})
    assert play.view.hand == ()
    for seat, other in (("free", "shadow"), ("shadow", "free")):
        for card in GAME.view(play.state, seat).hand:
            assert card in str(told(play, seat))
            assert card not in str((told(play, other), told(play, None), GAME.view(play.state, other)))
    assert (play.view.players["free"].deck.character, play.view.players["shadow"].deck.strategy) == (23, 23)


def test_a_committed_card_stays_in_the_hand_and_any_card_with_its_back_looks_the_same():
    seen = []
    for card in ("orc-patrol", "wormtongue"):
        play = attack([card], ["athelas"])
        play.shadow.chooses(card)
        seen.append((play.free.view, play.free.prompt, told(play, "free"), play.view))
        assert play.shadow.view.battle.cards == {"shadow": card}
    assert seen[0] == seen[1]
    assert play.view.players["shadow"].hand.character == 1


def test_the_balrog_stays_on_the_table_until_the_reveal():
    play = attack(["orc-patrol"], ["athelas"], table=["balrog-of-moria"])
    play.shadow.chooses("balrog-of-moria")
    assert play.free.view.players["shadow"].table == ("balrog-of-moria",)
    assert "Balrog" not in play.log
    rng = Random(1)
    guesses = {
        GAME.view(GAME.redeal(play.state, "free", rng), "shadow").battle.cards["shadow"] for _ in range(20)
    }
    assert len(guesses) > 1


def test_a_defender_with_no_playable_card_is_still_asked():
    play = attack([], ["athelas"])
    assert (play.asked, play.free.choices) == ("free combat-card", ["none"])
    assert play.free.prompt.secret and play.free.prompt.opens_move


def test_an_empty_hand_is_public_so_nobody_is_asked():
    assert attack([], []).asked == "shadow cease"


def test_in_a_battle_a_card_shows_its_combat_half_first():
    play = attack(["olog-hai", "stormcrow"], [])
    detail = play.shadow.prompt.option(("stormcrow",)).detail
    assert detail.startswith("Great Host") and "\nEvent, Stormcrow (Muster): " in detail
    play.shadow.chooses("stormcrow")
    assert detail in [event.detail for event in told(play, "free")]


def test_redealing_keeps_what_the_seat_knows_and_changes_the_rest():
    play = position(free_hand=["athelas"], shadow_hand=["orc-patrol", "olog-hai"], played=["wormtongue"])
    twins = [GAME.redeal(play.state, "free", Random(seed)) for seed in range(10)]
    assert all(GAME.view(twin, "free") == play.free.view for twin in twins)
    hands = {GAME.view(twin, "shadow").hand for twin in twins}
    assert len(hands) > 5 and not any("wormtongue" in hand for hand in hands)


def test_there_is_no_view_for_an_unknown_seat():
    with pytest.raises(Refused, match="no seat"):
        GAME.view(position().state, "gondor")


def test_the_opponent_sees_that_a_strategy_card_was_drawn_and_why():
    play = position(free_hand=["king-brands-men"])
    play.free.plays("king-brands-men", "muster")
    draws = [(event.cause, event.text) for event in told(play, "shadow") if event.kind in ("draw", "drew")]
    assert draws == [("King Brand's Men", "The Free Peoples draw 1 Strategy card.")]


def test_passes_and_skipped_dice_are_logged():
    play = position(dice="C___/AME____")
    play.free.chooses("pass")
    play.shadow.does("skip", "event")
    assert play.log == "The Free Peoples pass.\nShadow discards an Event die, and has 2 left."


def test_a_title_that_ends_a_sentence_takes_no_second_stop():
    hand = ["athelas", "elven-rope", "elven-cloaks", "bilbos-song", "the-red-arrow", "wisdom-of-elrond"]
    play = position(free_hand=hand)
    play.picks("fear-fire-foes")
    play.free.chooses("event:draw", "strategy", ["fear-fire-foes"])
    private = [event.text for event in play.events if event.audience]
    assert private == ["You drew Fear! Fire! Foes!", "You discarded Fear! Fire! Foes!"]


def test_a_move_can_be_taken_back_until_a_die_is_thrown_or_a_card_is_shown():
    play = position("bree:no1", dice="CXE_/+?A_____", free_hand=["elven-rope"])

    def is_final(*answers):
        state = play.state
        for answer in answers:
            state, _, final = GAME.apply(state, "free", (answer,), play.chance)
        return final

    play.rolls(1)
    assert not is_final("muster-army:recruit", "north-elite:bree")
    assert is_final("character:fellowship")
    assert is_final("event:draw", "strategy")
    assert is_final("character:card", "elven-rope")
