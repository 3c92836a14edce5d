"""The joint model's view of a Japanese tree: each token's neighbours, and how two are related."""

import numpy as np

from alignment.examples import columns as c
from alignment.support.kernels import inlined, kernel

SELF, BEFORE, AFTER, BEFORE_2, AFTER_2 = range(5)
BESIDE = 5  # The columns so far depend on position alone.
HEAD, ENDING = 5, 6  # Of its phrase: the head, and the last token before any punctuation.
PARENT, PARENT_ENDING = 7, 8
CHILD, CHILD_ENDING = 9, 10  # Of its nearest child.
FIRST_CHILD = 11  # Its farthest child, which is often the subject.
OPENER, CLOSER = 12, 13  # The sentence's first token, and its last but one.
WIDTH = 14

_SIBLINGS = 4  # How many siblings to its right a phrase is compared with.
_FARTHEST, _HIGHEST = 4, 3  # Longer distances, and longer paths in the tree, count as these.
_DISTANCES, _PATHS = 2 * _FARTHEST + 1, 2 * (_HIGHEST + 1) ** 2
_EDGE = 2 * _DISTANCES + _PATHS
RELATIONS = _EDGE + 3


@kernel
def neighbours(japanese: np.ndarray) -> np.ndarray:
    """Each token's neighbours in the columns above, or -1. Shape: (tokens, WIDTH)."""
    size = len(japanese)
    found = np.full((size, WIDTH), -1, np.int32)
    ending = np.arange(size)  # By head token.
    for token in range(size):
        head = token if japanese[token, c.FLAGS] & c.HEADS_PHRASE else japanese[token, c.HEAD]
        found[token, HEAD] = head
        if token > head and japanese[token, c.CATEGORY] != c.PUNCTUATION:
            ending[head] = token
        parent = japanese[token, c.HEAD]
        if token == head and parent >= 0:
            found[parent, CHILD] = token
            if found[parent, FIRST_CHILD] < 0:
                found[parent, FIRST_CHILD] = token
    for token in range(size):
        row = found[token]
        row[SELF], head = token, row[HEAD]
        for column, step in ((BEFORE, -1), (AFTER, 1), (BEFORE_2, -2), (AFTER_2, 2)):
            row[column] = token + step if 0 <= token + step < size else -1
        row[ENDING], row[PARENT] = ending[head], japanese[head, c.HEAD]
        row[CHILD], row[FIRST_CHILD] = found[head, CHILD], found[head, FIRST_CHILD]
        for column, of in ((PARENT_ENDING, PARENT), (CHILD_ENDING, CHILD)):
            row[column] = ending[row[of]] if row[of] >= 0 else -1
        row[OPENER], row[CLOSER] = 0, size - 2
    return found


@kernel
def relations(near: np.ndarray) -> np.ndarray:
    """Two relation ids for each two tokens: one for their distance, one for their tree path.

    Shape: (tokens + 1, tokens + 1, 2). The last row and column stand for the sentence's edges.
    """
    size = len(near)
    found, phrases = np.empty((size + 1, size + 1, 2), np.uint8), np.zeros(size, np.int64)
    for token in range(1, size):
        phrases[token] = phrases[token - 1] + (near[token, HEAD] != near[token - 1, HEAD])
    for p in range(size + 1):
        for q in range(size + 1):
            if p == size or q == size:
                found[p, q, 0], found[p, q, 1] = _EDGE + (p == size), _EDGE + 2
                continue
            apart = phrases[q] - phrases[p]
            distance = min(_FARTHEST, max(-_FARTHEST, apart if apart else q - p))
            found[p, q, 0] = _FARTHEST + distance + _DISTANCES * (apart != 0)
            found[p, q, 1] = 2 * _DISTANCES + 2 * _path(near, p, q) + (q > p)
    return found


@inlined
def _path(near: np.ndarray, p: int, q: int) -> int:
    """An id for the steps up from one phrase and down to the other. Parents lie to the right."""
    left, right, up, down = near[p, HEAD], near[q, HEAD], 0, 0
    while left != right and min(up, down) < _HIGHEST:
        if left < right:
            left, up = near[left, PARENT], up + 1
        else:
            right, down = near[right, PARENT], down + 1
    return min(up, _HIGHEST) * (_HIGHEST + 1) + min(down, _HIGHEST)


@kernel
def related(near: np.ndarray) -> np.ndarray:
    """The pairs whose order matters: within a phrase, child and parent, siblings. (pairs, 2)."""
    pairs, count = np.empty((len(near) * (_SIBLINGS + 2), 2), np.int64), 0
    for p in range(len(near)):
        head, siblings = near[p, HEAD], 0
        for q in range(p + 1, len(near)):
            matters = False
            if near[q, HEAD] == head:
                matters = p == head or q == head or q == p + 1
            elif p == head and q == near[q, HEAD]:
                is_sibling = near[q, PARENT] == near[p, PARENT] and siblings < _SIBLINGS
                matters, siblings = q == near[p, PARENT] or is_sibling, siblings + is_sibling
            if matters and count < len(pairs):
                pairs[count, 0], pairs[count, 1], count = p, q, count + 1
    return pairs[:count]
