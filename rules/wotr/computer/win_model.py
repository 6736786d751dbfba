"""The chance of winning: a logistic model of public facts. `redarrow refit` makes its weights."""

import json
from functools import cache
from importlib.resources import files
from math import exp, log

from rules.wotr.components.board import WORTH
from rules.wotr.components.pieces import CHARACTERS, FREE, NATIONS_OF, POINTS_TO_WIN, SHADOW, TILES, Side
from rules.wotr.computer.campaign import PRIZES
from rules.wotr.computer.forecast import power
from rules.wotr.computer.quest import RingQuestEvaluator
from rules.wotr.position import army, besieged, controller, victory_points
from rules.wotr.state import State
from rules.wotr.turn.dice import pool

WEIGHTS_FILE = files("rules.wotr") / "data" / "win-model.json"


def _odds(chance: float) -> float:
    return log((chance + 0.02) / (1.02 - chance))


def _hits(state: State, side: Side) -> float:
    return sum(power(figures).hits for figures in state.figures[side].values())


def features(state: State) -> dict[str, float]:
    """The model's inputs. More of each is better for the Free Peoples, so no weight is negative."""
    quest, party = RingQuestEvaluator(state), state.fellowship
    free, shadow = state.teams[FREE], state.teams[SHADOW]
    points = victory_points(state, SHADOW)
    held = [prize for prize in PRIZES if controller(state, prize) == FREE]
    return {
        "race": max(-3, min(3, quest.shadow_turns - quest.turns_needed)),
        "survival": _odds(quest.chance_in_mordor(party.corruption + 0.9 * quest.to_the_gate)),
        "steps_left": -(quest.to_the_gate + quest.to_climb) / 5,
        "hidden": party.hidden,
        "corruption": -party.corruption / 4,
        "companions": sum(CHARACTERS[id].level for id in party.companions) / 4,
        "special_tiles": sum(
            {FREE: 1, SHADOW: -1}.get(TILES[id].special or "", 0)
            for id in state.hunt.pool + state.hunt.for_mordor
        ),
        "shadow_points": -points / 4,
        "shadow_has_enough": -(points >= POINTS_TO_WIN[SHADOW]),
        "free_points": victory_points(state, FREE) ** 2 / 8,
        "sieges": -sum(WORTH[prize] for prize in held if besieged(state, prize)) / 4,
        "garrisons": sum(min(8, power(army(state, FREE, prize)).hits) for prize in held) / 10,
        "free_armies": _hits(state, FREE) / 20,
        "shadow_armies": -_hits(state, SHADOW) / 20,
        "nations_at_war": sum(not state.politics[nation].steps for nation in NATIONS_OF[FREE]) / 2,
        "free_pool": pool(state, FREE),
        "shadow_pool": -pool(state, SHADOW),
        "free_dice": len(free.dice) / 4,
        "shadow_dice": -len(shadow.dice) / 4,
        "elven_rings": free.rings,
    }


@cache
def _weights() -> dict[str, float]:
    weights: dict[str, float] = json.loads(WEIGHTS_FILE.read_bytes())["weights"]
    return weights


def win_chance(state: State, side: Side) -> float:
    if state.result:
        return float(state.result.winners == state.teams[side].seats)
    weights = _weights()
    score = weights["constant"] + sum(weights[name] * value for name, value in features(state).items())
    return 1 / (1 + exp(-score if side == FREE else score))
