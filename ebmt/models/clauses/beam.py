"""Beam search over a frame's decisions, each of which sees those made before it."""

import numpy as np

from alignment.support.hashing import mix
from alignment.support.kernels import kernel
from alignment.trees.frames import DECISIONS
from ebmt.models.clauses import linear

BEAM = 4
# Where each decision's values start, in an array that holds the values of all.
STARTS = np.cumsum([0, *map(len, DECISIONS.values())])
VALUES = int(STARTS[-1])


@kernel
def history_features(labels: np.ndarray, out: np.ndarray) -> None:
    """The features that stand for earlier decisions. An unknown one has none."""
    for decision, label in enumerate(labels):
        out[decision] = mix(mix(0, decision), label) & 0x3FFFFFFF if label >= 0 else -1


@kernel
def with_history(features: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """Training features: each clause's features, then those of the given earlier decisions."""
    joined = np.empty((len(features), features.shape[1] + labels.shape[1]), np.int32)
    for row in range(len(features)):
        for column in range(features.shape[1]):
            joined[row, column] = features[row, column]
        history_features(labels[row], joined[row, features.shape[1] :])
    return joined


@kernel
def search(
    weights: np.ndarray, tables: np.ndarray, features: np.ndarray, priors: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each clause's best frames, their shares of the beam, and the marginal of each value.

    Shapes: (clauses, BEAM, decisions), (clauses, BEAM) and, like `priors`, (clauses, VALUES).
    """
    count = len(STARTS) - 1
    frames, shares = (
        np.zeros((len(features), BEAM, count), np.int8),
        np.zeros((len(features), BEAM)),
    )
    values, history = np.zeros((len(features), VALUES)), np.empty(count, np.int32)
    chances, own = np.empty((BEAM, VALUES), np.float32), np.empty(VALUES, np.float32)
    for row in range(len(features)):
        shares[row, 0] = 1
        for decision in range(count):
            table = weights[tables[decision] : tables[decision + 1]]
            start, size = STARTS[decision], STARTS[decision + 1] - STARTS[decision]
            for label in range(size):
                own[label] = priors[row, start + label]
            linear.add_scores(table, features[row], own[:size])
            for rank in range(BEAM):
                scores = chances[rank, :size]
                for label in range(size):
                    scores[label] = own[label]
                history_features(frames[row, rank, :decision], history)
                linear.add_scores(table, history[:decision], scores)
                linear.normalise(scores)
                for label in range(size):
                    scores[label] = shares[row, rank] * np.exp(scores[label])
                    values[row, start + label] += scores[label]
            _advance(frames[row], shares[row], chances, decision, size)
    return frames, shares, values


@kernel
def _advance(
    frames: np.ndarray, shares: np.ndarray, chances: np.ndarray, decision: int, size: int
) -> None:
    """Keep the likeliest extensions of the frames so far."""
    earlier, total = frames.copy(), 0.0
    for place in range(BEAM):
        rank = label = 0
        for other in range(BEAM):
            for value in range(size):
                if chances[other, value] > chances[rank, label]:
                    rank, label = other, value
        for column in range(decision):
            frames[place, column] = earlier[rank, column]
        frames[place, decision], shares[place] = label, max(0.0, chances[rank, label])
        total += shares[place]
        chances[rank, label] = -1
    for place in range(BEAM):
        shares[place] /= total
