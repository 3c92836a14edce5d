"""The whole corpus as the models learn from it, joined from the parts that workers encode."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

import cap
from alignment.examples import columns as c
from alignment.examples.columns import Bitext
from alignment.examples.lexical_costs import set_lexical_costs
from alignment.examples.vocabulary import Vocabulary
from ebmt.building.encoding import Part, TaggedWord
from ebmt.models.clauses.projection import Projected


class Corpus(NamedTuple):
    """The encoded training corpus. Sentence ids count from 1, as in a new base."""

    vocabulary: Vocabulary
    bitext: Bitext
    observations: list[cap.Observation]
    clauses: list[tuple[int, Projected]]  # Each with its fold.

    def without(self, fold: int, indices: Sequence[int]) -> "Corpus":
        """Less a fold, whose sentences are at these places."""
        gone = {index + 1 for index in indices}
        return self._replace(
            bitext=self.bitext.without(indices),
            observations=[seen for seen in self.observations if seen.sentence not in gone],
            clauses=[each for each in self.clauses if each[0] != fold],
        )


class Collector:
    """Joins parts, in order, into a corpus. Its buffers grow in place, so nothing is held twice."""

    def __init__(self) -> None:
        self._japanese, self._english = bytearray(), bytearray()
        self._sizes = [np.zeros((1, 2), np.int64)]
        self._words: dict[TaggedWord, int] = {}
        self._observations: list[cap.Observation] = []
        self._clauses: list[tuple[int, Projected]] = []

    def add(self, part: Part) -> None:
        numbers = [self._words.setdefault(word, len(self._words)) for word in part.words]
        english = part.bitext.english.copy()
        english[:, c.WORD] = np.take(numbers, english[:, c.WORD])
        self._japanese += part.bitext.japanese.tobytes()
        self._english += english.tobytes()
        self._sizes.append(np.diff(part.bitext.offsets, axis=0))
        self._observations += part.observations
        self._clauses += part.clauses.items()

    def finish(self, weights: np.ndarray, background: Vocabulary | None) -> Corpus:
        japanese = np.frombuffer(self._japanese, np.int32).reshape(-1, c.JAPANESE_WIDTH)
        english = np.frombuffer(self._english, np.int32).reshape(-1, c.ENGLISH_WIDTH)
        frequencies = np.bincount(english[:, c.WORD]).tolist()
        words, counts = _truecased(list(self._words), frequencies), Counter[tuple[str, str]]()
        for word, frequency in zip(words, frequencies, strict=True):
            counts[word] += frequency
        vocabulary = background.extended(counts) if background else Vocabulary.of(counts)
        ids = [vocabulary.id(word, tag) for word, tag in words]
        english[:, c.WORD] = np.take(ids, english[:, c.WORD])
        offsets = np.concatenate(self._sizes).cumsum(axis=0)
        bitext = Bitext(japanese, english, offsets, np.arange(1, len(offsets)), weights)
        set_lexical_costs(bitext)
        return Corpus(vocabulary, bitext, self._observations, self._clauses)


def _truecased(words: Sequence[TaggedWord], counts: Sequence[int]) -> list[tuple[str, str]]:
    """Each word and its tag, a sentence's first in the case that the corpus gives it elsewhere."""
    evidence, total = Counter[tuple[str, str]](), sum(counts)
    for (word, tag, opens), count in zip(words, counts, strict=True):
        evidence[word, tag] += count if opens else count * total  # First words only break ties.
    ranked = Vocabulary.of(evidence)
    return [(ranked.truecase(word) if opens else word, tag) for word, tag, opens in words]
