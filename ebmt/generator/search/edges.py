"""Hyperedges: translation options linked to the input's tokens, checked, and scored."""

from typing import NamedTuple

import numpy as np

from alignment.examples import columns as c
from alignment.examples.patterns import token_at, token_count
from alignment.examples.records import MOST_PATTERN_TOKENS, SLOT_LINK, UNALIGNED, Origin, is_example
from alignment.examples.vocabulary import OPENS_QUESTION, SLOT_2, STEM
from alignment.support.kernels import folded, kernel, vectorised_leaf, wide
from ebmt.generator.features import rule_features
from ebmt.generator.features.analysis import Analysis, Lexicon, is_removed
from ebmt.generator.features.faithfulness import content_faults, count_faults
from ebmt.generator.features.names import FEATURES
from ebmt.generator.features.names import Feature as F
from ebmt.generator.features.ordering import FORBIDDEN
from ebmt.generator.options.packing import Options
from ebmt.models.clauses.agreement import OPENINGS, Expectations
from ebmt.models.joint import context

NEVER = -1e9  # The score of an edge that is not allowed.
_MOST_PARTS = MOST_PATTERN_TOKENS + 2

EDGE = np.dtype(
    [
        ("score", "f4"),  # Of its rule features.
        ("start", "i4"),  # Into the words.
        ("end", "i4"),
        ("place", "i4", (6,)),
        ("bits", "i8"),  # Its frame tags: see `agreement.bit`.
    ],
    align=True,
)
EDGE_WORD = np.dtype(
    [
        ("id", "i4"),
        ("token", "i2"),  # The input token that it is linked to or affiliated with.
        ("unaligned", "?"),
        ("opening", "i1"),  # How the sentence opens if this is first: see `agreement.OPENINGS`.
    ],
    align=True,
)


class Edges(NamedTuple):
    """The hyperedges of one input, in the order of its options and of their words."""

    rows: np.ndarray  # Of EDGE.
    words: np.ndarray  # Of EDGE_WORD.
    expected: Expectations


@kernel
def make_edges(
    options: Options, analysis: Analysis, lexicon: Lexicon, weights: np.ndarray
) -> Edges:
    rows, words = np.empty(len(options.places), EDGE), np.empty(len(options.words), EDGE_WORD)
    edges = Edges(rows, words, analysis.expected)
    chosen, end = np.empty(len(edges.rows), np.int64), 0
    for number, edge in enumerate(edges.rows):
        edge.start, edge.end = end, end + options.examples[number].length
        chosen[number], end = number, edge.end
        for column in range(6):
            edge.place[column] = options.places[number, column]
    score_edges(options, analysis, lexicon, weights, edges, chosen)
    return edges


@kernel
def score_edges(
    options: Options,
    analysis: Analysis,
    lexicon: Lexicon,
    weights: np.ndarray,
    edges: Edges,
    chosen: np.ndarray,
) -> np.ndarray:
    """Score the chosen edges in place, and return the sum of their feature vectors.

    No edge keeps its features: they are many, and only those of a few paths are ever wanted again.
    """
    features, parts = np.zeros((2, FEATURES), np.float32), np.empty((_MOST_PARTS, 2), np.int64)
    _fill(options, analysis, lexicon, weights, edges, chosen, features[0], features[1], parts)
    return features[1]


@vectorised_leaf
def _fill(
    options: Options,
    analysis: Analysis,
    lexicon: Lexicon,
    weights: np.ndarray,
    edges: Edges,
    chosen: np.ndarray,
    out: np.ndarray,
    total: np.ndarray,
    parts: np.ndarray,
) -> None:
    expected = analysis.expected
    for number in chosen:
        edge, place, example = edges.rows[number], options.places[number], options.examples[number]
        bits = agreed = 0
        for at in range(edge.start, edge.end):
            word, tied = options.words[at], edges.words[at]
            tied.id, tied.token = (
                word.id,
                _linked_token(place, word.link & ~UNALIGNED, analysis.near),
            )
            tied.unaligned = word.link >= SLOT_LINK
            tied.opening = OPENINGS[word.frame_tag, lexicon.table[word.id, OPENS_QUESTION]]
            if word.id > SLOT_2:
                out[F.WORDS.value] += 1
                out[F.UNSEEN_WORDS.value] += word.id >= lexicon.known
                out[F.UNALIGNED_ENGLISH.value] += word.link >= UNALIGNED
                stem = lexicon.table[word.id, STEM]
                out[F.CONSISTENCY.value] += stem == analysis.terms[tied.token]
                if not tied.unaligned:
                    agreed |= rule_features.add_stem(stem, tied.token, analysis, out) << word.link
            if word.frame_tag:
                bits = rule_features.add_frame_tag(
                    word.frame_tag, expected.clause_of[tied.token], expected, bits, out
                )
        rule_features.add_tokens(place, example, agreed, analysis, out)
        own, japanese = edges.words[edge.start : edge.end], analysis.japanese
        out[F.UNFAITHFUL.value] = count_faults(
            place, example, own, analysis.stated, japanese, lexicon
        )
        out[F.UNFAITHFUL_CONTENT.value] = content_faults(
            place, example, own, japanese, lexicon.table
        )
        words = options.words[edge.start : edge.end]
        out[F.ORDER.value] = rule_features.order_of(place, words, analysis.structure.order, parts)
        rule_features.add_origin(place, example, words, analysis, out)
        is_allowed = out[F.ORDER.value] > FORBIDDEN / 2
        is_allowed = is_allowed and _is_allowed(place, example, analysis, lexicon.removed)
        score = np.float32(0)
        for feature in range(FEATURES):
            score += out[feature] * weights[feature]
            total[feature], out[feature] = total[feature] + out[feature], 0
        edge.score, edge.bits = score if is_allowed else NEVER, bits


@folded
def _is_allowed(
    place: np.ndarray, example: np.void, analysis: Analysis, removed: np.ndarray
) -> bool:
    is_cut = is_example(example["origin"])
    allowed = not (is_cut and is_removed(example, removed))
    said = ~wide(example["unsaid"]) & ((1 << token_count(place)) - 1)
    for ordinal in range(token_count(place)):
        token = token_at(place, ordinal)
        if analysis.reserved[token] and example["origin"] != Origin.GLOSSARY:
            allowed = False
        # Only a CAP may leave the verb of a chain unsaid. For a noun, its する may say it.
        is_chain_verb = analysis.japanese[token, c.FLAGS] & c.CHAIN_VERB
        if is_cut and is_chain_verb and not said >> ordinal & 1:
            is_noun = analysis.japanese[token, c.CATEGORY] == c.NOUN
            allowed = allowed and is_noun and said >> ordinal & 2 != 0
        if example["unlinked"] >> ordinal & 1:  # Nor may quoted speech lose its quotes.
            for inner in range(token + 1, analysis.japanese[token, c.PARTNER]):
                allowed = allowed and not analysis.japanese[inner, c.FLAGS] & c.ENDS_SENTENCE
    return allowed


@folded
def _linked_token(place: np.ndarray, link: int, near: np.ndarray) -> int:
    if link < SLOT_LINK:
        return token_at(place, link)
    start, end = place[2 + 2 * (link - SLOT_LINK)], place[3 + 2 * (link - SLOT_LINK)]
    head = near[end - 1, context.HEAD]
    return head if start <= head < end else end - 1
