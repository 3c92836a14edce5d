"""The arrays that the feature kernels read: those of one input, and those of the base."""

from typing import NamedTuple

import numpy as np

from alignment.support.kernels import folded
from ebmt.models.clauses.agreement import Expectations
from ebmt.models.joint.structure import Structure

# The stems by which the user's pairs render a token, then zeros; and how firmly, from 0 to 1.
WORDING = np.dtype([("stems", "i4", (6,)), ("firmness", "f4")])


class Analysis(NamedTuple):
    """What is known of one input before the search."""

    japanese: np.ndarray
    near: np.ndarray  # See `context.neighbours`.
    structure: Structure
    expected: Expectations
    stated: np.ndarray  # Of `faithfulness.STATED`.
    wording: np.ndarray  # Of WORDING. It is all zeros where there is no background.
    taught: np.ndarray  # Of `added.terms.TAUGHT`.
    reserved: np.ndarray  # Shape: (tokens,). Whether the glossary decides the token.
    terms: np.ndarray


class Lexicon(NamedTuple):
    """The base's vocabulary and removed pairs, as arrays."""

    table: np.ndarray  # `Vocabulary.table`.
    pairs: np.ndarray  # See `vocabulary.pair_table`.
    known: int
    removed: np.ndarray  # Whether each sentence id, below its length, was removed.


@folded
def is_removed(example: np.void, removed: np.ndarray) -> bool:
    """Whether the pairs that an example cites have been removed."""
    first, last = example["first"], example["last"]
    return 0 <= max(first, last) < len(removed) and removed[first] and removed[last]
