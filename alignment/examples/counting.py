"""Counting instances into an example table, over a whole corpus or a few fuzzy matches."""

import numpy as np

from alignment.examples import columns as c
from alignment.examples import cutting
from alignment.examples.columns import Bitext
from alignment.examples.cutting import MOST_VARIANTS, OCCURRENCE
from alignment.examples.patterns import MOST_SYMBOLS, MOST_TOKENS, pattern_keys, places
from alignment.examples.records import EXAMPLE, WORD, ExampleTable, tenths
from alignment.support.kernels import inlined, kernel, leaf, wide

WHOLE = 840  # The count of one occurrence, in units that divide among its variants.
_HUGE = 1 << 30

pair_of = inlined(Bitext.pair)  # For kernels, which cannot call a method.
_BEST_WITH_SLOTS = 8  # Such a pattern fits at many places, and its ninth best seldom wins.


@kernel
def pair_patterns(
    japanese: np.ndarray, images: np.ndarray, usable: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The places and keys of a pair's patterns that the alignment allows."""
    allowed = images[:, :, 1] > 0
    where = places(allowed, allowed, usable, MOST_TOKENS, MOST_SYMBOLS)
    return where, pattern_keys(japanese[:, c.WORD], where)


@kernel
def collect(
    bitext: Bitext,
    index: int,
    images: np.ndarray,
    where: np.ndarray,
    keys: np.ndarray,
    wanted: np.ndarray,
    found: np.ndarray,
    count: int,
) -> tuple[np.ndarray, int]:
    """Append the instances of one pair's wanted patterns to `found`, which grows as needed."""
    occurrences = np.empty(len(keys), OCCURRENCE)
    size = locate(index, images, where, keys, wanted, occurrences)
    return cut_all(bitext, occurrences[:size], found, count)


@leaf
def locate(
    index: int,
    images: np.ndarray,
    where: np.ndarray,
    keys: np.ndarray,
    wanted: np.ndarray,
    out: np.ndarray,
) -> int:
    """Write the occurrences of one pair's wanted patterns, and return their number."""
    count = 0
    for row in range(len(keys)):
        if wanted[row]:
            out[count].key, out[count].sentence = keys[row], index
            for column in range(6):
                start, end = where[row, column & ~1], where[row, column | 1]
                out[count].place[column] = where[row, column]
                out[count].image[column] = images[start, end, column & 1]
            count += 1
    return count


@kernel
def cut_all(
    bitext: Bitext, occurrences: np.ndarray, found: np.ndarray, count: int
) -> tuple[np.ndarray, int]:
    """Cut the occurrences, appending instances to `found` after `count`. It grows as needed."""
    for occurrence in occurrences:
        japanese, english = pair_of(bitext, occurrence.sentence)
        found = with_room(found, count, MOST_VARIANTS + 1)
        count += cutting.cut(japanese, english, occurrence, found[count:])
    return found, count


@kernel
def with_room(records: np.ndarray, count: int, more: int) -> np.ndarray:
    """The first `count` records, in an array that has room for `more`."""
    if count + more <= len(records):
        return records
    larger = np.empty(count * 3 // 2 + more, records.dtype)
    for index in range(count):
        larger[index] = records[index]
    return larger


def tally(
    bitext: Bitext, instances: np.ndarray, best: int, most_cost: int = _HUGE
) -> tuple[ExampleTable, np.ndarray, np.ndarray]:
    """The best examples of each pattern, and for each its English hash and fractional count.

    An example seen in only one sentence is pruned if its lexical cost, times its number of slots,
    is over `most_cost`.
    """
    order = np.argsort(instances["key"] * -7046029254386353131 + instances["english"])
    groups = _groups(bitext, instances, order)
    keys = instances["key"][groups[:, _CHOSEN]]
    merit = np.log(groups[:, _SHARE]) - groups[:, _COST] / 100
    return _tabulate(bitext, instances, groups, np.lexsort((-merit, keys)), best, most_cost)


# Columns that describe the instances of one example.
_CHOSEN, _COST, _SHARE, _COUNT, _FIRST, _LAST, _SLOT_1, _SLOT_2 = range(8)


@kernel
def _groups(bitext: Bitext, instances: np.ndarray, order: np.ndarray) -> np.ndarray:
    """One row for each run of equal instances. That of the lowest lexical cost represents it."""
    groups, row = np.zeros((len(order), 8), np.int32), -1
    for index in order:
        instance = instances[index]
        japanese, english = pair_of(bitext, instance.sentence)
        forward, backward = cutting.lexical_costs(japanese, english, instance)
        chosen = instances[groups[max(row, 0), _CHOSEN]]
        if row < 0 or chosen.key != instance.key or chosen.english != instance.english:
            row += 1
            groups[row, _COST] = groups[row, _FIRST] = _HUGE
        group = groups[row]
        if (forward + backward, index) < (wide(group[_COST]), wide(group[_CHOSEN])):
            group[_CHOSEN], group[_COST] = index, forward + backward
        share = int(WHOLE * bitext.weights[instance.sentence] / instance.variants)
        group[_SHARE] = min(group[_SHARE] + share, _HUGE)
        group[_COUNT] += 1
        group[_FIRST] = min(group[_FIRST], instance.sentence)
        group[_LAST] = max(group[_LAST], instance.sentence)
        group[_SLOT_1] |= japanese[wide(instance.place[3]) - 1, c.CATEGORY]
        group[_SLOT_2] |= japanese[wide(instance.place[5]) - 1, c.CATEGORY]
    return groups[: row + 1]


@kernel
def _tabulate(
    bitext: Bitext,
    instances: np.ndarray,
    groups: np.ndarray,
    order: np.ndarray,
    best: int,
    most_cost: int,
) -> tuple[ExampleTable, np.ndarray, np.ndarray]:
    size, room = len(order), 0
    for row in range(size):
        target = instances[groups[row, _CHOSEN]].target
        room += wide(target[1]) - wide(target[0])
    keys, starts = np.empty(size, np.int64), np.zeros(size + 1, np.int64)
    examples, word_starts = np.zeros(size, EXAMPLE), np.zeros(size + 1, np.int64)
    hashes, shares, words = np.empty(size, np.int64), np.empty(size), np.empty(room, WORD)
    patterns = kept = start = 0
    while start < size:
        end, total = start, 0.0
        keys[patterns] = instances[groups[order[start], _CHOSEN]].key
        while end < size and instances[groups[order[end], _CHOSEN]].key == keys[patterns]:
            end, total = end + 1, total + groups[order[end], _SHARE]
        for row in order[start : min(end, start + best)]:
            group, example = groups[row], examples[kept]
            instance = instances[group[_CHOSEN]]
            place = instance.place
            slots = (place[2] < place[3]) + (place[4] < place[5])
            if slots and kept - starts[patterns] == _BEST_WITH_SLOTS:
                break
            if group[_FIRST] == group[_LAST] and slots * group[_COST] > most_cost:
                continue
            japanese, english = pair_of(bitext, instance.sentence)
            cutting.describe(japanese, english, instance, example, words[word_starts[kept] :])
            example.first, example.last = bitext.ids[group[_FIRST]], bitext.ids[group[_LAST]]
            example.categories[0], example.categories[1] = group[_SLOT_1], group[_SLOT_2]
            example.forward = tenths(np.log((total + WHOLE / 2) / group[_SHARE]))
            example.count = tenths(np.log(group[_COUNT]))
            example.total = tenths(np.log(total / WHOLE))
            hashes[kept], shares[kept] = instance.english, group[_SHARE]
            word_starts[kept + 1] = word_starts[kept] + example.length
            kept += 1
        if kept > starts[patterns]:
            patterns += 1
            starts[patterns] = kept
        start = end
    table = ExampleTable(
        keys[:patterns].copy(),
        starts[: patterns + 1].copy(),
        examples[:kept].copy(),
        word_starts[: kept + 1].copy(),
        words[: word_starts[kept]].copy(),
    )
    return table, hashes[:kept].copy(), shares[:kept].copy()
