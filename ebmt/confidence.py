"""How far to trust a translation, from 0 to 1: the chrF that its like had on held-out pairs."""

from collections.abc import Sequence

import numpy as np

from ebmt.generator.derivation import Derivation
from ebmt.generator.features import Feature as F
from ebmt.generator.search import Search

_PER_WORD = [
    F.LANGUAGE_MODEL, F.CLASS_MODEL, F.SCORER, F.ECHOED_WORD, F.ECHOED_PHRASE, F.JUMP,
    F.UNSEEN_WORDS, F.LEANING,
]  # fmt: skip
_PER_TOKEN = [
    F.ORDER, F.SILENCE, F.DROPPED, F.FORWARD, F.BACKWARD, F.LEXICAL_FORWARD, F.LEXICAL_BACKWARD,
    F.SIMILARITY, F.EXAMPLE, F.JOIN, F.DICTIONARY, F.ROMANISED, F.WORDS,
]  # fmt: skip
_RIDGE = 30.0
_HIGHEST = 0.99  # Only an exact match is certain.

# For a base too small to calibrate: fitted on the starter base, with held-out pairs of four kinds.
DEFAULT_COEFFICIENTS = [
    -0.025, 0.024, -0.005, 0.42, 0.16, 0.038, 0.233, 0.044, -0.02, 0.002, -0.191, -0.014, -0.006,
    0.034, 0.028, 0.013, 0.005, -0.1, -0.195, -0.373, 0.029, -0.297, -0.033, -0.212, 0.029, 0.033,
    0.353, -0.223, 0.505,
]  # fmt: skip


def signs_of(search: Search, derivation: Derivation) -> np.ndarray:
    features, tokens = derivation.features, derivation.tree.tokens
    characters = len(derivation.tree.text)
    others = [
        _doubt(search) / (features[F.WORDS] + 1),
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


def _doubt(search: Search) -> float:
    """How much the rivals of the best translation weigh beside it, as a logarithm."""
    scores = search.forest.items["score"][search.forest.top]
    return float(np.log(np.exp((scores - scores[0]) / 2).sum()))


def estimate(search: Search, best: Derivation, coefficients: Sequence[float] | None) -> float:
    value = float(signs_of(search, best) @ (coefficients or DEFAULT_COEFFICIENTS))
    return round(min(_HIGHEST, max(0.0, value)), 3)


def fit(rows: np.ndarray, scores: Sequence[float]) -> list[float]:
    """Ridge regression on standardised signs, given back in their own units."""
    signs = rows[:, :-1]
    mean, spread = signs.mean(axis=0), signs.std(axis=0) + 0.01
    standard = (signs - mean) / spread
    normal = standard.T @ standard + _RIDGE * np.eye(len(mean))
    slopes = np.linalg.solve(normal, standard.T @ (np.array(scores) - np.mean(scores))) / spread
    return [*slopes.tolist(), float(np.mean(scores) - slopes @ mean)]
