"""The word order that added pairs teach: whether English swaps two related Japanese words."""

from collections import Counter
from collections.abc import Iterator
from math import log

import numpy as np

from alignment.examples import columns as c
from alignment.support.hashing import text_hash
from ebmt.models.joint import context

_Key = tuple[int, ...]
_PSEUDOCOUNT = 0.05  # For each order. It is small, so that one pair is enough.
_ALONE = 1000  # What a pair of only two words counts for: it is an instruction.
_INSIDE = text_hash("")  # In a key: the two words are in one phrase.


class AddedOrder:
    """Counts each order of two words, and of the later one with any word in the earlier's role."""

    def __init__(self) -> None:
        self._counts = Counter[_Key](), Counter[_Key]()  # Of staying, and of swapping.

    def count(self, japanese: np.ndarray, step: int) -> None:
        """Count an aligned sentence in, with `step` 1, or out again, with -1."""
        places = japanese[:, c.HIGH].tolist()
        keys = list(_keys(japanese))
        step *= _ALONE if len({(p, q) for p, q, _ in keys}) == 1 else 1
        for p, q, key in keys:
            if min(places[p], places[q]) >= 0 and places[p] != places[q]:
                self._counts[places[p] > places[q]][key] += step

    def hints(self, japanese: np.ndarray) -> np.ndarray:
        """Rows of two tokens, and the log odds of each order against the commoner one."""
        stays, swaps = self._counts
        rows = []
        for p, q, key in _keys(japanese) if stays or swaps else ():
            if odds := log((swaps[key] + _PSEUDOCOUNT) / (stays[key] + _PSEUDOCOUNT)):
                rows.append((p, q, min(0.0, -odds), min(0.0, odds)))
        return np.array(rows, np.float64).reshape(-1, 4)


def _keys(japanese: np.ndarray) -> Iterator[tuple[int, int, _Key]]:
    """Each two related content tokens, once with the first one's word and once with its role alone.

    A role is the particle that ends a phrase or, inside one, the part of speech.
    """
    near = context.neighbours(japanese)
    pairs = context.related(near)
    pairs = pairs[(japanese[pairs, c.FLAGS] & c.CONTENT).all(axis=1)]
    words, tags = japanese[:, [c.WORD, c.TAG]].T.tolist()
    heads, endings, parents = near[:, [context.HEAD, context.ENDING, context.PARENT]].T.tolist()
    for p, q in pairs.tolist():
        key: _Key
        if heads[p] == heads[q]:
            key = _INSIDE, tags[p], words[q]
        elif parents[p] == q:
            key = words[endings[p]], words[q]
        else:
            key = words[endings[p]], words[endings[q]], words[parents[p]]
        yield p, q, key
        yield p, q, (*key, words[p], words[q])
