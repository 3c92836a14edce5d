"""GiNZA's word vectors, read from its own files, since importing spaCy is slow."""

from functools import cache, lru_cache
from importlib.metadata import distribution
from pathlib import Path

import numpy as np
from msgspec import msgpack
from numpy.typing import NDArray

from alignment.support.array_cache import Arrays, cached_arrays

WIDTH = 300
_MULTIPLIER, _SHIFT, _SEED, _MASK = 0xC6A4A7935BD1E995, 47, 1, (1 << 64) - 1


def similarity(first: str, second: str) -> float:
    """The cosine of two words in Sudachi's normalised form. An unknown word is like only itself."""
    if first == second:
        return 1.0
    one, other = vector(first), vector(second)
    return 0.0 if one is None or other is None else float(one @ other)


@lru_cache(1 << 14)
def vector(word: str) -> NDArray[np.float32] | None:
    """A word's vector at unit length, if it has one. Shape: (WIDTH,)."""
    row = row_of(word)
    return at_rows(np.array([row]))[0] if row >= 0 else None


def row_of(word: str) -> int:
    """The row of a word's vector, or -1."""
    keys, rows, _ = _model()
    key = np.uint64(string_key(word))
    place = int(keys.searchsorted(key))
    return int(rows[place]) if place < len(keys) and keys[place] == key else -1


def at_rows(rows: NDArray[np.integer]) -> NDArray[np.float32]:
    """Vectors at unit length, and zeros for -1. Shape: (rows, WIDTH)."""
    return _model()[2].take(rows, axis=0)


def string_key(word: str) -> int:
    """spaCy's hash of a string: MurmurHash64A."""
    data = word.encode(errors="replace")
    key = _SEED ^ (len(data) * _MULTIPLIER & _MASK)
    for start in range(0, len(data), 8):
        block = int.from_bytes(data[start : start + 8], "little")
        if start + 8 <= len(data):
            block = _scrambled(block) * _MULTIPLIER & _MASK
        key = (key ^ block) * _MULTIPLIER & _MASK
    return _scrambled(key ^ key >> _SHIFT)


def _scrambled(value: int) -> int:
    value = value * _MULTIPLIER & _MASK
    return value ^ value >> _SHIFT


@cache
def _model() -> tuple[NDArray[np.uint64], NDArray[np.int32], NDArray[np.float32]]:
    """Sorted keys (words,), the row of each (words,), and the rows, which rare words share."""
    package = distribution("ja-ginza")
    folder = Path(str(package.locate_file(f"ja_ginza/ja_ginza-{package.version}/vocab")))
    arrays = cached_arrays(f"unit-vectors-{package.version}", lambda: _arrays(folder))
    return arrays["keys"], arrays["rows"], arrays["vectors"]


def _arrays(folder: Path) -> Arrays:
    rows = msgpack.decode((folder / "key2row").read_bytes(), type=dict[int, int])
    keys, vectors = sorted(rows), np.load(folder / "vectors")
    vectors *= 1 / np.sqrt(np.vecdot(vectors, vectors))[:, None]
    return {
        "keys": np.array(keys, np.uint64),
        "rows": np.array([rows[key] for key in keys], np.int32),
        "vectors": np.pad(vectors, ((0, 1), (0, 0))),  # Row -1 is zeros.
    }
