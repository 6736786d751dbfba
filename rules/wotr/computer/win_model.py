"""The chance of winning: a small network over public facts. `redarrow refit` makes its weights."""

from functools import cache
from importlib.resources import files

import msgspec
from msgspec import Struct

from rules.kernel.network import Layers, Network, logistic
from rules.wotr.components.board import OWNER, WORTH
from rules.wotr.components.pieces import FREE, POINTS_TO_WIN, SHADOW, Side
from rules.wotr.computer.race import shadow_dice_left
from rules.wotr.computer.win_features import features
from rules.wotr.position import besieged, victory_points
from rules.wotr.state import State

_HELD_AGAINST_A_DIE = 0.92


class WinModel(Struct, frozen=True):
    scales: dict[str, tuple[float, float]]
    """Each input's mean and standard deviation."""
    layers: Layers
    """Its one output is the log-odds that the Free Peoples win."""


@cache
def _model() -> tuple[dict[str, tuple[float, float]], Network]:
    model = msgspec.json.decode((files("rules.wotr") / "data" / "win-model.json").read_bytes(), type=WinModel)
    return model.scales, Network(model.layers)


def win_chance(state: State, side: Side) -> float:
    if state.result:
        return float(state.result.winners == state.teams[side].seats)
    (scales, network), facts = _model(), features(state)
    [odds] = network.outputs([(facts[name] - mean) / spread for name, (mean, spread) in scales.items()])
    chance = max(logistic(odds), holding_out(state))
    return chance if side == FREE else 1 - chance


def holding_out(state: State) -> float:
    """The chance that the Free Peoples end this turn with the 4 points that they hold outside any siege."""
    conquests = (region for region in state.captured if OWNER[region] == SHADOW)
    dice = shadow_dice_left(state)
    safe = sum(WORTH[region] for region in conquests if not (dice and besieged(state, region)))
    if safe < POINTS_TO_WIN[FREE] or victory_points(state, SHADOW) >= POINTS_TO_WIN[SHADOW]:
        return 0
    return float(_HELD_AGAINST_A_DIE ** (0.5 + dice))
