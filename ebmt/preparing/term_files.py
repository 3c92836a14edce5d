"""Writing extracted terms as a glossary that `read_glossary` reads back: CSV or TBX."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from lxml import etree
from lxml.builder import E

from corpora.atomic import atomic_write
from corpora.errors import DataError
from corpora.formats.xml import LANG, Element, storable
from corpora.private import FILE_MODE
from corpora.spreadsheet import spreadsheet
from corpora.text.languages import ENGLISH, JAPANESE
from ebmt.preparing.terms import Rendering, Term
from ebmt.runtime.locations import PathLike
from storage.base import refuse_as_output

_COLUMNS = "japanese", "english", "status", "count", "total", "renderings"


def write_terms(terms: Sequence[Term], file: PathLike) -> None:
    """Write a .csv or a .tbx file, which only its owner can read."""
    text = format_for(path := Path(file))(terms)
    refuse_as_output(path)
    with atomic_write(path, FILE_MODE) as stream:
        stream.write(text.encode())


def format_for(path: Path) -> Callable[[Sequence[Term]], str]:
    formats = {".csv": lambda terms: "\ufeff" + as_csv(terms), ".tbx": as_tbx}  # A BOM for Excel.
    if path.suffix.lower() not in formats:
        raise DataError(f"{path}: cannot write a glossary in this format. Name it .csv or .tbx.")
    return formats[path.suffix.lower()]


def as_csv(terms: Sequence[Term]) -> str:
    """A row for each rendering."""
    rows = (
        (term.japanese, each.english, status, each.sentences, term.sentences, len(term.renderings))
        for term in terms
        for each, status in _with_statuses(term)
    )
    return spreadsheet(_COLUMNS, rows)


def as_tbx(terms: Sequence[Term]) -> str:
    """TBX-Basic, version 2, which the most tools read."""
    about = E.fileDesc(E.sourceDesc(E.p("Extracted by ebmt from a translation memory.")))
    header = E.martifHeader(about, E.encodingDesc(E.p("TBXBasicXCSV02.xcs", type="XCSURI")))
    body = E.body(*(_entry(number, term) for number, term in enumerate(terms, 1)))
    root = E.martif({"type": "TBX", LANG: ENGLISH}, header, E.text(body))
    declaration = '<?xml version="1.0" encoding="UTF-8"?>\n'
    return declaration + etree.tostring(root, encoding="unicode", pretty_print=True)


def _entry(number: int, term: Term) -> Element:
    def section(text: str, count: int, *notes: Element) -> Element:
        noun = E.termNote("noun", type="partOfSpeech")
        return E.tig(E.term(storable(text)), noun, *notes, E.note(f"Sentences: {count}"))

    english = (
        section(*each, E.termNote(f"{status}Term-admn-sts", type="administrativeStatus"))
        for each, status in _with_statuses(term)
    )
    japanese = E.langSet({LANG: JAPANESE}, section(term.japanese, term.sentences))
    return E.termEntry(japanese, E.langSet({LANG: ENGLISH}, *english), id=f"c{number}")


def _with_statuses(term: Term) -> Iterator[tuple[Rendering, str]]:
    """Each rendering with its status. Rarer ones are admitted, so that their pairs still match."""
    for rank, each in enumerate(term.renderings):
        yield each, "admitted" if rank else "preferred"
