"""Fuzzy-match repair: examples cut at translation time from the input's fuzzy matches.

The base stores no long pattern that it saw only once. Cutting those from fuzzy matches when they
are needed keeps it small, and lets a pair serve as soon as it is added.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from alignment.examples import columns as c
from alignment.examples import counting
from alignment.examples.columns import Bitext
from alignment.examples.cutting import INSTANCE, consistent_spans
from alignment.examples.key_filter import key_filter, may_hold
from alignment.examples.patterns import MOST_SYMBOLS, MOST_TOKENS, pattern_keys, places
from alignment.examples.records import MOST_PATTERN_TOKENS, ExampleTable, Origin
from alignment.support.kernels import kernel
from ebmt.generator.features.fuzzy_ngrams import add_ngrams, empty_table
from ebmt.models.added.layer import Neighbour
from ebmt.models.fuzzy_match import fuzzy_score, matching

_BEST = 8  # Examples kept for each pattern.
_SOURCE = np.dtype([("id", "i8"), ("added", "?"), ("percent", "i8")], align=True)
_CLOSE = 50  # Percent. A pair this similar is repaired: it gives patterns of any length.
_MOST_KEPT_IN_SLOT = 5  # A slot of a repair covers a difference and at most this much else.


class Cut(NamedTuple):
    table: ExampleTable
    places: np.ndarray  # Where its long patterns are in the input.
    similarity: float  # Of the closest pair, from 0 to 1.
    fuzzy_ngrams: np.ndarray


def cut_neighbours(
    japanese: np.ndarray, valid: np.ndarray, keys: np.ndarray, neighbours: Sequence[Neighbour]
) -> Cut:
    """The examples in these pairs for the patterns of an input, whose keys are given."""
    words = japanese[:, c.WORD].tolist()
    scores = {pair.id: fuzzy_score(pair.japanese[:, c.WORD].tolist(), words) for pair in neighbours}
    # An example's `first` is then the added, or else the closest, pair that shows it.
    ranked = sorted(neighbours, key=lambda pair: (not pair.added, -scores[pair.id]))
    bitext = Bitext.of([(pair.japanese, pair.english) for pair in ranked], range(len(ranked)))
    sources = np.array([(p.id, p.added, round(100 * scores[p.id])) for p in ranked], _SOURCE)
    kept = np.full(len(bitext.japanese), -1)
    for index in np.flatnonzero(sources["percent"] >= _CLOSE).tolist():
        tokens = slice(*bitext.offsets[index : index + 2, 0])
        kept[tokens] = matching(bitext.japanese[tokens, c.WORD].tolist(), words)
    instances, repairs, fuzzy_ngrams = _instances(japanese, valid, keys, bitext, kept, sources)
    table = counting.tally(bitext, instances, _BEST)[0]
    _label(table.examples, sources)
    return Cut(table, repairs, max(scores.values(), default=0.0), fuzzy_ngrams)


@kernel
def _label(examples: np.ndarray, sources: np.ndarray) -> None:
    for example in examples:
        source = sources[example.first]
        example.first = example.last = source.id
        example.origin = Origin.ADDED.value if source.added else Origin.SIMILAR.value
        example.similarity = source.percent


@kernel
def _instances(
    given: np.ndarray,
    valid: np.ndarray,
    given_keys: np.ndarray,
    bitext: Bitext,
    matchings: np.ndarray,
    sources: np.ndarray,
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    found, count, repairs = np.empty(512, INSTANCE), 0, np.empty((0, 6), np.int32)
    wanted, fuzzy_ngrams = key_filter(given_keys), empty_table()
    for index in range(len(bitext.ids)):
        japanese, english = counting.pair_of(bitext, index)
        images = consistent_spans(japanese, english)
        shared = np.zeros(len(japanese), np.bool_)
        for token in range(len(japanese)):
            for other in range(len(given)):
                shared[token] |= japanese[token, c.WORD] == given[other, c.WORD]
        where, keys = counting.pair_patterns(japanese, images, shared)
        found, count = counting.collect(
            bitext, index, images, where, keys, may_hold(wanted, keys), found, count
        )
        add_ngrams(fuzzy_ngrams, english, shared, (sources[index].percent / 100) ** 2)
        if sources[index].percent >= _CLOSE:
            kept = matchings[bitext.offsets[index, 0] : bitext.offsets[index + 1, 0]]
            where, there = _repairs(images[:, :, 1] > 0, kept, valid)
            keys = pattern_keys(japanese[:, c.WORD], where)
            fits = keys == pattern_keys(given[:, c.WORD], there)
            found, count = counting.collect(bitext, index, images, where, keys, fits, found, count)
            repairs = np.concatenate((repairs, there))
    return found[:count], repairs, fuzzy_ngrams


@kernel
def _repairs(
    allowed: np.ndarray, matched: np.ndarray, valid: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Long patterns whose slots cover the differences: their places in the pair and the input."""
    size, given = len(matched), len(valid) - 1
    # Where a slot that starts or ends at each boundary of the pair does so in the input.
    starts, ends = np.zeros(size + 1, np.int64), np.full(size + 1, given, np.int64)
    for token in range(size):
        starts[token + 1] = matched[token] + 1 if matched[token] >= 0 else -1
        ends[token] = matched[token]
    slots = np.zeros_like(allowed)
    for a in range(size):
        kept = 0
        for b in range(a + 1, size + 1):
            kept += matched[b - 1] >= 0
            if allowed[a, b] and 0 <= starts[a] < ends[b] and kept <= _MOST_KEPT_IN_SLOT:
                differs = kept < max(b - a, ends[b] - starts[a])
                slots[a, b] = differs and valid[starts[a], ends[b]]
    where = places(allowed, slots, matched >= 0, MOST_PATTERN_TOKENS, MOST_PATTERN_TOKENS)
    there, count = np.empty_like(where), 0
    for row in range(len(where)):
        i, j, a, b, x, y = where[row]
        start = starts[a] if a == i else matched[i]
        end = ends[j] if a < j == b or x < j == y else matched[j - 1] + 1
        symbols = j - i - (b - a) - (y - x) + (a < b) + (x < y)
        if valid[start, end] and symbols > (MOST_SYMBOLS if a < b else MOST_TOKENS):
            first = (starts[a], ends[b]) if a < b else (end, end)
            second = (starts[x], ends[y]) if x < y else (end, end)
            for column, edge in enumerate((start, end, *first, *second)):
                where[count, column], there[count, column] = where[row, column], edge
            count += 1
    return where[:count], there[:count]
