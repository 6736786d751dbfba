"""Fits War of the Ring's win model to seeded self-play, and tests it on games that it has not seen."""

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

import msgspec
import numpy as np

from bot.bench.network import Array, NetworkFit, logistic
from bot.bench.simulation import SimulatedGames
from rules.kernel import HARD, NORMAL
from rules.wotr.components.pieces import FREE
from rules.wotr.computer.win_features import CONTEXT, features
from rules.wotr.computer.win_model import WinModel, holding_out

_FOLDS, _BANDS = 4, 5
_GAMES_FOR_A_HARD_ONE = 7
"""Only the hard level plays for the Free Peoples' military win, but its games take three times as long."""
_STARTS = frozenset(("action", "fellowship-phase", "hunt-allocation"))
_HIDDEN_UNITS, _PASSES, _BATCH, _RATE, _DECAY = 64, 12, 256, 0.003, 0.3
_CARRY = 0.8
"""How much of a position's target comes from the next one's target, and not from the model's view of it."""


class RecordedGame(NamedTuple):
    level: str
    positions: list[dict[str, float]]
    """The features at every third start of an action or of a turn."""
    floors: list[float]
    """At each, the chance below which `win_chance` never goes."""
    free_won: bool


def self_play(seed: str, games: int) -> list[tuple[SimulatedGames, int]]:
    """Each game's series, and its number there."""
    hard = games // _GAMES_FOR_A_HARD_ONE
    return [
        (SimulatedGames("wotr", seed, (level,)), number)
        for level, count in ((NORMAL, games - hard), (HARD, hard))
        for number in range(count)
    ]


def record(series: SimulatedGames, number: int) -> RecordedGame:
    states = [answered.outcome.state for answered in series.answers(number)]
    starts = [
        state
        for state in states
        if any(
            prompt.topic in _STARTS and prompt.opens_move for prompt in series.game.prompts(state).values()
        )
    ]
    sample, free_won = starts[::3], FREE in states[-1].result.winners
    return RecordedGame(
        series.players[0], list(map(features, sample)), list(map(holding_out, sample)), free_won
    )


def fit(games: Sequence[RecordedGame]) -> dict[str, Any]:
    """The model from all the games, and how well each quarter is forecast by a fit to the other three."""
    names = list(games[0].positions[0])
    facts = np.array([list(position.values()) for game in games for position in game.positions], dtype=float)
    means, spreads = facts.mean(axis=0).round(3), facts.std(axis=0).round(3).clip(0.01)
    inputs = (facts - means) / spreads
    numbers = np.repeat(np.arange(len(games)), [len(game.positions) for game in games])
    won = np.array([game.free_won for game in games], dtype=float)[numbers]
    rising = np.array([name not in CONTEXT for name in names])
    chances, constant = np.zeros(len(won)), np.zeros(len(won))
    for fold in range(_FOLDS):
        held = numbers % _FOLDS == fold
        chances[held] = _chances(_train(inputs[~held], won[~held], numbers[~held], rising), inputs[held])
        constant[held] = won[~held].mean()
    chances = np.maximum(chances, [chance for game in games for chance in game.floors])
    levels = np.array([game.level for game in games])[numbers]
    groups = {"all": np.ones(len(won), dtype=bool), **{game.level: levels == game.level for game in games}}
    scales = dict(zip(names, zip(means.tolist(), spreads.tolist(), strict=True), strict=True))
    model = WinModel(scales, _train(inputs, won, numbers, rising).layers())
    return {
        "held_out": {
            name: _scores(chances[among], constant[among], won[among], numbers[among])
            for name, among in groups.items()
        },
        "calibration": _calibration(chances, won),
        **msgspec.to_builtins(model),
    }


def _train(inputs: Array, won: Array, numbers: Array, rising: Array) -> NetworkFit:
    """Fit to the results, then to targets that blend in the model's later forecasts, which are less noisy."""
    rng = np.random.default_rng(0)
    network, targets = NetworkFit.afresh(inputs.shape[1], _HIDDEN_UNITS, [0], rng), won
    for done in range(_PASSES):
        for batch in np.array_split(rng.permutation(len(won)), 1 + len(won) // _BATCH):
            network.learn(
                inputs[batch], partial(_slopes, targets[batch]), _RATE * (1 - done / _PASSES), _DECAY
            )
            network.keep_rising(rising)
        targets = _blended(_chances(network, inputs), won, numbers)
    return network


def _slopes(targets: Array, outputs: Array) -> Array:
    return np.asarray(logistic(outputs) - targets[:, None])


def _chances(network: NetworkFit, inputs: Array) -> Array:
    return logistic(network.outputs(inputs)[:, 0])


def _blended(chances: Array, won: Array, numbers: Array) -> Array:
    targets = won.copy()
    for place in np.flatnonzero(numbers[:-1] == numbers[1:])[::-1]:
        targets[place] = _CARRY * targets[place + 1] + (1 - _CARRY) * chances[place + 1]
    return targets


def _scores(chances: Array, constant: Array, won: Array, numbers: Array) -> dict[str, float]:
    losses = _log_losses(chances, won)
    # The positions of one game share a result, so the sampling error is taken over games.
    by_game = np.bincount(numbers, losses - losses.mean())
    return {
        "games": len(np.unique(numbers)),
        "positions": len(won),
        "log_loss": round(float(losses.mean()), 4),
        "margin_at_95": round(float(1.96 * np.linalg.norm(by_game) / len(won)), 3),
        "log_loss_of_a_constant": round(float(_log_losses(constant, won).mean()), 3),
    }


def _calibration(chances: Array, won: Array) -> list[dict[str, float]]:
    bands = np.minimum(_BANDS - 1, (chances * _BANDS).astype(int))
    return [
        {
            "positions": int((bands == band).sum()),
            "forecast": round(float(chances[bands == band].mean()), 3),
            "won": round(float(won[bands == band].mean()), 3),
        }
        for band in np.unique(bands)
    ]


def _log_losses(chances: Array, won: Array) -> Array:
    return np.asarray(-np.log(np.where(won == 1, chances, 1 - chances).clip(1e-6)))
