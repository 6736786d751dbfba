"""A few seeded games. docs/skirmish.md has the figures of long runs."""

import os
from random import Random

import pytest

from rules import Seeded
from rules.skirmish.computer import passer
from rules.skirmish.game import GAME


def wins(game, seat, opponent, options, games):
    """How many of these games the computer wins in this seat. With no opponent given, it is random."""
    won = 0
    for number in range(games):
        chance, rng = Seeded(b"strength %d" % number), Random(number)
        state = game.start(options, chance).state
        while waiting := game.waiting(state):
            player = game.computer if waiting[0] == seat else opponent
            answer = (
                player(state, waiting[0], rng) if player else game.question(state, waiting[0]).sample(rng)
            )
            state = game.apply(state, waiting[0], answer, chance).state
        won += seat in game.result(state).winners
    return won


@pytest.mark.parametrize("seat", ["west", "sauron"])
def test_it_beats_random_play_and_a_player_who_only_passes(seat):
    # Five games can show only a majority. A long run is held to the promised share.
    games = int(os.environ.get("REDARROW_GAMES", 5))
    assert wins(GAME, seat, None, {}, games) >= (0.8 if games >= 100 else 0.6) * games
    assert wins(GAME, seat, passer, {"budget": 60, "dragon": True}, 1) == 1


def test_its_orders_do_not_depend_on_the_enemys():
    state = GAME.start({"scenario": "pelennor"}, Seeded(b"")).state
    orders = []
    for world in (state, GAME.redeal(state, "west", Random(1))):
        while "west" in GAME.waiting(world):
            world = GAME.apply(world, "west", GAME.computer(world, "west", Random(0)), Seeded(b"")).state
        orders.append(world.table.sheets["west"].orders)
    assert orders[0] == orders[1] != {}
