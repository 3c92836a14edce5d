"""Bottom-up search over the input's spans, by lazy cube pruning (Huang and Chiang, 2007).

An *item* is a translation of a span, known by its first and last few words: all that can still
change its score. An *arc* is one way to make an item, from an edge and items for the edge's slots.
"""

from heapq import heapify, heappop, heappush
from typing import NamedTuple

import numpy as np

from alignment.examples.hashing import mix
from alignment.examples.vocabulary import SLOT_2, STOP
from alignment.kernels import kernel, leaf, vectorised_leaf, wide
from ebmt.clauses.agreement import opening_odds, verbless
from ebmt.generator.edges import Edges
from ebmt.generator.features import Feature as F
from ebmt.generator.fluency import AT_START, NO_HISTORY, Fluency, after, word_score
from ebmt.generator.repeats import repeat_score
from ebmt.models.ngram import HISTORY

ITEM = np.dtype(
    [
        ("score", "f8"),
        ("estimate", "f8"),  # The part of the score that rests on its first words' short history.
        ("state", "i8"),  # A hash of the fields below.
        ("bits", "i8"),  # What its marks show.
        ("length", "i4"),  # Up to HISTORY + 1.
        ("first", "i4", (HISTORY,)),
        ("first_links", "i4", (HISTORY,)),
        ("last", "i4", (HISTORY,)),  # The latest first.
        ("opens", "?"),  # Whether it starts as a question does.
        ("arc", "i4"),  # The head of the list of its arcs.
    ],
    align=True,
)
ARC = np.dtype([("score", "f8"), ("edge", "i4"), ("items", "i4", (2,)), ("next", "i4")], align=True)
_BEAM = 4.0  # Nothing is tried whose estimate is this far below the span's best.
# How much of the sentence a span is. One that lacks only its last marks can tell how it will start.
_PART, _MOST, _WHOLE = range(3)
_EMPTY = 1000.0  # What it costs to say nothing at all.
_Candidate = tuple[float, int, int, int]  # Minus its estimate, its edge, its items' ranks.


class Forest(NamedTuple):
    items: np.ndarray
    arcs: np.ndarray
    top: np.ndarray  # The items of the whole sentence, best first.


class _Chart(NamedTuple):
    items: np.ndarray
    arcs: np.ndarray
    ranges: np.ndarray  # Shape: (tokens + 1, tokens + 1, 2). Each span's items, best first.
    own: np.ndarray  # Each edge's own score.
    hoped: np.ndarray  # That, plus an estimate for its words before its slots are filled.
    memo: np.ndarray  # For `word_score`.


@kernel
def search(edges: Edges, models: Fluency, valid: np.ndarray, pops: int) -> Forest:
    size = len(valid) - 1
    room = np.count_nonzero(valid) * pops + 1
    items, arcs = np.zeros(room, ITEM), np.zeros(room, ARC)
    memo = np.zeros((1 << (13 if size < 16 else 15), 2))
    own, hoped = _edge_scores(edges, models, memo, items)
    ranges = np.zeros((size + 1, size + 1, 2), np.int64)
    chart = _Chart(items, arcs, ranges, own, hoped, memo)
    heads, following = _edges_by_span(edges, size)
    start = wide(0)
    for width in range(1, size + 1):
        for i in range(size - width + 1):
            if valid[i, i + width]:
                queue = _corners(chart, edges, models.weights, heads[i, i + width], following)
                reach = (
                    _WHOLE if width == size else _MOST if i == 0 and width >= size - 2 else _PART
                )
                end = _fill(chart, edges, models, queue, start, pops, reach)
                ranges[i, i + width, 0], ranges[i, i + width, 1] = start, end
                start += pops
    return Forest(items, arcs, np.arange(ranges[0, size, 0], ranges[0, size, 1]))


@kernel
def _corners(
    chart: _Chart, edges: Edges, weights: np.ndarray, first: int, following: np.ndarray
) -> list[_Candidate]:
    """A heap of each edge of a span with the best items for its slots."""
    queue, edge = [(0.0, 0, 0, 0) for _ in range(0)], first
    while edge >= 0:
        score = _hope(chart, edges, weights, edge, 0, 0)
        if score > -np.inf:
            queue.append((-score, edge, 0, 0))
        edge = following[edge]
    heapify(queue)
    return queue


@kernel
def _fill(
    chart: _Chart,
    edges: Edges,
    models: Fluency,
    queue: list[_Candidate],
    start: int,
    pops: int,
    reach: int,
) -> int:
    """Try a span's best candidates. Its items and arcs begin at `start`; returns the items' end."""
    items, ranges, places = chart.items, chart.ranges, edges.places
    end, floor = start, -np.inf
    for number in range(start, start + pops):
        if not queue or -queue[0][0] < floor:
            break
        _, edge, x, y = heappop(queue)
        left = ranges[places[edge, 2], places[edge, 3], 0] + x
        right = ranges[places[edge, 4], places[edge, 5], 0] + y
        _combine(edges, models, chart.memo, edge, items, left, right, end, reach)
        items[end].score += chart.own[edge]
        arc = chart.arcs[number]
        arc.score, arc.edge, arc.items[0], arc.items[1] = items[end].score, edge, left, right
        floor = max(floor, arc.score - _BEAM * (1 + 3 * (reach == _WHOLE)))
        end = _file(items, start, end, chart.arcs, number)
        # Each point of the cube has one predecessor, so none is pushed twice.
        for down in range(2 if y == 0 else 1):
            score = _hope(chart, edges, models.weights, edge, x + down, y + 1 - down)
            if score > -np.inf:
                heappush(queue, (-score, edge, x + down, y + 1 - down))
    return end


