"""The first pass: a hidden Markov model each way, over sentences that are both in English order.

Each word of one side comes from a word of the other or from nothing, and neighbours tend to come
from neighbours (Vogel, Ney and Tillmann 1996). Clues count as links already seen.
"""

import numpy as np
from numba import njit

from alignment.words.encoding import Matrix, Records
from alignment.words.lexicon import LINKED, SEEN

_CLUE_COUNTS = np.array([20, 2, 1, 1, 0.3, 4, 0.5, 1])  # The links that each kind is worth.
_JUMPS = np.array([0.015, 0.025, 0.04, 0.06, 0.2, 0.3, 0.12, 0.05, 0.025])  # From -4 to 4 places.
_REACH = len(_JUMPS) // 2
_ANYWHERE = 0.4  # The weight of a jump to any place at all.
_FROM_NOTHING = 0.3  # The weight of having no source, for a word that has never had one.
_PRIOR_LINKS = 5.0  # Links that every word is taken to have had, to words at random.
_MIXED = 0.4  # How much less those join a content word to a function word.
_UNSEEN_TOKENS = 5000.0  # Added to the corpus, so that no word of a tiny one looks common.


@njit(cache=True, nogil=True)
def posteriors(
    japanese: Records, english: Records, counts: Matrix, clues: Matrix
) -> tuple[Matrix, Matrix]:
    """The chance of each link when explaining the English, and when explaining the Japanese."""
    hints = np.zeros(clues.shape[:2], np.float32)
    for j, e, kind in np.ndindex(clues.shape):
        hints[j, e] += _CLUE_COUNTS[kind] * clues[j, e, kind] ** 2
    forward = _one_way(japanese, english, counts, hints)
    backward = _one_way(english, japanese, counts.T.copy(), hints.T.copy())
    return forward, backward.T.copy()


@njit(cache=True, nogil=True)
def _one_way(sources: Records, targets: Records, counts: Matrix, hints: Matrix) -> Matrix:
    odds = np.empty((len(targets), len(sources)))  # Against the target's chance out of context.
    unlinked = np.empty(len(targets))
    for t, target in enumerate(targets):
        seen = counts[SEEN, t]
        chance = (seen + 1) / (counts[SEEN, SEEN] + _UNSEEN_TOKENS)
        unlinked[target.place] = _FROM_NOTHING * (max(seen - counts[LINKED, t], 0) + 1) / (seen + 2)
        for s, source in enumerate(sources):
            prior = _PRIOR_LINKS * (1 if source.function == target.function else _MIXED)
            links = counts[s, t] + hints[s, t]
            total = counts[s, LINKED] + hints[s, t] + _PRIOR_LINKS
            odds[target.place, source.place] = (links / chance + prior) / total
    chances = forward_backward(odds, unlinked)
    links = np.empty(hints.shape, np.float32)
    for s, t in np.ndindex(links.shape):
        links[s, t] = chances[targets[t].place, sources[s].place]
    return links


@njit(cache=True, nogil=True)
def forward_backward(odds: np.ndarray, unlinked: np.ndarray) -> np.ndarray:
    """The chance that each target (row) comes from each source (column).

    A target that comes from nothing leaves the model at the source where it was.
    """
    steps, size = odds.shape
    backwards = _JUMPS[::-1].copy()
    leaving, moved = np.empty(size), np.empty(size)
    _jump(np.ones(size), backwards, leaving)
    linked, scales = np.empty((steps, size)), np.empty(steps)
    state = np.zeros(size)
    state[0] = 1
    for step in range(steps):
        _jump(state / leaving, _JUMPS, moved)
        for s in range(size):
            linked[step, s] = moved[s] * odds[step, s]
            state[s] = linked[step, s] + state[s] * unlinked[step]
        scales[step] = state.sum()
        state /= scales[step]
    state[:] = 1
    for step in range(steps - 1, -1, -1):
        state /= scales[step]
        _jump(state * odds[step], backwards, moved)
        for s in range(size):
            linked[step, s] *= state[s]
            state[s] = moved[s] / leaving[s] + state[s] * unlinked[step]
    return linked


@njit(cache=True, nogil=True)
def _jump(before: np.ndarray, jumps: np.ndarray, after: np.ndarray) -> None:
    """Spread the weight at each place over the places that it may jump to."""
    size = len(before)
    after[:] = _ANYWHERE * before.sum() / size
    for jump in range(-_REACH, _REACH + 1):
        weight = jumps[jump + _REACH]
        for s in range(max(0, -jump), min(size, size - jump)):
            after[s + jump] += weight * before[s]
