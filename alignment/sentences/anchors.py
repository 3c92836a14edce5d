"""Anchors: sentences that share a rare key, and so show roughly where the alignment runs."""

from bisect import bisect_left

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

Points = NDArray[np.int64]  # (points, 2): a Japanese and an English sentence.

_POINTS_PER_SENTENCE = 8


def sharing_rare_keys(japanese: csr_array, english: csr_array) -> Points:
    """The sentence pairs that share a key, using the rarest keys until there are enough."""
    ours, theirs = (np.unique(side.indices, return_counts=True) for side in (japanese, english))
    shared, here, there = np.intersect1d(ours[0], theirs[0], return_indices=True)
    points = ours[1][here] * theirs[1][there]  # That each key would give.
    order = np.argsort(points, kind="stable")
    budget = _POINTS_PER_SENTENCE * (japanese.shape[0] + english.shape[0])
    rare = shared[order[np.cumsum(points[order]) <= budget]]
    return np.column_stack((japanese[:, rare] @ english[:, rare].T).nonzero()).astype(np.int64)


def longest_chain(points: Points) -> Points:
    """The longest subsequence of points that rises on both sides, by patience sorting."""
    points = points[np.lexsort((-points[:, 1], points[:, 0]))]
    tails, ends, before = list[int](), list[int](), list[int]()
    for index, column in enumerate(points[:, 1].tolist()):
        size = bisect_left(tails, column)
        before.append(ends[size - 1] if size else -1)
        tails[size : size + 1], ends[size : size + 1] = [column], [index]
    chain = ends[-1:]
    while chain and before[chain[-1]] >= 0:
        chain.append(before[chain[-1]])
    return points[chain[::-1]]
