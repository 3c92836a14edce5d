"""An n-gram language model with interpolated modified Kneser-Ney smoothing (Chen and Goodman).

The model is one open-addressed table. An n-gram is hashed from its last word backwards, so a
look-up extends its history one word at a time and stops at the first miss. An entry holds 22 bits
of the hash, so about one unseen n-gram in a million is taken for another.
"""

import numpy as np

from alignment.examples.vocabulary import START, STOP
from alignment.support.hashing import mix
from alignment.support.kernels import folded, kernel, wide
from alignment.support.kneser_ney import kneser_ney
from alignment.support.ranges import range_indices

ORDER = 5
HISTORY = ORDER - 1
UNKNOWN = -1  # The word that the model's leftover probability goes to.
PER_NAT = 32  # Costs are stored as whole numbers of these.
# The low bits of `check` are the cost, and the rest are from the hash. 0 marks a gap.
ENTRY = np.dtype([("check", "<u4"), ("backoff", "u1")])
_COST = (1 << 10) - 1


def estimate(words: np.ndarray, offsets: np.ndarray) -> np.ndarray:
    """A table of ENTRY from sentences of word ids, end to end, that start at `offsets`."""
    text, depths = _padded(words, offsets)
    hashes = np.zeros(len(text), np.int64)
    levels = kneser_ney(depths, ORDER, lambda length, _: _extended(hashes, text, length - 1))
    unigrams = next(levels)
    unknown = unigrams.backoffs / len(unigrams.keys)  # The unknown word is one more unigram.
    probabilities = unigrams.mass + unknown
    keys = [np.array([mix(0, UNKNOWN)]), unigrams.keys]
    costs = [_quantised(unknown, _COST), _quantised(probabilities, _COST)]
    backoffs = [np.zeros_like(costs[0])]
    for level in levels:
        probabilities = level.mass + level.backoffs[level.contexts] * probabilities[level.suffixes]
        keys.append(level.keys)
        costs.append(_quantised(probabilities, _COST))
        backoffs.append(_quantised(level.backoffs, 255))
    backoffs.append(np.zeros_like(costs[-1]))
    table = np.zeros(sum(map(len, keys)) * 3 // 2 + 1, ENTRY)
    # The shortest go in first, so the commonest look-ups end at their first probe.
    for entries in zip(keys, costs, backoffs, strict=True):
        _fill(table, *entries)
    return table


def _padded(words: np.ndarray, offsets: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The text with START and STOP around each sentence, and each word's distance from START."""
    lengths = np.diff(offsets) + 2
    depths = range_indices(0, lengths)
    text = np.where(depths == 0, START, STOP).astype(np.int32)
    text[(depths > 0) & (depths < np.repeat(lengths, lengths) - 1)] = words
    return text, depths.clip(max=ORDER).astype(np.int8)


def _quantised(probabilities: np.ndarray, most: int) -> np.ndarray:
    return np.rint(-PER_NAT * np.log(probabilities)).clip(0, most).astype(np.uint16)


@kernel
def _extended(hashes: np.ndarray, text: np.ndarray, back: int) -> np.ndarray:
    """Mix into each position's hash, in place, the word `back` places before it."""
    for position in range(back, len(text)):
        hashes[position] = mix(hashes[position], text[position - back])
    return hashes


@folded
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


@folded
def find(table: np.ndarray, key: int) -> int:
    """The slot of an n-gram's hash, or -1."""
    slot, check = _home(table, key)
    while wide(table[slot].check) | _COST != check:
        if not table[slot].check:
            return -1
        slot = slot + 1 if slot + 1 < len(table) else 0
    return slot


@folded
def log_probability(table: np.ndarray, word: int, history: tuple[int, ...]) -> float:
    """log p(word | history). The history has the latest word first, and -1 where unknown."""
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
