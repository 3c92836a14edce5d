"""A cache language model: the n-gram counts of added pairs, which adapt the base's own model.

Each length of history is interpolated with the next shorter as Witten and Bell do, and the base's
probability comes last. So adding or removing a sentence changes only that sentence's counts.
"""

import numpy as np

from alignment.examples.vocabulary import START, STOP
from alignment.support.hashing import mix
from alignment.support.kernels import inlined, leaf, wide

COUNTS = np.dtype(
    [
        ("key", "i8"),  # A hash of the n-gram, from its last word backwards. 0 marks a gap.
        ("count", "i4"),
        ("total", "i4"),  # How often a word follows it.
        ("types", "i4"),  # How many different words do.
    ],
    align=True,
)
# For each length of history, how many counts the shorter ones are worth for each type that follows.
# These gave the least perplexity on the dev splits of three small memories.
_SMOOTHING = 17.0, 8.0, 5.0, 3.0
_ORDER = len(_SMOOTHING)
_NO_HISTORY = 1  # The key of the empty n-gram.


class AddedNgrams:
    def __init__(self) -> None:
        self.table = np.zeros(0, COUNTS)  # Open-addressed, and never more than half full.
        self._used = 0

    def count(self, words: np.ndarray, step: int) -> None:
        """Count a sentence of word ids in, with `step` 1, or out again, with -1."""
        text = np.array([START, *words.tolist(), STOP])
        needed = self._used + _ORDER * len(text)
        if 2 * needed > len(self.table):
            old, self.table = self.table, np.zeros(2 << (2 * needed).bit_length(), COUNTS)
            _move(old, self.table)
        self._used += _count(self.table, text, step)


@inlined
def _slot(table: np.ndarray, key: int) -> int:
    """Where a key is, or else the gap where it belongs."""
    slot = key & (len(table) - 1)
    while table[slot].key != key and table[slot].key:
        slot = (slot + 1) & (len(table) - 1)
    return slot


@leaf
def _move(old: np.ndarray, new: np.ndarray) -> None:
    for entry in old:
        if entry.key:
            new[_slot(new, entry.key)] = entry


@leaf
def _count(table: np.ndarray, text: np.ndarray, step: int) -> int:
    """Returns the number of entries that it has made."""
    made = 0
    for end in range(1, len(text)):
        key, history = mix(0, text[end]), 0
        for back in range(min(_ORDER, end + 1)):
            if back:
                key, history = mix(key, text[end - back]), mix(history, text[end - back])
            ngram = table[_slot(table, key)]
            made, ngram.key = made + (ngram.key == 0), key
            context = table[_slot(table, history or _NO_HISTORY)]
            made, context.key = made + (context.key == 0), history or _NO_HISTORY
            context.types += wide(ngram.count + step > 0) - wide(ngram.count > 0)
            context.total += step
            ngram.count += step
    return made


@inlined
def adapted(table: np.ndarray, probability: float, word: int, history: tuple[int, ...]) -> float:
    """p(word | history), given the base's. The table is not empty, and -1 ends the history."""
    key, before, is_seen = mix(0, word), 0, True
    for back in range(_ORDER):
        if back:
            if history[back - 1] < 0:
                break
            key, before = mix(key, history[back - 1]), mix(before, history[back - 1])
        context = table[_slot(table, before or _NO_HISTORY)]
        if not context.total:
            break
        count = table[_slot(table, key)].count if is_seen else 0
        prior, is_seen = _SMOOTHING[back] * context.types, count > 0
        probability = (count + prior * probability) / (context.total + prior)
    return probability
