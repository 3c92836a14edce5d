"""The direction that an XLIFF or PO file declares."""

from collections.abc import Iterable
from pathlib import Path

from corpora.files import Encodings, format_of, read_lines
from corpora.formats import po, xliff, xml
from corpora.text.direction import Language, likely_target, target_of


def declared_target(path: Path, encoding: Encodings) -> Language | None:
    """The target language, by the first unit or the header. Other formats declare none."""
    if format_of(path) in xliff.SUFFIXES:
        for unit in xml.stream_elements(path, *xliff.UNITS, warns=False):
            return target_of(*xliff.declared_languages(unit))
    elif format_of(path) in po.SUFFIXES:
        return _of_catalogue(po.read_messages(path, read_lines(path, encoding)))
    return None


def _of_catalogue(messages: Iterable[po.Message]) -> Language | None:
    """A PO file's target language, by its header or, in a template, by its messages' script."""
    sources = []
    for message in messages:
        if message.is_header and any(message.languages):
            return target_of(*message.languages)
        sources += message.sources
    return likely_target("".join(sources)) if any(sources) else None
