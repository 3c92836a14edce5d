"""The whole corpus as the models learn from it, joined from the parts that workers encoded."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

import cap
from alignment.examples.columns import WORD, Bitext
from alignment.examples.lexical_costs import set_lexical_costs
from alignment.examples.vocabulary import Vocabulary
from ebmt.building.encoding import Part
from ebmt.clauses.projection import Projected


class Corpus(NamedTuple):
    """A sentence's id is its place from 1, as in a new base."""

    vocabulary: Vocabulary
    bitext: Bitext
    observations: dict[int, list[cap.Observation]]
    clauses: dict[int, Projected]

    def without(self, indices: Sequence[int]) -> "Corpus":
        gone = {index + 1 for index in indices}
        return Corpus(
            self.vocabulary,
            self.bitext.without(indices),
            {number: seen for number, seen in self.observations.items() if number not in gone},
            {number: shown for number, shown in self.clauses.items() if number not in gone},
        )

    def chains(self) -> Iterator[cap.Observation]:
        return (seen for each in self.observations.values() for seen in each)


def joined(parts: list[Part], weights: np.ndarray) -> Corpus:
    """Empties `parts`, so that the corpus is not held twice."""
    vocabulary = _vocabulary(parts)
    sizes = np.concatenate([[(0, 0)], *(np.diff(part.bitext.offsets, axis=0) for part in parts)])
    offsets, like = sizes.cumsum(axis=0), parts[0].bitext
    japanese = np.empty_like(like.japanese, shape=(offsets[-1, 0], like.japanese.shape[1]))
    english = np.empty_like(like.english, shape=(offsets[-1, 1], like.english.shape[1]))
    bitext = Bitext(japanese, english, offsets, np.arange(1, len(offsets)), weights)
    corpus = Corpus(vocabulary, bitext, {}, {})
    while parts:
        part = parts.pop(0)
        start, end = offsets[part.bitext.ids[0] - 1], offsets[part.bitext.ids[-1]]
        japanese[start[0] : end[0]] = part.bitext.japanese
        english[start[1] : end[1]] = part.bitext.english
        english[start[1] : end[1], WORD] = _renumbered(part, vocabulary)
        corpus.observations.update(part.observations)
        corpus.clauses.update(part.clauses)
    set_lexical_costs(bitext)
    return corpus


def _vocabulary(parts: Sequence[Part]) -> Vocabulary:
    """A sentence's first word is counted in the case that the corpus gives it elsewhere."""
    inner, first = Counter[tuple[str, str]](), Counter[tuple[str, str]]()
    for part in parts:
        numbers = part.bitext.english[:, WORD]
        inner.update(map(part.words.__getitem__, np.delete(numbers, part.openers).tolist()))
        first.update(map(part.words.__getitem__, numbers[part.openers].tolist()))
    mid_sentence = Vocabulary.of(inner)
    for (word, tag), count in first.items():
        inner[mid_sentence.usual_case(word), tag] += count
    return Vocabulary.of(inner)


def _renumbered(part: Part, vocabulary: Vocabulary) -> np.ndarray:
    """The vocabulary's id for each English word of a part."""
    numbers = part.bitext.english[:, WORD]
    ids = np.zeros(len(part.words), np.int32)
    for number in np.unique(np.delete(numbers, part.openers)).tolist():
        ids[number] = vocabulary.id(*part.words[number])
    ids = ids[numbers]
    openers = map(part.words.__getitem__, numbers[part.openers].tolist())
    ids[part.openers] = [vocabulary.id(vocabulary.usual_case(word), tag) for word, tag in openers]
    return ids
