"""The score of a bead: the log odds that two runs of sentences translate each other."""

import numpy as np
from numpy.typing import NDArray

from alignment.sentences.lexical_evidence import clause_evidence, key_index
from alignment.sentences.sides import Floats, Sides, Spans, reverse

USUAL_RATIO = 2.1  # English characters for each unit of Japanese length.
_SLACK = 20  # Characters. Short sentences vary more in proportion.
_WORD_WEIGHT = 0.35  # Words are not independent, and each match is counted from both sides.
_END_WEIGHT = 0.8  # Of words in a loose end, where only their own side counts them.
_STRETCH_WEIGHT = 14.0


class Evidence:
    """Log likelihood ratios from words and lengths, for spans that must lie within the sides."""

    def __init__(self, sides: Sides, ratio: float = USUAL_RATIO) -> None:
        self.sides = sides
        self._scales = ratio, 1.0
        self._indexes = [key_index(side, sides.key_count) for side in sides.pair]

    def log_odds(self, spans: Spans) -> Floats:
        return _WORD_WEIGHT * self.of_words(spans) + self.of_length(spans)

    def of_words(self, spans: Spans) -> Floats:
        total = np.zeros(len(spans))
        for side, seen in enumerate((spans, reverse(spans))):
            pairs, _, evidence = self._clauses(side, seen, backwards=False)
            total += np.bincount(pairs, evidence, len(spans))
        return total

    def of_length(self, spans: Spans) -> Floats:
        return _length_odds(self._lengths(0, spans), self._lengths(1, reverse(spans)))

    def of_loose_ends(self, spans: Spans) -> list[Floats]:
        """For each side, how much better the pair is without some clauses at one end of it."""
        return [self._loose_ends(0, spans), self._loose_ends(1, reverse(spans))]

    def _loose_ends(self, side: int, spans: Spans) -> Floats:
        ours, theirs = self._lengths(side, spans), self._lengths(1 - side, reverse(spans))
        sizes = np.diff(self.sides.pair[side].clause_lengths) * self._scales[side]
        odds = np.zeros(len(spans))
        for backwards in (False, True):
            pairs, clauses, evidence = self._clauses(side, spans, backwards=backwards)
            cut = np.flatnonzero(pairs[1:] == pairs[:-1])  # Clauses that another follows.
            lost_words, lost_size = (_rest(pairs, each)[cut] for each in (evidence, sizes[clauses]))
            pair = pairs[cut]
            gain = _length_odds(ours[pair] - lost_size, theirs[pair]) - _END_WEIGHT * lost_words
            np.logaddexp.at(odds, pair, gain - _length_odds(ours, theirs)[pair])
        return odds

    def _clauses(
        self, side: int, spans: Spans, *, backwards: bool
    ) -> tuple[NDArray[np.int64], NDArray[np.int64], Floats]:
        return clause_evidence(self.sides.pair[side], self._indexes[1 - side], spans, backwards)

    def _lengths(self, side: int, spans: Spans) -> Floats:
        return self.sides.pair[side].lengths(spans) * self._scales[side]


def _length_odds(ours: Floats, theirs: Floats) -> Floats:
    return -_STRETCH_WEIGHT * np.log((ours + _SLACK) / (theirs + _SLACK)) ** 2


def _rest(groups: NDArray[np.int64], values: Floats) -> Floats:
    """For each value, the sum of those after it in its group. The groups are sorted."""
    running = np.cumsum(values)
    return running[np.searchsorted(groups, groups, side="right") - 1] - running
