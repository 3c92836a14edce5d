"""Optimisers: Adam for dense layers, and AdaGrad for tables of which a step touches few rows."""

from collections.abc import Sequence

import numpy as np

from alignment.support.kernels import inlined, vectorised_leaf


class Adam:
    """Adam with decoupled weight decay. It updates the arrays in place."""

    def __init__(self, arrays: Sequence[np.ndarray], decay: float) -> None:
        self._arrays = [array.ravel() for array in arrays]
        self._moments = [np.zeros((2, array.size), np.float32) for array in arrays]
        self._decay, self._steps = decay, 0

    def descend(self, gradients: Sequence[np.ndarray], rate: float) -> None:
        self._steps += 1
        rate *= 1 - 0.99**self._steps  # Warm-up, while the moments are unknown.
        for array, moments, gradient in zip(self._arrays, self._moments, gradients, strict=True):
            _adam(array, moments, gradient.ravel(), rate, self._decay)


class AdaGrad:
    """AdaGrad over the rows of a table, with one accumulator for each row."""

    def __init__(self, rows: np.ndarray) -> None:
        self.rows, self.squares = rows, np.full(len(rows), 1e-3, np.float32)

    def descend(self, which: np.ndarray, gradients: np.ndarray, rate: float) -> None:
        """Apply each gradient to the rows that `which` lists for it. Shape: (gradients, n)."""
        _descend_rows(self.rows, self.squares, which, gradients, rate)


@inlined
def adagrad_step(squares: np.ndarray, index: int, slope: float, norm: float, rate: float) -> float:
    """How far to move along a direction whose mean square is `norm`. It updates `squares`."""
    squares[index] += norm * slope * slope
    return rate * slope / np.sqrt(squares[index])


@vectorised_leaf
def descend_row(
    table: np.ndarray, squares: np.ndarray, row: int, vector: np.ndarray, scale: float, rate: float
) -> None:
    """One step of AdaGrad on a row, whose gradient is `scale` times `vector`."""
    size = np.float32(0)
    for k in range(table.shape[1]):
        size += vector[k] * vector[k]
    step = np.float32(adagrad_step(squares, row, scale, size / table.shape[1], rate))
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
def _adam(
    values: np.ndarray, moments: np.ndarray, gradient: np.ndarray, rate: float, decay: float
) -> None:
    mean, square, step = moments[0], moments[1], np.float32(rate)
    for k in range(len(values)):
        # The small constants keep an idle unit's moments from decaying into slow subnormals.
        mean[k] += np.float32(0.1) * (gradient[k] + np.float32(1e-12) - mean[k])
        square[k] += np.float32(0.01) * (gradient[k] * gradient[k] + np.float32(1e-8) - square[k])
        values[k] -= step * (mean[k] / np.sqrt(square[k]) + np.float32(decay) * values[k])
