"""The texts that a base can match: each pair, and each sentence of a pair that has several."""

import re
from threading import Lock
from typing import NamedTuple

from corpora.text.direction import Language
from corpora.text.languages import JAPANESE
from storage.queries import searching
from storage.queries.reader import Reader
from storage.rows import match_text

_TAG_SIGN = re.compile("[<{[]")
_STRAIGHT = str.maketrans("‘’“”", "''\"\"")


class Units(NamedTuple):
    """One side of every unit, as exact matching sees it. It is replaced, never changed."""

    lineage: tuple[str, int] | None  # While this stays the same, units are only appended.
    revision: str | None
    ids: list[tuple[int, int]]  # Of a pair and of its sentence.
    texts: list[str]


NO_UNITS = Units(None, None, [], [])


class UnitCache:
    """The units of one base, less the pairs whose origins start with one of `hidden`."""

    def __init__(self, language: Language, hidden: tuple[str, ...] = ()) -> None:
        self._language, self._hidden = language, hidden
        self._units = NO_UNITS
        self._lock = Lock()

    def current(self, reader: Reader) -> Units:
        """Brought up to date. Unless something was removed, only later ids are read."""
        with self._lock:
            self._units = self._refreshed(self._units, reader)
            return self._units

    def _refreshed(self, units: Units, reader: Reader) -> Units:
        build, revision = reader.setting("build"), reader.setting("revision")
        if units.lineage and (build, revision) == (units.lineage[0], units.revision):
            return units
        lineage = build, len(reader.removed())
        kept = units if lineage == units.lineage else NO_UNITS
        last = max(kept.ids, default=(0, 0))[0]
        new = searching.units(reader, self._language, after=last, without_origins=self._hidden)
        ids = kept.ids + [(pair, sentence) for pair, sentence, _ in new]
        texts = kept.texts + [compared(text, self._language) for _, _, text in new]
        return Units(lineage, revision, ids, texts)


def compared(text: str, language: Language) -> str:
    """What a match compares: `match_text`, and in English no difference between kinds of quote."""
    if text.isascii() and not _TAG_SIGN.search(text):  # As most English is, and all is read.
        return " ".join(text.split())
    return match_text(text if language == JAPANESE else text.translate(_STRAIGHT))
