"""Ranking stored sentences by alignment score, so that the most doubtful are reviewed first."""

from collections.abc import Collection, Iterable, Sequence
from functools import partial
from threading import Lock

from alignment.support.chunks import chunked
from alignment.trees.tree import TreePair
from alignment.words import Aligner
from ebmt.runtime.parallel import Workers, all_cores
from ebmt.runtime.progress import Advance
from storage.base import Base
from storage.queries.reader import Reader

_STEP = 300
_CHUNK = 5000  # Sentences for a worker, which is sent the aligner with them.


class Ranking:
    """Scores the sentences of one build a step at a time, so that nobody has to wait for all."""

    def __init__(self, reader: Reader) -> None:
        self.scores: dict[int, float] = {}
        self._aligner = Aligner.from_arrays(reader.model("aligner"))
        self._waiting: list[int] = []
        self._lock = Lock()

    def step(self, base: Base) -> float:
        """Score some more, any that were added meanwhile too. Returns the share that is done."""
        with self._lock:
            with base.reading() as reader:
                waiting = self._waiting or reader.sentence_ids(after=max(self.scores, default=0))
                trees = reader.trees(waiting[:_STEP])
            self.scores |= _scores(self._aligner, trees)
            self._waiting = waiting[_STEP:]
            return 1 - len(self._waiting) / max(len(self._waiting) + len(self.scores), 1)

    def score_all(self, base: Base, sentences: Sequence[int], advance: Advance) -> None:
        """Score these now, on every core."""

        def trees(chunk: Sequence[int]) -> dict[int, bytes]:
            with base.reading() as reader:
                return reader.trees(chunk)

        chunks = chunked(sentences, _CHUNK)
        with Workers(all_cores()).started() as spread:
            for scores in spread(partial(_scores, self._aligner), map(trees, chunks)):
                self.scores |= scores
                advance(1 / len(chunks))

    def ordered(self, sentences: Iterable[int], corrected: Collection[int]) -> list[int]:
        """The sentences with the lowest score first, then those with none, then the corrected."""
        return sorted(sentences, key=lambda each: (each in corrected, self.scores.get(each, 2)))


def _scores(aligner: Aligner, trees: dict[int, bytes]) -> dict[int, float]:
    """Each sentence's alignment score. A lone phrase has no links to get wrong, so it has none."""
    pairs = ((sentence, TreePair.unpack(packed)) for sentence, packed in trees.items())
    return {n: aligner.score(pair) for n, pair in pairs if len(pair.japanese.phrases) > 1}
