"""The segments of XLIFF 1.2 and 2.0, also as Trados, memoQ and Phrase save them."""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from corpora.formats import xliff, xml
from corpora.formats.inline import Code, Piece, Side, plain, tag_pair, tagged
from corpora.formats.xml import Element
from corpora.memory.tmx_units import converted
from corpora.pair import Pair
from corpora.skip import Entry, Skip, with_objection
from corpora.text.languages import is_japanese_first, require_both


def read(path: Path, encoding: str) -> Iterator[Entry]:
    """Read each segment; its document is the file's `original`. XML names its own encoding."""
    held: set[str] = set()
    for unit in xml.stream_elements(path, *xliff.UNITS):
        codes = xliff.declared_languages(unit)
        held.update(codes if all(codes) else ())
        for segment in xliff.segments_of(unit):
            has_target = segment.is_translatable and not segment.is_blank
            entry = _entry(segment, codes) if has_target else Skip.UNTRANSLATED
            yield with_objection(entry, segment.objection())
    require_both(path, held)


def _entry(segment: xliff.Segment, codes: tuple[str, str]) -> Pair | Skip:
    source, target = segment.wording(segment.source), segment.wording(segment.target)
    forward = is_japanese_first(*codes, (plain(source), plain(target)))
    if forward is None:
        return Skip.LANGUAGES
    sides = (source, target) if forward else (target, source)
    japanese, english = tag_pair(*sides)
    document = xml.inherited(segment.unit, "original")
    pair = Pair(japanese, english, document, line=xml.line_of(segment.source))
    notes = map(xml.text_of, segment.unit.iter("{*}note"))
    return converted(pair, segment.unit.get("id", ""), notes, _contents(segment.unit, sides))


def _contents(unit: Element, sides: Iterable[Sequence[Piece]]) -> dict[str, str]:
    """By its tag, the text that each code stands for, such as %s."""
    data = {each.get("id"): xml.text_of(each) for each in unit.iterfind("{*}originalData/{*}data")}
    numbers: dict[Hashable, int] = {}
    return {
        tag: _content(piece, data)
        for pieces in sides
        for piece, tag in zip(pieces, tagged(pieces, numbers), strict=True)
        if isinstance(piece, Code)
    }


def _content(code: Code, data: Mapping[str | None, str]) -> str:
    if not isinstance(element := code.native, Element):
        return str(element)
    if xml.name_of(element) in ("g", "pc"):  # What these enclose is text.
        return data.get(element.get("dataRefStart" if code.side is Side.OPEN else "dataRefEnd"), "")
    stated = xml.text_of(element) or element.get("equiv-text") or element.get("equiv", "")
    return data.get(element.get("dataRef"), stated)
