"""The confidence of a bead: the probability that it is a whole translation.

A sentence that translates only half of another still wins its place in the lattice. It is given
away by clauses at one end that neither words nor length on the other side account for.
"""

import numpy as np

from alignment.sentences.evidence import Evidence
from alignment.sentences.sides import Floats, Spans

# A logistic model of the `features`, from `benchmarks/articles.py fit`.
_WEIGHTS = np.array([0.74, -0.69, 0.39, -0.82, -0.6])


def scores(features: Floats, gaps: Floats) -> Floats:
    """Each bead's confidence. Missing sentences cause wrong beads, so `gaps` lowers it."""
    return 1 / (1 + gaps * np.exp(np.minimum(-features @ _WEIGHTS, 50)))


def features(evidence: Evidence, spans: Spans, posteriors: Floats) -> Floats:
    """The confidence model's features. Shape: (pairs, features)."""
    words = np.arcsinh(evidence.of_words(spans) / 8)
    loose = evidence.of_loose_ends(spans)
    return np.column_stack((np.ones(len(spans)), np.log(1.01 - posteriors), words, *loose))
