"""A small fitted neural network, worked out in plain Python so that playing needs no numerical library."""

import math
from collections.abc import Sequence
from operator import mul

from msgspec import Struct


class Layer(Struct, frozen=True):
    biases: tuple[float, ...]
    weights: tuple[tuple[float, ...], ...]
    """For each of the layer's units, its weight on each input."""


class Layers(Struct, frozen=True):
    """A network as it is stored. A hidden unit gives its sum, or 0 if that is negative."""

    hidden: Layer
    output: Layer


class Network:
    def __init__(self, layers: Layers) -> None:
        self.layers = layers
        self._hidden = [
            (2 * bias + math.hypot(*weights) ** 2, weights)
            for bias, weights in zip(layers.hidden.biases, layers.hidden.weights, strict=True)
        ]

    def outputs(self, inputs: Sequence[float]) -> list[float]:
        # As 2 w·x = |w|² + |x|² − |w − x|², `dist` can do the sums. It is several times quicker than `sum`.
        point, output = tuple(map(float, inputs)), self.layers.output
        size = math.hypot(*point) ** 2
        doubled = [start + size - math.dist(weights, point) ** 2 for start, weights in self._hidden]
        hidden = [each / 2 if each > 0 else 0.0 for each in doubled]
        return [
            bias + sum(map(mul, weights, hidden))
            for bias, weights in zip(output.biases, output.weights, strict=True)
        ]


def logistic(log_odds: float) -> float:
    return (1 + math.tanh(log_odds / 2)) / 2
