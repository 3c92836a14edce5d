"""The penalty for a repeated frame tag in a clause, such as a second subject."""

import numpy as np

from alignment.support.kernels import inlined
from ebmt.generator.features.names import OF_DECISION
from ebmt.generator.features.names import Feature as F
from ebmt.models.clauses.agreement import ONCE


@inlined
def count_repeats(gains: np.ndarray, bits: int, features: np.ndarray) -> None:
    """For each bit set a second time, count a repeat and take back what its frame tag gained."""
    place = 0
    while bits >> place:
        if bits >> place & 1:
            features[F.REPEATED.value] += 1
            features[OF_DECISION[place % ONCE]] -= gains[place]
        place += 1


@inlined
def repeat_score(gains: np.ndarray, bits: int, weights: np.ndarray) -> float:
    """What `count_repeats` adds to the score."""
    score, place = 0.0, 0
    while bits >> place:
        if bits >> place & 1:
            gained = gains[place] * weights[OF_DECISION[place % ONCE]]
            score += weights[F.REPEATED.value] - gained
        place += 1
    return score