@kernel
def _edges_by_span(edges: Edges, size: int) -> tuple[np.ndarray, np.ndarray]:
    """Linked lists: the first edge of each span, and the next of each edge."""
    heads, following = np.full((size + 1, size + 1), -1), np.empty(len(edges.places), np.int64)
    for edge in range(len(following)):
        if edges.allowed[edge]:
            i, j = edges.places[edge, 0], edges.places[edge, 1]
            following[edge], heads[i, j] = heads[i, j], edge
    return heads, following


@kernel
def _edge_scores(
    edges: Edges, models: Fluency, memo: np.ndarray, items: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Each edge's own score, and that plus an estimate for its words with the slots open."""
    own, hoped = np.zeros(len(edges.places)), np.zeros(len(edges.places))
    for edge in range(len(own)):
        if edges.allowed[edge]:
            own[edge] = _dot(edges.features[edge], models.weights)
            _combine(edges, models, memo, edge, items, wide(-1), wide(-1), wide(0), wide(_PART))
            hoped[edge] = own[edge] + items[0].score
    return own, hoped


@vectorised_leaf
def _dot(features: np.ndarray, weights: np.ndarray) -> float:
    total = np.float32(0)
    for k in range(len(features)):
        total += features[k] * weights[k]
    return float(total)


@leaf
def _hope(chart: _Chart, edges: Edges, weights: np.ndarray, edge: int, x: int, y: int) -> float:
    """An estimate for an edge with the xth and yth best items; -inf if there are not so many."""
    total, bits = chart.hoped[edge], edges.bits[edge]
    for slot in range(2, 6, 2):
        rank = x if slot == 2 else y
        a, b = edges.places[edge, slot], edges.places[edge, slot + 1]
        if a < b and chart.ranges[a, b, 0] + rank < chart.ranges[a, b, 1]:
            part = chart.items[chart.ranges[a, b, 0] + rank]
            total += part.score + repeat_score(edges.expected.gains, bits & part.bits, weights)
            bits |= part.bits
        elif a < b or rank:
            return -np.inf
    return total


@leaf
def _combine(
    edges: Edges,
    models: Fluency,
    memo: np.ndarray,
    edge: int,
    items: np.ndarray,
    left: int,
    right: int,
    target: int,
    reach: int,
) -> None:
    """Put an edge's words and its slots' items together as item `target`. -1 leaves a slot open."""
    out, history = items[target], AT_START if reach == _WHOLE else NO_HISTORY
    score = estimate = 0.0
    length = state = 0
    bits, opens = edges.bits[edge], False
    for at in range(edges.starts[edge], edges.starts[edge + 1]):
        is_slot = edges.words[at] <= SLOT_2
        if is_slot and left < 0:
            history = NO_HISTORY
            continue
        part = items[(right if edges.words[at] == SLOT_2 else left) if is_slot else target]
        if length == 0:
            opens = part.opens if is_slot else edges.opens[at]
        # A slot's first words are scored again, now that more is known of what precedes them.
        for k in range(min(part.length, HISTORY) if is_slot else 1):
            word = wide(part.first[k] if is_slot else edges.words[at])
            token = wide(part.first_links[k] if is_slot else edges.links[at])
            value = word_score(models, memo, word, token, history)
            if length < HISTORY:
                out.first[length], out.first_links[length] = word, token
                estimate, state = estimate + value, mix(state, word << 32 | token)
            score, length, history = score + value, length + 1, after(word, history)
        if is_slot:
            score += part.score - part.estimate
            score += repeat_score(edges.expected.gains, bits & part.bits, models.weights)
            bits |= part.bits
            if part.length > HISTORY:
                last, length = part.last, length + 1
                history = wide(last[0]), wide(last[1]), wide(last[2]), wide(last[3])
    if reach == _WHOLE:
        score += word_score(models, memo, wide(STOP), len(models.contexts) - 1, history)
        score += verbless(edges.expected, bits) * models.weights[F.VERBLESS.value]
        score -= _EMPTY * (length == 0)
    if reach != _PART:
        opening = opens * opening_odds(edges.expected, bits) * models.weights[F.OPENING.value]
        score, estimate = score + opening, estimate + opening
    for k in range(HISTORY):
        out.last[k], state = history[k], mix(state, history[k])
    out.length = min(length, HISTORY + 1)
    out.score, out.estimate, out.bits, out.opens = score, estimate, bits, opens
    out.state = mix(mix(state, 2 * out.length + opens), bits)


@leaf
def _file(items: np.ndarray, start: int, new: int, arcs: np.ndarray, arc: int) -> int:
    """Merge item `new` into the sorted items [start, new), and return where those now end."""
    place, end = start, new + 1
    while items[place].state != items[new].state:
        place += 1
    arcs[arc].next = items[place].arc if place < new else -1
    items[new].arc = items[place].arc = arc
    if place < new:
        end = new
        if items[new].score <= items[place].score:
            return end
    spare = len(items) - 1
    items[spare] = items[new]
    while place > start and items[place - 1].score < items[spare].score:
        items[place] = items[place - 1]
        place -= 1
    items[place] = items[spare]
    return end
