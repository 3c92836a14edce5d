"""The sentence aligner: one pass by the dictionary, and one with what the first has learned."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from alignment.sentences import anchors, confidence
from alignment.sentences.evidence import Evidence
from alignment.sentences.lattice import likely_pairs
from alignment.sentences.learning import learn
from alignment.sentences.sides import (
    Floats,
    Integers,
    SideEncoder,
    Sides,
    Spans,
    encode,
    single_spans,
)
from alignment.sentences.terms import english_sentence, japanese_sentence, japanese_tokens

Document = tuple[Sequence[str], Sequence[str]]  # Its Japanese and its English sentences.

CONFIDENT = 0.87  # The least score of a pair that is worth building from.
_SURE = 0.8  # The least posterior of a first-pass pair that teaches the second pass.
_USUAL_GAPS = 0.25  # The share of sentences with no counterpart that the priors expect.
_PRIOR_SENTENCES = 20


class Bead(NamedTuple):
    """Sentences that translate each other, by their indices in the document."""

    japanese: range
    english: range
    score: float  # The probability that each side says all that the other does.


class Found(NamedTuple):
    """The likely pairs of all the documents. Shape of each: (pairs, ...)."""

    documents: Integers
    spans: Spans  # Counted from the start of the first document.
    posteriors: Floats

    def is_single(self) -> np.ndarray:
        return (self.spans[:, 1::2] - self.spans[:, ::2] == 1).all(axis=1)


def align_documents(documents: Sequence[Document]) -> list[list[Bead]]:
    """Each document's beads in order. Sentences that are in none have no counterpart.

    All the documents share one lexicon, so each is aligned better in company.
    """
    matches: list[list[Bead]] = [[] for _ in documents]
    if documents:
        found, features = two_passes(documents)
        bounds = bounds_of(documents)
        scores = confidence.scores(features, _gaps(found, bounds)[found.documents])
        spans = found.spans - bounds[found.documents].repeat(2, axis=1)
        for number, span, score in zip(found.documents, spans.tolist(), scores, strict=True):
            matches[number].append(Bead(range(*span[:2]), range(*span[2:]), float(score)))
    return matches


def two_passes(documents: Sequence[Document]) -> tuple[Found, Floats]:
    """The likely pairs, and the features of their confidence."""
    sides, bounds = encode_documents(documents), bounds_of(documents)
    first = _one_pass(Evidence(sides), bounds, np.ones(len(documents)))
    evidence = learn(sides, first.spans[first.is_single() & (first.posteriors >= _SURE)])
    found = _one_pass(evidence, bounds, _gaps(first, bounds))
    return found, confidence.features(evidence, found.spans, found.posteriors)


def encode_documents(documents: Sequence[Document]) -> Sides:
    japanese = (japanese_tokens(text) for texts, _ in documents for text in texts)
    english = (text for _, texts in documents for text in texts)
    return encode(
        SideEncoder(map(japanese_sentence, japanese)), SideEncoder(map(english_sentence, english))
    )


def bounds_of(documents: Sequence[Document]) -> Integers:
    """Where each document starts on either side, and the last ends. Shape: (documents + 1, 2)."""
    return np.cumsum([(0, 0), *((len(ja), len(en)) for ja, en in documents)], axis=0)


def _gaps(found: Found, bounds: Integers) -> Floats:
    """Each document's share of unmatched sentences, as a multiple of the usual share."""
    sentences = np.diff(bounds, axis=0).sum(axis=1)
    sizes = (found.spans[:, 1::2] - found.spans[:, ::2]).sum(axis=1)
    unmatched = sentences - np.bincount(found.documents, sizes, len(sentences))
    return (unmatched / _USUAL_GAPS + _PRIOR_SENTENCES) / (sentences + _PRIOR_SENTENCES)


def _one_pass(evidence: Evidence, bounds: Integers, gaps: Floats) -> Found:
    japanese, english = (
        side.sentence_keys(evidence.sides.key_count) for side in evidence.sides.pair
    )
    parts = []
    for number, (start, end) in enumerate(pairwise(bounds)):
        shared = anchors.sharing_rare_keys(japanese[start[0] : end[0]], english[start[1] : end[1]])
        spans, posteriors = _align(evidence, start, end, shared, gaps[number])
        parts.append((np.full(len(spans), number), spans, posteriors))
    return Found(*map(np.concatenate, zip(*parts, strict=True)))


def _align(
    evidence: Evidence, start: Integers, end: Integers, shared: anchors.Points, gaps: float
) -> tuple[Spans, Floats]:
    origin = start.repeat(2)

    def log_odds(spans: Spans) -> Floats:
        return evidence.log_odds(spans + origin)

    chain = anchors.longest_chain(shared[log_odds(single_spans(shared)) > 0])
    rows, columns = end - start
    spans, posteriors = likely_pairs(rows, columns, chain, log_odds, gaps)
    return spans + origin, posteriors
