"""Exact and fuzzy matches of English texts. A base indexes its Japanese, so this is in memory."""

from collections import defaultdict
from collections.abc import Iterable
from threading import Lock

from rapidfuzz import process

from corpora.text.languages import ENGLISH
from ebmt.models.fuzzy_match import fuzzy_score
from ebmt.models.text_index import TextIndex
from ebmt.models.units import NO_UNITS, UnitCache, Units, compared
from storage.queries.reader import Reader
from storage.queries.searching import sources_of
from storage.rows import Source

_SCANNED = 4000  # So many units are compared with each text before their words are indexed.


class EnglishIndex:
    """The English of one base's pairs. It sees each change at once, and threads may share it."""

    def __init__(self) -> None:
        self._cache = UnitCache(ENGLISH)
        self._units = NO_UNITS
        self._rows = defaultdict[str, list[int]](list)
        self._words: TextIndex | None = None
        self._lock = Lock()

    def exact(self, reader: Reader, texts: Iterable[str]) -> dict[str, list[Source]]:
        """For each text that has any, the pairs and sentences with that English, oldest first."""
        with self._lock:
            ids = self._current(reader).ids
            rows = {text: self._rows.get(compared(text, ENGLISH), ()) for text in texts}
            units = {text: [ids[row] for row in found] for text, found in rows.items() if found}
        sources = sources_of(reader, [unit for found in units.values() for unit in found])
        return {
            text: sorted((sources[unit] for unit in found), key=lambda source: source.id)
            for text, found in units.items()
        }

    def nearest(self, reader: Reader, text: str, limit: int) -> list[Source]:
        """The closest by edit distance, best first. Of one English, only the latest is given."""
        text = compared(text, ENGLISH)
        with self._lock:
            units = self._current(reader)
            candidates = list(dict.fromkeys(units.texts[row] for row in self._candidates(text)))
            best = process.extract(text, candidates, scorer=fuzzy_score, limit=limit)
            ids = [units.ids[self._rows[english][-1]] for english, _, _ in best]
        sources = sources_of(reader, ids)
        return [sources[unit] for unit in ids]

    def _current(self, reader: Reader) -> Units:
        units, known = self._cache.current(reader), len(self._units.texts)
        if units.lineage != self._units.lineage:
            self._rows, self._words, known = defaultdict(list), None, 0
        for row in range(known, len(units.texts)):
            self._rows[units.texts[row]].append(row)
        self._units = units
        return units

    def _candidates(self, text: str) -> list[int]:
        """The rows that share the most words with a text, and all that are not indexed yet."""
        texts = self._units.texts
        if len(texts) - (self._words.size if self._words else 0) > _SCANNED:
            self._words = TextIndex(texts, ENGLISH)
        if self._words is None:
            return list(range(len(texts)))
        return [*self._words.candidates(text), *range(self._words.size, len(texts))]
