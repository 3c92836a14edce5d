"""A similarity index over plain texts, which need no parsing."""

import string
from array import array
from collections.abc import Sequence
from typing import TYPE_CHECKING
from zlib import crc32

import numpy as np

from corpora.text.direction import Language
from corpora.text.languages import JAPANESE

if TYPE_CHECKING:
    from ebmt.models.similarity import SimilarityIndex

_CANDIDATES = 200
_WITHOUT_MARKS = bytes.maketrans(string.punctuation.encode(), b" " * len(string.punctuation))


class TextIndex:
    """Making one loads numba. Its words are English words, or Japanese characters."""

    def __init__(self, texts: Sequence[str], language: Language) -> None:
        self.size, self._language = len(texts), language
        words, ends = array("I"), [0]
        for text in texts:
            words.extend(self._words_of(text))
            ends.append(len(words))
        self._index = word_index(words, ends, range(len(texts)))

    def candidates(self, text: str) -> list[int]:
        """The numbers of the texts that share the most with this one, to be compared with it."""
        return self._index.nearest(word_column(self._words_of(text)), _CANDIDATES)

    def _words_of(self, text: str) -> list[int]:
        """A number for each word, whatever its case."""
        if self._language == JAPANESE:
            return list(map(ord, text))
        words = text.encode(errors="replace").lower().translate(_WITHOUT_MARKS).split()
        return list(map(crc32, words))


def word_index(
    words: Sequence[int], starts: Sequence[int], ids: Sequence[int]
) -> "SimilarityIndex":
    """An index of sentences whose words' numbers lie end to end. `starts` also has the last end."""
    from alignment.examples.columns import Bitext
    from ebmt.models.similarity import SimilarityIndex

    tokens, offsets = word_column(words), np.column_stack((starts, starts))
    return SimilarityIndex.of(
        Bitext(tokens, tokens, offsets, np.array(ids, np.int64), np.ones(len(ids)))
    )


def word_column(words: Sequence[int]) -> np.ndarray:
    """The one column of a sentence's array that the index reads. Shape: (words, 1)."""
    return np.array(words, np.int64).astype(np.int32).reshape(-1, 1)
