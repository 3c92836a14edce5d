"""Read a glossary: TBX, or a table of terms such as OmegaT's."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from os import PathLike
from pathlib import Path

from corpora.errors import DataError
from corpora.files import UTF_8, Encodings, format_of
from corpora.formats import tbx
from corpora.memory import labels, read_records
from corpora.memory.columns import ColumnChoices
from corpora.memory.table import Record
from corpora.terms import GlossaryEntry, Status, TermPair, status_in, status_named

_YES = re.compile("true|yes|y|1|x|はい|[○〇◯●✓✔×✕]", re.IGNORECASE)
_NO = re.compile("false|no|n|0|none|なし|いいえ|[-ー－―]|", re.IGNORECASE)


def read_glossary(
    path: str | PathLike[str], *, encoding: Encodings = UTF_8, columns: ColumnChoices = ()
) -> dict[str, GlossaryEntry]:
    """What a glossary says of each Japanese term.

    `columns` name a table's Japanese, English and perhaps status, by label, letter or number.
    """
    path = Path(path)
    if format_of(path) in tbx.SUFFIXES:
        terms: Iterable[TermPair] = tbx.read(path)
    else:
        records = read_records(path, encoding, columns, is_ragged=True)
        terms = (term for each in records if isinstance(each, Record) for term in _terms(each))
    listed = defaultdict[str, list[TermPair]](list)
    for term in terms:
        japanese, english = (" ".join(each.split()) for each in (term.japanese, term.english))
        if japanese and english:
            listed[japanese].append(term._replace(english=english))
    if not listed:
        raise DataError(f"{path}: found no terms. Give each a Japanese and an English form.")
    return {japanese: _entry(found) for japanese, found in listed.items()}


def _entry(pairs: Sequence[TermPair]) -> GlossaryEntry:
    """Merge the rows of one Japanese term.

    The first term of the best status is the one to use. A term forbidden once is forbidden.
    """
    listed = [(pair.status, pair.english) for pair in pairs]
    forbidden = dict.fromkeys(term for status, term in listed if status is Status.FORBIDDEN)
    usable = [(status, term) for status, term in listed if term not in forbidden]
    english = min(usable, key=lambda each: each[0])[1] if usable else ""
    admitted = (term for status, term in usable if status is Status.ADMITTED and term != english)
    own = min(pair.japanese_status for pair in pairs)
    return GlossaryEntry(english, forbidden=tuple(forbidden), admitted=tuple(admitted), status=own)


def _terms(record: Record) -> Iterator[TermPair]:
    """A row's term. A column headed "forbidden" may tick that one, or list others."""
    # A third column with no label is as often a comment, so there only a bare status counts.
    status = status_named(record.third) or status_in(record.labelled(labels.STATUS))
    forbidden = record.labelled(labels.FORBIDDEN).strip()
    if _YES.fullmatch(forbidden) or status_named(forbidden) is Status.FORBIDDEN:
        status = Status.FORBIDDEN
    elif not _NO.fullmatch(forbidden):
        for english in re.split("[,;、，；\n]", forbidden):
            yield TermPair(record.japanese, english, Status.FORBIDDEN)
    yield TermPair(record.japanese, record.english, status or Status.UNMARKED)
