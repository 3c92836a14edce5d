"""Paths through the forest: the Viterbi derivation, or sampled ones."""

from typing import NamedTuple

import numpy as np

from alignment.examples.vocabulary import SLOT_2
from alignment.support.kernels import inlined, kernel, wide
from ebmt.generator.features.analysis import Analysis, Lexicon
from ebmt.generator.features.names import Feature as F
from ebmt.generator.features.repeats import count_repeats
from ebmt.generator.features.stateful import StatefulModels, add_sentence_features
from ebmt.generator.options.packing import Options
from ebmt.generator.search.edges import Edges, score_edges
from ebmt.generator.search.forest import Forest
from ebmt.models.clauses.agreement import opening_odds, verbless

# Columns of `Path.pieces`.
EDGE, PARENT, SLOT_1_PIECE = 0, 1, 2


class Path(NamedTuple):
    """One derivation in the forest, as arrays."""

    pieces: np.ndarray  # Shape: (pieces, 4): its edge, its parent, and the pieces in its slots.
    positions: np.ndarray  # For each output word, its place in `Edges.words`.
    owners: np.ndarray  # And its piece.
    features: np.ndarray
    score: float  # As the chart found it.


@kernel
def follow(
    forest: Forest,
    edges: Edges,
    options: Options,
    analysis: Analysis,
    lexicon: Lexicon,
    models: StatefulModels,
    temperature: float,
    seed: int,
) -> Path:
    """The best path at temperature 0; above it, one sampled by adding Gumbel noise to scores."""
    if temperature:
        np.random.seed(seed)
    pieces, score = _pieces(forest, edges, 2 * len(analysis.japanese), temperature)
    positions, owners = _words(pieces, edges)
    used, expected, bits = pieces[:, EDGE].copy(), analysis.expected, 0
    features = score_edges(options, analysis, lexicon, models.weights, edges, used)
    for edge in used:
        count_repeats(expected.gains, bits & edges.rows[edge].bits, features)
        bits |= edges.rows[edge].bits
    words = edges.words[positions]
    add_sentence_features(models, words, features)
    question, verb = opening_odds(expected, words[0].opening if len(words) else 0, bits)
    features[F.OPENING.value], features[F.VERB_FIRST.value] = question, verb
    features[F.VERBLESS.value] = verbless(expected, bits)
    return Path(pieces, positions, owners, features, score)


@kernel
def _pieces(
    forest: Forest, edges: Edges, room: int, temperature: float
) -> tuple[np.ndarray, float]:
    pieces, chosen = np.full((room, 4), -1, np.int64), np.empty(room, np.int64)
    best = -np.inf
    for item in forest.ranked[forest.ranges[0, -1, 0] : forest.ranges[0, -1, 1]]:
        value = forest.items[item].score + temperature * _gumbel(temperature)
        if value > best:
            best, chosen[0] = value, item
    score, count = forest.items[chosen[0]].score, 1
    for piece in range(room):
        if piece == count:
            break
        arc = forest.arcs[_choose(forest, chosen[piece], temperature)]
        score += arc.score - forest.items[chosen[piece]].score
        pieces[piece, EDGE], place = arc.edge, edges.rows[arc.edge].place
        for slot in range(2):
            if place[2 + 2 * slot] < place[3 + 2 * slot]:
                chosen[count], pieces[count, PARENT] = arc.items[slot], piece
                pieces[piece, SLOT_1_PIECE + slot], count = count, count + 1
    return pieces[:count], score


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
    stack = [(wide(0), wide(edges.rows[pieces[0, EDGE]].start))]
    while stack:
        piece, at = stack.pop()
        if at == edges.rows[pieces[piece, EDGE]].end:
            continue
        stack.append((piece, at + 1))
        if edges.words[at].id <= SLOT_2:
            inner = pieces[piece, SLOT_1_PIECE + edges.words[at].id]
            stack.append((inner, wide(edges.rows[pieces[inner, EDGE]].start)))
        else:
            positions.append(at)
            owners.append(piece)
    return np.array(positions), np.array(owners)
