"""A file as the editor's rows, and the file again with their translations."""

import re
from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from pathlib import Path

from msgspec import Struct, field

from corpora.documents import declared_target, is_document, read_segments, translate_file
from corpora.documents.drafts import Draft, Form
from corpora.errors import DataError
from corpora.files import read_lines
from corpora.text.direction import NAMES, Language, is_source, source_of
from corpora.text.languages import ENGLISH, JAPANESE
from corpora.text.markup.arguments import is_printf, is_unnumbered
from corpora.text.sentences import split_english, split_japanese
from ebmt.models.english_index import EnglishIndex
from ebmt.server.editor.tags import tag_fault, tags_of
from storage.base import Base
from storage.rows import match_text

MAX_ROWS = 20_000

_LINE_BREAK = re.compile(r"([\r\n]+)")


class Row(Struct):
    """What is translated and learned as one: as a rule, a sentence."""

    source: str
    form: Form = Form()
    follows: bool = False  # Whether only space parts it from the last row, in the same segment.
    tags: list[str] = []


class Segment(Struct):
    """A segment of a document, or a line of text."""

    source: str
    parts: list[int | str]  # Its translation: those of these rows, and the text around them.


class Job(Struct):
    source_language: Language = field(name="from")
    to: Language
    is_text: bool  # Whether the segments' translations, end to end, are the whole file.
    rows: list[Row] = []
    segments: list[Segment] = []
    shared: bool = True  # Whether the rows have one context.
    kept: int = 0  # Segments that need no translation, or have one.
    left: int = 0  # Passages in the source language that the format gives no way to translate.


class Translated(Struct):
    """A segment's translation, put together from its rows."""

    source: str
    target: str
    rows: str  # What the user calls them: "Row 3", or "Rows 3 to 5".
    note: str = ""
    match: int = 0
    exact: bool = False
    confirmed: bool = False


def opened(path: Path, encoding: str, to: Language, base: Base) -> Job:
    """Cut a file into rows. It may declare its direction, and one of no known format is text."""
    to = declared_target(path, encoding) or to
    job = Job(source_of(to), to, is_text=path.suffix.lower() == ".txt" or not is_document(path))
    found = _lines(path, encoding) if job.is_text else _segments(path, encoding, job)
    texts = [text for text, _ in found if not job.is_text or is_source(text, to)]
    _check_count(path, len(texts), to)
    cuts = _cuts(texts, to, base)
    for text, form in found:
        pieces = [text] if form.plural else cuts.get(text, [])
        parts = list(_parts(text, pieces, len(job.rows)))
        follows = (n > 0 and not str(gap).strip() for n, gap in enumerate(parts[::2]))
        job.segments.append(Segment(text, parts))
        job.rows += (
            Row(piece, form, each, tags_of(piece))
            for piece, each in zip(pieces, follows, strict=False)
        )
    _check_count(path, len(job.rows), to)
    return job


def filled(path: Path, encoding: str, to: Language, segments: Sequence[Translated]) -> bytes:
    """The document with these translations. A segment that has none stays as it was."""
    waiting = defaultdict[str, deque[Draft]](deque)
    for each in segments:
        if each.target and (fault := tag_fault(each.source, each.target)):
            raise DataError(f"{each.rows}: {fault}")
        draft = Draft(each.target, 1.0, each.note, each.match, each.exact, each.confirmed)
        waiting[each.source].append(draft)

    def given(texts: Sequence[str], shared: bool, forms: Sequence[Form] = ()) -> list[Draft]:
        return [waiting[text].popleft() if waiting[text] else Draft("", 0.0, "") for text in texts]

    target = path.with_name(f"_{path.name}")
    translate_file(path, target, given, encoding=encoding, to=to)
    return target.read_bytes()


def _lines(path: Path, encoding: str) -> list[tuple[str, Form]]:
    """The lines, and the breaks between them."""
    text = "".join(read_lines(path, encoding))
    return [(piece, Form()) for piece in _LINE_BREAK.split(text) if piece]


def _segments(path: Path, encoding: str, job: Job) -> list[tuple[str, Form]]:
    """The segments that the format asks an engine for. What else it tells goes into the job."""
    batches, counts = read_segments(path, encoding, job.to)
    job.kept, job.left = counts.kept, counts.left_empty
    job.shared = all(batch.shared for batch in batches)
    return [each for batch in batches for each in zip(batch.texts, batch.forms, strict=True)]


def _check_count(path: Path, rows: int, to: Language) -> None:
    if rows > MAX_ROWS:
        raise DataError(f"{path}: over {MAX_ROWS:,} rows. Split it, or use `ebmt translate`.")
    if not rows:
        raise DataError(
            f"{path}: it has no {NAMES[source_of(to)]} that lacks a translation. "
            "Check the direction and the encoding."
        )


def _cuts(texts: Sequence[str], to: Language, base: Base) -> dict[str, list[str]]:
    """Each text's sentences. A format string stays whole, and so does a stored paragraph."""
    split = split_japanese if to == ENGLISH else split_english
    paragraphs = {
        text: [sentence for sentence in sentences if is_source(sentence, to)]
        for text in texts
        if len(sentences := split(text)) > 1 and not (is_printf(text) or is_unnumbered(text))
    }
    with base.reading() as reader:
        if to == JAPANESE:
            stored = set(EnglishIndex().exact(reader, paragraphs))
        else:
            found = reader.exact_matches(paragraphs)
            stored = {text for text in paragraphs if match_text(text) in found}
    return {t: (t not in stored and paragraphs.get(t)) or [t.strip()] for t in texts}


def _parts(text: str, pieces: Sequence[str], first: int) -> Iterator[int | str]:
    """The text with the number of each piece's row in its place, and a space between two."""
    position = 0
    for number, piece in enumerate(pieces, first):
        start = text.index(piece, position)
        gap = text[position:start].replace("\u3000", " ")
        yield from (gap or " " * (number > first), number)
        position = start + len(piece)
    yield text[position:]
