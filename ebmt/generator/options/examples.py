"""Translation options from examples: the stored ones, and those cut from fuzzy matches."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from alignment.examples import columns as c
from alignment.examples.key_filter import key_filter, may_hold
from alignment.examples.patterns import MOST_SYMBOLS, MOST_TOKENS, pattern_keys, places
from alignment.examples.records import EXAMPLE, WORD, ExampleTable, Origin, tenths
from alignment.support.kernels import folded, kernel, leaf, wide
from ebmt.generator.features.analysis import is_removed
from ebmt.generator.inputs import Input
from ebmt.generator.options.fuzzy_repair import Cut, cut_neighbours
from ebmt.generator.options.packing import Options
from ebmt.models.added.layer import Neighbour
from ebmt.models.layer import Layer
from ebmt.models.loaded_base import LoadedBase
from storage.queries.reader import Reader

_LENT_NEIGHBOURS = 2  # From the background, which is seldom close.
_MOST_COST = 36  # A stored example this much less likely than its pattern's best is pruned.


class Examples(NamedTuple):
    """The example options of one input, with what else its fuzzy matches give."""

    options: Options
    fuzzy_ngrams: np.ndarray
    similarity: float  # Of the closest pair, from 0 to 1.


class _Patterns(NamedTuple):
    """Every pattern of an input."""

    places: np.ndarray
    keys: np.ndarray


def batch_examples(loaded: LoadedBase, reader: Reader, inputs: Sequence[Input]) -> list[Examples]:
    """The examples for each input, from two queries in all to each layer."""
    patterns = [_patterns(each.japanese, each.valid) for each in inputs]
    neighbours = _neighbours(reader, [each.nearest for each in inputs])
    for given, found in zip(inputs, neighbours, strict=True):
        found += loaded.added.neighbours(given.japanese)
    own = list(_from_layer(loaded.own, reader, inputs, patterns, neighbours))
    if loaded.background is None:
        return own
    base, layer, _ = loaded.background
    with base.reading() as below:
        nearest = [layer.index.nearest(each.japanese, _LENT_NEIGHBOURS) for each in inputs]
        lent = list(_from_layer(layer, below, inputs, patterns, _neighbours(below, nearest)))
    for each in lent:
        examples = each.options.examples
        examples["origin"] = Origin.BACKGROUND
        examples["first"], examples["last"] = -examples["first"], -examples["last"]
    return [
        ours._replace(
            options=Options.joined([ours.options, its.options]),
            similarity=max(ours.similarity, its.similarity),
        )
        for ours, its in zip(own, lent, strict=True)
    ]


def _neighbours(reader: Reader, nearest: list[list[int]]) -> list[list[Neighbour]]:
    stored = reader.encodings({sentence for ids in nearest for sentence in ids})
    return [[Neighbour(i, *stored[i], added=False) for i in ids if i in stored] for ids in nearest]


def _from_layer(
    layer: Layer,
    reader: Reader,
    inputs: Sequence[Input],
    patterns: list[_Patterns],
    neighbours: list[list[Neighbour]],
) -> Iterator[Examples]:
    are_stored = [may_hold(layer.filter, each.keys) for each in patterns]
    wanted = [each.keys[found] for each, found in zip(patterns, are_stored, strict=True)]
    keys = np.unique(np.concatenate([np.empty(0, np.int64), *wanted]))
    table = layer.examples.example_table(reader, keys)
    for given, own, is_stored, near in zip(inputs, patterns, are_stored, neighbours, strict=True):
        cut = cut_neighbours(given.japanese, given.valid, own.keys, near)
        options = _example_options(given.japanese, own, is_stored, table, cut)
        yield Examples(options, cut.fuzzy_ngrams, cut.similarity)


@kernel
def _patterns(japanese: np.ndarray, valid: np.ndarray) -> _Patterns:
    where = places(valid, valid, np.ones(len(japanese), np.bool_), MOST_TOKENS, MOST_SYMBOLS)
    return _Patterns(where, pattern_keys(japanese[:, c.WORD], where))


def _example_options(
    japanese: np.ndarray, patterns: _Patterns, is_stored: np.ndarray, stored: ExampleTable, cut: Cut
) -> Options:
    found = is_stored | may_hold(key_filter(cut.table.keys), patterns.keys)
    where, keys = patterns.places[found], patterns.keys[found]
    if len(cut.places):
        repairs = np.array(sorted({*map(tuple, cut.places.tolist())}), np.int32)
        where = np.concatenate([where, repairs])
        keys = np.concatenate([keys, pattern_keys(japanese[:, c.WORD], repairs)])
    return _options(where, keys, stored, cut.table)


@kernel
def _options(
    where: np.ndarray, keys: np.ndarray, stored: ExampleTable, similar: ExampleTable
) -> Options:
    ranges, size, length = np.zeros((len(keys), 4), np.int64), 0, 0
    for side, table in enumerate((stored, similar)):
        for row, key in enumerate(keys):
            at = np.searchsorted(table.keys, key)
            if at < len(table.keys) and table.keys[at] == key:
                start, end = table.starts[at], table.starts[at + 1]
                ranges[row, 2 * side], ranges[row, 2 * side + 1] = start, end
                size += end - start
                length += table.word_starts[end] - table.word_starts[start]
    out = Options(np.empty((size, 6), np.int32), np.empty(size, EXAMPLE), np.empty(length, WORD))
    size, length = _merge(where, ranges, stored, similar, out)
    return Options(out.places[:size], out.examples[:size], out.words[:length])


@leaf
def _merge(
    where: np.ndarray, ranges: np.ndarray, stored: ExampleTable, similar: ExampleTable, out: Options
) -> tuple[int, int]:
    """Merge two example tables into options. One in both has its stored counts and similarity."""
    size = length = 0
    for row in range(len(ranges)):
        start, end = ranges[row, 0], ranges[row, 1]
        similar_start, similar_end = ranges[row, 2], ranges[row, 3]
        twinned, first = 0, size
        for index in range(start, end):
            twin = _twin(stored, index, similar, similar_start, similar_end)
            cost = wide(stored.examples[index].forward) - stored.examples[start].forward
            if twin < 0 and cost > _MOST_COST:
                continue
            size, length = _append(stored, index, out, size, length)
            if twin >= 0:
                twinned |= 1 << (twin - similar_start)
                example, other = out.examples[size - 1], similar.examples[twin]
                example.similarity, example.first = other.similarity, other.first
                example.origin = other.origin if other.origin == Origin.ADDED else example.origin
        for index in range(similar_start, similar_end):
            if twinned >> (index - similar_start) & 1:
                continue
            size, length = _append(similar, index, out, size, length)
            if start < end and similar.examples[index].origin == Origin.SIMILAR:
                # Too rare to be stored: normalise it by its pattern's count in the whole corpus.
                example, total = out.examples[size - 1], stored.examples[start].total
                rivals = max(0, wide(total) - wide(example.total))
                example.forward, example.total = tenths((example.forward + rivals) / 10), total
        for option in range(first, size):
            for column in range(6):
                out.places[option, column] = where[row, column]
    return size, length


@folded
def _twin(stored: ExampleTable, index: int, similar: ExampleTable, start: int, end: int) -> int:
    """The example in a range of the other table that has the same English, or -1."""
    length = stored.examples[index].length
    for other in range(start, end):
        same = similar.examples[other].length == length
        for k in range(length if same else 0):
            word = similar.words[similar.word_starts[other] + k]
            own = stored.words[stored.word_starts[index] + k]
            same = same and word.id == own.id and word.frame_tag == own.frame_tag
        if same:
            return other
    return -1


@folded
def _append(
    table: ExampleTable, index: int, out: Options, size: int, length: int
) -> tuple[int, int]:
    out.examples[size] = table.examples[index]
    for word in range(table.word_starts[index], table.word_starts[index + 1]):
        out.words[length] = table.words[word]
        length += 1
    return size + 1, length


@kernel
def served(examples: Options, size: int, removed: np.ndarray) -> np.ndarray:
    """Whether an example from a remaining pair renders each token alone."""
    found = np.zeros(size, np.bool_)
    for number in range(len(examples.places)):
        token, end = examples.places[number, 0], examples.places[number, 1]
        if end == token + 1 and not found[token]:
            found[token] = not is_removed(examples.examples[number], removed)
    return found
