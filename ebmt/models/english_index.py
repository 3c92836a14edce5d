"""Exact and fuzzy matches of English texts. A base indexes its Japanese, so this is in memory."""

import string
from array import array
from collections import defaultdict
from collections.abc import Iterable, Sequence
from threading import Lock
from typing import TYPE_CHECKING
from zlib import crc32

import numpy as np
from rapidfuzz import process

from corpora.text.languages import ENGLISH
from ebmt.models.fuzzy_match import fuzzy_score
from ebmt.models.units import NO_UNITS, UnitCache, Units, compared
from storage.queries.reader import Reader
from storage.queries.searching import sources_of
from storage.rows import Source

if TYPE_CHECKING:
    from ebmt.models.similarity import SimilarityIndex

_SCANNED = 4000  # So many units are compared with each text before their words are indexed.
_CANDIDATES = 200  # Of the indexed units, those that are compared.
_WITHOUT_MARKS = bytes.maketrans(string.punctuation.encode(), b" " * len(string.punctuation))


class EnglishIndex:
    """The English of one base's pairs. It sees each change at once, and threads may share it."""

    def __init__(self) -> None:
        self._cache = UnitCache(ENGLISH)
        self._units = NO_UNITS
        self._rows = defaultdict[str, list[int]](list)
        self._words: SimilarityIndex | None = None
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
        if len(texts) - (len(self._words.ids) if self._words else 0) > _SCANNED:
            self._words = _word_index(texts)
        if self._words is None:
            return list(range(len(texts)))
        similar = self._words.nearest(_column(_words_of(text)), _CANDIDATES)
        return [*similar, *range(len(self._words.ids), len(texts))]


def _word_index(texts: Sequence[str]) -> "SimilarityIndex":
    """This loads numba, which exact matches and small memories do without."""
    from alignment.examples.columns import Bitext
    from ebmt.models.similarity import SimilarityIndex

    words, ends = array("I"), [0]
    for text in texts:
        words.extend(_words_of(text))
        ends.append(len(words))
    tokens, offsets = _column(words), np.column_stack((ends, ends))
    ids = np.arange(len(texts), dtype=np.int64)
    return SimilarityIndex.of(Bitext(tokens, tokens, offsets, ids, np.ones(len(texts))))


def _words_of(text: str) -> list[int]:
    """The hash of each word, whatever its case."""
    words = text.encode(errors="replace").lower().translate(_WITHOUT_MARKS).split()
    return list(map(crc32, words))


def _column(words: Sequence[int]) -> np.ndarray:
    """The one column of a sentence's array that the index reads. Shape: (words, 1)."""
    return np.array(words, np.uint32).view(np.int32).reshape(-1, 1)
