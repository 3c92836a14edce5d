"""Aligning documents twice: by the dictionary, then with what the first pass has taught."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from alignment.articles import anchors, confidence
from alignment.articles.evidence import Evidence, Floats, Spans, single_spans
from alignment.articles.lattice import likely_pairs
from alignment.articles.learning import learn
from alignment.articles.sides import SideEncoder, Sides, encode
from alignment.articles.terms import english_sentence, japanese_sentence, japanese_tokens

Document = tuple[Sequence[str], Sequence[str]]  # Its Japanese and its English sentences.

CONFIDENT = 0.5  # The least score of a pair that is worth learning from.
_SURE = 0.8  # The least posterior of a first-pass pair that teaches the second pass.


class Match(NamedTuple):
    """Sentences that translate each other, by their places in the document."""

    japanese: range
    english: range
    score: float  # The chance that each side says all that the other does.


class Found(NamedTuple):
    """The likely pairs of one document."""

    origin: Spans  # The number of its first sentence on each side, laid out like a span.
    spans: Spans
    posteriors: Floats


def align_documents(documents: Sequence[Document]) -> list[list[Match]]:
    """Each document's pairs in order. Sentences that are in none have no counterpart.

    All the documents share one lexicon, so each is aligned better in company.
    """
    if not documents:
        return []
    evidence, found = two_passes(documents)
    return [_matches(evidence, each) for each in found]


def two_passes(documents: Sequence[Document]) -> tuple[Evidence, list[Found]]:
    sides = encode_documents(documents)
    sizes = [(len(japanese), len(english)) for japanese, english in documents]
    bounds = np.cumsum([(0, 0), *sizes], axis=0)
    first = [each.spans[each.posteriors >= _SURE] for each in _one_pass(Evidence(sides), bounds)]
    sure = np.vstack(first)
    evidence = learn(sides, sure[(sure[:, 1::2] - sure[:, ::2] == 1).all(axis=1)])
    return evidence, list(_one_pass(evidence, bounds))


def encode_documents(documents: Sequence[Document]) -> Sides:
    japanese = (japanese_tokens(text) for texts, _ in documents for text in texts)
    english = (text for _, texts in documents for text in texts)
    return encode(
        SideEncoder(map(japanese_sentence, japanese)), SideEncoder(map(english_sentence, english))
    )


def _one_pass(evidence: Evidence, bounds: anchors.Points) -> Iterator[Found]:
    *sides, key_count = evidence.sides
    japanese, english = (side.word_matrix() @ side.key_matrix(key_count) for side in sides)
    for start, end in pairwise(bounds):
        shared = anchors.sharing_rare_keys(japanese[start[0] : end[0]], english[start[1] : end[1]])
        yield _align(evidence, start, end, shared)


def _align(evidence: Evidence, start: Spans, end: Spans, shared: anchors.Points) -> Found:
    origin = start.repeat(2)

    def log_odds(spans: Spans) -> Floats:
        return evidence.measure(spans + origin).log_odds()

    chain = anchors.longest_chain(shared[log_odds(single_spans(shared)) > 0])
    rows, columns = end - start
    spans, posteriors = likely_pairs(rows, columns, chain, log_odds)
    return Found(origin, spans + origin, posteriors)


def _matches(evidence: Evidence, found: Found) -> list[Match]:
    scores = confidence.scores(evidence.measure(found.spans), found.posteriors)
    return [
        Match(range(*span[:2]), range(*span[2:]), score)
        for span, score in zip((found.spans - found.origin).tolist(), scores.tolist(), strict=True)
    ]
