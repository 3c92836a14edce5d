"""The chance that a likely pair is a whole translation.

A sentence that translates only half of another still wins its place in the lattice. It is given
away by its length, and by a run of words at one end that nothing on the other side accounts for.
"""

import numpy as np
from scipy.special import expit

from alignment.articles.evidence import Floats, Measures

# A logistic model of the `features`, from `benchmarks/articles.py fit`.
_WEIGHTS = np.zeros(9)


def scores(measures: Measures, posteriors: Floats) -> Floats:
    return expit(features(measures, posteriors) @ _WEIGHTS)


def features(measures: Measures, posteriors: Floats) -> Floats:
    """Shape: (pairs, features)."""
    return np.column_stack(
        (
            np.ones(len(posteriors)),
            np.log(1.01 - posteriors),
            np.arcsinh(measures.japanese / 4),
            np.arcsinh(measures.english / 4),
            measures.japanese_loose,
            measures.english_loose,
            np.maximum(measures.stretch, 0),
            np.maximum(-measures.stretch, 0),
            measures.stretch**2,
        )
    )
