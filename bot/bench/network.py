"""Fits the weights of a `rules.kernel.network.Network`, by Adam with weight decay."""

from collections.abc import Callable, Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from rules.kernel.network import Layer, Layers

Array = NDArray[Any]

_DECIMALS = 3


class NetworkFit:
    def __init__(self, layers: Layers) -> None:
        parts = (layers.hidden.weights, layers.hidden.biases, layers.output.weights, layers.output.biases)
        self._parts = [np.array(part, dtype=float) for part in parts]
        self._means = [np.zeros_like(part) for part in self._parts]
        self._squares = [np.zeros_like(part) for part in self._parts]
        self._steps = 0

    @classmethod
    def afresh(
        cls, inputs: int, hidden: int, first_outputs: Sequence[float], rng: np.random.Generator
    ) -> Self:
        """A network with random hidden units, which at first gives these outputs whatever its inputs."""
        weights = rng.normal(0, inputs**-0.5, (hidden, inputs))
        silent = np.zeros((len(first_outputs), hidden))
        return cls(Layers(_layer(weights, np.zeros(hidden)), _layer(silent, np.array(first_outputs))))

    def layers(self) -> Layers:
        hidden, hidden_biases, output, output_biases = self._parts
        return Layers(_layer(hidden, hidden_biases), _layer(output, output_biases))

    def outputs(self, inputs: Array) -> Array:
        """A row of outputs for each row of inputs."""
        return self._forward(inputs)[1]

    def learn(self, inputs: Array, slopes_of: Callable[[Array], Array], rate: float, decay: float) -> None:
        """Take one step. `slopes_of` is given the outputs, and gives the loss's slope by each."""
        hidden, outputs = self._forward(inputs)
        slopes = slopes_of(outputs) / len(inputs)
        inner = slopes @ self._parts[2] * (hidden > 0)
        gradients = (inner.T @ inputs, inner.sum(axis=0), slopes.T @ hidden, slopes.sum(axis=0))
        self._steps += 1
        for part, mean, square, slope in zip(self._parts, self._means, self._squares, gradients, strict=True):
            mean += 0.1 * (slope - mean)
            square += 0.001 * (slope**2 - square)
            step = mean / (1 - 0.9**self._steps) / (np.sqrt(square / (1 - 0.999**self._steps)) + 1e-5)
            part -= rate * (step + (decay if part.ndim > 1 else 0) * part)

    def keep_rising(self, inputs: Array) -> None:
        """Zero each weight by which more of one of the marked inputs could lower the outputs.

        Half the hidden units fall with those inputs and count against the outputs, to allow any curve.
        """
        hidden, _, output, _ = self._parts
        signs = np.resize([1, -1], len(hidden))
        hidden[(hidden * signs[:, None] < 0) & (inputs > 0)] = 0
        output[output * signs < 0] = 0

    def _forward(self, inputs: Array) -> tuple[Array, Array]:
        weights, biases, output_weights, output_biases = self._parts
        hidden = np.maximum(0, inputs @ weights.T + biases)
        return hidden, hidden @ output_weights.T + output_biases


def logistic(log_odds: Array) -> Array:
    return np.asarray(1 / (1 + np.exp(-log_odds)))


def _layer(weights: Array, biases: Array) -> Layer:
    rows = weights.round(_DECIMALS).tolist()
    return Layer(tuple(biases.round(_DECIMALS).tolist()), tuple(map(tuple, rows)))
