"""The first pass: an HMM alignment model in each direction, with both sides in English order.

Each word of one side comes from a word of the other or from NULL, and neighbours tend to come from
neighbours (Vogel, Ney and Tillmann 1996). Lexical features act as pseudo-counts.
"""

import numpy as np

from alignment.support.kernels import kernel, vectorised_leaf
from alignment.words.encoding import Matrix, Records
from alignment.words.lexicon import LINKED, SEEN

_PSEUDO_COUNTS = np.array([20, 2, 1, 1, 0.3, 4, 0.5, 1])  # The links that each kind is worth.
_JUMPS = np.array([0.015, 0.025, 0.04, 0.06, 0.2, 0.3, 0.12, 0.05, 0.025])  # From -4 to 4 places.
_REACH = len(_JUMPS) // 2
_ANYWHERE = 0.4  # The weight of a jump to any place at all.
_FROM_NULL = 0.3  # The weight of having no source, for a word that has never had one.
_PRIOR_LINKS = 5.0  # Links that every word is taken to have had, to words at random.
_MIXED = 0.4  # How much less those join a content word to a function word.
_UNSEEN_TOKENS = 5000.0  # Added to the corpus, so that no word of a tiny one looks common.


@kernel
def posteriors(
    japanese: Records, english: Records, counts: Matrix, lexical: Matrix
) -> tuple[Matrix, Matrix]:
    """Each link's posterior when generating the English, and when generating the Japanese."""
    pseudo = np.zeros(lexical.shape[:2], np.float32)
    for j, e in np.ndindex(pseudo.shape):
        for kind in range(len(_PSEUDO_COUNTS)):
            if lexical[j, e, kind]:
                pseudo[j, e] += _PSEUDO_COUNTS[kind] * lexical[j, e, kind] ** 2
    forward = _one_way(japanese, english, counts, pseudo)
    backward = _one_way(english, japanese, counts.T.copy(), pseudo.T.copy())
    return forward, backward.T.copy()


@kernel
def _one_way(sources: Records, targets: Records, counts: Matrix, pseudo: Matrix) -> Matrix:
    odds = np.empty((len(targets), len(sources)))  # Against the target's unigram probability.
    unlinked = np.empty(len(targets))
    for t, target in enumerate(targets):
        seen = counts[SEEN, t]
        prob = (seen + 1) / (counts[SEEN, SEEN] + _UNSEEN_TOKENS)
        unlinked[target.place] = _FROM_NULL * (max(seen - counts[LINKED, t], 0) + 1) / (seen + 2)
        for s, source in enumerate(sources):
            prior = _PRIOR_LINKS * (1 if source.function == target.function else _MIXED)
            links = counts[s, t] + pseudo[s, t]
            total = counts[s, LINKED] + pseudo[s, t] + _PRIOR_LINKS
            odds[target.place, source.place] = (links / prob + prior) / total
    probs = forward_backward(odds, unlinked)
    links = np.empty(pseudo.shape, np.float32)
    for s, t in np.ndindex(links.shape):
        links[s, t] = probs[targets[t].place, sources[s].place]
    return links


@kernel
def forward_backward(odds: np.ndarray, unlinked: np.ndarray) -> np.ndarray:
    """The posterior that each target (row) comes from each source (column).

    A target that comes from NULL leaves the model at the source where it was.
    """
    steps, size = odds.shape
    onwards, backwards = _JUMPS.copy(), _JUMPS[::-1].copy()
    padded, leaving, moved = np.zeros(size + 2 * _REACH), np.empty(size), np.empty(size)
    before = padded[_REACH:-_REACH]
    before[:] = 1
    _jump(padded, backwards, leaving)
    linked, scales, state = np.empty((steps, size)), np.ones(steps + 1), np.zeros(size)
    state[0] = 1
    for step in range(steps):
        for s in range(size):
            state[s] *= scales[step]
            before[s] = state[s] / leaving[s]
        _jump(padded, onwards, moved)
        for s in range(size):
            linked[step, s] = moved[s] * odds[step, s]
            state[s] = linked[step, s] + state[s] * unlinked[step]
        scales[step + 1] = 1 / state.sum()
    state[:] = 1
    for step in range(steps - 1, -1, -1):
        for s in range(size):
            state[s] *= scales[step + 1]
            before[s] = state[s] * odds[step, s]
        _jump(padded, backwards, moved)
        for s in range(size):
            linked[step, s] *= state[s]
            state[s] = moved[s] / leaving[s] + state[s] * unlinked[step]
    return linked


@vectorised_leaf
def _jump(before: np.ndarray, jumps: np.ndarray, after: np.ndarray) -> None:
    """Spread the weight at each place over those it may jump to. `before` is padded by _REACH."""
    anywhere = _ANYWHERE * before.sum() / len(after)
    for s in range(len(after)):
        arriving = anywhere
        for k in range(2 * _REACH + 1):
            arriving += jumps[2 * _REACH - k] * before[s + k]
        after[s] = arriving
