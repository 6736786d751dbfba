"""Pictures of cards hold the seat's own cards, and depend on nothing that it cannot see."""

from random import Random

import pytest

import rules
from bot import render
from bot.render import card_sheet
from bot.render.pen import font
from rules.wotr.components.card_catalog import CARDS
from tests.rules.wotr.play import GAME, position


def private_pictures(game, state, seat):
    view, prompt = game.view(state, seat), game.prompts(state).get(seat)
    found = [render.hand(game.id, view)]
    if prompt and prompt.secret:
        ids = [choice.id for choice in getattr(prompt, "options", None) or prompt.items]
        found.append(render.cards_offered(game.id, view, prompt.topic, ids))
    return found


@pytest.mark.parametrize(("game_id", "answers"), [("wotr", 60), ("confrontation", 70)])
def test_redealing_what_a_seat_cannot_see_changes_none_of_its_cards(game_id, answers):
    game, rng, chance = rules.load(game_id), Random(3), rules.Seeded(b"cards")
    state, offers = game.start({}, chance).state, 0
    for _ in range(answers):
        prompt = game.question(state, seat := game.waiting(state)[0])
        if prompt.secret:
            shown = private_pictures(game, state, seat)
            assert private_pictures(game, game.redeal(state, seat, rng), seat) == shown
            offers += bool(shown[1])
        assert render.hand(game_id, game.view(state, None)) is None
        state = game.apply(state, seat, prompt.sample(rng), chance).state
    assert offers >= 2


def test_a_hand_names_both_halves_and_marks_an_event_that_cannot_be_played():
    state = position(free_hand=["athelas", "dead-men-of-dunharrow"], shadow_hand=["stormcrow"]).state
    assert render.hand("wotr", GAME.view(state, "free")).alt == (
        "Your hand: Athelas (Character), with Andúril; "
        "Dead Men of Dunharrow (Character, not playable now), with Sudden Strike."
    )


@pytest.mark.parametrize("topic", ["card", "combat-card"])
def test_a_card_that_the_seat_does_not_hold_is_never_drawn_for_it(topic):
    state = position(free_hand=["athelas"], shadow_hand=["stormcrow"]).state
    assert render.cards_offered("wotr", GAME.view(state, "free"), topic, ["stormcrow", "none"]) is None


def test_of_the_cards_drawn_a_seat_sees_only_its_own():
    events = GAME.start({}, rules.Seeded(b"cards")).events
    drawn = [CARDS[event.facts["card"]] for event in events if event.kind == "drew"]
    alt = render.cards_drawn("wotr", "free", events).alt
    assert len(drawn) == 4
    assert all((card.title in alt) == (card.side == "free") for card in drawn)


def test_the_longest_text_fits_its_card_in_letters_of_nine_pixels_on_a_phone():
    for card in sorted(CARDS.values(), key=lambda card: len(card.needs + card.text))[-8:]:
        words = f"{card.needs and f'Not now: only if {card.needs}.'} {card.text}".split()
        size, lines = card_sheet.fitted([(word, "") for word in words], "text", 28, *card_sheet.TEXT_ROOM)
        assert size >= 18
        widest = max(font("text", size).getlength(" ".join(word for word, _ in line)) for line in lines)
        assert widest < card_sheet.TEXT_ROOM[0] + 10
