"""An n-gram language model with interpolated modified Kneser-Ney smoothing (Chen and Goodman).

The model is one open-addressed table. An n-gram is hashed from its last word backwards, so a
look-up extends its history one word at a time and stops at the first miss. An entry holds 22 bits
of the hash, so about one unseen n-gram in a million is taken for another.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from alignment.examples.vocabulary import START, STOP
from alignment.support.hashing import mix
from alignment.support.kernels import inlined, kernel, wide

ORDER = 5
HISTORY = ORDER - 1
UNKNOWN = -1  # The word that the model's leftover probability goes to.
PER_NAT = 32  # Costs are stored as whole numbers of these.
# The low bits of `check` are the cost, and the rest are from the hash. 0 marks a gap.
ENTRY = np.dtype([("check", "<u4"), ("backoff", "u1")])
_COST = (1 << 10) - 1


class _Grams(NamedTuple):
    """The distinct n-grams of one length in a text."""

    length: int
    keys: np.ndarray  # Shape: (grams,). Their hashes.
    ends: np.ndarray  # Shape: (grams,). A word at which each ends.
    ids: np.ndarray  # Shape: (words,). Which ends at each word; -1 too early in a sentence.


def estimate(words: np.ndarray, offsets: np.ndarray) -> np.ndarray:
    """A table of ENTRY from sentences of word ids, end to end, that start at `offsets`."""
    keys, costs, backoffs = [np.array([mix(0, UNKNOWN)])], [], []
    for grams, probabilities, freed in _interpolated(*_padded(words, offsets)):
        if grams.length == 1:  # The unknown word gets what the others free, and frees all.
            costs.append(_quantised(freed / len(grams.keys), _COST))
            freed = np.ones(1)
        keys.append(grams.keys)
        costs.append(_quantised(probabilities, _COST))
        backoffs.append(_quantised(freed, 255))
    backoffs.append(np.zeros_like(costs[-1]))
    table = np.zeros(sum(map(len, keys)) * 3 // 2 + 1, ENTRY)
    # The shortest go in first, so the commonest look-ups end at their first probe.
    for entries in zip(keys, costs, backoffs, strict=True):
        _fill(table, *entries)
    return table


def _padded(words: np.ndarray, offsets: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The text with START and STOP around each sentence, and how many precede each word there."""
    lengths = np.diff(offsets) + 2
    depth = np.arange(lengths.sum()) - np.repeat(lengths.cumsum() - lengths, lengths)
    text = np.where(depth == 0, START, STOP).astype(np.int32)
    text[(depth > 0) & (depth < np.repeat(lengths, lengths) - 1)] = words
    return text, depth.clip(max=ORDER).astype(np.int8)


def _interpolated(
    text: np.ndarray, depth: np.ndarray
) -> Iterator[tuple[_Grams, np.ndarray, np.ndarray]]:
    """For each length: the n-grams, their probabilities, and what each shorter one leaves over."""
    shorter, lower = np.zeros(len(text), np.int32), None  # The one empty n-gram ends anywhere.
    lengths = _grams(text, depth)
    grams = next(lengths, None)
    while grams:
        longer = next(lengths, None)
        counts, contexts = _counts(grams, longer, depth), shorter[grams.ends - 1]
        discounts = _discounts(counts)[np.minimum(counts, 3)]
        lower = np.array([1 / len(counts)]) if lower is None else lower
        totals = np.bincount(contexts, counts, len(lower))
        freed = np.bincount(contexts, discounts, len(lower)) / totals.clip(1) + (totals == 0)
        own = (counts - discounts) / totals[contexts]
        lower = own + freed[contexts] * lower[shorter[grams.ends]]
        yield grams, lower, freed
        shorter, grams = grams.ids, longer


