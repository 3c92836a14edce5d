"""The sentences of one language as flat arrays, with their words' keys and match rates."""

from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable
from itertools import count
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from alignment.sentences.terms import Keys, Sentence, Term, english_keys, japanese_keys

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]
Spans = Integers  # (pairs, 4): sentences [first, end) of one side, then of the other.

_UNSEEN_WORDS = 1000  # A short text is taken as a sample of a longer one, where its keys are rare.
_MOST_MATCH_RATE = 0.9
_RATE_OVER_BEST_KEY = 1.7  # A word has more ways to be translated than its likeliest.


class Side(NamedTuple):
    clauses: Integers  # (sentences + 1,) each one's first clause.
    clause_starts: Integers  # (clauses + 1,) into `words`.
    clause_lengths: Floats  # (clauses + 1,) a running total.
    starts: Integers  # (sentences + 1,) into `words`.
    words: NDArray[np.int32]
    key_starts: Integers  # (distinct words + 1,) into `keys` and `strengths`.
    keys: NDArray[np.int32]
    strengths: Floats  # The probability that the word puts this key in the translation.
    match_rates: Floats  # (distinct words,) the probability that it puts any key there.

    def word_matrix(self) -> csr_array:
        """How often each sentence holds each word. Shape: (sentences, distinct words)."""
        return _incidence(self.words, self.starts, len(self.match_rates))

    def sentence_keys(self, key_count: int) -> csr_array:
        """How many words of each sentence have each key. Shape: (sentences, keys)."""
        return self.word_matrix() @ _incidence(self.keys, self.key_starts, key_count)

    def key_rates(self, key_count: int) -> Floats:
        """How often a word has each key. Shape: (keys,)."""
        uses = np.bincount(self.words, minlength=len(self.match_rates))[self.key_owners()]
        return (np.bincount(self.keys, uses, key_count) + 0.5) / (len(self.words) + _UNSEEN_WORDS)

    def lengths(self, spans: Spans) -> Floats:
        first, end = self.clause_lengths[self.clauses[spans[:, :2]]].T
        return end - first

    def key_owners(self) -> Integers:
        """The word of each entry in `keys`."""
        return np.repeat(np.arange(len(self.match_rates)), np.diff(self.key_starts))


class Sides(NamedTuple):
    japanese: Side
    english: Side
    key_count: int

    @property
    def pair(self) -> tuple[Side, Side]:
        return self.japanese, self.english


class SideEncoder:
    """Builds a `Side` a sentence at a time, keeping only word numbers."""

    def __init__(self, sentences: Iterable[Sentence] = ()) -> None:
        self._numbers = defaultdict[Term, int](count().__next__)
        self._words, self._clauses = array("i"), array("q", [0])
        self._starts, self._lengths = array("q", [0]), array("d", [0])
        for sentence in sentences:
            self.add(sentence)

    def add(self, sentence: Sentence) -> None:
        for terms, length in sentence:
            self._words.extend(map(self._numbers.__getitem__, terms))
            self._starts.append(len(self._words))
            self._lengths.append(self._lengths[-1] + length)
        self._clauses.append(self._clauses[-1] + len(sentence))

    def side(self, keys_of: Callable[[Term], Keys], numbers: dict[str, int]) -> Side:
        keys, strengths, starts, best = array("i"), array("d"), [0], []
        for found in map(keys_of, self._numbers):
            keys.extend(numbers.setdefault(key, len(numbers)) for key in found)
            strengths.extend(found.values())
            starts.append(len(keys))
            best.append(max(found.values(), default=0.0))
        match_rates = np.minimum(np.array(best) * _RATE_OVER_BEST_KEY, _MOST_MATCH_RATE)
        clauses, clause_starts = np.array(self._clauses), np.array(self._starts)
        return Side(
            clauses=clauses,
            clause_starts=clause_starts,
            clause_lengths=np.array(self._lengths),
            starts=clause_starts[clauses],
            words=np.array(self._words),
            key_starts=np.array(starts),
            keys=np.array(keys),
            strengths=np.array(strengths),
            match_rates=match_rates,
        )


def encode(japanese: SideEncoder, english: SideEncoder) -> Sides:
    numbers: dict[str, int] = {}
    return Sides(
        japanese.side(japanese_keys, numbers), english.side(english_keys, numbers), len(numbers)
    )


def single_spans(points: Integers) -> Spans:
    """The 1:1 spans of points, each a Japanese and an English sentence. Shape: (pairs, 4)."""
    return points.repeat(2, axis=1) + np.array([0, 1, 0, 1])


def reverse(spans: Spans) -> Spans:
    return np.roll(spans, 2, axis=1)


def _incidence(columns: NDArray[np.int32], starts: Integers, width: int) -> csr_array:
    ones = np.ones(len(columns), np.int32)
    matrix = csr_array((ones, columns, starts), (len(starts) - 1, width), copy=True)
    matrix.sum_duplicates()
    return matrix
