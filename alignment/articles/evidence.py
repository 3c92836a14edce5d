"""How much likelier a run of sentences is to translate another than to lie beside it by chance.

Each word is a witness. One whose key is on the other side speaks for the pair, the more so the
rarer the key; one with no key there speaks against it, the more so the more reliably it shows.
"""

import math
from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from alignment.articles.sides import Side, Sides

Spans = NDArray[np.int64]  # (pairs, 4): Japanese sentences [first, end), then English ones.
Floats = NDArray[np.float64]

USUAL_RATIO = 2.1  # English characters for each unit of Japanese length.
_UNSEEN_WORDS = 1000  # A short text is taken as a sample of a longer one, where its keys are rare.
_SLACK = 20  # Characters. Short sentences vary more in proportion.
_WORD_WEIGHT, _STRETCH_WEIGHT, _EQUAL_LENGTHS = 0.5, 6.0, 1.0


class Measures(NamedTuple):
    """Of some pairs. Word evidence is a log likelihood ratio. Shape of each: (pairs,)."""

    japanese: Floats  # The evidence of the Japanese words.
    japanese_loose: Floats  # The most that a run of words at either end says against the pair.
    english: Floats
    english_loose: Floats
    stretch: Floats  # The log of how much longer the English is than expected.

    def length_odds(self) -> Floats:
        return _EQUAL_LENGTHS - _STRETCH_WEIGHT * self.stretch**2

    def log_odds(self) -> Floats:
        return _WORD_WEIGHT * (self.japanese + self.english) + self.length_odds()


class Evidence:
    def __init__(self, sides: Sides, ratio: float = USUAL_RATIO) -> None:
        self.sides, self._ratio = sides, ratio
        self.rates = [_key_rates(side, sides.key_count) for side in sides[:2]]
        self.offers = [_offers(side, sides.key_count, r) for side, r in zip(sides, self.rates)]

    def measure(self, spans: Spans) -> Measures:
        """The spans must lie within the sides."""
        japanese, english, sides_k = self.sides
        ours, theirs = lengths(self.sides, spans)
        return Measures(
            *_testify(japanese, english, self.offers[1], sides_k, spans),
            *_testify(english, japanese, self.offers[0], sides_k, reverse(spans)),
            np.log((theirs + _SLACK) / (ours * self._ratio + _SLACK)),
        )


def lengths(sides: Sides, spans: Spans) -> tuple[Floats, Floats]:
    ours, theirs = sides.japanese.lengths, sides.english.lengths
    return ours[spans[:, 1]] - ours[spans[:, 0]], theirs[spans[:, 3]] - theirs[spans[:, 2]]


def single_spans(points: NDArray[np.int64]) -> Spans:
    """From a Japanese and an English sentence. Shape of `points`: (pairs, 2)."""
    return points.repeat(2, axis=1) + np.array([0, 1, 0, 1])


def reverse(spans: Spans) -> Spans:
    return np.roll(spans, 2, axis=1)


def _key_rates(side: Side, key_count: int) -> Floats:
    """How often a word of this side has each key. Shape: (keys,)."""
    uses = np.bincount(side.words, minlength=len(side.shown))[side.key_owners()]
    return (np.bincount(side.keys, uses, key_count) + 0.5) / (len(side.words) + _UNSEEN_WORDS)


@njit(cache=True)
def mark_keys(side: Side, first: int, end: int, marks: NDArray[np.int32], mark: int) -> int:
    """Mark the keys of sentences [first, end), and return their number of words."""
    for word in side.words[side.starts[first] : side.starts[end]]:
        for entry in range(side.key_starts[word], side.key_starts[word + 1]):
            marks[side.keys[entry]] = mark
    return side.starts[end] - side.starts[first]


_W = 6
_A = 200


def _offers(side, k, rates):
    m = side.word_matrix() @ side.key_matrix(k)
    return m.indptr, m.indices, _local(m.indptr, m.indices, side.starts, rates, _W, _A)


@njit(cache=True)
def _local(starts, keys, ws, rates, W, A):
    n = len(starts) - 1
    c = np.zeros(len(rates))
    out = np.zeros(len(keys))
    for s in range(-W, n):
        if s + W < n:
            for k in keys[starts[s + W] : starts[s + W + 1]]:
                c[k] += 1
        if s - W - 1 >= 0:
            for k in keys[starts[s - W - 1] : starts[s - W]]:
                c[k] -= 1
        if s >= 0:
            words = ws[min(n, s + W + 1)] - ws[max(0, s - W)]
            for e in range(starts[s], starts[s + 1]):
                out[e] = (c[keys[e]] - 1 + A * rates[keys[e]]) / (words + A)
    return out


@njit(cache=True)
def _testify(side: Side, other: Side, offers, k, spans: Spans) -> tuple[Floats, Floats]:
    totals, loose = np.zeros(len(spans)), np.zeros(len(spans))
    rates = np.zeros(k)
    st, ks, rs = offers
    for pair in range(len(spans)):
        first, end, other_first, other_end = spans[pair]
        size = other.starts[other_end] - other.starts[other_first]
        for e in range(st[other_first], st[other_end]):
            rates[ks[e]] = rs[e]
        total = lowest = highest = 0.0
        for word in side.words[side.starts[first] : side.starts[end]]:
            odds = 1 - side.shown[word]
            for entry in range(side.key_starts[word], side.key_starts[word + 1]):
                if rates[side.keys[entry]]:
                    odds = max(
                        odds,
                        1
                        - side.shown[word]
                        + side.strengths[entry] / -math.expm1(-rates[side.keys[entry]] * size),
                    )
            total += math.log(odds)
            lowest, highest = min(lowest, total), max(highest, total)
        totals[pair], loose[pair] = total, max(-lowest, highest - total)
        for e in range(st[other_first], st[other_end]):
            rates[ks[e]] = 0
    return totals, loose
