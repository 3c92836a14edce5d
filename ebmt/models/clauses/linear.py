"""Multinomial logistic regression over hashed features, for every decision about a clause."""

import numpy as np

from alignment.support.descent import adagrad_step
from alignment.support.kernels import kernel, leaf

_EPOCHS = 2
_RATE, _DAMPING = 0.12, 0.5
_MOST_BITS = 19
_UNIT = 1 / 40  # A weight is kept as a byte, in these units.


def train(
    features: np.ndarray, labels: np.ndarray, classes: int, start: np.ndarray | None = None
) -> np.ndarray:
    """Fit weights to features of shape (examples, templates). Negative entries are skipped.

    The table's size suits the data. A feature's weights for all classes lie side by side in it.
    """
    bits = max(12, (features.size * classes // 16).bit_length())
    weights = np.zeros(1 << min(bits, _MOST_BITS + (classes > 4)), np.float32)
    if start is not None:  # Sizes are powers of two, so a table repeated scores as it did.
        weights = np.resize(start * np.float32(_UNIT), max(len(start), len(weights)))
    squares = np.full(len(weights), _DAMPING, np.float32)
    random, rows = np.random.default_rng(0), np.flatnonzero(labels >= 0)
    for _ in range(_EPOCHS if len(rows) > 20_000 else 2 * _EPOCHS):
        _epoch(
            weights, squares, features, labels.astype(np.int64), random.permutation(rows), classes
        )
    return np.rint(weights / _UNIT).clip(-127, 127).astype(np.int8)


@kernel
def log_probabilities(weights: np.ndarray, features: np.ndarray, classes: int) -> np.ndarray:
    """The log probability of each class. Shape: (examples, classes)."""
    result = np.zeros((len(features), classes), np.float32)
    for row in range(len(features)):
        add_scores(weights, features[row], result[row])
        normalise(result[row])
    return result


@leaf
def add_scores(weights: np.ndarray, features: np.ndarray, scores: np.ndarray) -> None:
    _add(weights, _UNIT, features, scores)


@leaf
def _add(weights: np.ndarray, unit: float, features: np.ndarray, scores: np.ndarray) -> None:
    for feature in features:
        for label in range(len(scores) if feature >= 0 else 0):
            scores[label] += unit * weights[(feature + label) & (len(weights) - 1)]


@leaf
def normalise(scores: np.ndarray) -> None:
    """Turn scores into log probabilities."""
    top, total = -np.inf, 0.0
    for score in scores:
        top = max(top, score)
    for score in scores:
        total += np.exp(score - top)
    for label in range(len(scores)):
        scores[label] -= top + np.log(total)


@kernel
def _epoch(
    weights: np.ndarray,
    squares: np.ndarray,
    features: np.ndarray,
    labels: np.ndarray,
    order: np.ndarray,
    classes: int,
) -> None:
    """One pass of AdaGrad."""
    predicted = np.empty(classes, np.float32)
    for row in order:
        predicted[:] = 0
        _add(weights, 1.0, features[row], predicted)
        normalise(predicted)
        for label in range(classes):
            gradient = np.exp(predicted[label]) - (label == labels[row])
            if abs(gradient) < 1e-3:
                continue
            for feature in features[row]:
                if feature >= 0:
                    index = (feature + label) & (len(weights) - 1)
                    weights[index] -= adagrad_step(squares, index, gradient, 1.0, _RATE)
