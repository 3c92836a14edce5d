"""Hashes that are the same in every process, since they are stored."""

from functools import lru_cache
from zlib import crc32

from alignment.kernels import inlined, wide


@lru_cache(1 << 18)
def text_hash(text: str) -> int:
    """A signed 32-bit hash."""
    return crc32(text.encode(errors="replace")) - (1 << 31)


@inlined
def mix(state: int, value: int) -> int:
    """Fold a value into a signed 64-bit hash."""
    state = (wide(state) ^ wide(value)) * -7046029254386353131 + 1442695040888963407
    return state ^ ((state >> 29) & 0x7FFFFFFFF)
