"""A memory's domain, as the English words that its own pairs use."""

from functools import cached_property

import numpy as np

from alignment.examples.vocabulary import Vocabulary
from alignment.lexicon.word_forms import form_of
from alignment.support.kernels import kernel
from ebmt.models.ngram import UNKNOWN, log_probability


class Domain:
    """Read from the unigrams of the user's own language model, so a background has no say."""

    def __init__(self, vocabulary: Vocabulary, ngrams: np.ndarray) -> None:
        self._vocabulary, self._ngrams = vocabulary, ngrams

    def familiarity(self, word: str) -> float:
        """The log odds of a lower-case word's commonest form against an unseen word, or 0."""
        forms = word, word.title(), form_of(word, "VBZ"), form_of(word, "VBN")
        return max(self._odds.get(form, 0.0) for form in forms)

    @cached_property
    def _odds(self) -> dict[str, float]:
        odds = _unigram_odds(self._ngrams, self._vocabulary.known).tolist()
        words = zip(self._vocabulary.words, odds, strict=False)
        return {word: each for word, each in words if each > 0}


@kernel
def _unigram_odds(table: np.ndarray, size: int) -> np.ndarray:
    """Each word's log probability, less that of an unseen word. Shape: (size,)."""
    odds, unseen = np.empty(size), log_probability(table, UNKNOWN, (-1,))
    for word in range(size):
        odds[word] = log_probability(table, word, (-1,)) - unseen
    return odds
