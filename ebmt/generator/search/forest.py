"""The translation forest that the search builds.

An *item* is a hypothesis for a span. Its state holds all that can still change its score, chiefly
its first and last few words. An *arc* is one way to derive an item: a hyperedge with an item for
each of its slots.
"""

from typing import NamedTuple

import numpy as np

from alignment.support.kernels import folded, leaf, wide
from ebmt.models.ngram import HISTORY

ITEM = np.dtype(
    [
        ("score", "f8"),
        ("future_cost", "f8"),  # An estimate of the score of the jumps to it and from it.
        ("prefix_score", "f8"),  # Of its first words, whose history is not yet known.
        ("state", "i8"),  # A hash of the fields below.
        ("bits", "i8"),  # Its frame tags: see `agreement.bit`.
        ("first", "i4", (HISTORY,)),
        ("last", "i4", (HISTORY,)),  # The latest first.
        ("first_tokens", "i2", (HISTORY,)),
        ("entry", "i2"),  # The tokens of its first and last word that has a link, or -1.
        ("exit", "i2"),
        ("length", "i2"),  # Up to HISTORY + 1.
        ("opening", "i1"),  # That of its first word.
        ("arc", "i4"),  # The head of the list of its arcs.
    ],
    align=True,
)
ARC = np.dtype([("score", "f8"), ("edge", "i4"), ("items", "i4", (2,)), ("next", "i4")], align=True)
MOST_ITEMS = 1 << 10  # In one span.
BUCKETS = 2 * MOST_ITEMS


class Forest(NamedTuple):
    items: np.ndarray  # The last is scratch.
    arcs: np.ndarray
    ranked: np.ndarray  # The numbers of the items, span by span, best first.
    ranges: np.ndarray  # Shape: (tokens + 1, tokens + 1, 2). Each span's part of `ranked`.

    @property
    def top(self) -> np.ndarray:
        """The items of the whole sentence, best first."""
        return self.ranked[slice(*self.ranges[0, -1])]


@folded
def in_slot(forest: Forest, place: np.ndarray, slot: int, rank: int) -> int:
    """The item of this rank for a slot, or -1 if there are not so many."""
    a, b = place[2 + 2 * slot], place[3 + 2 * slot]
    at = forest.ranges[a, b, 0] + rank
    return wide(forest.ranked[at]) if at < forest.ranges[a, b, 1] else -1


@folded
def recombine(forest: Forest, buckets: np.ndarray, start: int, new: int, arc: int) -> int:
    """Recombine item `new` with one in the same state in [start, new), or keep it.

    Either gets `arc`. Returns where the span's items now end.
    `buckets` is an open-addressed table of items by state, where those before `start` are gaps.
    """
    items = forest.items
    at = items[new].state & (BUCKETS - 1)
    while buckets[at] >= start and items[buckets[at]].state != items[new].state:
        at = (at + 1) & (BUCKETS - 1)
    is_new = buckets[at] < start
    if is_new:
        buckets[at], items[new].arc = new, -1
    kept = items[buckets[at]]
    forest.arcs[arc].next, kept.arc = kept.arc, arc
    kept.score = max(kept.score, items[new].score)
    return new + is_new


@leaf
def rank_items(items: np.ndarray, ranked: np.ndarray, start: int, end: int) -> None:
    """Sort a span's items by score plus future cost. They come nearly sorted, hence insertion."""
    for item in range(start, end):
        place, estimate = item, items[item].score + items[item].future_cost
        while place > start:
            above = items[ranked[place - 1]]
            if above.score + above.future_cost >= estimate:
                break
            ranked[place], place = ranked[place - 1], place - 1
        ranked[place] = item
