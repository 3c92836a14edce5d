"""Corpus weights for domain adaptation, so that a small memory leads a large general corpus."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise

import numpy as np

_SMALLEST = 200  # Sentences. Smaller files count together as one corpus.
_SMALL_FILES = ""
_TEMPER, _LIGHTEST, _HEAVIEST = 0.7, 0.1, 20.0
_ROUNDS = 20


def corpus_weights(
    origins: Sequence[str], english: Sequence[str], dev: Sequence[str]
) -> dict[str, float]:
    """A weight for the sentences of each origin, with a mean of about 1.

    It follows the corpus's share in the mixture of bigram models that best explains the English
    of `dev`, over its share of the sentences. With no `dev`, all corpora have equal shares.
    """
    sizes = Counter(origins)
    corpora = [origin if sizes[origin] >= _SMALLEST else _SMALL_FILES for origin in origins]
    counts = {name: size for name, size in Counter(corpora).items() if size >= _SMALLEST}
    if len(counts) < 2:
        return {}
    shares = np.full(len(counts), 1 / len(counts))
    if wanted := [bigram for text in dev for bigram in _bigrams(text)]:
        seen = {name: Counter[tuple[str, str]]() for name in counts}
        for name, text in zip(corpora, english, strict=True):
            seen.get(name, Counter()).update(_bigrams(text))
        chances = np.array(
            [
                [found[bigram] / total for bigram in wanted]
                for found in seen.values()
                for total in [found.total()]
            ]
        )
        chances = chances[:, chances.any(axis=0)]
        for _ in range(_ROUNDS if chances.size else 0):
            joint = shares[:, None] * chances
            shares = (joint / joint.sum(axis=0)).mean(axis=1) + 1e-6
    size = np.array(list(counts.values()))
    weights = (shares / size) ** _TEMPER
    weights = (weights / np.average(weights, weights=size)).clip(_LIGHTEST, _HEAVIEST)
    return dict(zip(counts, weights.round(3).tolist(), strict=True))


def sentence_weights(origins: Sequence[str], weights: Mapping[str, float]) -> np.ndarray:
    other = weights.get(_SMALL_FILES, max(weights.values(), default=1.0))
    return np.array([weights.get(origin, other) for origin in origins])


def _bigrams(text: str) -> list[tuple[str, str]]:
    return list(pairwise(["", *text.lower().split()]))
