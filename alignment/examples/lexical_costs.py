"""How well each word of a corpus is explained by the words that it is linked to."""

import numpy as np

from alignment.examples import columns as c
from alignment.examples.columns import Bitext


def set_lexical_costs(bitext: Bitext) -> None:
    """Fill in the COST columns with -log p(word | linked word), from counts of the links.

    An example holds all the links of its words, so its lexical weight is the sum of their costs.
    """
    sides = bitext.japanese, bitext.english
    for side, (own, other) in enumerate((sides, sides[::-1])):
        base = np.repeat(bitext.offsets[:-1, 1 - side], np.diff(bitext.offsets[:, side]))
        linked = own[:, c.LOW] >= 0
        # The first and the last link stand for all of them; no link counts as a word of its own.
        given = np.full((2, len(own)), 1 << 31, np.int64)
        for row, column in enumerate((c.LOW, c.HIGH)):
            given[row, linked] = other[(base + own[:, column])[linked], c.WORD]
        joint = _counts(given * ((1 << 32) + 15) + own[:, c.WORD])
        probability = ((joint - 1) / (_counts(given) + 1)).mean(axis=0)
        own[:, c.COST] = -10 * np.log(np.maximum(probability, 0.25 / _counts(given).mean(axis=0)))


def _counts(values: np.ndarray) -> np.ndarray:
    """How often each element occurs, in the same shape."""
    _, inverse, counts = np.unique(values, return_inverse=True, return_counts=True)
    return counts[inverse].reshape(values.shape)
