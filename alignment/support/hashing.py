"""Stable hashes. Bases store them, so they are the same in every process."""

from functools import lru_cache
from zlib import crc32

import numpy as np

from alignment.support.kernels import inlined, wide

_MULTIPLIER, _INCREMENT = np.uint64(0x9E3779B97F4A7C15), np.uint64(1442695040888963407)


@lru_cache(1 << 18)
def text_hash(text: str) -> int:
    """A signed 32-bit hash."""
    return crc32(text.encode(errors="replace")) - (1 << 31)


@inlined
def mix(state: int, value: int) -> int:
    """Fold a value into a signed 64-bit hash."""
    # Unsigned, since the compiler may assume that signed numbers never overflow.
    state = wide(np.uint64(wide(state) ^ wide(value)) * _MULTIPLIER + _INCREMENT)
    return state ^ ((state >> 29) & 0x7FFFFFFFF)
