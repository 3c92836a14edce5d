"""Gradient descent: Adam for a network's layers, AdaGrad for its tables of words."""

from collections.abc import Sequence

import numpy as np

from alignment.support.kernels import vectorised_leaf

_DECAY = 0.02


class Layers:
    """Arrays that change whole at each step."""

    def __init__(self, arrays: Sequence[np.ndarray]) -> None:
        self._arrays = [array.ravel() for array in arrays]
        self._moments = [np.zeros((2, array.size), np.float32) for array in arrays]
        self._steps = 0

    def descend(self, gradients: Sequence[np.ndarray], rate: float) -> None:
        self._steps += 1
        rate *= 1 - 0.99**self._steps  # A gentle start, while the moments are unknown.
        for array, moments, gradient in zip(self._arrays, self._moments, gradients, strict=True):
            _adam(array, moments, gradient.ravel(), rate)


class Table:
    """An array of which a step changes only some rows."""

    def __init__(self, rows: np.ndarray) -> None:
        self.rows, self.squares = rows, np.full(len(rows), 1e-3, np.float32)

    def descend(self, which: np.ndarray, gradients: np.ndarray, rate: float) -> None:
        """`which`, of shape (gradients, n), has the rows that share each gradient."""
        _descend_rows(self.rows, self.squares, which, gradients, rate)


@vectorised_leaf
def descend_row(
    table: np.ndarray, squares: np.ndarray, row: int, vector: np.ndarray, scale: float, rate: float
) -> None:
    """One step of AdaGrad on a row, whose gradient is `scale` times `vector`."""
    size = np.float32(0)
    for k in range(table.shape[1]):
        size += vector[k] * vector[k]
    squares[row] += size * scale * scale / table.shape[1]
    step = np.float32(rate * scale / np.sqrt(squares[row]))
    for k in range(table.shape[1]):
        table[row, k] -= step * vector[k]


@vectorised_leaf
def _descend_rows(
    table: np.ndarray, squares: np.ndarray, which: np.ndarray, gradients: np.ndarray, rate: float
) -> None:
    for index in range(len(which)):
        for row in which[index]:
            descend_row(table, squares, row, gradients[index], 1.0, rate)


@vectorised_leaf
def _adam(values: np.ndarray, moments: np.ndarray, gradient: np.ndarray, rate: float) -> None:
    mean, square, step = moments[0], moments[1], np.float32(rate)
    for k in range(len(values)):
        # The small constants keep an idle unit's moments from decaying into slow subnormals.
        mean[k] += np.float32(0.1) * (gradient[k] + np.float32(1e-12) - mean[k])
        square[k] += np.float32(0.01) * (gradient[k] * gradient[k] + np.float32(1e-8) - square[k])
        values[k] -= step * (mean[k] / np.sqrt(square[k]) + np.float32(_DECAY) * values[k])
