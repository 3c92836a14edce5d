"""Interpolated Kneser-Ney smoothing of n-gram counts (Chen and Goodman).

p(word | context) = mass[context + word] + backoff[context] * p(word | shorter context)
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from alignment.support.kernels import kernel

# From a length and the numbers of the n-grams one shorter, a key for the n-gram at each position.
KeysOf = Callable[[int, np.ndarray], np.ndarray]


class Level(NamedTuple):
    """The distinct n-grams of one length, in order of key. Shapes: (n-grams,), but for the last."""

    keys: np.ndarray
    contexts: np.ndarray  # Each without its last word, as an index into the level below.
    suffixes: np.ndarray  # Each without its first word, likewise.
    mass: np.ndarray
    backoffs: np.ndarray  # Of the n-grams of the level below. The first level has one, the empty.


class _NGrams(NamedTuple):
    keys: np.ndarray  # Shape: (n-grams,).
    ends: np.ndarray  # Shape: (n-grams,). A position at which each ends.
    numbers: np.ndarray  # Shape: (positions,). Which ends there; -1 too early in a sentence.


def kneser_ney(
    depths: np.ndarray, order: int, keys_of: KeysOf, discount: float | None = None
) -> Iterator[Level]:
    """The levels from unigrams up. `depths` has each position's distance from its start symbol.

    With no fixed `discount`, three are estimated for each level: modified Kneser-Ney.
    """

    def numbered(length: int, shorter: np.ndarray) -> _NGrams:
        keys = keys_of(length, shorter)
        ends, numbers = _number(keys, np.argsort(keys), depths >= length - 1)
        return _NGrams(keys[ends], ends, numbers)

    shorter, size = np.zeros(len(depths), np.int32), 1  # The one empty n-gram ends anywhere.
    longer = numbered(1, shorter)
    for length in range(1, order + 1):
        keys, ends, numbers = longer
        counts = np.bincount(numbers[numbers >= 0], minlength=len(keys))
        if length < order:  # Continuation counts, save where a sentence starts.
            longer = numbered(length + 1, numbers)
            preceded = np.bincount(numbers[longer.ends], minlength=len(keys))
            counts = np.where(preceded > 0, preceded, counts * (length > 1))
        discounts = discount * (counts > 0) if discount else _estimated_discounts(counts)
        contexts = shorter[ends - 1]
        totals = np.bincount(contexts, counts, size)
        backoffs = np.bincount(contexts, discounts, size) / totals.clip(1) + (totals == 0)
        mass = (counts - discounts) / totals[contexts]
        yield Level(keys, contexts, shorter[ends], mass, backoffs)
        shorter, size = numbers, len(keys)


def _estimated_discounts(counts: np.ndarray) -> np.ndarray:
    """The discount of each count. Too little text to estimate them gets the usual ones."""
    n, discounts = np.bincount(np.minimum(counts, 5), minlength=6), [0.5, 1, 1.5]
    if n[1:5].all():
        y = n[1] / (n[1] + 2 * n[2])
        found = [k - (k + 1) * y * n[k + 1] / n[k] for k in (1, 2, 3)]
        discounts = found if min(found) > 0 else discounts
    return np.array([0, *discounts])[np.minimum(counts, 3)]


@kernel
def _number(keys: np.ndarray, order: np.ndarray, fits: np.ndarray) -> tuple[np.ndarray, ...]:
    """The `ends` and `numbers` of the n-grams that fit, given the order of their keys."""
    ends, numbers, count = np.empty(len(order), np.int32), np.full(len(order), -1, np.int32), 0
    for position in order:
        if fits[position]:
            if not count or keys[position] != keys[ends[count - 1]]:
                ends[count], count = position, count + 1
            numbers[position] = count - 1
    return ends[:count].copy(), numbers
