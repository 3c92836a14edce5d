"""Bit-packed rows of numbers, in exponential Golomb codes.

A format is one kernel that passes each of its fields through `coded`. The same kernel writes and
reads, so the two cannot disagree. Each row starts with two sizes, by which a reader makes room.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numba.cpython.unsafe import numbers as intrinsics

from alignment.examples.records import starts_of
from alignment.support.checksum import seed_of, verify, with_checksum
from alignment.support.kernels import inlined, leaf, wide

_WINDOW = 8  # Bytes.
_MOST_BYTES = 9  # That one number can take.
_leading_zeros: Any = intrinsics.leading_zeros
_trailing_zeros: Any = intrinsics.trailing_zeros


class Rows(NamedTuple):
    """Rows of bits, end to end, the lowest bit of each byte first."""

    windows: np.ndarray  # For each byte, the int64 that starts there.
    cursors: np.ndarray  # Shape: (rows,). The next bit of each.
    writing: bool


def write_rows(
    keys: np.ndarray, sizes: np.ndarray, numbers: tuple[int, int], fill: Callable[[Rows], None]
) -> Iterator[tuple[int, bytes]]:
    """Each key with its row, which ends in a checksum.

    `sizes`, of shape (rows, 2), counts two sorts of item, each of at most so many `numbers`.
    """
    starts = starts_of(_MOST_BYTES * (2 + sizes @ numbers))
    data = bytearray(starts[-1] + _WINDOW)
    rows = Rows(_windows(data), 8 * starts[:-1], True)
    _code_sizes(rows, sizes)
    fill(rows)
    ends = (rows.cursors + 7) // 8
    for key, start, end in zip(keys.tolist(), starts[:-1].tolist(), ends.tolist(), strict=True):
        yield key, with_checksum(bytes(data[start:end]), key)


def read_rows(found: Sequence[Sequence[Any]]) -> tuple[np.ndarray, np.ndarray, Rows]:
    """Check and open (key, row) pairs. Returns the keys, the sizes, and the bits for a kernel."""
    keys, blobs = np.array([row[0] for row in found], np.int64), [row[1] for row in found]
    verify(blobs, seed_of(keys).tolist())
    starts = starts_of(np.fromiter(map(len, blobs), np.int64, len(blobs)))
    rows = Rows(_windows(bytearray().join([*blobs, bytes(_WINDOW)])), 8 * starts[:-1], False)
    sizes = np.zeros((len(blobs), 2), np.int64)
    _code_sizes(rows, sizes)
    return keys, sizes, rows


def _windows(data: bytearray) -> np.ndarray:
    return np.ndarray(len(data) - _WINDOW + 1, "<i8", data, strides=(1,))


@leaf
def _code_sizes(rows: Rows, sizes: np.ndarray) -> None:
    for row in range(len(sizes)):
        sizes[row, 0] = coded(rows, row, sizes[row, 0], 1, 2)
        sizes[row, 1] = coded(rows, row, sizes[row, 1], 1, 3)


@inlined
def coded(rows: Rows, row: int, value: int, guess: int, usual: int) -> int:
    """Write a number from 0 to 2 ** 32 - 1 and return it, or read one and ignore `value`.

    The guess takes one bit. Any other number has an exponential Golomb code: `usual` + 2 bits
    if it fits in `usual` bits, and two more for each doubling.
    """
    return _coded(rows, row, wide(value), wide(guess), wide(usual))  # So it is compiled once.


@leaf
def _coded(rows: Rows, row: int, value: int, guess: int, usual: int) -> int:
    at = rows.cursors[row]
    if rows.writing:
        number = value + (1 << usual)
        zeros = 0 if value == guess else 64 - _leading_zeros(number) - usual
    else:
        zeros = _trailing_zeros(rows.windows[at >> 3] >> (at & 7))
    width = usual + zeros - 1 if zeros else 0
    start, top = at + zeros + 1, 1 << width
    rows.cursors[row] = start + width
    if rows.writing:
        rows.windows[at >> 3] |= 1 << zeros + (at & 7)
        rows.windows[start >> 3] |= (number & top - 1) << (start & 7)
        return value
    number = rows.windows[start >> 3] >> (start & 7) & top - 1 | top
    return number - (1 << usual) if zeros else guess
