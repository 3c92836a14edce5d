"""Lexical evidence: each word's log odds that a pair of sentences is a translation.

A word whose key is on the other side counts for the pair, the more so the rarer the key is
nearby. One with no key there counts against it, the more so the more often it usually matches.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from alignment.sentences.sides import Floats, Integers, Side, Spans
from alignment.support.kernels import inlined, kernel

_NEIGHBOURS = 10  # Sentences on either side. A name that is in them all tells none of them apart.
_DISTANT_WORDS = 200  # What the whole text's rates are worth beside the neighbours'.


class KeyIndex(NamedTuple):
    """The keys in each sentence of one side, for the other side's words to look up."""

    starts: Integers  # (sentences + 1,) into the next three.
    keys: NDArray[np.int32]
    counts: NDArray[np.int32]
    rates: Floats  # How often a word nearby has the key.
    word_starts: Integers  # (sentences + 1,)
    # (keys,) Zero between calls. Clearing them for each call would cost more than a short
    # document's whole lattice.
    rate_of: Floats
    count_of: NDArray[np.int32]


def key_index(side: Side, key_count: int) -> KeyIndex:
    held = side.sentence_keys(key_count)
    starts, keys = held.indptr.astype(np.int64), held.indices.astype(np.int32)
    rates = _local_rates(starts, keys, side.starts, side.key_rates(key_count))
    scratch = np.zeros(key_count), np.zeros(key_count, np.int32)
    return KeyIndex(starts, keys, held.data, rates, side.starts, *scratch)


@kernel
def _local_rates(
    starts: Integers, keys: NDArray[np.int32], words: Integers, usual: Floats
) -> Floats:
    sentences = len(starts) - 1
    counts, rates = np.zeros(len(usual)), np.zeros(len(keys))
    first = end = 0
    for sentence in range(sentences):
        new_first = max(sentence - _NEIGHBOURS, 0)
        new_end = min(sentence + _NEIGHBOURS + 1, sentences)
        for key in keys[starts[end] : starts[new_end]]:
            counts[key] += 1
        for key in keys[starts[first] : starts[new_first]]:
            counts[key] -= 1
        first, end = new_first, new_end
        for entry in range(starts[sentence], starts[sentence + 1]):
            elsewhere = counts[keys[entry]] - 1 + _DISTANT_WORDS * usual[keys[entry]]
            rates[entry] = elsewhere / (words[end] - words[first] + _DISTANT_WORDS)
    return rates


@kernel
def clause_evidence(
    side: Side, index: KeyIndex, spans: Spans, backwards: bool
) -> tuple[Integers, Integers, Floats]:
    """The span, number and log odds of each clause of each span, in the order of reading.

    Words use up the keys that they find, so a clause earns nothing by repeating one already read.
    """
    total = (side.clauses[spans[:, 1]] - side.clauses[spans[:, 0]]).sum()
    pairs, clauses, evidence = np.empty(total, np.int64), np.empty(total, np.int64), np.zeros(total)
    done = 0
    for pair in range(len(spans)):
        first, end = side.clauses[spans[pair, 0]], side.clauses[spans[pair, 1]]
        entries = range(index.starts[spans[pair, 2]], index.starts[spans[pair, 3]])
        size = index.word_starts[spans[pair, 3]] - index.word_starts[spans[pair, 2]]
        for entry in entries:
            index.rate_of[index.keys[entry]] = index.rates[entry]
            index.count_of[index.keys[entry]] += index.counts[entry]
        for step in range(end - first):
            clause = end - 1 - step if backwards else first + step
            pairs[done], clauses[done] = pair, clause
            evidence[done] = _clause_odds(side, clause, index.rate_of, index.count_of, size)
            done += 1
        for entry in entries:
            index.count_of[index.keys[entry]] = 0
    return pairs, clauses, evidence


@inlined
def _clause_odds(
    side: Side, clause: int, rates: Floats, counts: NDArray[np.int32], size: int
) -> float:
    total = 0.0
    for place in range(side.clause_starts[clause], side.clause_starts[clause + 1]):
        word, best, found = side.words[place], 0.0, -1
        for entry in range(side.key_starts[word], side.key_starts[word + 1]):
            key = side.keys[entry]
            if counts[key]:
                odds = side.strengths[entry] / -math.expm1(-rates[key] * size)
                if odds > best:
                    best, found = odds, key
        if found >= 0:
            counts[found] -= 1
        total += math.log(1 - side.match_rates[word] + best)
    return total
