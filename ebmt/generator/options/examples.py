"""Options from examples: the stored ones, and those cut from similar pairs."""

import numpy as np

from alignment.examples import columns as c
from alignment.examples.key_filter import key_filter, may_hold
from alignment.examples.patterns import MOST_SYMBOLS, MOST_TOKENS, pattern_keys, places
from alignment.examples.records import EXAMPLE, WORD, ExampleTable, Origin, tenths
from alignment.support.kernels import inlined, kernel, leaf, wide
from ebmt.generator.options.fuzzy_repair import Cut
from ebmt.generator.options.packing import Options

_MOST_COST = 36  # A stored example this much less likely than its pattern's best is not offered.


@kernel
def input_patterns(japanese: np.ndarray, valid: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The place and the key of every pattern of an input."""
    where = places(valid, valid, np.ones(len(japanese), np.bool_), MOST_TOKENS, MOST_SYMBOLS)
    return where, pattern_keys(japanese[:, c.WORD], where)


def example_options(
    japanese: np.ndarray,
    where: np.ndarray,
    keys: np.ndarray,
    is_stored: np.ndarray,
    stored: ExampleTable,
    cut: Cut,
) -> Options:
    found = is_stored | may_hold(key_filter(cut.table.keys), keys)
    where, keys = where[found], keys[found]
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
    """An example on both tables is offered once, with its stored counts and its similarity."""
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
                # It was too rare to be stored: weigh it against all its rivals, not a few.
                example, total = out.examples[size - 1], stored.examples[start].total
                rivals = max(0, wide(total) - wide(example.total))
                example.forward, example.total = tenths((example.forward + rivals) / 10), total
        for option in range(first, size):
            for column in range(6):
                out.places[option, column] = where[row, column]
    return size, length


@inlined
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


@inlined
def _append(
    table: ExampleTable, index: int, out: Options, size: int, length: int
) -> tuple[int, int]:
    out.examples[size] = table.examples[index]
    for word in range(table.word_starts[index], table.word_starts[index + 1]):
        out.words[length] = table.words[word]
        length += 1
    return size + 1, length


@kernel
def served(examples: Options, size: int) -> np.ndarray:
    """Whether some example renders each token alone."""
    found = np.zeros(size, np.bool_)
    for place in examples.places:
        found[place[0]] |= place[1] == place[0] + 1
    return found
