"""The sentences of a document, analysed for the generator."""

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


@dataclass(frozen=True, slots=True)
class Input:
    """A sentence to generate, in its context."""

    tree: Tree
    japanese: np.ndarray
    valid: np.ndarray  # Which spans are well-formed: see `spans.well_formed`.
    plan: Plan
    nearest: list[int]  # The ids of the most similar stored sentences.
    terms: np.ndarray  # For each token, the stem of the English that its document uses, or 0.


def inputs_of(loaded: LoadedBase, document: Sequence[Tree]) -> list[Input]:
    """The decoder's input for each sentence of a document. No tree may be empty."""
    encoded = [encode_japanese(tree, cap.chain_predicates(tree)) for tree in document]
    nearest = [loaded.own.index.nearest(japanese, _NEIGHBOURS) for japanese in encoded]
    return [
        Input(
            tree=tree,
            japanese=japanese,
            valid=well_formed(japanese),
            plan=plan,
            nearest=ids,
            terms=np.zeros(len(tree.tokens), np.int32),
        )
        for tree, japanese, plan, ids in zip(
            document, encoded, loaded.clauses.plan(document), nearest, strict=True
        )
    ]
