"""A clause that shows the same thing twice, such as a second subject, gains nothing and pays."""

import numpy as np

from alignment.support.kernels import inlined
from ebmt.generator.features.names import OF_DECISION
from ebmt.generator.features.names import Feature as F
from ebmt.models.clauses.agreement import ONCE


@inlined
def count_repeats(gains: np.ndarray, bits: int, features: np.ndarray) -> None:
    """Add to the features for the bits that are being set a second time."""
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
