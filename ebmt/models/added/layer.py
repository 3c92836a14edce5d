"""The top layer of a stack: the added pairs, with their terms, word order and n-grams."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from alignment.examples import columns as c
from alignment.examples.columns import Bitext
from alignment.examples.encoding import encode_pair
from alignment.examples.vocabulary import Vocabulary
from alignment.trees.english_clauses import word_labels
from alignment.trees.tree import TreePair
from ebmt.models.added.ngrams import AddedNgrams
from ebmt.models.added.order import AddedOrder
from ebmt.models.added.terms import AddedTerms
from ebmt.models.similarity import SimilarityIndex
from storage.queries.reader import Reader

_NEIGHBOURS = 24


class Neighbour(NamedTuple):
    """A fuzzy match: a stored pair that is like an input, as arrays."""

    id: int
    japanese: np.ndarray
    english: np.ndarray
    added: bool


class AddedLayer:
    """What it teaches depends on the pairs that it holds, and not on those that it once held."""

    def __init__(self, vocabulary: Vocabulary, terms: AddedTerms) -> None:
        """`terms` are those of the typed pairs that are built in."""
        self.terms, self.order, self.ngrams = terms, AddedOrder(), AddedNgrams()
        self._vocabulary = vocabulary
        self._pairs: dict[int, tuple[np.ndarray, np.ndarray]] = {}

    def update(self, reader: Reader, ids: Sequence[int], changed: Collection[int]) -> None:
        """Hold just these sentences, given in order. The `changed` ones are read again."""
        for sentence in reader.removed():
            self.terms.remove(sentence)
        kept = set(ids).difference(changed)
        for sentence in self._pairs.keys() - kept:
            self.terms.remove(sentence)
            self._count(*self._pairs.pop(sentence), -1)
        for sentence, packed in reader.trees(ids - self._pairs.keys()).items():
            pair = TreePair.unpack(packed)
            self._pairs[sentence] = encode_pair(pair, self._vocabulary, word_labels(pair.english))
            self.terms.add(sentence, pair, self._vocabulary)
            self._count(*self._pairs[sentence], 1)
        self._index = SimilarityIndex.of(Bitext.of([self._pairs[each] for each in ids], ids))

    def neighbours(self, japanese: np.ndarray) -> list[Neighbour]:
        """The pairs that are most like an input."""
        nearest = self._index.nearest(japanese, _NEIGHBOURS) if self._pairs else []
        return [Neighbour(sentence, *self._pairs[sentence], True) for sentence in nearest]

    def _count(self, japanese: np.ndarray, english: np.ndarray, step: int) -> None:
        self.order.count(japanese, step)
        self.ngrams.count(english[:, c.WORD], step)
