"""A file as the editor's rows, and the file again with their translations."""

import re
from collections import defaultdict, deque
from collections.abc import Container, Iterator, Sequence
from pathlib import Path

from msgspec import Struct, field

from corpora.documents import is_document, translate_file
from corpora.documents.drafts import Draft, Form
from corpora.errors import DataError
from corpora.files import read_lines
from corpora.text.languages import ENGLISH, JAPANESE
from corpora.text.markup.arguments import is_printf, is_unnumbered
from corpora.text.script import has_japanese
from corpora.text.sentences import split_japanese
from ebmt.server.editor.tags import tag_fault
from storage.base import Base
from storage.rows import match_text

MAX_ROWS = 20_000

_LINE_BREAK = re.compile(r"([\r\n]+)")


class Row(Struct):
    """What is translated and learned as one: as a rule, a sentence."""

    source: str
    form: Form = Form()


class Segment(Struct):
    """A segment of a document, or a line of text."""

    source: str
    parts: list[int | str]  # Its translation: those of these rows, and the text around them.


class Job(Struct):
    rows: list[Row] = []
    segments: list[Segment] = []
    source_language: str = field(default=JAPANESE, name="from")
    to: str = ENGLISH
    is_text: bool = False  # Whether the segments' translations, end to end, are the whole file.
    shared: bool = True  # Whether the rows have one context.
    kept: int = 0  # Segments that need no translation, or have one.


class Translated(Struct):
    """A segment's translation, put together from its rows."""

    source: str
    target: str
    row: int  # The first of them, from 1.
    note: str = ""
    match: int = 0
    exact: bool = False
    confirmed: bool = False


def opened(path: Path, encoding: str, base: Base) -> Job:
    """Like `ebmt translate`, this takes a file of no known format for lines of text."""
    job = Job(is_text=path.suffix.lower() == ".txt" or not is_document(path))
    found = _lines(path, encoding) if job.is_text else _segments(path, encoding, job)
    with base.reading() as reader:
        stored = reader.exact_matches(text for text, _ in found[: 2 * MAX_ROWS])
    for text, form in found:
        pieces = _pieces(text, form, stored) if has_japanese(text) else [text] * (not job.is_text)
        job.segments.append(Segment(text, list(_parts(text, pieces, len(job.rows)))))
        job.rows += (Row(piece, form) for piece in pieces)
        if len(job.rows) > MAX_ROWS:
            raise DataError(f"{path}: over {MAX_ROWS:,} rows. Split it, or use `ebmt translate`.")
    if not job.rows:
        raise DataError(f"{path}: nothing to translate: it has no Japanese, or no empty target.")
    return job


def filled(path: Path, encoding: str, segments: Sequence[Translated]) -> bytes:
    """The document with these translations. A segment that has none stays as it was."""
    waiting = defaultdict[str, deque[Draft]](deque)
    for each in segments:
        if each.target and (fault := tag_fault(each.source, each.target)):
            raise DataError(f"Row {each.row}: {fault}")
        waiting[each.source].append(Draft(each.target, 1.0, each.note, each.match, each.exact))

    def given(texts: Sequence[str], shared: bool, forms: Sequence[Form] = ()) -> list[Draft]:
        return [waiting[text].popleft() if waiting[text] else Draft("", 0.0, "") for text in texts]

    translate_file(path, target := _beside(path), given, encoding=encoding)
    return target.read_bytes()


def _lines(path: Path, encoding: str) -> list[tuple[str, Form]]:
    """The lines, and the breaks between them."""
    text = "".join(read_lines(path, encoding))
    return [(piece, Form()) for piece in _LINE_BREAK.split(text) if piece]


def _segments(path: Path, encoding: str, job: Job) -> list[tuple[str, Form]]:
    """The segments that the format asks an engine for. What else it tells goes into the job."""
    found = list[tuple[str, Form]]()

    def collect(texts: Sequence[str], shared: bool, forms: Sequence[Form] = ()) -> list[Draft]:
        found.extend(zip(texts, forms or [Form()] * len(texts), strict=True))
        job.shared &= shared
        return [Draft(text, 1.0, "") for text in texts]

    job.kept = translate_file(path, _beside(path), collect, encoding=encoding).kept
    return found


def _beside(path: Path) -> Path:
    return path.with_name(f"_{path.name}")


def _pieces(text: str, form: Form, stored: Container[str]) -> list[str]:
    """Its Japanese sentences. A format string stays whole, and so does a stored paragraph."""
    sentences = split_japanese(text)
    if len(sentences) > 1 and (
        form.plural or is_printf(text) or is_unnumbered(text) or match_text(text) in stored
    ):
        return [text.strip()]
    return list(filter(has_japanese, sentences))


def _parts(text: str, pieces: Sequence[str], first: int) -> Iterator[int | str]:
    """The text with the number of each piece's row in its place. English needs a space between."""
    position = 0
    for number, piece in enumerate(pieces, first):
        start = text.index(piece, position)
        gap = text[position:start].replace("\u3000", " ")
        yield from (gap or " " * (number > first), number)
        position = start + len(piece)
    yield text[position:]
