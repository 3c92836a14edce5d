"""Aligning morae with letters, by expectation maximisation.

モナーク and monarch come out as モ:mo ナ:na ー:r ク:ch. Such a mora with its letters is a unit.
The ways to cut one pair into units form a lattice of shape (morae, letters + 1, lengths), which
holds the number of the unit that reads a mora and writes so many letters from a start, or -1.
"""

import numpy as np
from numpy.typing import NDArray

from alignment.support.kernels import kernel

MAX_LETTERS = 5  # シュ:schu, and a space.
ALPHABET = "abcdefghijklmnopqrstuvwxyz "  # Coded from 1.
SPACE = len(ALPHABET)
LETTER_BITS = 5
LETTER_MASK = (1 << LETTER_BITS) - 1
MORA_SHIFT = MAX_LETTERS * LETTER_BITS
_ROUNDS = 5
_BAND = 4  # How many letters a cut may stray from the lattice's diagonal.
_LENGTH_PRIOR = np.array([0.05, 0.6, 1.0, 0.2, 0.02, 0.002])  # By number of letters.

Integers = NDArray[np.int64]
Floats = NDArray[np.float64]
Lattice = NDArray[np.int32]


def align_spellings(morae: Integers, letters: Integers, shapes: Integers) -> Integers:
    """Each mora's unit: its id shifted by MORA_SHIFT, over its letters with the first lowest.

    The pairs lie end to end in `morae` and `letters`, and `shapes` (pairs, 2) says how many of
    each they have. Letters run from 1 to 31, and a pair has at most three for each mora.
    """
    cells = np.cumsum([0, *(shapes[:, 0] * (shapes[:, 1] + 1))])
    arcs = np.full((cells[-1], MAX_LETTERS + 1), -1, np.int32)  # All the lattices.
    units = np.array(_number_units(morae, letters, shapes, arcs))
    weights = _prior(units)
    for _ in range(_ROUNDS):
        counts = _expected_counts(arcs, cells, shapes, weights) + 1e-9
        weights = counts / np.bincount(units >> MORA_SHIFT, counts)[units >> MORA_SHIFT]
    path = np.zeros_like(morae)
    _trace_back(arcs, cells, shapes, weights, path)
    return units[path]


def unpack_letters(units: Integers) -> Integers:
    """The units' letters, padded with zeros. Shape: (units, MAX_LETTERS)."""
    return (units[:, None] >> LETTER_BITS * np.arange(MAX_LETTERS)) & LETTER_MASK


def _prior(units: Integers) -> Floats:
    """Initial unit weights. They favour about two letters, and a space only at the end."""
    letters = unpack_letters(units)
    inner_space = ((letters[:, :-1] == SPACE) & (letters[:, 1:] > 0)).any(axis=1)
    return _LENGTH_PRIOR[np.count_nonzero(letters, axis=1)] * np.where(inner_space, 1e-6, 1)


@kernel
def _number_units(morae: Integers, letters: Integers, shapes: Integers, arcs: Lattice) -> list[int]:
    """Fill in the lattices, and list the units in order of their numbers."""
    numbers, units = {0: 0}, [0]
    cell = first_mora = first_letter = 0
    for count, size in shapes:
        for i in range(count):
            for start in range(size + 1):
                unit = morae[first_mora + i] << MORA_SHIFT
                in_band = abs(start - i * size / count) <= _BAND
                for length in range(min(MAX_LETTERS, size - start) + 1 if in_band else 0):
                    if length:
                        letter = letters[first_letter + start + length - 1]
                        unit |= letter << LETTER_BITS * (length - 1)
                    if unit not in numbers:
                        numbers[unit] = len(units)
                        units.append(unit)
                    arcs[cell, length] = numbers[unit]
                cell += 1
        first_mora += count
        first_letter += size
    return units


@kernel
def _forward(lattice: Lattice, weights: Floats) -> Floats:
    """The forward weights: the sum over all paths to each (morae read, letters written)."""
    reach = np.zeros((lattice.shape[0] + 1, lattice.shape[1]))
    reach[0, 0] = 1
    for i in range(lattice.shape[0]):
        for start in range(lattice.shape[1]):
            for length in range(MAX_LETTERS + 1):
                unit = lattice[i, start, length]
                if unit >= 0:
                    reach[i + 1, start + length] += reach[i, start] * weights[unit]
    return reach


@kernel
def _expected_counts(arcs: Lattice, cells: Integers, shapes: Integers, weights: Floats) -> Floats:
    counts = np.zeros(len(weights))
    for pair, (count, size) in enumerate(shapes):
        lattice = arcs[cells[pair] : cells[pair + 1]].reshape(count, size + 1, MAX_LETTERS + 1)
        before = _forward(lattice, weights)
        after = np.zeros((count + 1, size + 1))
        after[count, size] = 1 / before[count, size]
        for i in range(count - 1, -1, -1):
            for start in range(size + 1):
                for length in range(MAX_LETTERS + 1):
                    unit = lattice[i, start, length]
                    if unit >= 0:
                        onward = weights[unit] * after[i + 1, start + length]
                        after[i, start] += onward
                        counts[unit] += before[i, start] * onward
    return counts


@kernel
def _trace_back(
    arcs: Lattice, cells: Integers, shapes: Integers, weights: Floats, path: Integers
) -> None:
    """Walk back from each pair's end, always by the arc that carries the most weight."""
    first_mora = 0
    for pair, (count, size) in enumerate(shapes):
        lattice = arcs[cells[pair] : cells[pair + 1]].reshape(count, size + 1, MAX_LETTERS + 1)
        before = _forward(lattice, weights)
        end = size
        for i in range(count - 1, -1, -1):
            best, best_start = 0.0, end
            for start in range(max(end - MAX_LETTERS, 0), end + 1):
                unit = lattice[i, start, end - start]
                if unit >= 0 and before[i, start] * weights[unit] > best:
                    best, best_start = before[i, start] * weights[unit], start
                    path[first_mora + i] = unit
            end = best_start
        first_mora += count
