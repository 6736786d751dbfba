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


def test_it_splits_an_army_to_guard_its_city_while_the_rest_attack():
    armies = army("cardolan", 6000, "cardolan", "king-of-cardolan"), army("angmar", 1000, "south-downs")
    raiders = army("angmar", 1500, "minhiriath"), army("angmar", 1500, "tharbad")
    play = Campaign(*armies, *raiders, go="cardolan", dice={"cardolan": ("army", "character")})
    play.answer("muster:old-forest")
    for _ in range(4):
        play.answer(GAME.computer(play.state, "cardolan", Random(0)))
    assert "split into" in play.report


@pytest.mark.parametrize(
    ("asker", "asked", "angmar_at", "expected"),
    [
        ("arthedain", "cardolan", "angmar", "refuse"),
        ("arthedain", "cardolan", "arnor", "agree"),
        ("cardolan", "arthedain", "angmar", "agree"),
    ],
)
def test_it_allies_with_a_rival_who_leads_only_when_angmar_is_dangerous(asker, asked, angmar_at, expected):
    armies = army("arthedain", 1000, "north-downs"), army("cardolan", 1000, "cardolan")
    play = Campaign(
        *armies, army("angmar", 1000 if angmar_at == "angmar" else 5000, angmar_at), go=asker, rivals=True
    )
    play.answer(f"ally:{asked}")
    assert GAME.computer(play.state, asked, Random(0)) == (expected,)
    assert GAME.hints(play.state, asked, Random(0))[0].answers == ((expected,),)
