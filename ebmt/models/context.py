"""The tokens that matter around each token of a Japanese tree. Every model looks through these."""

import numpy as np

from alignment.examples import columns as c
from alignment.kernels import inlined, kernel

SELF, BEFORE, AFTER, BEFORE_2, AFTER_2, BEFORE_3, AFTER_3 = range(7)
HEAD, ENDING, ENDING_2 = 7, 8, 9  # Of its phrase: the head, and the last tokens short of marks.
PARENT, PARENT_ENDING, PARENT_ENDING_2 = 10, 11, 12
CHILD, CHILD_ENDING = 13, 14  # Of its nearest child.
FIRST_CHILD, FIRST_CHILD_ENDING = 15, 16  # Of its farthest child, which is often the subject.
OPENER, CLOSER, CLOSER_2 = 17, 18, 19  # The sentence's first token, and its last two.
WIDTH = 20


@kernel
def neighbours(japanese: np.ndarray) -> np.ndarray:
    """Token numbers, or -1 where there is none. Shape: (tokens, WIDTH)."""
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
        for step in range(1, 4):
            row[2 * step - 1] = max(token - step, -1)
            row[2 * step] = token + step if token + step < size else -1
        row[ENDING], row[ENDING_2] = ending[head], ending[head] - 1
        row[PARENT] = japanese[head, c.HEAD]
        row[CHILD], row[FIRST_CHILD] = found[head, CHILD], found[head, FIRST_CHILD]
        for column in (PARENT, CHILD, FIRST_CHILD):
            row[column + 1] = ending[row[column]] if row[column] >= 0 else -1
        row[PARENT_ENDING_2] = max(row[PARENT_ENDING] - 1, -1)
        row[OPENER], row[CLOSER], row[CLOSER_2] = 0, size - 1, size - 2
    return found


@inlined
def trait(japanese: np.ndarray, token: int, column: int) -> int:
    """A column of a token that may be absent."""
    return japanese[token, column] if token >= 0 else 0
