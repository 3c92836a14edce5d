"""The sentences of a document, analysed for the generator."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

import cap
from alignment.examples.encoding import encode_japanese
from alignment.examples.spans import well_formed
from alignment.trees.tree import Tree
from ebmt.models.clauses.model import Plan
from ebmt.models.loaded_base import LoadedBase

_NEIGHBOURS = 8
_TOPICS = 8  # Stored documents that count as being on the same topic.
_NO_TOPICS = np.empty((0, 2), np.int64)


@dataclass(frozen=True, slots=True)
class Input:
    """A sentence to generate, in its context."""

    tree: Tree
    japanese: np.ndarray
    valid: np.ndarray  # Which spans are well-formed: see `spans.well_formed`.
    plan: Plan
    nearest: list[int]  # The ids of the most similar stored sentences.
    topics: np.ndarray  # Shape: (documents, 2). Ranges of ids of sentences on the same topic.
    terms: np.ndarray  # For each token, the stem of the English that its document uses, or 0.


def inputs_of(loaded: LoadedBase, document: Sequence[Tree]) -> list[Input]:
    """The decoder's input for each sentence of a document. No tree may be empty."""
    encoded = [encode_japanese(tree, cap.chain_predicates(tree)) for tree in document]
    nearest = [loaded.index.nearest(japanese, _NEIGHBOURS) for japanese in encoded]
    topics = _topics(loaded.documents, nearest) if len(document) > 1 else _NO_TOPICS
    return [
        Input(
            tree=tree,
            japanese=japanese,
            valid=well_formed(japanese),
            plan=plan,
            nearest=ids,
            topics=topics,
            terms=np.zeros(len(tree.tokens), np.int32),
        )
        for tree, japanese, plan, ids in zip(
            document, encoded, loaded.clauses.plan(document), nearest, strict=True
        )
    ]


def _topics(documents: np.ndarray, nearest: Sequence[list[int]]) -> np.ndarray:
    """The stored documents that hold fuzzy matches for at least two of the sentences."""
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
