"""The joint model's reordering part: jumps between tokens, swaps, and unaligned tokens.

Jumps and swaps come from one hidden layer over a pair of tokens: the sum of a vector from the
encoder for each, and of vectors for how they are related.
"""

from typing import NamedTuple

import numpy as np

from alignment.examples import columns as c
from alignment.support.kernels import inlined, vectorised, vectorised_leaf
from ebmt.models.joint import context

_JUMP, _SWAP = range(2)
JUMP_WEIGHT = 0.7  # In the loss, beside the words.


class PairLayer(NamedTuple):
    """The parameters of the layer over two tokens. P is its width."""

    relations: np.ndarray  # Shape: (context.RELATIONS, P).
    outputs: np.ndarray  # Shape: (2, P). For a jump, and for a swap.


class Structure(NamedTuple):
    """The log probabilities of one sentence's jumps, swaps and unaligned tokens."""

    # Shape: (tokens + 1, tokens + 1). That the next word with a link renders token q, if the last
    # rendered p. The last row and column are the sentence's start and end.
    jumps: np.ndarray
    # Shape: (tokens + 1, tokens + 1, 2). Those of staying and of swapping, summed over all related
    # pairs (p, q) below the first two indices, so that any two spans are scored in constant time.
    order: np.ndarray
    unaligned: np.ndarray  # Shape: (tokens, 2). That a token has a link, and that it has none.


@vectorised
def predict(layer: PairLayer, sides: np.ndarray, near: np.ndarray, hints: np.ndarray) -> Structure:
    """Score a sentence's jumps, swaps and unaligned tokens.

    `sides` has each token's two vectors and its logit of being unaligned. `hints` adds to the order
    scores: rows of p, q and the log probabilities of staying and of swapping.
    """
    size, kinds = len(near), context.relations(near)
    jumps = np.empty((size + 1, size + 1), np.float32)
    for p in range(size + 1):
        _jumps_from(layer, sides, kinds, p, jumps[p])
    order = np.zeros((size + 1, size + 1, 2), np.float32)
    unaligned = np.empty((size, 2), np.float32)
    pairs = context.related(near)
    for row in range(len(pairs)):
        p, q = pairs[row, 0], pairs[row, 1]
        logit = _logit(layer, sides, kinds, p, q, _SWAP)
        order[p + 1, q + 1, 0], order[p + 1, q + 1, 1] = _log_sigmoid(-logit), _log_sigmoid(logit)
    for side in range(2):
        for token in range(size):
            unaligned[token, side] = _log_sigmoid((2 * side - 1) * sides[token, -1])
        for row in range(len(hints)):
            order[int(hints[row, 0]) + 1, int(hints[row, 1]) + 1, side] += hints[row, 2 + side]
        for p in range(1, size + 1):
            across = 0.0
            for q in range(1, size + 1):
                across += order[p, q, side]
                order[p, q, side] = across + order[p - 1, q, side]
    return Structure(jumps, order, unaligned)


@vectorised
def add_gradients(
    layer: PairLayer,
    sides: np.ndarray,
    japanese: np.ndarray,
    english: np.ndarray,
    d_layer: PairLayer,
    d_sides: np.ndarray,
) -> None:
    """Add the gradients of the log loss of one pair's jumps, swaps and unaligned tokens."""
    size, near = len(japanese), context.neighbours(japanese)
    kinds, jumps, p = context.relations(near), np.empty(size + 1, np.float32), size
    for word in range(len(english) + 1):
        if word < len(english) and english[word, c.LOW] < 0:
            continue
        following = english[word, c.LINK] if word < len(english) else size
        _jumps_from(layer, sides, kinds, p, jumps)
        for q in range(size + 1):
            error = np.exp(jumps[q]) - (q == following)
            _backward(layer, sides, kinds, p, q, _JUMP, JUMP_WEIGHT * error, d_layer, d_sides)
        p = following
    pairs = context.related(near)
    for row in range(len(pairs)):
        p, q = pairs[row, 0], pairs[row, 1]
        left, right = japanese[p, c.HIGH], japanese[q, c.HIGH]
        if min(left, right) >= 0 and left != right:
            error = np.exp(_log_sigmoid(_logit(layer, sides, kinds, p, q, _SWAP))) - (left > right)
            _backward(layer, sides, kinds, p, q, _SWAP, error, d_layer, d_sides)
    for token in range(size):
        d_sides[token, -1] = np.exp(_log_sigmoid(sides[token, -1])) - (japanese[token, c.LOW] < 0)


@inlined
def _log_sigmoid(logit: float) -> float:
    return min(0.0, logit) - np.log1p(np.exp(-abs(logit)))


@vectorised_leaf
def _jumps_from(
    layer: PairLayer, sides: np.ndarray, kinds: np.ndarray, p: int, out: np.ndarray
) -> None:
    top, total = np.float32(-1e9), np.float32(0)
    for q in range(len(out)):
        out[q] = _logit(layer, sides, kinds, p, q, _JUMP)
        top = max(top, out[q])
    for q in range(len(out)):
        total += np.exp(out[q] - top)
    top += np.log(total)
    for q in range(len(out)):
        out[q] -= top


@inlined
def _unit(layer: PairLayer, left: np.ndarray, right: np.ndarray, kind: np.ndarray, k: int) -> float:
    return left[k] + right[k] + layer.relations[kind[0], k] + layer.relations[kind[1], k]


@inlined
def _vectors(sides: np.ndarray, p: int, q: int) -> tuple[np.ndarray, np.ndarray]:
    """The left vector of p and the right one of q. The last token stands for the edges."""
    last = len(sides) - 1
    return sides[min(p, last)], sides[min(q, last), sides.shape[1] // 2 :]


@vectorised_leaf
def _logit(
    layer: PairLayer, sides: np.ndarray, kinds: np.ndarray, p: int, q: int, which: int
) -> float:
    (left, right), kind, total = _vectors(sides, p, q), kinds[p, q], np.float32(0)
    for k in range(layer.outputs.shape[1]):
        total += max(_unit(layer, left, right, kind, k), np.float32(0)) * layer.outputs[which, k]
    return float(total)


@vectorised_leaf
def _backward(
    layer: PairLayer,
    sides: np.ndarray,
    kinds: np.ndarray,
    p: int,
    q: int,
    which: int,
    error: float,
    d_layer: PairLayer,
    d_sides: np.ndarray,
) -> None:
    """The backward pass of `_logit`."""
    (left, right), (d_left, d_right) = _vectors(sides, p, q), _vectors(d_sides, p, q)
    kind, slope = kinds[p, q], np.float32(error)
    for k in range(layer.outputs.shape[1]):
        unit = max(_unit(layer, left, right, kind, k), np.float32(0))
        gradient = slope * layer.outputs[which, k] * np.float32(unit > 0)
        d_layer.outputs[which, k] += slope * unit
        d_left[k] += gradient
        d_right[k] += gradient
        d_layer.relations[kind[0], k] += gradient
        d_layer.relations[kind[1], k] += gradient
