"""The priority queue of cube pruning. A candidate is a hyperedge with an item for each slot.

A candidate is one number, which also orders it in the heap: minus its estimated score, its edge,
and the two ranks.
"""

from typing import NamedTuple

import numpy as np

from alignment.support.kernels import folded
from ebmt.generator.features.names import Feature as F
from ebmt.generator.features.repeats import repeat_score
from ebmt.generator.search import heap
from ebmt.generator.search.edges import Edges
from ebmt.generator.search.forest import MOST_ITEMS, Forest, in_slot
from ebmt.generator.search.items import jumps_within

_RANK_BITS, _EDGE_BITS = MOST_ITEMS.bit_length(), 22
_ESTIMATE_AT, _PER_POINT = 2 * _RANK_BITS + _EDGE_BITS, 64
_LOWEST = -(1 << 62 - _ESTIMATE_AT) / _PER_POINT


class Queue(NamedTuple):
    heap: np.ndarray
    estimates: np.ndarray  # Each edge's score with an estimate for its words, its slots being open.
    future_cost: np.ndarray  # Shape: (tokens + 1, 2). The best jump into the span, and out.


@folded
def set_future_costs(queue: Queue, jumps: np.ndarray, i: int, j: int) -> None:
    """Set the future costs for span [i, j). The last row, for an unaligned item, stays zero."""
    for token in range(i, j):
        into = out_of = -np.inf
        for number in range(len(jumps) - (j - i)):
            other = number + (j - i) * (number >= i)
            into, out_of = max(into, jumps[other, token]), max(out_of, jumps[token, other])
        queue.future_cost[token, 0], queue.future_cost[token, 1] = into, out_of


@folded
def push(
    queue: Queue,
    size: int,
    forest: Forest,
    edges: Edges,
    jumps: np.ndarray,
    weights: np.ndarray,
    edge: int,
    x: int,
    y: int,
) -> int:
    """Queue an edge with its slots' xth and yth best items, if they exist. Returns the new size."""
    total, bits, place = float(queue.estimates[edge]), edges.rows[edge].bits, edges.rows[edge].place
    left, right = in_slot(forest, place, 0, x), in_slot(forest, place, 1, y)
    if (left < 0 and (x or place[2] < place[3])) or (right < 0 and (y or place[4] < place[5])):
        return size
    for item in (left, right):
        if item >= 0:
            part = forest.items[item]
            total += part.score + repeat_score(edges.expected.gains, bits & part.bits, weights)
            bits |= part.bits
    within, entry, exit = jumps_within(edges, jumps, edge, forest.items, left, right)
    total += (within + queue.future_cost[entry, 0] + queue.future_cost[exit, 1]) * weights[
        F.JUMP.value
    ]
    estimate = int(-_PER_POINT * min(-_LOWEST, max(_LOWEST, total)))
    heap.push(
        queue.heap, size, ((estimate << _EDGE_BITS | edge) << _RANK_BITS | x) << _RANK_BITS | y
    )
    return size + 1


@folded
def best_estimate(queue: Queue) -> float:
    return -(queue.heap[0] >> _ESTIMATE_AT) / _PER_POINT


@folded
def take(queue: Queue, size: int) -> tuple[int, int, int]:
    """Remove the best candidate, and return its edge and its ranks."""
    best, rank = heap.pop(queue.heap, size), (1 << _RANK_BITS) - 1
    return best >> 2 * _RANK_BITS & (1 << _EDGE_BITS) - 1, best >> _RANK_BITS & rank, best & rank
