"""The chance of winning: a logistic model of public facts. `redarrow refit` makes its weights."""

import json
from functools import cache
from importlib.resources import files
from math import exp, log

from rules.wotr.components.board import OWNER, STRONGHOLDS, WORTH, distances
from rules.wotr.components.pieces import (
    CHARACTERS,
    FREE,
    NATIONS_OF,
    POINTS_TO_WIN,
    SARUMAN,
    SHADOW,
    WITCH_KING,
    Side,
)
from rules.wotr.computer.campaign import DICE_FOR_A_MOVE, PRIZES
from rules.wotr.computer.forecast import power
from rules.wotr.computer.quest import RingQuestEvaluator
from rules.wotr.computer.race import Race, shadow_dice_left
from rules.wotr.position import army, besieged, controller, has_entered, victory_points
from rules.wotr.state import State
from rules.wotr.turn.dice import pool

_WASTE = 1.7
"""The dice that Shadow really spends for each die of `_conquest_cost`."""
_MILITARY_WIN = (0, 0.02, 0.1, 0.18, 0.85)
"""The Free Peoples' chance of a military win, by their points. Self-play has too few of them to fit it."""
_HELD_AGAINST_A_DIE = 0.92


def _conquest_cost(state: State, held: list[str]) -> float:
    """Roughly the dice that Shadow needs for ten points, if it takes the cheapest first."""
    hosts = {
        region: hits for region, figures in state.figures[SHADOW].items() if (hits := power(figures).hits) > 1
    }
    ways = []
    for prize in held:
        defence, apart = power(army(state, FREE, prize)), distances(prize)
        is_walled, is_open = prize in STRONGHOLDS, not besieged(state, prize)
        hits = (defence.garrison() if is_walled else defence).hits + is_open * is_walled
        fight, need = (0.5 + is_open + 0.3 * hits, 1 + 1.6 * hits) if is_walled else (0.4, 1 + 1.2 * hits)
        cost, region = min(
            (
                (fight + DICE_FOR_A_MOVE * apart[region] + 0.55 * max(0, need - strength), region)
                for region, strength in hosts.items()
            ),
            default=(20, ""),
        )
        ways.append((cost / WORTH[prize], WORTH[prize], region))
    total, used, wanted = 0.0, set[str](), POINTS_TO_WIN[SHADOW] - victory_points(state, SHADOW)
    for each, worth, region in sorted(ways):
        if wanted > 0:
            # An Army that has fought already must be made up again.
            total += each * worth + 0.8 * worth * (region in used)
            wanted -= worth
            used.add(region)
    return total


def features(state: State) -> dict[str, float]:
    """The model's inputs. More of each is better for the Free Peoples, so no weight is negative."""
    quest, party = RingQuestEvaluator(state), state.fellowship
    points = {side: victory_points(state, side) for side in (FREE, SHADOW)}
    held = [prize for prize in PRIZES if OWNER[prize] == controller(state, prize) == FREE]
    musters = sum(state.politics[nation].steps for nation in NATIONS_OF[SHADOW])
    musters += sum(not has_entered(state, minion) for minion in (SARUMAN, WITCH_KING))
    needs = _WASTE * _conquest_cost(state, held) + musters if points[SHADOW] < POINTS_TO_WIN[SHADOW] else 0
    by_war = _MILITARY_WIN[min(points[FREE], POINTS_TO_WIN[FREE])] * min(1, 0.1 + needs / 10)
    race = by_war + (1 - by_war) * Race(quest, needs).roughly()
    hits = {side: sum(power(figures).hits for figures in state.figures[side].values()) for side in points}
    return {
        "race": log((race + 0.01) / (1.01 - race)),
        "survival": quest.chance_in_mordor(party.corruption + 0.9 * quest.to_the_gate),
        "steps_left": -(quest.to_the_gate + quest.to_climb) / 10,
        "corruption": -party.corruption / 6,
        "companions": sum(CHARACTERS[id].level for id in party.companions) / 8,
        "shadow_points": -points[SHADOW] / 6,
        "shadow_needs": needs / 30,
        "garrisons": sum(min(8, power(army(state, FREE, prize)).hits) for prize in held) / 20,
        "armies": (hits[FREE] - hits[SHADOW]) / 30,
        "free_pool": pool(state, FREE) / 2,
    }


def _holding_out(state: State) -> float:
    """The chance that the Free Peoples end this turn with the 4 points that they hold outside any siege."""
    conquests = (region for region in state.captured if OWNER[region] == SHADOW)
    dice = shadow_dice_left(state)
    safe = sum(WORTH[region] for region in conquests if not (dice and besieged(state, region)))
    if safe < POINTS_TO_WIN[FREE] or victory_points(state, SHADOW) >= POINTS_TO_WIN[SHADOW]:
        return 0
    return float(_HELD_AGAINST_A_DIE ** (0.5 + dice))


@cache
def _weights() -> dict[str, float]:
    model = json.loads((files("rules.wotr") / "data" / "win-model.json").read_bytes())
    return dict(model["weights"])


def win_chance(state: State, side: Side) -> float:
    if state.result:
        return float(state.result.winners == state.teams[side].seats)
    weights = _weights()
    score = weights["constant"] + sum(weights[name] * value for name, value in features(state).items())
    chance = max(1 / (1 + exp(-score)), _holding_out(state))
    return chance if side == FREE else 1 - chance
