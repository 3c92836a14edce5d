"""The match percentage of many segments at once, without translating them."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from rapidfuzz import process

from corpora.provided import PROVIDED
from corpora.text.direction import Language, is_source, source_of
from corpora.text.languages import ENGLISH
from corpora.text.markup import unwrap
from ebmt.models.fuzzy_match import fuzzy_score, percent_of
from ebmt.models.text_index import TextIndex
from ebmt.models.units import UnitCache, compared
from ebmt.translating.english_segments import segment_english
from ebmt.translating.segments import segment
from storage.queries.reader import Reader


class Matcher:
    """Scores segments against a base. Any stored pair matches exactly, only the user's fuzzily."""

    def __init__(self, reader: Reader, to: Language) -> None:
        self._to, self._side = to, source_of(to)
        stored = own = UnitCache(self._side).current(reader).texts
        if any(origin.startswith(PROVIDED) for origin in reader.origins()):
            own = UnitCache(self._side, PROVIDED).current(reader).texts
        self._stored, self._own = set(stored), list(dict.fromkeys(own))

    def __contains__(self, text: object) -> bool:
        return isinstance(text, str) and compared(text, self._side) in self._stored

    def percent(self, text: str) -> int:
        """The match percentage: the segment's, or its sentences' mean by length if higher."""
        sentences = list(self._sentences(text))
        if sentences and all(each in self for each in sentences):
            return 100
        scores = [self._score(text)]
        if len(sentences) > 1:
            matched = sum(len(each) * self._score(each) for each in sentences)
            scores.append(matched / sum(map(len, sentences)))
        return min(percent_of(max(scores)), 99)

    def _sentences(self, text: str) -> Iterator[str]:
        whole = (segment if self._to == ENGLISH else segment_english)(text)
        return (each for each in whole.sentences(self) if is_source(unwrap(each)[0], self._to))

    def _score(self, text: str) -> float:
        if (wanted := compared(text, self._side)) in self._stored:
            return 1.0
        rows: Sequence[int] = self._index.candidates(wanted) if self._own else ()
        best = process.extractOne(wanted, [self._own[row] for row in rows], scorer=fuzzy_score)
        return best[1] if best else 0.0

    @cached_property
    def _index(self) -> TextIndex:
        return TextIndex(self._own, self._side)
