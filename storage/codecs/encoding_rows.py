"""The arrays of an aligned sentence pair as one row."""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from alignment.examples import columns as c
from alignment.examples.columns import Bitext
from alignment.examples.records import starts_of
from alignment.support.kernels import leaf, wide
from storage.codecs.bits import Rows, coded, read_rows, write_rows

_CHUNK = 2000  # Sentences that are packed at once.
_ABOVE = -1  # In place of a column to guess from: the same column of the token before.
# Each stored column, the earlier one that it most often equals, and its usual width in bits.
_POSITIONS = (c.HEAD, _ABOVE, 4), (c.PARTNER, _ABOVE, 4), (c.LOW, _ABOVE, 4), (c.HIGH, c.LOW, 4)
_SHARED = *_POSITIONS, (c.COST, _ABOVE, 5)
# TAG and LABEL are left out, since cutting reads neither.
_JAPANESE = np.array(
    [
        *_SHARED,
        (c.WORD, _ABOVE, 32),
        (c.NORM, c.WORD, 32),
        (c.FLAGS, _ABOVE, 7),
        (c.CATEGORY, _ABOVE, 7),
    ]
)
_ENGLISH = np.array(
    [
        *_SHARED,
        (c.WORD, _ABOVE, 9),
        (c.FLAGS, _ABOVE, 2),
        (c.LINK, c.LOW, 4),
        (c.FRAME_TAG, _ABOVE, 4),
    ]
)


def pack_encodings(bitext: Bitext) -> Iterator[tuple[int, bytes]]:
    """Each sentence's id and row."""
    for start in range(0, len(bitext.ids), _CHUNK):
        offsets = bitext.offsets[start : start + _CHUNK + 1]
        fill = partial(_code_pairs, bitext.japanese, bitext.english, offsets)
        ids, sizes = bitext.ids[start : start + _CHUNK], np.diff(offsets, axis=0)
        yield from write_rows(ids, sizes, (len(_JAPANESE), len(_ENGLISH)), fill)


def unpack_encodings(found: Sequence[Sequence]) -> Bitext:
    """The bitext of (id, row) pairs."""
    ids, sizes, rows = read_rows(found)
    offsets = np.column_stack([starts_of(side) for side in sizes.T])
    japanese = np.zeros((offsets[-1, 0], c.JAPANESE_WIDTH), np.int32)
    english = np.zeros((offsets[-1, 1], c.ENGLISH_WIDTH), np.int32)
    _code_pairs(japanese, english, offsets, rows)
    return Bitext(japanese, english, offsets, ids, np.ones(len(ids)))


def _code_pairs(japanese: np.ndarray, english: np.ndarray, offsets: np.ndarray, rows: Rows) -> None:
    _code_tokens(rows, japanese, offsets[:, 0].copy(), _JAPANESE)
    _code_tokens(rows, english, offsets[:, 1].copy(), _ENGLISH)


@leaf
def _code_tokens(rows: Rows, tokens: np.ndarray, starts: np.ndarray, columns: np.ndarray) -> None:
    for row in range(len(starts) - 1):
        for token in range(starts[row], starts[row + 1]):
            for index in range(len(columns)):
                column, like, usual = columns[index, 0], columns[index, 1], columns[index, 2]
                above = tokens[token - 1, column] if token > starts[row] else -1
                guess = _natural(above if like == _ABOVE else tokens[token, like])
                number = coded(rows, row, _natural(tokens[token, column]), guess, usual)
                tokens[token, column] = number - 1


@leaf
def _natural(value: int) -> int:
    """An int32 plus one, unsigned, so that -1 is small. Storing one less as an int32 undoes it."""
    return wide(value) + 1 & 0xFFFFFFFF
