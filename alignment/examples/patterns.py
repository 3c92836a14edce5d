"""Patterns: a well-formed span with up to two well-formed spans cut out as slots.

A *place* is six token numbers: the span [i, j), then the slots [a, b) and [c, d). An absent slot
is [j, j). The same enumeration serves to cut examples and to look them up.
"""

import numpy as np

from alignment.support.hashing import mix
from alignment.support.kernels import inlined, kernel, wide

MOST_TOKENS = 8  # In a pattern with no slots.
MOST_SYMBOLS = 6  # Tokens and slots together, in a pattern with slots.
_SLOT = 1 << 40


@kernel
def places(
    spans: np.ndarray, slots: np.ndarray, usable: np.ndarray, most_tokens: int, most_symbols: int
) -> np.ndarray:
    """Every pattern over `spans` with its slots in `slots` and all other tokens `usable`.

    Shape: (patterns, 6). Two slots are never adjacent, and a pattern has at least one token.
    """
    size = len(usable)
    reach = np.full(size + 1, size, np.int64)  # Where the run of usable tokens from here ends.
    for i in range(size - 1, -1, -1):
        reach[i] = reach[i + 1] if usable[i] else i
    found = [(0, 0, 0, 0, 0, 0) for _ in range(0)]
    for i in range(size):
        for j in range(i + 1, size + 1):
            if not spans[i, j]:
                continue
            if j - i <= most_tokens and reach[i] >= j:
                found.append((i, j, j, j, j, j))
            for a in range(i, min(reach[i], i + most_symbols - 1, j - 1) + 1):
                spare = most_symbols - 1 - (a - i)
                for b in range(a + 1, j + 1):
                    if not slots[a, b] or b - a == j - i:
                        continue
                    if j - b <= spare and reach[b] >= j:
                        found.append((i, j, a, b, j, j))
                    for c in range(b + 1, min(reach[b], b + spare - 1, j - 1) + 1):
                        for d in range(max(c + 1, j - (spare - 1 - (c - b))), j + 1):
                            if slots[c, d] and reach[d] >= j:
                                found.append((i, j, a, b, c, d))
    result = np.empty((len(found), 6), np.int32)
    for row, place in enumerate(found):
        for column in range(6):
            result[row, column] = place[column]
    return result


@kernel
def pattern_keys(words: np.ndarray, where: np.ndarray) -> np.ndarray:
    """The hash of the pattern at each place. Shape: (patterns,)."""
    keys = np.empty(len(where), np.int64)
    for row in range(len(where)):
        key, position = 0, where[row, 0]
        while position < where[row, 1]:
            if position == where[row, 2]:
                key, position = mix(key, _SLOT), where[row, 3]
            elif position == where[row, 4]:
                key, position = mix(key, _SLOT), where[row, 5]
            else:
                key, position = mix(key, words[position]), position + 1
        keys[row] = key
    return keys


@inlined
def token_count(place: np.ndarray) -> int:
    """How many tokens a pattern has outside its slots."""
    return int(place[1]) - place[0] - (int(place[3]) - place[2]) - (int(place[5]) - place[4])


@inlined
def token_at(place: np.ndarray, ordinal: int) -> int:
    """The position of a pattern's nth token."""
    position = wide(place[0]) + ordinal
    if position >= place[2]:
        position += wide(place[3]) - wide(place[2])
    if position >= place[4]:
        position += wide(place[5]) - wide(place[4])
    return position
