"""Finding the stored sentences that are like a given one, or that hold one of its words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

import numpy as np

from alignment.support.hashing import text_hash
from alignment.trees.tree import TreePair
from corpora.pair import Pair
from corpora.text.languages import ENGLISH, JAPANESE
from ebmt.guiding.words import Gram, Word, Words, grams_of, terms_of, tree_words
from ebmt.models.background import as_lent
from ebmt.models.similarity import SimilarityIndex
from ebmt.models.text_index import word_column, word_index
from ebmt.translating.phrases import Example
from storage.base import Base
from storage.queries.reader import Reader

_NEAREST = 20  # Sentences that are like the whole input.
_FOR_EACH_WORD = 4  # And those that are like a content word with the words around it.
_MOST_KEPT = 4000  # Unpacked sentences.


@dataclass(frozen=True, slots=True, eq=False)
class Stored:
    """A stored sentence and its translation, seen from the source language."""

    id: int
    pair: Pair
    example: Example
    source: Words
    target: Words
    targets_of: list[tuple[int, ...]]  # The target words that each source word is linked to.
    sources_of: list[tuple[int, ...]]
    grams: frozenset[Gram]
    target_grams: frozenset[Gram]
    is_lent: bool  # By the background.


class Retriever:
    """Searches one base by its sentences in the source language. It is not thread-safe."""

    def __init__(self, base: Base, language: str, *, is_lent: bool = False) -> None:
        self.base, self._language, self._is_lent = base, language, is_lent
        self._build = self._revision = None
        self._built: SimilarityIndex
        self._added: SimilarityIndex
        self._unpacked: dict[int, Stored] = {}

    def neighbours(self, given: Words) -> list[Stored]:
        terms = word_column([text_hash(word.term) for word in given.words])
        with self.base.reading() as reader:
            self._refresh(reader)
            ids = dict.fromkeys(
                found
                for index in (self._added, self._built)
                if len(index.ids)
                for found in _candidates(index, terms, given.words)
            )
            self._unpack(reader, [each for each in ids if each not in self._unpacked])
        return [self._unpacked[each] for each in ids if each in self._unpacked]

    def _refresh(self, reader: Reader) -> None:
        build, revision = reader.setting("build"), reader.setting("revision")
        if (build, revision) != (self._build, self._revision):
            last_built = reader.setting("last_built")
            if build != self._build and self._language == JAPANESE:
                self._built = SimilarityIndex(**reader.model("similarity"))
            elif build != self._build:  # A base has no index of its English.
                built = [each for each in reader.sentence_ids() if each <= last_built]
                self._built = self._index(reader, built)
            self._added = self._index(reader, reader.sentence_ids(after=last_built))
            self._build, self._revision, self._unpacked = build, revision, {}
        elif len(self._unpacked) > _MOST_KEPT:
            self._unpacked = {}

    def _index(self, reader: Reader, ids: Sequence[int]) -> SimilarityIndex:
        sources = reader.sources(ids)
        texts = (self._example(sources[each].pair).source for each in ids)
        terms = [terms_of(text, self._language) for text in texts]
        words = [text_hash(term) for each in terms for term in each]
        return word_index(words, [0, *accumulate(map(len, terms))], ids)

    def _unpack(self, reader: Reader, ids: list[int]) -> None:
        """Cache these sentences. A removed one is still in the index, but has no trees."""
        sources = reader.sources(ids)
        for number, packed in reader.trees(ids).items():
            pair = sources[number].pair
            self._unpacked[number] = self._stored(
                number, as_lent(pair) if self._is_lent else pair, TreePair.unpack(packed)
            )

    def _stored(self, number: int, pair: Pair, trees: TreePair) -> Stored:
        source, target = tree_words(trees.japanese, JAPANESE), tree_words(trees.english, ENGLISH)
        across: list[tuple[int, ...]] = [()] * len(source.words)
        back: list[tuple[int, ...]] = [()] * len(target.words)
        for japanese, english in trees.links:
            across[japanese] += (english,)
            back[english] += (japanese,)
        if self._language == ENGLISH:
            source, target, across, back = target, source, back, across
        example, grams = self._example(pair), (grams_of(source.words), grams_of(target.words))
        return Stored(number, pair, example, source, target, across, back, *grams, self._is_lent)

    def _example(self, pair: Pair) -> Example:
        if self._language == JAPANESE:
            return Example(pair.japanese, pair.english, pair.place)
        return Example(pair.english, pair.japanese, pair.place)


def _candidates(index: SimilarityIndex, terms: np.ndarray, words: list[Word]) -> Iterator[int]:
    yield from index.nearest(terms, _NEAREST)
    for place, word in enumerate(words):
        if word.is_content:
            yield from index.nearest(terms[place : place + 1], _FOR_EACH_WORD)
            yield from index.nearest(terms[max(0, place - 1) : place + 3], _FOR_EACH_WORD)
