"""A Bloom filter of pattern keys. Most of a sentence's patterns are in no example."""

import numpy as np

from alignment.support.kernels import inlined, kernel

_KEYS_PER_WORD = 4


@inlined
def _bits(key: int) -> int:
    return 1 << ((key >> 32) & 63) | 1 << ((key >> 38) & 63) | 1 << ((key >> 44) & 63)


@kernel
def key_filter(keys: np.ndarray) -> np.ndarray:
    words = np.zeros(len(keys) // _KEYS_PER_WORD + 1, np.int64)
    for key in keys:
        words[((key & 0x7FFFFFFF) * len(words)) >> 31] |= _bits(key)
    return words


@kernel
def may_hold(words: np.ndarray, keys: np.ndarray) -> np.ndarray:
    """True for each key of the filter, and for about one in a hundred others."""
    found = np.empty(len(keys), np.bool_)
    for row, key in enumerate(keys):
        found[row] = words[((key & 0x7FFFFFFF) * len(words)) >> 31] & _bits(key) == _bits(key)
    return found
