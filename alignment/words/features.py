"""Candidate links, and their features for the link classifier.

No feature names a word, so weights fitted on one domain serve any other.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from alignment.support.kernels import kernel
from alignment.words.classes import ENGLISH_CLASSES, JAPANESE_CLASSES
from alignment.words.encoding import Encoded, Matrix, Records
from alignment.words.hmm import posteriors
from alignment.words.lexicon import LINKED, SEEN

Cells = NDArray[np.int64]  # (candidates, 2): a Japanese token and an English token.

_POSSIBLE, _LIKELY = 0.02, 0.25


class Candidates(NamedTuple):
    """The candidate links of one pair."""

    pair: Encoded
    cells: Cells
    features: Matrix  # (candidates, features)
    evidence: Matrix  # From 0 to 1, by the two words alone. Shape: (Japanese, English).
    probs: Matrix  # Of each link in this pair. Shape: (Japanese, English).


def find_candidates(pair: Encoded, counts: Matrix) -> Candidates:
    """Run the first pass, given the pair's counts from the lexicon."""
    lexical = pair.lexical_planes()
    forward, backward = posteriors(pair.japanese, pair.english, counts, lexical)
    probs = (forward + backward) / 2
    strengths = association(counts)
    matched = strongest(lexical)
    evidence = np.maximum(matched, strengths)
    cells = np.argwhere(_wanted(pair.japanese, pair.english, probs, evidence)).copy()
    j, e = cells.T
    features = (
        lexical[j, e],
        _first_pass(cells, forward, backward),
        _count_features(cells, counts, strengths, strengths.max(1), strengths.max(0)),
        _tokens(pair.japanese, len(JAPANESE_CLASSES), counts[:-2, -2:].copy(), matched.max(1))[j],
        _tokens(pair.english, len(ENGLISH_CLASSES), counts[-2:, :-2].T.copy(), matched.max(0))[e],
    )
    return Candidates(pair, cells, np.concatenate(features, axis=1), evidence, probs)


@kernel
def strongest(lexical: Matrix) -> Matrix:
    """The strength of the best lexical feature of any kind. Shape: (Japanese, English)."""
    strengths = np.zeros(lexical.shape[:2], np.float32)
    for j, e in np.ndindex(strengths.shape):
        for kind in range(lexical.shape[2]):
            strengths[j, e] = max(strengths[j, e], lexical[j, e, kind])
    return strengths


@kernel
def association(counts: Matrix) -> Matrix:
    """The association of each two words, from 0 to 1: their links over their occurrences."""
    strengths = np.empty((counts.shape[0] - 2, counts.shape[1] - 2), np.float32)
    for j, e in np.ndindex(strengths.shape):
        seen = np.sqrt((counts[j, SEEN] + 1) * (counts[SEEN, e] + 1))
        strengths[j, e] = np.sqrt(min(1, counts[j, e] / seen))
    return strengths


@kernel
def _wanted(japanese: Records, english: Records, probs: Matrix, evidence: Matrix) -> np.ndarray:
    """Links with some evidence, and those that would widen a likely link by a word or two."""
    wanted = np.zeros(probs.shape, np.bool_)
    for j, e in np.ndindex(probs.shape):
        wanted[j, e] |= probs[j, e] > _POSSIBLE or evidence[j, e] > _LIKELY
        if probs[j, e] <= _LIKELY:
            continue
        wanted[max(0, j - 1) : j + 2, max(0, e - 1) : e + 2] = True
        for k in range(len(japanese)):
            wanted[k, e] |= abs(k - j) <= 2 or japanese[k].phrase == japanese[j].phrase
        for k in range(len(english)):
            wanted[j, k] |= abs(k - e) <= 2 or english[k].phrase == english[e].phrase
    return wanted


@kernel
def _first_pass(cells: Cells, forward: Matrix, backward: Matrix) -> Matrix:
    """The HMM's posterior in each direction, their geometric mean, and their logarithms."""
    features = np.empty((len(cells), 5), np.float32)
    for index in range(len(cells)):
        j, e = cells[index, 0], cells[index, 1]
        one, other = np.float64(forward[j, e]), np.float64(backward[j, e])
        own = features[index]
        own[0], own[1], own[2] = one, other, np.sqrt(one * other)
        own[3], own[4] = _log(one * 1e4), _log(other * 1e4)
    return features


@kernel
def _count_features(
    cells: Cells, counts: Matrix, strengths: Matrix, row_best: Matrix, column_best: Matrix
) -> Matrix:
    """Features of the two words' counts, beside the best that each has in this pair."""
    features = np.empty((len(cells), 6), np.float32)
    for index in range(len(cells)):
        j, e = cells[index, 0], cells[index, 1]
        count, strength = counts[j, e], np.float64(strengths[j, e])
        own = features[index]
        own[0], own[1], own[2] = strength, row_best[j] - strength, column_best[e] - strength
        own[3] = _log(min(count, 30) * 5)
        own[4] = np.sqrt(count / (counts[j, LINKED] + 1.0))
        own[5] = np.sqrt(count / (counts[LINKED, e] + 1.0))
    return features


@kernel
def _tokens(words: Records, classes: int, margins: Matrix, matched: Matrix) -> Matrix:
    """Each word's class, frequency and place in its phrase."""
    features = np.zeros((len(words), classes + 11), np.float32)
    for index, word in enumerate(words):
        seen, linked = margins[index, SEEN], margins[index, LINKED]
        features[index, word.word_class] = 1
        own = features[index, classes:]
        own[0], own[1], own[2] = _log(min(seen, 100)), (linked + 0.5) / (seen + 1.0), matched[index]
        own[3], own[4] = word.function > 0, word.head == index
        for at, other in ((5, index - 1), (8, index + 1)):
            if 0 <= other < len(words):
                together, content = words[other].phrase == word.phrase, words[other].function == 0
                own[at], own[at + 1], own[at + 2] = together, content, together and content
    return features


@kernel
def _log(count: float) -> float:
    """A scaled logarithm, near 1 for a count of a few hundred."""
    return np.log(1.0 + count) / 6
