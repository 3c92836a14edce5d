"""Translate a file into a file of the same format, with any engine."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from corpora.atomic import atomic_write
from corpora.documents import html, json, markdown, office, po, srt, text, xliff
from corpora.documents.drafts import Draft, Drafter, Filled, Form, Translate
from corpora.errors import DataError
from corpora.files import read_text
from corpora.formats.direction import declared_target
from corpora.formats.po import SUFFIXES as PO_SUFFIXES
from corpora.formats.xliff import SUFFIXES as XLIFF_SUFFIXES
from corpora.text.direction import Language
from corpora.text.languages import ENGLISH

__all__ = [
    "Draft",
    "Filled",
    "Translate",
    "declared_target",
    "is_document",
    "read_segments",
    "translate_file",
]

_TEXT_FORMATS: dict[str, Callable[[Path, str, Drafter], str]] = {
    ".txt": text.translate,
    ".srt": srt.translate,
    **dict.fromkeys((".html", ".htm", ".xhtml"), html.translate),
    **dict.fromkeys((".md", ".markdown"), markdown.translate),
    **dict.fromkeys(PO_SUFFIXES, po.translate),
    **dict.fromkeys(json.SUFFIXES, json.translate),
}
_XML_FORMATS: dict[str, Callable[[Path, Drafter], bytes]] = {
    **dict.fromkeys(office.SUFFIXES, office.translate),
    **dict.fromkeys(XLIFF_SUFFIXES, xliff.translate),
}
_BOM = "\ufeff"


class Batch(NamedTuple):
    """The arguments of one call to an engine."""

    texts: Sequence[str]
    shared: bool
    forms: Sequence[Form]


def is_document(path: Path) -> bool:
    """Whether `translate_file` handles this suffix."""
    return path.suffix.lower() in _TEXT_FORMATS | _XML_FORMATS


def translate_file(
    source: Path,
    target: Path,
    translate: Translate,
    *,
    encoding: str = "utf-8-sig",
    min_confidence: float = 0.0,
    to: Language = ENGLISH,
) -> Filled:
    """Write `source` to `target` in the language `to` and UTF-8, whole or not at all.

    `translate(segments, shared)` is called once for each context, or with `shared` false for
    segments that stand alone. Where the format demands something of a translation, `forms` is a
    third argument. It must return each tag, `<g1>…</g1>` or `<x2/>`, once and well nested. A
    draft that does not, or is below `min_confidence`, is not used.
    """
    _require_document(source)
    if source.exists() and target.exists() and target.samefile(source):
        raise DataError(f"{target}: this is the input file. Give the output another name.")
    drafter = Drafter(translate, min_confidence, to)
    with atomic_write(target) as stream:  # Opened first, so that a bad path costs no translating.
        stream.write(_translated(source, drafter, encoding))
    return drafter.counts


def read_segments(source: Path, encoding: str, to: Language) -> tuple[list[Batch], Filled]:
    """What `translate_file` would ask of an engine, and its counts if all were given."""
    _require_document(source)
    batches: list[Batch] = []

    def record(texts: Sequence[str], shared: bool, forms: Sequence[Form] = ()) -> list[Draft]:
        batches.append(Batch(texts, shared, forms or [Form()] * len(texts)))
        return [Draft(text, 1.0, "") for text in texts]

    _translated(source, drafter := Drafter(record, 0.0, to), encoding)
    return batches, drafter.counts


def _require_document(path: Path) -> None:
    if not is_document(path):
        suffixes = ", ".join(sorted(_TEXT_FORMATS | _XML_FORMATS))
        raise DataError(f"{path}: cannot translate this format. Save it as one of {suffixes}.")


def _translated(source: Path, drafter: Drafter, encoding: str) -> bytes:
    suffix = source.suffix.lower()
    if suffix in _XML_FORMATS:
        return _XML_FORMATS[suffix](source, drafter)
    content = read_text(source, encoding.removesuffix("-sig"))
    mark = _BOM if content.startswith(_BOM) else ""
    return (mark + _TEXT_FORMATS[suffix](source, content.removeprefix(_BOM), drafter)).encode()
