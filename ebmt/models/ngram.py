"""An n-gram language model with interpolated modified Kneser-Ney smoothing (Chen and Goodman).

The model is one open-addressed table. An n-gram is hashed from its last word backwards, so a
look-up extends its history one word at a time and stops at the first miss.
"""

import numpy as np

from alignment.examples.hashing import mix
from alignment.examples.vocabulary import START, STOP
from alignment.kernels import inlined, kernel, wide

ORDER = 5
HISTORY = ORDER - 1
UNKNOWN = -1  # The word that the model's leftover probability goes to.
ENTRY = np.dtype([("check", "<u4"), ("cost", "<u2"), ("backoff", "<u2")])
PER_NAT = 2000  # Costs are stored as whole numbers of these.


def estimate(words: np.ndarray, offsets: np.ndarray) -> np.ndarray:
    """A table of ENTRY from sentences of word ids, end to end, that start at `offsets`."""
    text, depth = _padded(words, offsets)
    # For each order: where its distinct n-grams end, their hashes, and which one ends at each word.
    ends, hashes, ids = [], [], []
    rolling = np.zeros(len(text), np.int64)
    for length in range(ORDER):
        _extend(rolling, text, length)
        fits = np.flatnonzero(depth >= length)
        distinct, first, inverse = np.unique(rolling[fits], return_index=True, return_inverse=True)
        ends.append(fits[first])
        hashes.append(distinct)
        ids.append(np.full(len(text), -1, np.int32))
        ids[-1][fits] = inverse

    probabilities, backoffs = list[np.ndarray](), []
    for length in range(ORDER):
        at = ends[length]
        counts = np.bincount(ids[length][depth >= length], minlength=len(at))
        if length < HISTORY:  # Count contexts, except where the sentence's start leaves none.
            contexts = np.bincount(ids[length][ends[length + 1]], minlength=len(at))
            counts = np.where(depth[at] == length, counts * (length > 0), contexts)
        context = ids[length - 1][at - 1] if length else np.zeros(len(at), np.int32)
        size = len(ends[length - 1]) if length else 1
        discounts = _discounts(counts)[np.minimum(counts, 3)]
        totals = np.bincount(context, counts, size)
        freed = np.where(totals > 0, np.bincount(context, discounts, size), 1) / totals.clip(1)
        lower = probabilities[-1][ids[length - 1][at]] if length else 1 / len(at)
        probabilities.append((counts - discounts) / totals[context] + freed[context] * lower)
        backoffs.append(freed)

    unknown = backoffs[0] / len(ends[0])
    costs = _quantised(np.concatenate([unknown, *probabilities]))
    weights = _quantised(np.concatenate([[1.0], *backoffs[1:], np.ones(len(ends[-1]))]))
    table = np.zeros(len(costs) * 3 // 2 + 1, ENTRY)
    _fill(table, np.concatenate([[mix(0, UNKNOWN)], *hashes]), costs, weights)
    return table


def _padded(words: np.ndarray, offsets: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The text with START and STOP around each sentence, and each word's place in its sentence."""
    lengths = np.diff(offsets) + 2
    depth = np.arange(lengths.sum()) - np.repeat(lengths.cumsum() - lengths, lengths)
    text = np.where(depth == 0, START, STOP).astype(np.int32)
    text[(depth > 0) & (depth < np.repeat(lengths, lengths) - 1)] = words
    return text, depth


def _discounts(counts: np.ndarray) -> np.ndarray:
    """For counts of 0, 1, 2 and more. Too little text to estimate them gets the usual ones."""
    n = np.bincount(np.minimum(counts, 5), minlength=6)
    if n[1:5].all():
        y = n[1] / (n[1] + 2 * n[2])
        found = [k - (k + 1) * y * n[k + 1] / n[k] for k in (1, 2, 3)]
        if min(found) > 0:
            return np.array([0, *found])
    return np.array([0, 0.5, 1, 1.5])


def _quantised(probabilities: np.ndarray) -> np.ndarray:
    return np.rint(-PER_NAT * np.log(probabilities)).clip(0, 65535).astype(np.uint16)


@kernel
def _extend(rolling: np.ndarray, text: np.ndarray, back: int) -> None:
    for position in range(back, len(text)):
        rolling[position] = mix(rolling[position], text[position - back])


@inlined
def _home(table: np.ndarray, key: int) -> tuple[int, int]:
    """Where the search for a hash starts, and the check that its entry holds. 0 marks a gap."""
    return (((key >> 32) & 0x7FFFFFFF) * len(table)) >> 31, (key & 0xFFFFFFFF) | 1


@kernel
def _fill(table: np.ndarray, keys: np.ndarray, costs: np.ndarray, backoffs: np.ndarray) -> None:
    for index in range(len(keys)):
        slot, check = _home(table, keys[index])
        while table[slot].check:
            slot = slot + 1 if slot + 1 < len(table) else 0
        table[slot].check, table[slot].cost = check, costs[index]
        table[slot].backoff = backoffs[index]


@inlined
def find(table: np.ndarray, key: int) -> int:
    """The slot of an n-gram's hash, or -1."""
    slot, check = _home(table, key)
    while table[slot].check != check:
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
    cost = wide(table[slot if matching else find(table, mix(0, UNKNOWN))].cost)
    context = 0
    for earlier in history:
        if earlier < 0:
            break
        key, context = mix(key, earlier), mix(context, earlier)
        slot = find(table, key) if matching else -1
        matching = slot >= 0
        if matching:
            cost = wide(table[slot].cost)
            continue
        slot = find(table, context)
        if slot < 0:
            break
        cost += table[slot].backoff
    return -cost / PER_NAT
