"""Reading translations out of a forest."""

from typing import NamedTuple

import numpy as np

from alignment.examples.vocabulary import SLOT_2
from alignment.kernels import inlined, kernel, wide
from ebmt.clauses.agreement import opening_odds, verbless
from ebmt.generator.chart import Forest
from ebmt.generator.edges import Edges
from ebmt.generator.features import Feature as F
from ebmt.generator.fluency import Fluency, sentence_features
from ebmt.generator.repeats import count_repeats

# Columns of `Path.pieces`.
EDGE, PARENT, SLOT_1_PIECE = 0, 1, 2


class Path(NamedTuple):
    """One way through the forest."""

    pieces: np.ndarray  # Shape: (pieces, 4): its edge, its parent, and the pieces in its slots.
    positions: np.ndarray  # For each output word, its place in `Edges.words`.
    owners: np.ndarray  # And its piece.
    features: np.ndarray
    score: float  # As the chart found it.


@kernel
def follow(forest: Forest, edges: Edges, models: Fluency, temperature: float, seed: int) -> Path:
    """The best path at temperature 0; above it, a random one that prefers good arcs."""
    np.random.seed(seed)
    room = 2 * edges.places[forest.arcs[forest.items[forest.top[0]].arc].edge, 1]
    pieces, chosen = np.full((room, 4), -1, np.int64), np.empty(room, np.int64)
    best = -np.inf
    for item in forest.top:
        value = forest.items[item].score + temperature * _gumbel(temperature)
        if value > best:
            best, chosen[0] = value, item
    score, count = forest.items[chosen[0]].score, 1
    features, bits = np.zeros(edges.features.shape[1]), 0
    for piece in range(room):
        if piece == count:
            break
        arc = forest.arcs[_choose(forest, chosen[piece], temperature)]
        score += arc.score - forest.items[chosen[piece]].score
        pieces[piece, EDGE] = arc.edge
        for feature in range(len(features)):
            features[feature] += edges.features[arc.edge, feature]
        count_repeats(edges.expected.gains, bits & edges.bits[arc.edge], features)
        bits |= edges.bits[arc.edge]
        for slot in range(2):
            if edges.places[arc.edge, 2 + 2 * slot] < edges.places[arc.edge, 3 + 2 * slot]:
                chosen[count], pieces[count, PARENT] = arc.items[slot], piece
                pieces[piece, SLOT_1_PIECE + slot], count = count, count + 1
    positions, owners = _words(pieces, edges)
    for model, value in enumerate(
        sentence_features(models, edges.words[positions], edges.links[positions])
    ):
        features[model] = value
    features[F.OPENING.value] = edges.opens[positions[:1]].sum() * opening_odds(
        edges.expected, bits
    )
    features[F.VERBLESS.value] = verbless(edges.expected, bits)
    return Path(pieces[:count], positions, owners, features, score)


@inlined
def _gumbel(temperature: float) -> float:
    return -np.log(-np.log(np.random.random())) if temperature else 0.0


@kernel
def _choose(forest: Forest, item: int, temperature: float) -> int:
    arc, best, found = forest.items[item].arc, -np.inf, -1
    while arc >= 0:
        value = forest.arcs[arc].score + temperature * _gumbel(temperature)
        if value >= best:
            best, found = value, arc
        arc = forest.arcs[arc].next
    return found


@kernel
def _words(pieces: np.ndarray, edges: Edges) -> tuple[np.ndarray, np.ndarray]:
    positions, owners = [wide(0) for _ in range(0)], [wide(0) for _ in range(0)]
    stack = [(wide(0), edges.starts[pieces[0, EDGE]])]
    while stack:
        piece, at = stack.pop()
        if at == edges.starts[pieces[piece, EDGE] + 1]:
            continue
        stack.append((piece, at + 1))
        if edges.words[at] <= SLOT_2:
            inner = pieces[piece, SLOT_1_PIECE + edges.words[at]]
            stack.append((inner, edges.starts[pieces[inner, EDGE]]))
        else:
            positions.append(at)
            owners.append(piece)
    return np.array(positions), np.array(owners)
