"""Fits War of the Ring's win model to seeded self-play, and tests it on games that it has not seen."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.bench.simulation import COMPUTER, SimulatedGames
from rules.wotr.components.pieces import FREE
from rules.wotr.computer.win_model import features
from rules.wotr.state import State

Array = NDArray[np.float64]

_FOLDS = 4
_RIDGE = 0.5
_STARTS = frozenset(("action", "fellowship-phase", "hunt-allocation"))
_CARRY = 0.85
"""How much of a position's target comes from the next one's target, and not from the model's view of it."""
_BANDS = 5


class RecordedGame(NamedTuple):
    positions: list[dict[str, float]]
    """The features at every third start of an action or of a turn."""
    free_won: bool


def record(series: SimulatedGames, number: int) -> RecordedGame:
    states = [answered.outcome.state for answered in series.answers(number)]
    return RecordedGame(list(map(features, sample(series, states))), FREE in states[-1].result.winners)


def sample(series: SimulatedGames, states: Sequence[State]) -> list[State]:
    return [
        state
        for state in states
        if any(
            prompt.topic in _STARTS and prompt.opens_move for prompt in series.game.prompts(state).values()
        )
    ][::3]


def self_play(seed: str) -> SimulatedGames:
    return SimulatedGames("wotr", seed, (COMPUTER,))


def fit(games: Sequence[RecordedGame]) -> dict[str, Any]:
    """The weights from all the games, and how well each quarter is forecast by a fit to the other three."""
    forecasts, results, constants = [], [], []
    for fold in range(_FOLDS):
        held_out = games[fold::_FOLDS]
        training = [game for number, game in enumerate(games) if number % _FOLDS != fold]
        forecasts.append(_chances(np.vstack([_inputs(game) for game in held_out]), _train(training)))
        results.append(_results(held_out))
        constants.append(np.full(len(results[-1]), _results(training).mean()))
    weights, chances, won = _train(games), np.concatenate(forecasts), np.concatenate(results)
    bands = np.minimum(_BANDS - 1, (chances * _BANDS).astype(int))
    return {
        "weights": dict(zip(["constant", *games[0].positions[0]], weights.round(4).tolist(), strict=True)),
        "held_out": {
            "positions": len(won),
            "log_loss": _log_loss(chances, won),
            "log_loss_of_a_constant": _log_loss(np.concatenate(constants), won),
            "log_loss_by_quarter": list(map(_log_loss, forecasts, results)),
            "calibration": [
                {
                    "positions": int((bands == band).sum()),
                    "forecast": round(float(chances[bands == band].mean()), 3),
                    "won": round(float(won[bands == band].mean()), 3),
                }
                for band in np.unique(bands)
            ],
        },
    }


def _train(games: Sequence[RecordedGame]) -> Array:
    """Fit to the results, then to targets that blend in the model's later forecasts, which are less noisy."""
    each = [_inputs(game) for game in games]
    inputs = np.vstack(each)
    weights = _regress(inputs, _results(games), len(games))
    for _ in range(4):
        targets = [
            _blended(_chances(rows, weights), game.free_won) for rows, game in zip(each, games, strict=True)
        ]
        weights = _regress(inputs, np.concatenate(targets), len(games))
    return weights


def _blended(chances: Array, free_won: bool) -> Array:
    targets = np.full(len(chances), float(free_won))
    for place in reversed(range(len(chances) - 1)):
        targets[place] = _CARRY * targets[place + 1] + (1 - _CARRY) * chances[place + 1]
    return targets


def _regress(inputs: Array, targets: Array, games: int) -> Array:
    """Ridge logistic regression by Newton's method. A feature whose weight comes out negative is dropped."""
    kept = list(range(inputs.shape[1]))
    while True:
        some, weights = inputs[:, kept], np.zeros(len(kept))
        # The positions of one game share a result, so the penalty is scaled by games.
        ridge = np.diag([0.0] + [1.0] * (len(kept) - 1)) * _RIDGE * len(targets) / games
        for _ in range(8):
            chances = _chances(some, weights)
            curvature = (some.T * chances * (1 - chances)) @ some + ridge
            weights += np.linalg.solve(curvature, some.T @ (targets - chances) - ridge @ weights)
        if weights[1:].min(initial=0) >= 0:
            whole = np.zeros(inputs.shape[1])
            whole[kept] = weights
            return whole
        del kept[1 + int(weights[1:].argmin())]


def _inputs(game: RecordedGame) -> Array:
    return np.array([[1, *position.values()] for position in game.positions], dtype=float)


def _results(games: Sequence[RecordedGame]) -> Array:
    return np.array([game.free_won for game in games for _ in game.positions], dtype=float)


def _chances(inputs: Array, weights: Array) -> Array:
    return np.asarray(1 / (1 + np.exp(-inputs @ weights)))


def _log_loss(chances: Array, won: Array) -> float:
    return round(float(-np.log(np.where(won == 1, chances, 1 - chances).clip(1e-6)).mean()), 3)
