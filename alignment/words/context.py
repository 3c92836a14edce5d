"""A candidate link's context features, from the probabilities of the pair's other links."""

import numpy as np

from alignment.support.kernels import kernel
from alignment.words.encoding import Matrix, Records
from alignment.words.features import Cells
from alignment.words.lexicon import first_places

_FUNCTION_SHARE = 0.3  # A function word's link says less about its phrase.
_MARGIN = 4
_NEIGHBOURS = np.array(
    [(j, e) for j in range(-3, 4) for e in range(-3, 4) if abs(j) + abs(e) <= 3], np.int64
)


def context_features(japanese: Records, english: Records, cells: Cells, probs: Matrix) -> Matrix:
    """All the context features. Shape: (candidates, features)."""
    flipped = cells[:, ::-1].copy()
    parts = (
        _neighbours(cells, probs),
        _rivals(english, cells, probs),
        _rivals(japanese, flipped, probs.T.copy()),
        _relatives(japanese, english, cells, probs),
    )
    return np.concatenate(parts, axis=1)


@kernel
def _neighbours(cells: Cells, probs: Matrix) -> Matrix:
    """The probabilities of nearby links, and their sum over a wider window."""
    rows, columns = probs.shape
    padded = np.zeros((rows + 2 * _MARGIN, columns + 2 * _MARGIN), np.float32)
    for j, e in np.ndindex(rows, columns):
        padded[j + _MARGIN, e + _MARGIN] = probs[j, e]
    features = np.empty((len(cells), len(_NEIGHBOURS) + 1), np.float32)
    for index in range(len(cells)):
        j, e = cells[index, 0] + _MARGIN, cells[index, 1] + _MARGIN
        for k in range(len(_NEIGHBOURS)):
            features[index, k] = padded[j + _NEIGHBOURS[k, 0], e + _NEIGHBOURS[k, 1]]
        around = 0.0
        for down in range(1, _MARGIN + 1):
            for across in range(1, _MARGIN + 1):
                around += padded[j - down, e - across] + padded[j - down, e + across]
                around += padded[j + down, e - across] + padded[j + down, e + across]
        features[index, -1] = _squash(around / 2)
    return features


@kernel
def _rivals(others: Records, cells: Cells, probs: Matrix) -> Matrix:
    """Features of the row's other links: in the candidate's phrase, outside it, to its word."""
    rows, firsts = len(probs), first_places(others["key"].copy())
    best, totals = np.zeros(rows), np.zeros(rows)
    by_phrase, by_word = np.zeros((rows, others["phrase"].max() + 1)), np.zeros(probs.shape)
    for j, e in np.ndindex(probs.shape):
        rival = probs[j, e]
        best[j] = np.maximum(best[j], rival)
        totals[j] += rival
        by_phrase[j, others[e].phrase] += rival
        by_word[j, firsts[e]] += rival
    features = np.empty((len(cells), 7), np.float32)
    for index in range(len(cells)):
        row, column, own = cells[index, 0], cells[index, 1], features[index]
        word, prob = others[column], probs[row, column]
        own[0] = _squash(by_phrase[row, word.phrase] - prob)
        own[1] = _squash(totals[row] - by_phrase[row, word.phrase])
        own[2] = _squash(by_word[row, firsts[column]] - prob)
        own[3] = best[row] - prob
        own[4] = probs[row, word.head]
        own[5] = best[row - 1] if row else 1
        own[6] = best[row + 1] if row + 1 < rows else 1
    return features


@kernel
def _relatives(japanese: Records, english: Records, cells: Cells, probs: Matrix) -> Matrix:
    """The link mass between the two phrases, their parents, children and siblings."""
    # mass[a, b, p, q] joins phrase p, or its children if a, to phrase q, or its children if b.
    mass = np.zeros((2, 2, japanese["parent"].max() + 1, english["parent"].max() + 1))
    for j, e in np.ndindex(probs.shape):
        ours, theirs = japanese[j], english[e]
        prob = probs[j, e] * (_FUNCTION_SHARE if ours.function or theirs.function else 1)
        mass[0, 0, ours.phrase, theirs.phrase] += prob
        mass[0, 1, ours.phrase, theirs.parent] += prob
        mass[1, 0, ours.parent, theirs.phrase] += prob
        mass[1, 1, ours.parent, theirs.parent] += prob
    features = np.empty((len(cells), 12), np.float32)
    for index in range(len(cells)):
        ours, theirs = japanese[cells[index, 0]], english[cells[index, 1]]
        own, heads = mass[0, 0, ours.phrase, theirs.phrase], probs[ours.head, theirs.head]
        features[index, 0] = heads
        features[index, 1] = heads if ours.function and theirs.function else 0
        masses = (
            own,
            mass[0, 0, ours.parent, theirs.parent],
            mass[0, 0, ours.parent, theirs.phrase],
            mass[0, 0, ours.phrase, theirs.parent],
            mass[0, 1, ours.phrase, theirs.phrase],
            mass[1, 0, ours.phrase, theirs.phrase],
            mass[0, 1, ours.parent, theirs.phrase],
            mass[1, 0, ours.phrase, theirs.parent],
            mass[1, 1, ours.phrase, theirs.phrase],
            mass[1, 1, ours.parent, theirs.parent] - own,
        )
        for k in range(len(masses)):
            features[index, 2 + k] = _squash(masses[k])
    return features


@kernel
def _squash(mass: float) -> float:
    return 2 * mass / (1 + mass)
