"""Read a glossary: TBX, or a table of terms such as OmegaT's."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from corpora.errors import DataError
from corpora.files import format_of
from corpora.formats import xml
from corpora.memory import csv, tsv, xlsx
from corpora.memory.table import read_table
from corpora.pair import Pair
from corpora.skip import Entry
from corpora.text.languages import ENGLISH, JAPANESE, language_of, require_both

_REJECTED = ("deprecated", "superseded", "notrecommended", "obsolete", "forbidden")


def read_glossary(path: Path, *, encoding: str = "utf-8-sig") -> dict[str, str]:
    """Map each Japanese term to its English term: the first, where several are given."""
    glossary: dict[str, str] = {}
    for entry in _entries(path, encoding):
        if isinstance(entry, Pair) and entry.japanese.strip() and entry.english.strip():
            glossary.setdefault(" ".join(entry.japanese.split()), " ".join(entry.english.split()))
    if not glossary:
        raise DataError(f"{path}: found no terms. Give each a Japanese and an English form.")
    return glossary


def _entries(path: Path, encoding: str) -> Iterable[Entry]:
    match format_of(path):
        case ".tbx" | ".xml":
            return _read_tbx(path)
        case ".xlsx":
            return xlsx.read(path, encoding)
        case ".csv":
            return read_table(path, csv.rows(path, encoding))
    return read_table(path, tsv.rows(path, encoding))


def _read_tbx(path: Path) -> Iterator[Pair]:
    """Every Japanese synonym of a concept, with the best English term. TBX 2 or 3."""
    held: set[str] = set()
    for concept in xml.stream_elements(path, "termEntry", "conceptEntry"):
        terms: dict[str, list[xml.Element]] = {JAPANESE: [], ENGLISH: []}
        for term in concept.iterfind(".//{*}term"):
            held.add(code := xml.inherited(term, xml.LANG))
            terms.setdefault(language_of(code), []).append(term)
        usable = [term for term in terms[ENGLISH] if not _status(term).startswith(_REJECTED)]
        if usable:
            best = xml.text_of(max(usable, key=lambda term: _status(term).startswith("preferred")))
            yield from (Pair(xml.text_of(term), best) for term in terms[JAPANESE])
    require_both(path, held)


def _status(term: xml.Element) -> str:
    for note in term.itersiblings():
        if note.get("type") in ("administrativeStatus", "normativeAuthorization", "usageStatus"):
            return xml.text_of(note).replace(" ", "").strip().lower()
    return ""
