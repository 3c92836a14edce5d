"""Counting the examples of a whole corpus, a range of pattern keys at a time.

Two passes over the corpus find where its patterns occur. Each thread then cuts and counts one shard
of those at a time. Until then, and again until the last is counted, a shard waits in a file.
"""

from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from alignment.examples.columns import Bitext
from alignment.examples.counting import (
    WHOLE,
    cut_all,
    locate,
    pair_of,
    pair_patterns,
    tally,
    with_room,
)
from alignment.examples.cutting import INSTANCE, OCCURRENCE, consistent_spans
from alignment.examples.records import ExampleTable
from alignment.support.kernels import kernel

_BEST = 20  # Examples kept for each pattern.
_SHORT = 3  # A pattern seen once is stored only if it has no slots and at most this many tokens.
# See `tally`. The examples that this drops seldom win, and a fuzzy match can still give them.
_MOST_SINGLETON_COST = 250
_TOKENS_PER_SHARD = 100_000  # Bounds the memory that a shard's instances take.
_CHUNK = 2000  # Sentences that one thread searches at once.


def corpus_tables(
    bitext: Bitext, threads: Executor, advance: Callable[[float], None]
) -> Iterator[ExampleTable]:
    """The examples worth storing, in shards of ascending keys."""
    with TemporaryDirectory() as folder:
        paths = _write_occurrences(bitext, threads, Path(folder))
        counted = []
        for each in threads.map(partial(_count_shard, bitext), paths):
            counted.append(each)
            advance(1 / len(paths))
        for path, costs in zip(paths, _backward_costs(counted), strict=True):
            with np.load(path) as arrays:
                table = ExampleTable(**arrays)
            table.examples["backward"] = costs
            yield table


def _write_occurrences(bitext: Bitext, threads: Executor, folder: Path) -> list[Path]:
    """A file of OCCURRENCE for each shard, in the corpus's order."""
    seen = np.zeros(min(1 << (48 * len(bitext.japanese) + 1024).bit_length(), 1 << 29), np.uint8)
    threads.submit(_count_patterns, bitext, seen).result()
    bits = (len(bitext.japanese) // _TOKENS_PER_SHARD | 1).bit_length()

    def parts(start: int) -> list[np.ndarray]:
        end = min(start + _CHUNK, len(bitext.ids))
        found = _storable(bitext, seen, start, end)
        shards = (found["key"] >> 64 - bits) + (1 << bits - 1)
        ends = np.bincount(shards, minlength=1 << bits).cumsum()
        return np.split(found[np.argsort(shards, kind="stable")], ends[:-1])

    paths = [folder / str(shard) for shard in range(1 << bits)]
    for chunk in threads.map(parts, range(0, len(bitext.ids), _CHUNK)):
        for path, part in zip(paths, chunk, strict=True):
            with path.open("ab") as file:
                file.write(part.data)
    return paths


def _count_shard(bitext: Bitext, path: Path) -> tuple[np.ndarray, np.ndarray]:
    """Replace a file's occurrences by its table. Returns each example's English hash and count."""
    occurrences = np.fromfile(path, OCCURRENCE)
    found, count = cut_all(bitext, occurrences, np.empty(3 * len(occurrences), INSTANCE), 0)
    table, hashes, shares = tally(bitext, found[:count], _BEST, _MOST_SINGLETON_COST)
    with path.open("wb") as file:
        np.savez(file, **table._asdict())
    return hashes, shares


def _backward_costs(counted: list[tuple[np.ndarray, np.ndarray]]) -> Iterator[np.ndarray]:
    """For each shard, -log p(Japanese | English), which takes the counts of all of them."""
    english = np.sort(np.concatenate([hashes for hashes, _ in counted]))
    totals = np.full(len(english), WHOLE / 2)
    for hashes, shares in counted:
        hashes[:] = np.searchsorted(english, hashes)
        np.add.at(totals, hashes, shares)
    for rows, shares in counted:
        yield np.minimum(10 * np.log(totals[rows] / shares) + 0.5, 255)


@kernel
def _all_patterns(bitext: Bitext, index: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    japanese, english = pair_of(bitext, index)
    images = consistent_spans(japanese, english)
    where, keys = pair_patterns(japanese, images, np.ones(len(japanese), np.bool_))
    return images, where, keys


@kernel
def _count_patterns(bitext: Bitext, seen: np.ndarray) -> None:
    """Count patterns up to two, by hash alone. A collision only keeps a pattern needlessly."""
    for index in range(len(bitext.ids)):
        for key in _all_patterns(bitext, index)[2]:
            seen[key & (len(seen) - 1)] = min(2, seen[key & (len(seen) - 1)] + 1)


@kernel
def _storable(bitext: Bitext, seen: np.ndarray, start: int, end: int) -> np.ndarray:
    """The occurrences in pairs [start, end) of the patterns that are short or were seen twice."""
    found, count = np.empty(0, OCCURRENCE), 0
    for index in range(start, end):
        images, where, keys = _all_patterns(bitext, index)
        wanted = np.empty(len(keys), np.bool_)
        for row in range(len(keys)):
            short = where[row, 2] == where[row, 1] and where[row, 1] - where[row, 0] <= _SHORT
            wanted[row] = short or seen[keys[row] & (len(seen) - 1)] > 1
        found = with_room(found, count, len(keys))
        count += locate(index, images, where, keys, wanted, found[count:])
    return found[:count]
