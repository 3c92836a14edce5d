"""The direction that an XLIFF or PO file declares."""

from pathlib import Path

from corpora.files import Encodings, format_of, read_lines
from corpora.formats import po, xliff, xml
from corpora.text.direction import Language, target_of


def declared_target(path: Path, encoding: Encodings) -> Language | None:
    """The target language, by the first unit or the header. Other formats declare none."""
    if format_of(path) in xliff.SUFFIXES:
        for unit in xml.stream_elements(path, *xliff.UNITS, warns=False):
            return target_of(*xliff.declared_languages(unit))
    elif format_of(path) in po.SUFFIXES:
        messages = po.read_messages(path, read_lines(path, encoding))
        return next((target_of(*each.languages) for each in messages if each.is_header), None)
    return None
