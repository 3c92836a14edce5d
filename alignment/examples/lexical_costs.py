"""Lexical weighting: the translation cost of each word, given the words that it is linked to."""

import numpy as np

from alignment.examples import columns as c
from alignment.examples.columns import Bitext

_NO_LINK = 1 << 31  # Counts as a word of its own.


def set_lexical_costs(bitext: Bitext) -> None:
    """Fill in the COST columns with -log p(word | linked word), from counts of the links.

    An example holds all the links of its words, so its lexical weight is the sum of their costs.
    """
    sides = bitext.japanese, bitext.english
    for side, (own, other) in enumerate((sides, sides[::-1])):
        starts = np.repeat(bitext.offsets[:-1, 1 - side], np.diff(bitext.offsets[:, side]))
        # The first and the last link stand for all of them.
        given = np.empty((2, len(own)), np.int64)
        for row, ends in zip(given, (own[:, c.LOW], own[:, c.HIGH]), strict=True):
            row[:] = _NO_LINK
            row[ends >= 0] = other[(starts + ends)[ends >= 0], c.WORD]
        seen = _counts(given)
        given *= (1 << 32) + 15
        given += own[:, c.WORD]
        probability = ((_counts(given) - 1) / (seen + 1)).mean(axis=0)
        own[:, c.COST] = -10 * np.log(np.maximum(probability, 0.25 / seen.mean(axis=0)))


def _counts(values: np.ndarray) -> np.ndarray:
    """How often each element occurs, in the same shape. `np.unique` needs twice the memory."""
    order = values.argsort(axis=None)
    ordered = values.ravel()[order]
    firsts = np.flatnonzero(ordered[1:] != ordered[:-1]) + 1
    del ordered
    sizes, counts = np.diff(firsts, prepend=0, append=len(order)), np.empty(len(order), np.float32)
    counts[order] = sizes.astype(np.float32).repeat(sizes)
    return counts.reshape(values.shape)
