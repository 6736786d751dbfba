"""Has the computer play on from a position."""

from random import Random

import rules
from tests.rules.wotr.play import GAME


def move(play, seat, level="normal", seed=0):
    """The seat's answers to the end of its move, which are also played."""
    given, rng, chance = [], Random(seed), rules.Seeded(b"dice")
    while (prompt := GAME.prompts(play.state).get(seat)) and not (given and prompt.opens_move):
        given.append(GAME.computer(play.state, seat, rng, level))
        play.state = GAME.apply(play.state, seat, given[-1], chance).state
    return ["+".join(answer) for answer in given]
