"""Confidence estimation: a regression, fitted on held-out pairs, that predicts chrF from 0 to 1."""

import json
from collections.abc import Mapping, Sequence
from math import log
from pathlib import Path

import numpy as np

from alignment.examples.records import Origin
from ebmt.generator.decoding import Search
from ebmt.generator.features.names import Feature as F
from ebmt.generator.options.verbs import DICTIONARY_COST
from ebmt.generator.output.derivation import Derivation
from ebmt.polishing.features import Feature as Polish

_PER_WORD = {
    name: F[name.upper()]
    for name in "language_model class_model joint_model fuzzy_word fuzzy_ngrams jump unseen_words "
    "unaligned_english".split()
}
_PER_TOKEN = {
    name: F[name.upper()]
    for name in "order unaligned_model dropped forward backward lexical_forward lexical_backward "
    "similarity example join dictionary romanised words".split()
}
_RIDGE = 100.0
# However close the rest is, a sense that none of the user's pairs bears out may be the wrong one.
_GUESSES, _HIGHEST_GUESS, _SQUEEZE = [F.DICTIONARY, F.ROMANISED], 0.69, 0.2
_LINE_END = 5  # Letters. The English model scores it as it does a word.
_HIGHEST = 0.99  # Only an exact match is certain.

COEFFICIENTS_FILE = Path(__file__).with_suffix(".json")  # Made by benchmarks/fit_defaults.py.
_UNTUNED: dict[str, float] = json.loads(COEFFICIENTS_FILE.read_bytes())
_INTERCEPT = "intercept"


def features_of(search: Search, derivation: Derivation) -> dict[str, float]:
    """The regression's features. Bases store their coefficients by these names."""
    totals, tokens = derivation.path.features.tolist(), derivation.tree.tokens
    characters, letters = len(derivation.tree.text), sum(map(len, derivation.texts))
    words = totals[F.WORDS] + 1
    return {
        **{name: totals[feature] / words for name, feature in _PER_WORD.items()},
        **{name: totals[feature] / len(tokens) for name, feature in _PER_TOKEN.items()},
        "rivals": _rival_mass(search.forest.items["score"][search.forest.top]) / words,
        # chrF rewards a long word that is right.
        "word_length": letters / max(1, len(derivation.texts)),
        "length_ratio": letters / characters,
        "plan_entropy": _entropy(derivation.plan.values),
        "jump_entropy": _entropy(np.exp(search.models.jumps)),
        "match": derivation.similarity,
        "match_squared": derivation.similarity**2,
        "score": derivation.path.score / len(tokens),
        "log_length": log(len(tokens)),
        "literals": sum(len(token.text) for token in tokens if token.kind) / characters,
        "inflected": sum(bool(token.form) for token in tokens) / len(tokens),
    }


def _entropy(chances: np.ndarray) -> float:
    """The mean entropy of the rows."""
    return -float(np.vdot(chances, np.log(chances + 1e-9))) / len(chances)


def _rival_mass(scores: np.ndarray) -> float:
    """The log of the probability mass of the scores over that of the first, at temperature 2."""
    return float(np.log(np.exp((scores - scores[0]) / 2).sum()))


def of_polish(features: np.ndarray, scores: np.ndarray) -> dict[str, float]:
    """The features of a second regression, which corrects the first for a polished sentence.

    They come from its own features, and from the scores of all its candidates, best first.
    """
    fluency = float(features[Polish.ENGLISH] / (features[Polish.LETTERS] + _LINE_END))
    return {"english": fluency, "rivals": _rival_mass(scores)}


def predict(slopes: Mapping[str, float], features: Mapping[str, float]) -> float:
    return slopes[_INTERCEPT] + sum(slopes[name] * value for name, value in features.items())


def estimate(
    search: Search, best: Derivation, coefficients: Mapping[str, float] | None, shift: float = 0.0
) -> float:
    """The confidence of a translation. `shift` is the prediction of the second regression."""
    value = max(0.0, predict(coefficients or _UNTUNED, features_of(search, best)) + shift)
    if value > _HIGHEST_GUESS - _SQUEEZE and _guesses(best):
        value = min(value, _HIGHEST_GUESS - _SQUEEZE * (1 - min(value, 1)))
    return round(min(_HIGHEST, value), 3)


def _guesses(derivation: Derivation) -> bool:
    """Whether a content word has its English from the dictionary, its sound or the background."""
    features, examples = derivation.path.features, derivation.options.examples
    frames = examples["forward"][examples["origin"] == Origin.FRAME]  # In tenths.
    if features[_GUESSES].any() or (frames >= 10 * DICTIONARY_COST).any():
        return True
    pieces = derivation.pieces if features[F.BACKGROUND] else ()
    lent = (token for each in pieces if each.origin == Origin.BACKGROUND for token in each.tokens)
    return any(not derivation.tree.tokens[token].function for token in lent)


def fit(rows: Sequence[Mapping[str, float]], scores: Sequence[float]) -> dict[str, float]:
    """Fit a ridge regression on standardised features, and return it in their own units."""
    features = np.array([list(row.values()) for row in rows])
    mean, spread = features.mean(axis=0), features.std(axis=0) + 0.01
    standard = (features - mean) / spread
    normal = standard.T @ standard + _RIDGE * np.eye(len(mean))
    slopes = np.linalg.solve(normal, standard.T @ (np.array(scores) - np.mean(scores))) / spread
    intercept = float(np.mean(scores) - slopes @ mean)
    return dict(zip(rows[0], slopes.tolist(), strict=True)) | {_INTERCEPT: intercept}
