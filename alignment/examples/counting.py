"""Counting instances into examples, over a whole corpus or over a few similar pairs."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from alignment.examples import columns as c
from alignment.examples import cutting
from alignment.examples.columns import Bitext
from alignment.examples.cutting import INSTANCE, MOST_VARIANTS
from alignment.examples.patterns import MOST_SYMBOLS, MOST_TOKENS, pattern_keys, places
from alignment.examples.records import EXAMPLE, WORD, Shelf, tenths
from alignment.kernels import inlined, kernel, wide

_BEST = 20  # Examples kept for each pattern.
_SHORT = 3  # A pattern seen once is stored only if it has no slots and at most this many tokens.
# From this many tokens on, an example with slots that was seen once is not stored either.
_LARGE = 2_000_000
_TOKENS_PER_SHARD = 600_000  # Bounds the memory that the instances of one pass take.
_WHOLE = 840  # One occurrence, in units that its variants can share.


def corpus_shelves(bitext: Bitext, jobs: int, advance: Callable[[float], None]) -> Iterator[Shelf]:
    """The examples worth storing, in shards of ascending keys."""
    size = 1 << (48 * len(bitext.japanese) + 1024).bit_length()
    seen = np.zeros(min(size, 1 << 29), np.uint8)
    _count_patterns(bitext, seen)
    bits = max(1, (len(bitext.japanese) // _TOKENS_PER_SHARD).bit_length())

    def count(shard: int) -> tuple[Shelf, np.ndarray, np.ndarray]:
        instances = _shard_instances(bitext, seen, bits, shard)
        counted = tally(bitext, instances, _BEST, 1 + (len(bitext.japanese) >= _LARGE))
        advance(1 / (1 << bits))
        return counted

    with ThreadPoolExecutor(jobs) as pool:
        shards = list(pool.map(count, range(-(1 << bits - 1), 1 << bits - 1)))
    shares = np.concatenate([share for _, _, share in shards])
    _, english = np.unique(np.concatenate([hashes for _, hashes, _ in shards]), return_inverse=True)
    costs = 10 * np.log((np.bincount(english, shares) + _WHOLE / 2)[english] / shares)
    done = 0
    for shelf, hashes, _ in shards:
        shelf.examples["backward"] = np.minimum(costs[done : done + len(hashes)] + 0.5, 255)
        done += len(hashes)
        yield shelf


@inlined
def pair_of(bitext: Bitext, index: int) -> tuple[np.ndarray, np.ndarray]:
    start, end = bitext.offsets[index], bitext.offsets[index + 1]
    return bitext.japanese[start[0] : end[0]], bitext.english[start[1] : end[1]]


@kernel
def pair_patterns(
    japanese: np.ndarray, images: np.ndarray, usable: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The places and keys of a pair's patterns that the alignment allows."""
    allowed = images[:, :, 1] > 0
    where = places(allowed, allowed, usable, MOST_TOKENS, MOST_SYMBOLS)
    return where, pattern_keys(japanese[:, c.WORD], where)


@kernel
def _count_patterns(bitext: Bitext, seen: np.ndarray) -> None:
    """Count up to two by hash alone. A collision only keeps a pattern that could have gone."""
    for index in range(len(bitext.ids)):
        japanese, english = pair_of(bitext, index)
        images = cutting.consistent_spans(japanese, english)
        for key in pair_patterns(japanese, images, np.ones(len(japanese), np.bool_))[1]:
            seen[key & (len(seen) - 1)] = min(2, seen[key & (len(seen) - 1)] + 1)


