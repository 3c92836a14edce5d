"""How far to trust a translation, from 0 to 1: the chrF that its like had on held-out pairs."""

from collections.abc import Sequence

import numpy as np

from ebmt.generator.derivation import Derivation
from ebmt.generator.features import Feature as F

_PER_WORD = [F.LANGUAGE_MODEL, F.CLASS_MODEL, F.SCORER, F.UNSEEN_WORDS, F.LEANING]
_PER_TOKEN = [
    F.ORDER, F.SILENCE, F.DROPPED, F.FORWARD, F.BACKWARD, F.LEXICAL_FORWARD, F.LEXICAL_BACKWARD,
    F.SIMILARITY, F.EXAMPLE, F.JOIN, F.DICTIONARY, F.ROMANISED, F.WORDS,
]  # fmt: skip
_RIDGE = 30.0
_HIGHEST = 0.99  # Only an exact match is certain.

# For a base too small to calibrate: fitted on the starter base, with held-out pairs of four kinds.
DEFAULT_COEFFICIENTS = [
    -0.008, 0.011, 0.01, 0.197, 0.111, 0.047, 0.062, -0.176, 0.07, -0.046, 0.036, 0.037, 0.225,
    0.06, -0.115, -0.202, -0.241, 0.158, -0.202, 0.278, 0.024, 0.086, 0.335, -0.172, 0.244,
]  # fmt: skip


def _signs(derivation: Derivation) -> np.ndarray:
    features, tokens = derivation.features, derivation.tree.tokens
    characters = len(derivation.tree.text)
    others = [
        derivation.similarity,
        derivation.similarity**2,
        derivation.score / len(tokens),
        np.log(len(tokens)),
        sum(len(token.text) for token in tokens if token.kind) / characters,
        sum(bool(token.form) for token in tokens) / len(tokens),
        1.0,
    ]
    words = features[_PER_WORD] / (features[F.WORDS] + 1)
    return np.concatenate([words, features[_PER_TOKEN] / len(tokens), others])


def estimate(derivation: Derivation, coefficients: Sequence[float] | None) -> float:
    value = float(_signs(derivation) @ (coefficients or DEFAULT_COEFFICIENTS))
    return round(min(_HIGHEST, max(0.0, value)), 3)


def fit(derivations: Sequence[Derivation], scores: Sequence[float]) -> list[float]:
    """Ridge regression on standardised signs, given back in their own units."""
    signs = np.array([_signs(derivation)[:-1] for derivation in derivations])
    mean, spread = signs.mean(axis=0), signs.std(axis=0) + 0.01
    standard = (signs - mean) / spread
    normal = standard.T @ standard + _RIDGE * np.eye(len(mean))
    slopes = np.linalg.solve(normal, standard.T @ (np.array(scores) - np.mean(scores))) / spread
    return [*slopes.tolist(), float(np.mean(scores) - slopes @ mean)]
