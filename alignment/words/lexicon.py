"""The aligner's lexicon: occurrence and link counts of words, under hashed keys.

A pair's counts are a matrix with a row for each Japanese word, a column for each English word,
and two margins each way: LINKED, the links that a word had in all, and SEEN, how often it
occurred. The corner [SEEN, SEEN] holds the tokens of the corpus, averaged over its two sides.
"""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from alignment.support.kernels import kernel
from alignment.words.encoding import Encoded, Matrix, Records, word_key

LINKED, SEEN = -2, -1
TALLY = np.dtype([("j", np.int16), ("e", np.int16), ("count", np.float32)])
NO_TALLY = np.zeros(0, TALLY)

Keys = NDArray[np.uint64]
Words = NDArray[np.uint32]
Entries = tuple[Keys, NDArray[np.float32]]

_MARGINS = np.array([1, 2], np.uint32)
_MIXER = np.uint64(0x9E3779B97F4A7C15)  # Odd, so that distinct pairs keep distinct keys.
_UNMERGED = 1 << 22  # Entries that may wait in memory.


class Lexicon:
    """Sorted keys with their counts, and a directory by the keys' leading bits."""

    def __init__(self, keys: Keys, counts: NDArray[np.float32]) -> None:
        self.keys, self.counts = keys, counts
        bits = max(1, len(keys).bit_length() - 1)
        shift = np.uint64(64 - bits)
        sizes = np.bincount((keys >> shift).astype(np.intp), minlength=1 << bits)
        self._table = keys, counts, np.concatenate(([0], sizes.cumsum())).astype(np.uint32), shift

    @staticmethod
    def of(parts: Iterable[Entries]) -> "Lexicon":
        """Add up entries."""
        waiting = [(np.zeros(0, np.uint64), np.zeros(0, np.float32))]
        size = 0
        for part in parts:
            waiting.append(part)
            size += len(part[0])
            if size > _UNMERGED:
                waiting, size = [merged(waiting)], 0
        return Lexicon(*merged(waiting))

    def matrix(self, pair: Encoded, own: Records) -> Matrix:
        """A pair's counts, leaving out its `own` tally lest a rare word confirm its own guesses."""
        return _matrix(self._table, *_headings(pair), own)

    def counts_of(self, japanese: Iterable[str], english: Iterable[str]) -> Matrix:
        """The same matrix for any words, given by their norms."""
        sides = (
            np.array([*map(word_key, side), *_MARGINS], np.uint32) for side in (japanese, english)
        )
        return _matrix(self._table, *sides, NO_TALLY)


def merged(parts: Iterable[Entries]) -> Entries:
    """One entry for each key, in order."""
    keys, counts = (np.concatenate(column) for column in zip(*parts, strict=True))
    distinct, places = np.unique(keys, return_inverse=True)
    return distinct, np.bincount(places, counts, len(distinct)).astype(np.float32)


@kernel
def tally(links: Matrix, least: float, seed: int) -> Records:
    """The non-zero counts that a pair adds, given the probability of each link.

    A probability below `least` is rounded to it or to zero, at random and without bias, which keeps
    the lexicon small while nearly any two words might still be linked.
    """
    rows, columns = links.shape
    counts = np.zeros((rows + 2, columns + 2), np.float32)
    counts[:rows, SEEN] = counts[SEEN, :columns] = 1
    counts[SEEN, SEEN] = (rows + columns) / 2
    owed = least * (seed * 0.6180339887 % 1)
    for j, e in np.ndindex(rows, columns):
        count = float(links[j, e])
        if count < least:
            owed += count
            count = least if owed >= least else 0.0
            owed -= count
        counts[j, e] = count
        counts[j, LINKED] += count
        counts[LINKED, e] += count
    cells, size = np.empty(counts.size, TALLY), 0
    for j, e in np.ndindex(counts.shape):
        if counts[j, e]:
            cells[size].j, cells[size].e, cells[size]["count"] = j, e, counts[j, e]
            size += 1
    return cells[:size].copy()


def entries(pair: Encoded, cells: Records) -> Entries:
    """A pair's tally under the lexicon's keys."""
    return _entries(*_headings(pair), cells)


def _headings(pair: Encoded) -> tuple[Words, Words]:
    rows = np.concatenate((pair.japanese["key"], _MARGINS))
    return rows, np.concatenate((pair.english["key"], _MARGINS))


@kernel
def _entries(rows: Words, columns: Words, cells: Records) -> Entries:
    return np.array([_key(rows[cell.j], columns[cell.e]) for cell in cells]), cells["count"].copy()


@kernel
def _key(japanese: Any, english: Any) -> np.uint64:
    return (np.uint64(japanese) << np.uint64(32) | np.uint64(english)) * _MIXER


@kernel
def _matrix(table: tuple, rows: Words, columns: Words, own: Records) -> Matrix:
    keys, values, starts, shift = table
    first_row, first_column = first_places(rows), first_places(columns)
    counts = np.zeros((len(rows), len(columns)), np.float32)
    for cell in own:
        counts[first_row[cell.j], first_column[cell.e]] -= cell["count"]
    for j, e in np.ndindex(counts.shape):
        if first_row[j] == j and first_column[e] == e:
            key = _key(rows[j], columns[e])
            bucket = np.int64(key >> np.uint64(shift))
            for index in range(starts[bucket], starts[bucket + 1]):
                counts[j, e] += values[index] * (keys[index] == key)
        counts[j, e] = np.maximum(counts[first_row[j], first_column[e]], 0)
    return counts


@kernel
def first_places(words: Words) -> NDArray[np.int64]:
    """Where each word first occurs."""
    places = np.zeros(len(words), np.int64)
    for index, word in enumerate(words):
        while words[places[index]] != word:
            places[index] += 1
    return places
