"""Dynamic programming over the ways to pair two documents' sentences in order.

A cell (i, j) has i Japanese and j English sentences behind it. Only a band of cells around a
chain of anchors exists, so time and memory grow with the sum of the documents' lengths.
"""

from collections.abc import Callable

import numpy as np

from alignment.sentences.anchors import Points
from alignment.sentences.sides import Floats, Integers, Spans
from alignment.support.kernels import kernel

_SHAPES = np.array([(1, 1), (1, 2), (2, 1), (1, 0), (0, 1)])  # Japanese and English sentences.
_PRIORS = np.log([0.6, 0.03, 0.02, 0.12, 0.12])
_PAIRED = 3  # The first so many shapes have two sides.
_REACH = 8  # Sentences that the band extends from the chain, along each document.


def likely_pairs(
    rows: int, columns: int, anchors: Points, log_odds: Callable[[Spans], Floats], gaps: float
) -> tuple[Spans, Floats]:
    """The pairs that are likelier than not, in order, with their posterior probabilities.

    Any two of them lie on some path together, so they neither overlap nor cross. `gaps`
    multiplies the prior of a sentence with no counterpart.
    """
    cells, targets = _band(rows, columns, anchors)
    scores = np.tile(_PRIORS, (len(cells), 1))
    scores[:, _PAIRED:] += np.log(gaps)
    for shape in range(_PAIRED):
        sources = np.flatnonzero(targets[:, shape] >= 0)
        scores[sources, shape] += log_odds(_spans(cells[sources], _SHAPES[shape]))
    probs = _posteriors(targets, scores)[:, :_PAIRED]
    sources, shapes = np.nonzero(probs > 0.5 + 1e-6)  # Rounding must not let in both of a tie.
    return _spans(cells[sources], _SHAPES[shapes]), probs[sources, shapes]


def _spans(cells: Points, shapes: Integers) -> Spans:
    return np.stack((cells, cells + shapes), axis=2).reshape(-1, 4)


def _band(rows: int, columns: int, anchors: Points) -> tuple[Points, Integers]:
    """The cells in order, and the cell that each shape leads to, or -1. Shape: (cells, shapes)."""
    chain = np.vstack(([-1, 0], anchors, [rows, columns]))
    row = np.arange(rows + 1)
    low = np.maximum(np.interp(row - _REACH, *chain.T).astype(int) - _REACH, 0)
    high = np.minimum(np.interp(row + _REACH, *chain.T).astype(int) + _REACH, columns) + 1
    origins = np.cumsum(high - low) - high  # The index that each row's column 0 would have.
    i = np.repeat(row, high - low)
    j = np.arange(len(i)) - origins[i]
    targets = np.empty((len(i), len(_SHAPES)), np.int64)
    for shape, (down, across) in enumerate(_SHAPES):
        below, beside = np.minimum(i + down, rows), j + across
        inside = (i + down <= rows) & (low[below] <= beside) & (beside < high[below])
        targets[:, shape] = np.where(inside, origins[below] + beside, -1)
    return np.column_stack((i, j)), targets


@kernel
def _posteriors(targets: Integers, scores: Floats) -> Floats:
    """Forward-backward from the first cell to the last. Shape: (cells, shapes)."""
    cells, shapes = targets.shape
    before, after = np.full(cells, -np.inf), np.full(cells, -np.inf)
    before[0] = after[-1] = 0.0
    for cell in range(cells):
        for shape in range(shapes):
            target = targets[cell, shape]
            if target >= 0:
                before[target] = np.logaddexp(before[target], before[cell] + scores[cell, shape])
    probs = np.zeros((cells, shapes))
    for cell in range(cells - 1, -1, -1):
        for shape in range(shapes):
            target = targets[cell, shape]
            if target >= 0:
                onward = scores[cell, shape] + after[target]
                after[cell] = np.logaddexp(after[cell], onward)
                probs[cell, shape] = np.exp(before[cell] + onward - before[-1])
    return probs
