"""A path through the forest: one derivation, with its words and its features."""

from typing import NamedTuple

import numpy as np

from alignment.examples.vocabulary import SLOT_2
from alignment.support.kernels import kernel, wide
from ebmt.generator.features.analysis import Analysis, Lexicon
from ebmt.generator.features.names import Feature as F
from ebmt.generator.features.repeats import count_repeats
from ebmt.generator.features.stateful import StatefulModels, add_sentence_features
from ebmt.generator.options.packing import Options
from ebmt.generator.search.edges import Edges, score_edges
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
    pieces: np.ndarray,
    score: float,
    edges: Edges,
    options: Options,
    analysis: Analysis,
    lexicon: Lexicon,
    models: StatefulModels,
) -> Path:
    """The path of these pieces."""
    positions, owners = word_places(pieces, edges)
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
def word_places(pieces: np.ndarray, edges: Edges) -> tuple[np.ndarray, np.ndarray]:
    """The `Path.positions` and `Path.owners` of these pieces."""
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
