"""Word sense disambiguation: which of a word's dictionary glosses is likely to be meant.

A log-linear model scores each gloss. Its weights follow a logistic regression, over five corpora,
of which gloss of a rare word stands in the reference translation.
"""

from collections.abc import Sequence
from functools import cache
from math import log1p
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from alignment.lexicon import vectors
from alignment.lexicon.dictionary import Gloss
from alignment.lexicon.relatedness import english_vectors
from alignment.meaning.english import is_content
from alignment.transliteration.sounds import resemblance
from corpora.text.script import is_katakana
from ebmt.models.domain import Domain

_RANK, _UNCOMMON, _PHRASE = -0.8, -0.2, -0.6  # By the dictionary's order, and the gloss's length.
_BORROWED = 2.4  # It sounds like the katakana word.
_TYPICAL = 2.4  # By its cosine with the word itself, whose vector shows its usual sense.
_NEAR = 1.4  # By its cosine with the neighbouring words.
_SEEN, _FAMILIAR = 0.9, 0.2  # The memory has its words, and by how often.
_MOST_SENSES = 6
_WINDOW = 6  # Tokens on either side.
_SAMPLE = np.arange(0, 20_000, 100)  # Rows from which the mean vector is estimated.
_NO_VECTOR = np.zeros((1, vectors.WIDTH), np.float32)
LEAST_RESEMBLANCE = 0.7  # Of a loanword to its own English.


class Senses(NamedTuple):
    """The likeliest glosses of a word, best first."""

    glosses: list[Gloss]
    # Shape: (glosses,). It omits familiarity, which the language model rewards in the search.
    costs: NDArray[np.float64]
    scores: NDArray[np.float64]  # Shape: (glosses,).
    vectors: NDArray[np.float32]  # Shape: (glosses, WIDTH).

    def favourite(self, context: NDArray[np.float32]) -> int:
        """The number of the best gloss among neighbours with this vector."""
        if len(self.glosses) == 1:
            return 0
        return int((self.scores + _NEAR * (self.vectors @ context)).argmax())

    def ranked(self, favourite: int = 0) -> list[tuple[Gloss, float]]:
        """The glosses with their costs. The favourite leads, and no rival has a better score."""
        costs = self.costs.copy()
        if favourite:
            costs[favourite] = max(0, costs[favourite] + self.scores[favourite] - self.scores[0])
        order = sorted(range(len(self.glosses)), key=lambda number: number != favourite)
        return [(self.glosses[number], float(costs[number])) for number in order]


def rank_senses(glosses: Sequence[Gloss], word: str, domain: Domain | None) -> Senses:
    """Score the glosses of a word, given in its normalised form. There must be at least one."""
    if len(glosses) == 1:
        return Senses([*glosses], np.zeros(1), np.zeros(1), _NO_VECTOR)
    words = [_content_words(gloss.text) for gloss in glosses]
    starts = np.cumsum([0, *map(len, words[:-1])])
    each = english_vectors([part for parts in words for part in parts], without=word)
    meanings = _centred(np.add.reduceat(each, starts))
    fit = np.array([_prior(gloss, rank, word) for rank, gloss in enumerate(glosses)])
    if (own := vectors.vector(word)) is not None:
        fit += _TYPICAL * (meanings @ _centred(own))
    familiar = np.array([min(map(domain.familiarity, parts)) if domain else 0 for parts in words])
    scores = fit + _SEEN * (familiar > 0) + _FAMILIAR * familiar
    best = np.argsort(-scores, kind="stable")[:_MOST_SENSES]
    costs = fit[best].max() - fit[best]
    return Senses([glosses[number] for number in best], costs, scores[best], meanings[best])


def contexts(rows: NDArray[np.int32]) -> NDArray[np.float32]:
    """Each token's neighbours as one vector, given their rows or -1. Shape: (tokens, WIDTH)."""
    positions = np.arange(len(rows))
    is_near = (abs(positions[:, None] - positions) <= _WINDOW) & (rows[:, None] != rows)
    return _centred(is_near.astype(np.float32) @ vectors.at_rows(rows))


def _prior(gloss: Gloss, rank: int, word: str) -> float:
    is_borrowed = is_katakana(word) and resemblance(word, gloss.text) >= LEAST_RESEMBLANCE
    score = _RANK * log1p(rank) + _UNCOMMON * (not gloss.common) + _PHRASE * (" " in gloss.text)
    return score + _BORROWED * is_borrowed


def _content_words(text: str) -> list[str]:
    words = text.lower().replace("-", " ").split()
    return list(filter(is_content, words)) or words or [text]


def _centred(found: NDArray[np.float32]) -> NDArray[np.float32]:
    """Vectors at unit length, without the direction that all words share. Zeros stay zeros."""
    shared = _shared_direction()
    found = found - (found @ shared)[..., None] * shared
    return found / np.sqrt(np.vecdot(found, found) + 1e-9)[..., None]


@cache
def _shared_direction() -> NDArray[np.float32]:
    total = vectors.at_rows(_SAMPLE).sum(0)
    return total / np.linalg.norm(total)
