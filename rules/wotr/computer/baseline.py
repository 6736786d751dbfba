"""A simple greedy player: it tries each answer once, and takes the one that leaves the best score."""

from typing import TYPE_CHECKING

import rules
from rules.kernel import Answer, Menu, Seat, Seeded
from rules.wotr.components.board import distances
from rules.wotr.components.pieces import CHARACTERS, FREE, NATIONS, SHADOW, SIDES
from rules.wotr.computer.campaign import PRIZES
from rules.wotr.computer.forecast import power
from rules.wotr.computer.quest import TO_MORDOR
from rules.wotr.position import besieged, controller, victory_points
from rules.wotr.state import State
from rules.wotr.turn.dice import pool

if TYPE_CHECKING:
    from random import Random

_MOST_TRIES = 12
_BETWEEN_MOVES = frozenset(("action", "fellowship-phase", "hunt-allocation", "discard"))


def greedy(state: State, seat: Seat, rng: "Random") -> Answer:
    wotr = rules.load("wotr")
    state = wotr.redeal(state, seat, rng)
    prompt, chance = wotr.question(state, seat), Seeded(rng.randbytes(8))
    if isinstance(prompt, Menu) and (prompt.topic == "action" or len(prompt.options) <= 2 * _MOST_TRIES):
        answers = list(prompt.answers())
    else:
        answers = list(dict.fromkeys(prompt.sample(rng) for _ in range(_MOST_TRIES)))

    def tried(answer: Answer) -> float:
        after = wotr.apply(state, seat, answer, chance).state
        # The rest of the move is played at random.
        while (asked := wotr.prompts(after)) and _BETWEEN_MOVES.isdisjoint(
            one.topic for one in asked.values()
        ):
            who, question = next(iter(asked.items()))
            after = wotr.apply(after, who, question.sample(rng), chance).state
        return _score(after) * (1 if wotr.team_of(state, seat) == FREE else -1) + rng.random() / 100

    return max(answers, key=tried)


def _score(state: State) -> float:
    """How good the position is for the Free Peoples.

    It counts Victory points, dice, Armies, politics, the Fellowship's state and how near Shadow's Armies are
    to their targets.
    """
    if state.result:
        return 1000 if state.result.winners == state.teams[FREE].seats else -1000
    party = state.fellowship
    steps = (
        max(0, TO_MORDOR[party.region] - party.progress)
        if party.mordor_step is None
        else -1 - party.mordor_step
    )
    score = (
        -6.0 * steps
        + 3 * party.hidden
        - 2 * party.corruption
        + sum(CHARACTERS[id].level for id in party.companions)
    )
    for side, sign in zip(SIDES, (1, -1), strict=True):
        hits = sum(power(figures).hits for figures in state.figures[side].values())
        behind = sum(standing.steps for id, standing in state.politics.items() if NATIONS[id].side == side)
        score += sign * (10 * victory_points(state, side) + 8 * pool(state, side) + hits - 3 * behind)
    prizes = [prize for prize in PRIZES if controller(state, prize) == FREE]
    for region, figures in state.figures[SHADOW].items():
        away = min((distances(region)[prize] for prize in prizes), default=0)
        score += 0.4 * power(figures).hits * (min(away, 6) - 3) * 0.5 - 4 * (besieged(state, region) == FREE)
    return score