@kernel
def _shard_instances(bitext: Bitext, seen: np.ndarray, bits: int, shard: int) -> np.ndarray:
    found, count = np.empty(1 << 12, INSTANCE), 0
    for index in range(len(bitext.ids)):
        japanese, english = pair_of(bitext, index)
        images = cutting.consistent_spans(japanese, english)
        where, keys = pair_patterns(japanese, images, np.ones(len(japanese), np.bool_))
        wanted = keys >> (64 - bits) == shard
        for row in range(len(keys)):
            short = where[row, 2] == where[row, 1] and where[row, 1] - where[row, 0] <= _SHORT
            wanted[row] = wanted[row] and (short or seen[keys[row] & (len(seen) - 1)] > 1)
        found, count = collect(bitext, index, images, where, keys, wanted, found, count)
    return found[:count]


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
    japanese, english = pair_of(bitext, index)
    for row in range(len(keys)):
        if not wanted[row]:
            continue
        if count + MOST_VARIANTS >= len(found):
            larger = np.empty(len(found) * 3 // 2 + MOST_VARIANTS, INSTANCE)
            for instance in range(count):
                larger[instance] = found[instance]
            found = larger
        for _ in range(cutting.cut(japanese, english, images, where[row], found[count:])):
            found[count].key, found[count].sentence = keys[row], index
            count += 1
    return found, count


def tally(
    bitext: Bitext, instances: np.ndarray, best: int, least: int = 1
) -> tuple[Shelf, np.ndarray, np.ndarray]:
    """The best examples of each pattern, and for each its English hash and fractional count.

    One with slots must have been seen `least` times.
    """
    order = np.argsort(instances["key"] * -7046029254386353131 + instances["english"])
    groups = _groups(bitext, instances, order)
    keys = instances["key"][groups[:, _CHOSEN]]
    merit = np.log(groups[:, _SHARE]) - groups[:, _COST] / 100
    return _shelve(bitext, instances, groups, np.lexsort((-merit, keys)), best, least)


# Columns that describe the instances of one example.
_CHOSEN, _COST, _SHARE, _COUNT, _FIRST, _LAST, _SLOT_1, _SLOT_2 = range(8)


@kernel
def _groups(bitext: Bitext, instances: np.ndarray, order: np.ndarray) -> np.ndarray:
    """One row for each run of equal instances. The best explained one is chosen to speak for it."""
    groups, row = np.zeros((len(order), 8), np.int32), -1
    for index in order:
        instance = instances[index]
        japanese, english = pair_of(bitext, instance.sentence)
        forward, backward = cutting.lexical_costs(japanese, english, instance)
        chosen = instances[groups[max(row, 0), _CHOSEN]]
        if row < 0 or chosen.key != instance.key or chosen.english != instance.english:
            row += 1
            groups[row, _COST] = groups[row, _FIRST] = 1 << 30
        group = groups[row]
        if (forward + backward, index) < (wide(group[_COST]), wide(group[_CHOSEN])):
            group[_CHOSEN], group[_COST] = index, forward + backward
        share = int(_WHOLE * bitext.weights[instance.sentence] / instance.variants)
        group[_SHARE] = min(group[_SHARE] + share, 1 << 30)
        group[_COUNT] += 1
        group[_FIRST] = min(group[_FIRST], instance.sentence)
        group[_LAST] = max(group[_LAST], instance.sentence)
        group[_SLOT_1] |= japanese[wide(instance.place[3]) - 1, c.CATEGORY]
        group[_SLOT_2] |= japanese[wide(instance.place[5]) - 1, c.CATEGORY]
    return groups[: row + 1]


@kernel
def _shelve(
    bitext: Bitext,
    instances: np.ndarray,
    groups: np.ndarray,
    order: np.ndarray,
    best: int,
    least: int,
) -> tuple[Shelf, np.ndarray, np.ndarray]:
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
            if group[_COUNT] < least and instance.place[2] < instance.place[3]:
                continue
            japanese, english = pair_of(bitext, instance.sentence)
            cutting.describe(japanese, english, instance, example, words[word_starts[kept] :])
            example.first, example.last = bitext.ids[group[_FIRST]], bitext.ids[group[_LAST]]
            example.categories[0], example.categories[1] = group[_SLOT_1], group[_SLOT_2]
            example.forward = tenths(np.log((total + _WHOLE / 2) / group[_SHARE]))
            example.count = tenths(np.log(group[_COUNT]))
            example.total = tenths(np.log(total / _WHOLE))
            hashes[kept], shares[kept] = instance.english, group[_SHARE]
            word_starts[kept + 1] = word_starts[kept] + example.length
            kept += 1
        if kept > starts[patterns]:
            patterns += 1
            starts[patterns] = kept
        start = end
    shelf = Shelf(
        keys[:patterns].copy(),
        starts[: patterns + 1].copy(),
        examples[:kept].copy(),
        word_starts[: kept + 1].copy(),
        words[: word_starts[kept]].copy(),
    )
    return shelf, hashes[:kept].copy(), shares[:kept].copy()
