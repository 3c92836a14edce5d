"""Bottom-up search over the input's spans, by lazy cube pruning (Huang and Chiang, 2007)."""

from typing import NamedTuple

import numpy as np

from alignment.support.hashing import mix
from alignment.support.kernels import folded, kernel, leaf
from ebmt.generator.features.names import Feature as F
from ebmt.generator.features.stateful import StatefulModels
from ebmt.generator.search import candidates
from ebmt.generator.search.candidates import Queue
from ebmt.generator.search.edges import NEVER, Edges
from ebmt.generator.search.forest import (
    ARC,
    BUCKETS,
    ITEM,
    MOST_ITEMS,
    Forest,
    in_slot,
    rank_items,
    recombine,
)
from ebmt.generator.search.items import MOST, PART, WHOLE, combine, jumps_within

_WIDER = 2  # Widens the search of the whole sentence, since no estimate covers its start and end.
# A span of fewer tokens has fewer translations worth keeping: its pop limit is less in proportion,
# and its beam by up to a share.
_FULL_WIDTH, _NARROWING = 8, 0.3


class _Chart(NamedTuple):
    forest: Forest
    queue: Queue
    memo: np.ndarray  # For `word_score`.
    buckets: np.ndarray  # For `recombine`.
    heads: np.ndarray  # Linked lists: the first edge of each span, and the next of each edge.
    following: np.ndarray


@kernel
def search(edges: Edges, models: StatefulModels, pops: int, beam: float) -> Forest:
    """Fill the chart, with a pop limit and a beam threshold for each span."""
    size, count = len(models.contexts), len(edges.rows)
    heads, following, spans = np.full((size + 1, size + 1), -1), np.empty(count, np.int64), 0
    for number, edge in enumerate(edges.rows):
        if edge.score > NEVER:
            i, j = edge.place[0], edge.place[1]
            spans += heads[i, j] < 0
            following[number], heads[i, j] = heads[i, j], number
    room = (spans + 3 * _WIDER) * pops + 1
    forest = Forest(
        np.empty(room, ITEM),
        np.empty(room, ARC),
        np.empty(room, np.int32),
        np.zeros((size + 1, size + 1, 2), np.int32),
    )
    heap = np.empty(count + _WIDER * pops + 1, np.int64)
    queue = Queue(heap, np.empty(count), np.zeros((size + 1, 2)))
    memo, buckets = np.zeros((1 << (13 if size < 16 else 15), 2)), np.full(BUCKETS, -1)
    _fill(_Chart(forest, queue, memo, buckets, heads, following), edges, models, pops, beam)
    return forest


@leaf
def _fill(chart: _Chart, edges: Edges, models: StatefulModels, pops: int, beam: float) -> None:
    size, ranges, items, arcs = len(models.contexts), chart.forest.ranges, 0, 0
    for width in range(1, size + 1):
        for i in range(size - width + 1):
            j = i + width
            if chart.heads[i, j] < 0:
                continue
            candidates.set_future_costs(chart.queue, models.jumps, i, j)
            queued = _corners(chart, edges, models, chart.heads[i, j])
            reach = WHOLE if width == size else MOST if i == 0 and width >= size - 2 else PART
            share = _WIDER if width >= size - 1 else min(1.0, width / _FULL_WIDTH)
            limit = min(max(1, int(share * pops)), MOST_ITEMS - 1)
            margin = beam * (_WIDER if reach == WHOLE else 1 - _NARROWING * max(0.0, 1 - share))
            ranges[i, j, 0] = items
            items, arcs = _prune_span(
                chart, edges, models, queued, items, arcs, limit, margin, reach
            )
            ranges[i, j, 1] = items


@leaf
def _corners(chart: _Chart, edges: Edges, models: StatefulModels, edge: int) -> int:
    """Seed the queue with each edge of a span and its slots' best items. Returns how many."""
    forest, queue, queued, spare = chart.forest, chart.queue, 0, len(chart.forest.items) - 1
    while edge >= 0:
        combine(edges, models, chart.memo, edge, forest.items, -1, -1, spare, PART)
        queue.estimates[edge] = forest.items[spare].score
        queued = candidates.push(
            queue, queued, forest, edges, models.jumps, models.weights, edge, 0, 0
        )
        edge = chart.following[edge]
    return queued


@leaf
def _prune_span(
    chart: _Chart,
    edges: Edges,
    models: StatefulModels,
    queued: int,
    start: int,
    arcs: int,
    pops: int,
    beam: float,
    reach: int,
) -> tuple[int, int]:
    """Cube-prune one span. `start` and `arcs` count the items and arcs; returns the new counts."""
    forest, queue = chart.forest, chart.queue
    end, floor, last_arc = start, -np.inf, arcs + pops
    while arcs < last_arc and queued and candidates.best_estimate(queue) >= floor:
        (edge, x, y), queued = candidates.take(queue, queued), queued - 1
        place, item, arc = edges.rows[edge].place, forest.items[end], forest.arcs[arcs]
        left, right = in_slot(forest, place, 0, x), in_slot(forest, place, 1, y)
        combine(edges, models, chart.memo, edge, forest.items, left, right, end, reach)
        _add_jumps(chart, edges, models, edge, left, right, end, reach)
        arc.score, arc.edge, arc.items[0], arc.items[1] = item.score, edge, left, right
        floor = max(floor, item.score + item.future_cost - beam)
        end, arcs = recombine(forest, chart.buckets, start, end, arcs), arcs + 1
        # Each point of the cube has one predecessor, so none is queued twice.
        for down in range(2 if y == 0 else 1):
            queued = candidates.push(
                queue, queued, forest, edges, models.jumps, models.weights, edge,
                x + down, y + 1 - down,
            )  # fmt: skip
    rank_items(forest.items, forest.ranked, start, end)
    return end, arcs


@folded
def _add_jumps(
    chart: _Chart,
    edges: Edges,
    models: StatefulModels,
    edge: int,
    left: int,
    right: int,
    target: int,
    reach: int,
) -> None:
    """Add an item's jump scores and future cost. For the whole sentence that cost is exact."""
    items, weight = chart.forest.items, models.weights[F.JUMP.value]
    within, entry, exit = jumps_within(edges, models.jumps, edge, items, left, right)
    future_cost = chart.queue.future_cost[entry, 0] + chart.queue.future_cost[exit, 1]
    if reach == WHOLE:
        within, future_cost = within + (future_cost if entry >= 0 else models.jumps[-1, -1]), 0
    item = items[target]
    item.entry, item.exit, item.state = entry, exit, mix(item.state, (entry << 16) + exit)
    item.score, item.future_cost = item.score + weight * within, weight * future_cost
