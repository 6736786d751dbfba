"""A few seeded games. docs/arnor.md has the figures of long runs."""

from random import Random

import pytest

from rules import Seeded
from rules.arnor.computer import passer
from rules.arnor.game import GAME
from tests.rules.arnor.campaign import Campaign, army
from tests.rules.skirmish.test_computer import wins


@pytest.mark.parametrize("seat", ["angmar", "kingdoms"])
def test_it_beats_random_play_and_a_player_who_only_passes(seat):
    assert wins(GAME, seat, None, {"turns": 6}, 2) == 2
    assert wins(GAME, seat, passer, {"turns": 6}, 1) == 1


@pytest.mark.parametrize(
    "options", [{"players": 4, "rivals": True, "battles": "table"}, {"players": 3, "battles": "skirmish"}]
)
def test_it_can_fill_every_seat(options):
    chance, rng, topics = Seeded(b"all seats"), Random(0), set()
    armies = army("angmar", 900, "ettenmoors", "witch-king"), army("arthedain", 200, "north-downs")
    state = Campaign(*armies, dice={"angmar": ("character",)}, **options).state
    while not (state.battles_fought and not state.battles):
        seat = GAME.waiting(state)[0]
        topics.add(GAME.question(state, seat).topic)
        state = GAME.apply(state, seat, GAME.computer(state, seat, rng), chance).state
    assert ("proposal" if options["battles"] == "table" else "orders") in topics
