"""All the sentences of one language as flat arrays, with what is believed about their words."""

from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable
from itertools import count
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from alignment.articles.terms import Keys, Sentence, Term, english_keys, japanese_keys

_MOST_SHOWN = 0.85
_SHOWN_OVER_BEST_KEY = 1.3  # A word has more ways to be translated than its likeliest.


class Side(NamedTuple):
    starts: NDArray[np.int64]  # (sentences + 1,) into `words`.
    words: NDArray[np.int32]
    lengths: NDArray[np.float64]  # (sentences + 1,) running total.
    key_starts: NDArray[np.int64]  # (distinct words + 1,) into `keys` and `strengths`.
    keys: NDArray[np.int32]
    strengths: NDArray[np.float64]  # The chance that the word puts this key in the translation.
    shown: NDArray[np.float64]  # (distinct words,) the chance that it puts any key there.

    def word_matrix(self) -> csr_array:
        """Which words each sentence holds. Shape: (sentences, distinct words)."""
        return _incidence(self.words, self.starts, len(self.shown))

    def key_matrix(self, key_count: int) -> csr_array:
        """Which keys each word has. Shape: (distinct words, keys)."""
        return _incidence(self.keys, self.key_starts, key_count)

    def key_owners(self) -> NDArray[np.int64]:
        """The word of each entry in `keys`."""
        return np.repeat(np.arange(len(self.shown)), np.diff(self.key_starts))


class Sides(NamedTuple):
    japanese: Side
    english: Side
    key_count: int


class SideEncoder:
    """Takes sentences one at a time, so that only their numbers are kept."""

    def __init__(self, sentences: Iterable[Sentence] = ()) -> None:
        self._numbers = defaultdict[Term, int](count().__next__)
        self._words, self._starts, self._lengths = array("i"), [0], [0.0]
        for sentence in sentences:
            self.add(sentence)

    def add(self, sentence: Sentence) -> None:
        self._words.extend(map(self._numbers.__getitem__, sentence.terms))
        self._starts.append(len(self._words))
        self._lengths.append(self._lengths[-1] + sentence.length)

    def side(self, keys_of: Callable[[Term], Keys], numbers: dict[str, int]) -> Side:
        keys, strengths, starts, best = array("i"), array("d"), [0], []
        for found in map(keys_of, self._numbers):
            keys.extend(numbers.setdefault(key, len(numbers)) for key in found)
            strengths.extend(found.values())
            starts.append(len(keys))
            best.append(max(found.values(), default=0.0))
        shown = np.minimum(np.array(best) * _SHOWN_OVER_BEST_KEY, _MOST_SHOWN)
        sentences = np.array(self._starts), np.array(self._words), np.array(self._lengths)
        return Side(*sentences, np.array(starts), np.array(keys), np.array(strengths), shown)


def encode(japanese: SideEncoder, english: SideEncoder) -> Sides:
    numbers: dict[str, int] = {}
    return Sides(
        japanese.side(japanese_keys, numbers), english.side(english_keys, numbers), len(numbers)
    )


def _incidence(columns: NDArray[np.int32], starts: NDArray[np.int64], width: int) -> csr_array:
    ones = np.ones(len(columns), bool)
    matrix = csr_array((ones, columns, starts), (len(starts) - 1, width), copy=True)
    matrix.sum_duplicates()
    return matrix
