"""The sampled softmax's gradients, against finite differences of the full softmax's loss."""

import numpy as np
import pytest
from scipy.optimize import approx_fprime

from ebmt.models.joint import softmax

WIDTH = 6
SYMBOLS = np.array([0, 0, 1, 1, 2])  # Words that share a symbol are each other's rivals.


class Problem:
    def __init__(self, size):
        random = np.random.default_rng(0)
        self.output = random.normal(0, 0.3, (size, WIDTH)).astype(np.float32)
        self.bias = random.normal(0.5 - np.log(size), 0.3, size).astype(np.float32)
        self.hidden = random.normal(size=(len(SYMBOLS), WIDTH)).astype(np.float32)
        self.words = random.integers(size, size=len(SYMBOLS))
        self.layer = softmax.SampledSoftmax(self.output, self.bias, SYMBOLS, self.words, random)

    def step(self, rate):
        return self.layer.step(self.hidden, self.words, SYMBOLS, rate)

    def loss(self, hidden, output):
        scores = hidden @ output.T + self.bias
        log_z = np.logaddexp.reduce(scores, axis=1)
        own = scores[range(len(scores)), self.words]
        return (log_z - own + softmax._SELF_NORMALISATION * log_z**2).sum()


def slopes(loss, array):
    found = approx_fprime(array.astype(float).ravel(), lambda flat: loss(flat.reshape(array.shape)))
    return found.reshape(array.shape)


@pytest.mark.parametrize(("size", "draws"), [(10, 1), (150, 1), (600, 200)])
def test_the_hidden_layers_gradient_is_the_slope_of_the_loss(size, draws):
    """Only the largest vocabulary is sampled, so there it holds on average."""
    problem = Problem(size)
    expected = slopes(lambda hidden: problem.loss(hidden, problem.output), problem.hidden)
    found = np.mean([problem.step(rate=0.0) for _ in range(draws)], axis=0)
    assert found == pytest.approx(expected, abs=1e-3 if draws == 1 else 1e-2)


def test_the_output_layer_moves_down_the_slope_of_the_loss():
    problem, large = Problem(10), 1e6
    before = problem.output.copy()
    expected = slopes(lambda output: problem.loss(problem.hidden, output), before)
    problem.layer._output.squares[:] = large**2  # AdaGrad is then plain gradient descent.
    problem.step(rate=1e-3 * large)
    assert (before - problem.output) / 1e-3 == pytest.approx(expected, abs=5e-3)