def _counts(grams: _Grams, longer: _Grams | None, depth: np.ndarray) -> np.ndarray:
    """After how many words each occurs; or how often, if it is the longest or starts a sentence."""
    seen = np.bincount(grams.ids[grams.ids >= 0], minlength=len(grams.keys))
    if not longer:
        return seen
    preceded = np.bincount(grams.ids[longer.ends], minlength=len(grams.keys))
    return np.where(depth[grams.ends] < grams.length, seen * (grams.length > 1), preceded)


def _grams(text: np.ndarray, depth: np.ndarray) -> Iterator[_Grams]:
    hashes = np.zeros(len(text), np.int64)
    for back in range(ORDER):
        _extend(hashes, text, back)
        ends, ids = _number(hashes, np.argsort(hashes), depth >= back)
        yield _Grams(back + 1, hashes[ends], ends, ids)


def _discounts(counts: np.ndarray) -> np.ndarray:
    """For counts of 0, 1, 2 and more. Too little text to estimate them gets the usual ones."""
    n = np.bincount(np.minimum(counts, 5), minlength=6)
    if n[1:5].all():
        y = n[1] / (n[1] + 2 * n[2])
        found = [k - (k + 1) * y * n[k + 1] / n[k] for k in (1, 2, 3)]
        if min(found) > 0:
            return np.array([0, *found])
    return np.array([0, 0.5, 1, 1.5])


def _quantised(probabilities: np.ndarray, most: int) -> np.ndarray:
    return np.rint(-PER_NAT * np.log(probabilities)).clip(0, most).astype(np.uint16)


@kernel
def _extend(rolling: np.ndarray, text: np.ndarray, back: int) -> None:
    for position in range(back, len(text)):
        rolling[position] = mix(rolling[position], text[position - back])


@kernel
def _number(hashes: np.ndarray, order: np.ndarray, fits: np.ndarray) -> tuple[np.ndarray, ...]:
    """The `ends` and `ids` of the n-grams that fit, given the order of their hashes."""
    ends, ids, count = np.empty(len(order), np.int32), np.full(len(order), -1, np.int32), 0
    for position in order:
        if fits[position]:
            if not count or hashes[position] != hashes[ends[count - 1]]:
                ends[count], count = position, count + 1
            ids[position] = count - 1
    return ends[:count].copy(), ids


@inlined
def _home(table: np.ndarray, key: int) -> tuple[int, int]:
    """Where the search for a hash starts, and its entry's `check` at the greatest cost."""
    return (((key >> 32) & 0x7FFFFFFF) * len(table)) >> 31, max(key & 0xFFFFFFFF, _COST + 1) | _COST


@kernel
def _fill(table: np.ndarray, keys: np.ndarray, costs: np.ndarray, backoffs: np.ndarray) -> None:
    for index in range(len(keys)):
        slot, check = _home(table, keys[index])
        while table[slot].check:
            slot = slot + 1 if slot + 1 < len(table) else 0
        table[slot].check, table[slot].backoff = check - _COST + costs[index], backoffs[index]


@inlined
def find(table: np.ndarray, key: int) -> int:
    """The slot of an n-gram's hash, or -1."""
    slot, check = _home(table, key)
    while wide(table[slot].check) | _COST != check:
        if not table[slot].check:
            return -1
        slot = slot + 1 if slot + 1 < len(table) else 0
    return slot


@inlined
def log_probability(table: np.ndarray, word: int, history: tuple[int, ...]) -> float:
    """The history has the latest word first, and -1 from where it is not known."""
    key = mix(0, word)
    slot = find(table, key)
    matching = slot >= 0
    cost = wide(table[slot if matching else find(table, mix(0, UNKNOWN))].check) & _COST
    context = 0
    for earlier in history:
        if earlier < 0:
            break
        key, context = mix(key, earlier), mix(context, earlier)
        slot = find(table, key) if matching else -1
        matching = slot >= 0
        if matching:
            cost = wide(table[slot].check) & _COST
            continue
        slot = find(table, context)
        if slot < 0:
            break
        cost += table[slot].backoff
    return -cost / PER_NAT
