import pytest

from rules.kernel.network import Layer, Layers, Network


def test_a_hidden_unit_counts_only_when_its_sum_is_positive():
    hidden = Layer(biases=(1, -1), weights=((2, -1), (0.5, 0.5)))
    network = Network(Layers(hidden, Layer(biases=(0.25, 0), weights=((1, 10), (-1, 0)))))
    assert network.outputs([3, 1]) == pytest.approx([0.25 + 6 + 10, -6])
    assert network.outputs([0, 4]) == pytest.approx([0.25 + 0 + 10, 0])
