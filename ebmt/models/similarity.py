"""An inverted index that finds the stored sentences most like a given one."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from alignment.examples import columns as c
from alignment.examples.columns import Bitext
from alignment.examples.records import starts_of
from alignment.support.hashing import mix
from alignment.support.kernels import kernel

_BUDGET = 5000  # Postings read for a query, rarest terms first, so time is the same for any base.


class SimilarityIndex(NamedTuple):
    """Postings for words and word bigrams, weighted by their inverse document frequency."""

    terms: np.ndarray  # Shape: (terms,), sorted.
    starts: np.ndarray  # Shape: (terms + 1,), into `postings`.
    postings: np.ndarray  # Sentence numbers, latest first.
    weights: np.ndarray  # Shape: (sentences,). The sum over each one's terms.
    ids: np.ndarray  # Shape: (sentences,).

    @classmethod
    def of(cls, bitext: Bitext) -> "SimilarityIndex":
        size = len(bitext.ids)
        entries = np.sort(_entries(bitext))
        entries = entries[np.diff(entries, prepend=-1) != 0]
        terms, counts = np.unique(entries >> 32, return_counts=True)
        postings = (size - 1 - (entries & 0xFFFFFFFF)).astype(np.int32)
        weights = np.bincount(postings, np.repeat(np.log((size + 1) / counts), counts), size)
        starts = starts_of(counts).astype(np.int32)
        return cls(terms.astype(np.int32), starts, postings, weights.astype(np.float32), bitext.ids)

    def nearest(self, japanese: np.ndarray, count: int) -> list[int]:
        """The ids of the sentences with the best weighted Dice overlap, best first."""
        return _nearest(self, japanese, count).tolist()

    def frequencies(self, japanese: np.ndarray) -> list[int]:
        """The number of sentences that hold each token's word."""
        return _lookup(self, _terms(japanese)[: len(japanese)])[1].tolist()

    def sentences_with(self, words: Sequence[int]) -> np.ndarray:
        """The ids of the sentences that hold any of these hashed words, in order."""
        tokens = np.zeros((len(words), c.JAPANESE_WIDTH), np.int32)
        tokens[:, c.WORD] = words
        runs = zip(*_lookup(self, _terms(tokens)[: len(words)]), strict=True)
        rows = np.concatenate([self.postings[start : start + count] for start, count in runs])
        return np.unique(self.ids[rows])


@kernel
def _terms(japanese: np.ndarray) -> np.ndarray:
    """A sentence's terms: the hash of each word, then of each bigram."""
    size = len(japanese)
    terms = np.empty(2 * size, np.int64)
    for token in range(size):
        word = mix(0, japanese[token, c.WORD])
        terms[token] = word & 0x7FFFFFFF
        terms[size + token] = mix(word, japanese[token - 1, c.WORD] if token else 0) & 0x7FFFFFFF
    return terms


@kernel
def _entries(bitext: Bitext) -> np.ndarray:
    entries, size = np.empty(2 * len(bitext.japanese), np.int64), len(bitext.ids)
    for index in range(size):
        start, end = bitext.offsets[index, 0], bitext.offsets[index + 1, 0]
        for place, term in enumerate(_terms(bitext.japanese[start:end])):
            entries[2 * start + place] = term << 32 | (size - 1 - index)
    return entries


@kernel
def _lookup(index: SimilarityIndex, terms: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Where each term's postings start, and how many they are."""
    starts, counts = np.zeros(len(terms), np.int64), np.zeros(len(terms), np.int64)
    for place, term in enumerate(terms):
        row = np.searchsorted(index.terms, np.int32(term))
        if row < len(index.terms) and index.terms[row] == term:
            starts[place] = index.starts[row]
            counts[place] = index.starts[row + 1] - index.starts[row]
    return starts, counts


@kernel
def _nearest(index: SimilarityIndex, japanese: np.ndarray, count: int) -> np.ndarray:
    starts, counts = _lookup(index, _terms(japanese))
    shared = np.zeros(len(index.ids), np.float32)
    touched, met, budget, own = np.empty(_BUDGET, np.int32), 0, _BUDGET, 0.0
    for _ in range(len(starts)):
        rarest = -1
        for place in range(len(starts)):
            if counts[place] and (rarest < 0 or counts[place] < counts[rarest]):
                rarest = place
        if rarest < 0:
            break
        start, size = starts[rarest], counts[rarest]
        for place in range(len(starts)):
            counts[place] *= starts[place] != start
        weight = np.log((len(index.ids) + 1) / size)
        own += weight
        for sentence in index.postings[start : start + min(size, budget)]:
            if shared[sentence] == 0:
                touched[met], met = sentence, met + 1
            shared[sentence] += weight
        budget -= min(size, budget)
    best, scores = np.zeros(min(count, met), np.int64), np.zeros(min(count, met))
    for sentence in touched[:met]:
        score, rank = shared[sentence] / (own + index.weights[sentence]), len(best)
        while rank and scores[rank - 1] < score:
            rank -= 1
            if rank + 1 < len(best):
                best[rank + 1], scores[rank + 1] = best[rank], scores[rank]
        if rank < len(best):
            best[rank], scores[rank] = index.ids[sentence], score
    return best
