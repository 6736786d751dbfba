from random import Random

import pytest

import rules
from tests.rules.wotr.lome.table import lome_line
from tests.rules.wotr.lome.test_random_games import NEW_CARDS, POSITIONS
from tests.rules.wotr.play import GAME


@pytest.mark.parametrize("number", range(len(POSITIONS)))
def test_the_computer_gives_legal_answers(number):
    rng, chance, parts = Random(number), rules.Seeded(b"computer"), POSITIONS[number]
    cards = [card.id for card in NEW_CARDS if card.icon and card.id not in parts.get("table", ())]
    state = GAME.from_position(lome_line(tk="ma", hands=rng.sample(cards, 6), **parts))
    for _ in range(12):
        seat = GAME.waiting(state)[0]
        answer = GAME.computer(state, seat, rng)
        assert GAME.question(state, seat).objection(answer) is None
        state = GAME.apply(state, seat, answer, chance).state
