"""Fuzzy-match n-grams: a hash table of the n-grams in the English of the input's fuzzy matches.

A translation that reuses them keeps the user's wording where no single example holds it all, as
across the edge of a slot.
"""

import numpy as np

from alignment.examples import columns as c
from alignment.examples.vocabulary import START, STOP
from alignment.support.hashing import mix
from alignment.support.kernels import inlined, kernel, leaf

NGRAM = np.dtype([("check", "i4"), ("strength", "f4")])
_LONGEST = 4
_ROOM = 1 << 12  # Buckets. On a collision, the stronger n-gram is kept.


@kernel
def empty_table() -> np.ndarray:
    return np.zeros(_ROOM, NGRAM)


@leaf
def add_ngrams(table: np.ndarray, english: np.ndarray, shared: np.ndarray, strength: float) -> None:
    """Add a fuzzy match's n-grams whose words are all linked to tokens that the input shares."""
    for end in range(len(english) + 1):
        key = 0
        for at in range(end, max(-2, end - _LONGEST), -1):
            is_word = 0 <= at < len(english)
            if is_word and not shared[english[at, c.LINK]]:
                break
            key = mix(key, english[at, c.WORD] if is_word else START if at < 0 else STOP)
            ngram = table[key & (_ROOM - 1)]
            if strength > ngram.strength:
                ngram.check, ngram.strength = key >> 32, strength


@inlined
def strengths(table: np.ndarray, word: int, history: tuple[int, ...]) -> tuple[float, float]:
    """The strength of a word's unigram, and the sum over the longer n-grams that end with it."""
    key, alone, in_ngrams = mix(0, word), 0.0, 0.0
    for length in range(_LONGEST):
        ngram = table[key & (_ROOM - 1)]
        if ngram.check != key >> 32:
            break
        if length:
            in_ngrams += ngram.strength
        else:
            alone += ngram.strength
        key = mix(key, history[length])
    return alone, in_ngrams
