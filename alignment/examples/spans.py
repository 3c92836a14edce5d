"""The well-formed spans of a Japanese tree: the units that examples cover and the chart fills."""

import numpy as np

from alignment.examples import columns as c
from alignment.support.kernels import kernel

_WITHIN_PHRASE = 10  # A longer span inside a phrase must start where the phrase or a bracket does.


@kernel
def well_formed(japanese: np.ndarray) -> np.ndarray:
    """Whether each span [i, j) is well-formed. Shape: (tokens + 1, tokens + 1).

    A span is if it lies within one phrase, or is a run of sibling subtrees, or is a head, up to
    any of its tokens, with its nearest children. It may shed leading brackets, and it never holds
    one bracket of a pair without the other, nor a part of a date, quantity or construction.
    """
    size = len(japanese)
    valid = np.zeros((size + 1, size + 1), np.bool_)
    subtree = np.zeros(size + 1, np.int64)  # By where a phrase ends: where its subtree starts.
    parent = np.full(size + 1, -2, np.int64)  # Likewise: the token that it depends on.
    start = head = 0
    for end in range(1, size + 1):
        if japanese[end - 1, c.FLAGS] & c.HEADS_PHRASE:
            head = end - 1
        if end < size and not japanese[end, c.FLAGS] & c.STARTS_PHRASE:
            continue
        for i in range(start, end):
            at_edge = i == start or japanese[i, c.PARTNER] > i or japanese[i - 1, c.PARTNER] >= i
            valid[i, i + 1 : (end if at_edge else min(end, i + _WITHIN_PHRASE)) + 1] = True
        left = start
        while parent[left] == head:
            left = subtree[left]
            valid[left, start + 1 : end + 1] = True
        subtree[end], parent[end] = left, japanese[head, c.HEAD]
        while parent[left] == parent[end]:
            left = subtree[left]
            valid[left, end] = True
        start = end
    _respect_brackets(japanese[:, c.PARTNER], valid)
    for token in range(size):
        if japanese[token, c.FLAGS] & c.CONTINUES:
            valid[token, :] = valid[:, token] = False
    return valid


@kernel
def _respect_brackets(partners: np.ndarray, valid: np.ndarray) -> None:
    for i in range(len(partners)):
        depth, broken = 0, False
        for j in range(i + 1, len(partners) + 1):
            if partners[i] > i and j > i + 1 and valid[i, j]:
                valid[i + 1, j] = True
            partner = partners[j - 1]
            if partner >= 0:
                depth += 1 if partner >= j else -1
                broken = broken or partner < i
            if depth or broken:
                valid[i, j] = False
