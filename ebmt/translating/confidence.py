"""How far to trust a translation, from 0 to 1: the chrF that its like had on held-out pairs."""

from collections.abc import Sequence

import numpy as np

from ebmt.generator.decoding import Search
from ebmt.generator.features.names import Feature as F
from ebmt.generator.output.derivation import Derivation

_PER_WORD = [
    F.LANGUAGE_MODEL, F.CLASS_MODEL, F.JOINT_MODEL, F.FUZZY_WORD, F.FUZZY_NGRAMS, F.JUMP,
    F.UNSEEN_WORDS, F.UNALIGNED_ENGLISH,
]  # fmt: skip
_PER_TOKEN = [
    F.ORDER, F.UNALIGNED_MODEL, F.DROPPED, F.FORWARD, F.BACKWARD, F.LEXICAL_FORWARD, F.LEXICAL_BACKWARD,
    F.SIMILARITY, F.EXAMPLE, F.JOIN, F.DICTIONARY, F.ROMANISED, F.WORDS,
]  # fmt: skip
_RIDGE = 100.0
_HIGHEST = 0.99  # Only an exact match is certain.

# For a base too small to tune_base: fitted on the starter base, with held-out pairs of four kinds.
DEFAULT_COEFFICIENTS = [
    -0.001, -0.001, -0.003, 0.216, 0.144, 0.03, 0.156, 0.069, -0.045, 0.022, -0.27, -0.01, -0.031,
    0.025, 0.039, 0.043, -0.006, -0.052, -0.154, -0.364, 0.09, -0.318, 0.048, -0.043, -0.011,
    -0.052, -0.073, -0.096, 0.027, 0.036, 0.158, -0.232, 0.48,
]  # fmt: skip


def features_of(search: Search, derivation: Derivation) -> np.ndarray:
    features, tokens = derivation.features, derivation.tree.tokens
    characters, letters = len(derivation.tree.text), sum(map(len, derivation.texts))
    others = [
        _doubt(search) / (features[F.WORDS] + 1),
        letters / max(1, len(derivation.texts)),  # chrF rewards a long word that is right.
        letters / characters,
        _entropy(derivation.plan.values),
        _entropy(np.exp(search.models.jumps)),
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


def _entropy(chances: np.ndarray) -> float:
    """The mean over the rows."""
    return -float(np.vdot(chances, np.log(chances + 1e-9))) / len(chances)


def _doubt(search: Search) -> float:
    """How much the rivals of the best translation weigh beside it, as a logarithm."""
    scores = search.forest.items["score"][search.forest.top]
    return float(np.log(np.exp((scores - scores[0]) / 2).sum()))


def estimate(search: Search, best: Derivation, coefficients: Sequence[float] | None) -> float:
    value = float(features_of(search, best) @ (coefficients or DEFAULT_COEFFICIENTS))
    return round(min(_HIGHEST, max(0.0, value)), 3)


def fit(rows: np.ndarray, scores: Sequence[float]) -> list[float]:
    """Ridge regression on standardised features, given back in their own units."""
    features = rows[:, :-1]
    mean, spread = features.mean(axis=0), features.std(axis=0) + 0.01
    standard = (features - mean) / spread
    normal = standard.T @ standard + _RIDGE * np.eye(len(mean))
    slopes = np.linalg.solve(normal, standard.T @ (np.array(scores) - np.mean(scores))) / spread
    return [*slopes.tolist(), float(np.mean(scores) - slopes @ mean)]
