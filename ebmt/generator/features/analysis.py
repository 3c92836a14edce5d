"""The arrays that the feature kernels read: those of one input, and those of the base."""

from typing import NamedTuple

import numpy as np

from ebmt.models.clauses.agreement import Expectations
from ebmt.models.joint.structure import Structure


class Analysis(NamedTuple):
    """What is known of one input before the search."""

    japanese: np.ndarray
    near: np.ndarray  # See `context.neighbours`.
    structure: Structure
    expected: Expectations
    stated: np.ndarray  # Of `faithfulness.STATED`.
    is_own: np.ndarray  # Shape: (tokens,). Whether the pairs over a background have the token.
    taught: np.ndarray  # See `LoadedBase.taught`.
    reserved: np.ndarray  # Shape: (tokens,). Whether the glossary decides the token.
    terms: np.ndarray


class Lexicon(NamedTuple):
    """The base's vocabulary and removed pairs, as arrays."""

    table: np.ndarray  # `Vocabulary.table`.
    pairs: np.ndarray  # See `vocabulary.pair_table`.
    known: int
    removed: np.ndarray  # Whether each sentence id, below its length, was removed.
