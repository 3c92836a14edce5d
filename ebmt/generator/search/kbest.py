"""The forest's exact k-best list, filtered for variety.

A plain k-best list is mostly combinations of the same few changes. This one keeps a derivation only
if it has an n-gram that no better one has. The first derivation with some n-gram is the best one
through some arc, so the list follows from the arcs' max-marginals, and the rest is never listed.
"""

import numpy as np

from alignment.examples.vocabulary import START, STOP
from alignment.support.hashing import mix
from alignment.support.kernels import inlined, kernel, wide
from ebmt.generator.search.edges import Edges
from ebmt.generator.search.forest import Forest
from ebmt.generator.search.paths import EDGE, PARENT, SLOT_1_PIECE, word_places


@kernel
def k_best(
    forest: Forest, edges: Edges, count: int, order: int
) -> tuple[list[np.ndarray], list[float]]:
    """The `Path.pieces` and the scores of up to `count` derivations, best first.

    Each has a new n-gram of this order, which is at most `ngram.HISTORY` + 1.
    """
    first, end = forest.ranges[0, -1, 0], forest.ranges[0, -1, 1]
    chosen, best = np.full(end, -1), wide(forest.ranked[first])
    for item in forest.ranked[first:end]:
        best = wide(item) if forest.items[item].score > forest.items[best].score else best
    found, scores = [_pieces(forest, edges, best, chosen)], [forest.items[best].score]
    if count == 1:
        return found, scores
    seen = set(_ngrams_of(found[0], edges, order))
    above, detours, marginals = _max_marginals(forest)
    for number in np.argsort(-marginals, kind="mergesort"):
        chosen[:], item, arc = -1, detours[number, 0], detours[number, 1]
        while above[item, 0] >= 0:
            chosen[item], item, arc = arc, above[item, 0], above[item, 1]
        chosen[item] = arc
        pieces, known = _pieces(forest, edges, item, chosen), len(seen)
        for key in _ngrams_of(pieces, edges, order):
            seen.add(key)
        if len(seen) > known:
            found.append(pieces)
            scores.append(marginals[number])
            if len(found) == count:
                break
    return found, scores


@kernel
def _max_marginals(forest: Forest) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The outside pass. It returns three arrays.

    For each item, the item and arc above it in its best derivation: (items, 2). The detours, each
    an item with an arc that is not its best, or with any arc at the top: (detours, 2). The score
    of the best derivation through each detour.
    """
    first, end = forest.ranges[0, -1, 0], forest.ranges[0, -1, 1]
    outside, above = np.full(end, -np.inf), np.full((end, 2), -1)
    outside[first:] = 0
    detours, marginals = np.empty((len(forest.arcs), 2), np.int64), np.empty(len(forest.arcs))
    size = 0
    for item in range(end - 1, -1, -1):
        if outside[item] == -np.inf:
            continue
        arc, best = wide(forest.items[item].arc), _best_arc(forest, item)
        while arc >= 0:
            marginal = outside[item] + forest.arcs[arc].score
            if marginal > -np.inf and (arc != best or item >= first):
                detours[size, 0], detours[size, 1], marginals[size] = item, arc, marginal
                size += 1
            for below in forest.arcs[arc]["items"]:
                if below >= 0 and marginal - forest.items[below].score > outside[below]:
                    outside[below] = marginal - forest.items[below].score
                    above[below, 0], above[below, 1] = item, arc
            arc = wide(forest.arcs[arc].next)
    return above, detours[:size], marginals[:size]


@kernel
def _pieces(forest: Forest, edges: Edges, top: int, chosen: np.ndarray) -> np.ndarray:
    """The derivation of `top` in which each item takes its `chosen` arc, or its best for -1."""
    room = 2 * len(forest.ranges)
    pieces, items = np.full((room, 4), -1, np.int64), np.empty(room, np.int64)
    items[0], piece, count = top, 0, 1
    while piece < count:
        item = items[piece]
        arc = forest.arcs[chosen[item] if chosen[item] >= 0 else _best_arc(forest, item)]
        pieces[piece, EDGE], place = arc.edge, edges.rows[arc.edge].place
        for slot in range(2):
            if place[2 + 2 * slot] < place[3 + 2 * slot]:
                items[count], pieces[count, PARENT] = arc.items[slot], piece
                pieces[piece, SLOT_1_PIECE + slot], count = count, count + 1
        piece += 1
    return pieces[:count]


@inlined
def _best_arc(forest: Forest, item: int) -> int:
    arc = best = wide(forest.items[item].arc)
    while arc >= 0:
        best = arc if forest.arcs[arc].score >= forest.arcs[best].score else best
        arc = wide(forest.arcs[arc].next)
    return best


@kernel
def _ngrams_of(pieces: np.ndarray, edges: Edges, order: int) -> np.ndarray:
    positions = word_places(pieces, edges)[0]
    words = np.empty(len(positions), np.int32)
    for number, position in enumerate(positions):
        words[number] = edges.words[position].id
    return ngram_keys(words, order)


@kernel
def ngram_keys(words: np.ndarray, order: int) -> np.ndarray:
    """The hash of the n-gram that ends at each word of a sentence, and at its end."""
    keys = np.empty(len(words) + 1, np.int64)
    for end in range(len(keys)):
        keys[end] = ngram_key(words, end, order)
    return keys


@inlined
def ngram_key(words: np.ndarray, end: int, order: int) -> int:
    key = wide(0)
    for at in range(end - order + 1, end + 1):
        key = mix(key, START if at < 0 else STOP if at == len(words) else wide(words[at]))
    return key
