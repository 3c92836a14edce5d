"""One learner for every small decision: logistic regression over hashed features."""

import numpy as np
from numba import njit

_EPOCHS = 3
_RATE = 0.12


def train(features: np.ndarray, labels: np.ndarray, classes: int) -> np.ndarray:
    """Weights from hashes of shape (examples, templates). The table's size suits the data."""
    weights = np.zeros(1 << min(22, max(12, (features.size * classes // 4).bit_length())), "f4")
    squares = np.full(len(weights), 0.5, np.float32)
    random = np.random.default_rng(0)
    for _ in range(_EPOCHS if len(labels) > 20_000 else 2 * _EPOCHS):
        _epoch(weights, squares, features, labels, random.permutation(len(labels)), classes)
    return weights


@njit(cache=True, nogil=True)
def log_probabilities(weights: np.ndarray, features: np.ndarray, classes: int) -> np.ndarray:
    """Shape: (examples, classes)."""
    result = np.empty((len(features), classes), np.float32)
    for row in range(len(features)):
        _predict(weights, features[row], result[row])
    return result


@njit(cache=True, nogil=True)
def _predict(weights: np.ndarray, features: np.ndarray, out: np.ndarray) -> None:
    top, total = -np.inf, 0.0
    for label in range(len(out)):
        out[label] = 0
        for feature in features:
            out[label] += weights[(feature + label) & (len(weights) - 1)]
        top = max(top, out[label])
    for label in range(len(out)):
        total += np.exp(out[label] - top)
    for label in range(len(out)):
        out[label] -= top + np.log(total)


@njit(cache=True, nogil=True)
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
        _predict(weights, features[row], predicted)
        for label in range(classes):
            gradient = np.exp(predicted[label]) - (label == labels[row])
            if abs(gradient) < 1e-3:
                continue
            for feature in features[row]:
                index = (feature + label) & (len(weights) - 1)
                squares[index] += gradient * gradient
                weights[index] -= _RATE * gradient / np.sqrt(squares[index])
