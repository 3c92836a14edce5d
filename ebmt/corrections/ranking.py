"""Sentences in order of doubt."""

from collections.abc import Collection, Iterable
from threading import Lock

from alignment.tree import TreePair
from alignment.words import Aligner
from storage.base import Base
from storage.reader import Reader

_STEP = 300


class Ranking:
    """Scores the sentences of one build a step at a time, so that nobody has to wait for all."""

    def __init__(self, reader: Reader, sentences: Iterable[int] = ()) -> None:
        """It starts with `sentences`, if there are any, and is done when they are."""
        self.scores: dict[int, float] = {}
        self._aligner = Aligner.from_arrays(reader.model("aligner"))
        self._waiting = list(sentences)
        self._lock = Lock()

    def step(self, base: Base) -> float:
        """Score some more, any that were added meanwhile too. Returns the share that is done."""
        with self._lock:
            with base.reading() as reader:
                waiting = self._waiting or reader.sentence_ids(after=max(self.scores, default=0))
                trees = reader.trees(waiting[:_STEP])
            for sentence, packed in trees.items():
                pair = TreePair.unpack(packed)
                if len(pair.japanese.phrases) > 1:  # A lone phrase has no links to get wrong.
                    self.scores[sentence] = self._aligner.score(pair)
            self._waiting = waiting[_STEP:]
            return 1 - len(self._waiting) / max(len(self._waiting) + len(self.scores), 1)

    def ordered(self, sentences: Iterable[int], corrected: Collection[int]) -> list[int]:
        """The worst explained first, then those with no score, then the corrected."""
        return sorted(sentences, key=lambda each: (each in corrected, self.scores.get(each, 2)))
