"""Rescoring a forest with a table of n-grams. Its items already hold the words at their ends."""

import numpy as np

from alignment.examples.vocabulary import SLOT_2, START, STOP
from alignment.support.kernels import inlined, kernel, wide
from ebmt.generator.search.edges import Edges
from ebmt.generator.search.forest import Forest
from ebmt.generator.search.kbest import ngram_key
from ebmt.models.ngram import HISTORY

_GAP = -1  # In place of the words of a slot that lie between its ends.


@kernel
def rescored(
    forest: Forest, edges: Edges, order: int, keys: np.ndarray, gains: np.ndarray
) -> Forest:
    """The forest, with each derivation's score raised by the gains of its n-grams.

    `keys` are sorted: see `ngram_keys`. A derivation with any other n-gram scores minus infinity.
    """
    first, end = forest.ranges[0, -1, 0], forest.ranges[0, -1, 1]
    items, arcs = forest.items[:end].copy(), forest.arcs.copy()
    words = np.empty(edges.words.size + 6 * HISTORY, np.int32)
    for item in range(end):
        best, number = -np.inf, wide(items[item].arc)
        while number >= 0:
            arc = arcs[number]
            for below in arc["items"]:
                arc.score += items[below].score - forest.items[below].score if below >= 0 else 0
            if arc.score > -np.inf:
                size = _junctions(items, edges, arc, order, item >= first, words)
                arc.score += _gain(words[:size], order, keys, gains)
            best, number = max(best, arc.score), wide(arc.next)
        items[item].score = best
    return Forest(items, arcs, forest.ranked, forest.ranges)


@inlined
def _junctions(
    items: np.ndarray, edges: Edges, arc: np.void, order: int, is_whole: bool, out: np.ndarray
) -> int:
    """Write out an arc's words and the ends of its slots, and return their number."""
    size, edge = (order - 1) * is_whole, edges.rows[arc["edge"]]
    out[:size] = START
    for at in range(edge.start, edge.end):
        word = edges.words[at].id
        if word > SLOT_2:
            out[size], size = word, size + 1
            continue
        part = items[arc["items"][word]]
        for k in range(min(part.length, order - 1)):
            out[size], size = part.first[k], size + 1
        if part.length >= order:
            out[size], size = _GAP, size + 1
            for k in range(order - 2, -1, -1):
                out[size], size = part.last[k], size + 1
    out[size] = STOP
    return size + is_whole


@inlined
def _gain(words: np.ndarray, order: int, keys: np.ndarray, gains: np.ndarray) -> float:
    total, run = 0.0, 0
    for end in range(len(words)):
        run = 0 if words[end] == _GAP else run + 1
        if run >= order:
            key = ngram_key(words, end, order)
            row = np.searchsorted(keys, key)
            total += gains[row] if row < len(keys) and keys[row] == key else -np.inf
    return total
