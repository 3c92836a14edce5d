"""What the sentences of one document tell each other: its topic, and its terms."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby

import numpy as np

import cap
from alignment.examples.encoding import encode_japanese
from alignment.examples.vocabulary import stem_of
from alignment.tree import Token, Tree
from ebmt.clauses.model import Plan
from ebmt.generator.derivation import Derivation
from ebmt.knowledge import Knowledge

_NEIGHBOURS = 8
_TOPICS = 8  # Stored documents that count as being on the same topic.
_NO_TOPICS = np.empty((0, 2), np.int64)


@dataclass(frozen=True, slots=True)
class Input:
    """A sentence to generate, in its context."""

    tree: Tree
    japanese: np.ndarray
    plan: Plan
    nearest: list[int]  # The ids of the most similar stored sentences.
    topics: np.ndarray  # Shape: (documents, 2). Ranges of ids of sentences on the same topic.
    terms: np.ndarray  # For each token, the stem of the English that its document uses, or 0.


def inputs_of(known: Knowledge, document: Sequence[Tree]) -> list[Input]:
    """No tree may be empty."""
    encoded = [encode_japanese(tree, cap.chain_predicates(tree)) for tree in document]
    nearest = [known.index.nearest(japanese, _NEIGHBOURS) for japanese in encoded]
    topics = _topics(known.documents, nearest) if len(document) > 1 else _NO_TOPICS
    return [
        Input(tree, japanese, plan, ids, topics, np.zeros(len(tree.tokens), np.int32))
        for tree, japanese, plan, ids in zip(
            document, encoded, known.clauses.plan(document), nearest, strict=True
        )
    ]


def document_ranges(names: Sequence[str]) -> np.ndarray:
    """The first and last id of each document, from each sentence's. Shape: (documents, 2)."""
    ranges, first = [], 1
    for name, run in groupby(names):
        size = len(list(run))
        ranges += [(first, first + size - 1)] if name else []
        first += size
    return np.array(ranges, np.int64).reshape(-1, 2)


def _topics(documents: np.ndarray, nearest: Sequence[list[int]]) -> np.ndarray:
    """The stored documents in which at least two of the sentences find their like."""
    votes = Counter(
        row
        for ids in nearest
        for row in {
            row
            for row, sentence in zip(documents[:, 1].searchsorted(ids).tolist(), ids, strict=True)
            if row < len(documents) and documents[row, 0] <= sentence
        }
    )
    rows = sorted((row for row, count in votes.items() if count > 1), key=lambda r: (-votes[r], r))
    return documents[rows[:_TOPICS]]


def is_term(token: Token) -> bool:
    return token.tag.startswith(("名詞-普通", "名詞-固有")) and not (token.kind or token.function)


def dissenters(inputs: Sequence[Input], found: Sequence[Derivation]) -> dict[int, Input]:
    """The sentences that translate a term otherwise than most of the document, told its choice.

    All the sentences vote, so a wrong choice at the start is outvoted instead of copied.
    """
    chosen = [renderings(derivation) for derivation in found]
    votes = defaultdict[str, Counter[int]](Counter)
    for each, derivation, stems in zip(inputs, found, chosen, strict=True):
        for token, stem in stems.items():
            # The better a sentence is understood, the more its vote counts; this settles ties.
            votes[each.tree.tokens[token].norm][stem] += 100 + round(50 * derivation.similarity)
    winners = {term: counts.most_common(1)[0][0] for term, counts in votes.items()}
    again = {}
    for number, (each, stems) in enumerate(zip(inputs, chosen, strict=True)):
        if any(winners[each.tree.tokens[token].norm] != stem for token, stem in stems.items()):
            terms = [winners.get(token.norm, 0) * is_term(token) for token in each.tree.tokens]
            again[number] = replace(each, terms=np.array(terms, np.int32))
    return again


def renderings(derivation: Derivation) -> dict[int, int]:
    """The stem of the last word that renders each term."""
    return {
        token: stem_of(text)
        for text, token, leans in zip(
            derivation.texts, derivation.links, derivation.leans, strict=True
        )
        if not leans and text.isalpha() and len(text) > 3 and is_term(derivation.tree.tokens[token])
    }
