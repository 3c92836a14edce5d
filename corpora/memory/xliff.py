"""The finished segments of XLIFF 1.2 and 2.0, also as Trados and memoQ save them."""

from collections.abc import Iterator
from pathlib import Path

from corpora.formats import xliff, xml
from corpora.formats.inline import plain, tag_pair
from corpora.formats.xml_inline import read_wording
from corpora.pair import Pair
from corpora.skip import Entry, Skip
from corpora.text.languages import is_japanese_first, require_both


def read(path: Path, encoding: str) -> Iterator[Entry]:
    """Read each segment; its document is the file's `original`. XML names its own encoding."""
    held: set[str] = set()
    for unit in xml.stream_elements(path, *xliff.UNITS):
        codes = xliff.declared_languages(unit)
        held.update(codes if all(codes) else ())
        for segment in xliff.segments_of(unit):
            yield segment.objection() or _entry(segment, codes)
    require_both(path, held)


def _entry(segment: xliff.Segment, codes: tuple[str, str]) -> Entry:
    assert segment.target is not None  # A missing target is an objection.
    source, target = read_wording(segment.source), read_wording(segment.target)
    forward = is_japanese_first(*codes, (plain(source), plain(target)))
    if forward is None:
        return Skip.LANGUAGES
    japanese, english = tag_pair(source, target) if forward else tag_pair(target, source)
    document = xml.inherited(segment.unit, "original")
    return Pair(japanese, english, document, line=xml.line_of(segment.source))
