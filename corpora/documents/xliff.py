"""Fill the empty targets of XLIFF 1.2 and 2.0, marking them for review."""

from copy import deepcopy
from pathlib import Path

from lxml import etree

from corpora.documents.drafts import Drafter, Result
from corpora.errors import DataError
from corpora.files import open_bytes
from corpora.formats import xliff, xml
from corpora.formats.inline import plain
from corpora.formats.xliff import Segment
from corpora.formats.xml import Element
from corpora.formats.xml_inline import read_pieces, write_pieces
from corpora.text.languages import ENGLISH, require_japanese_to_english


def translate(path: Path, drafter: Drafter) -> bytes:
    """Each <file> is one context."""
    with open_bytes(path) as stream:
        tree = xml.parse(path, stream)
    if xml.name_of(tree.getroot()) != "xliff":
        raise DataError(f"{path}:1: this XML is not XLIFF. Export the job as XLIFF 1.2 or 2.0.")
    files = [
        [unit for name in xliff.UNITS for unit in file.iter(f"{{*}}{name}")]
        for file in tree.getroot().iterfind("{*}file")
    ]
    for unit in (unit for units in files for unit in units):
        require_japanese_to_english(path, xml.line_of(unit), *xliff.declared_languages(unit))
    for units in files:
        _fill_file([segment for unit in units for segment in xliff.segments_of(unit)], drafter)
    return xml.serialize(tree)


def _fill_file(segments: list[Segment], drafter: Drafter) -> None:
    worded = [segment for segment in segments if plain(read_pieces(segment.source)).strip()]
    empty = [s for s in worded if s.is_blank and s.is_translatable and not _is_locked(s)]
    drafter.counts.kept += len(worded) - len(empty)
    results = drafter.draft([read_pieces(segment.source) for segment in empty], shared=True)
    for segment, result in zip(empty, results, strict=True):
        if result is not None:
            write_pieces(_place_for(segment), result.pieces)
            (_mark_version_1 if segment.holder is segment.unit else _mark_version_2)(
                segment, result
            )


def _is_locked(segment: Segment) -> bool:
    locked_in_trados = xml.inherited(segment.trados_status, "locked") == "true"
    return locked_in_trados or segment.unit.get("{MQXliff}locked") is not None


def _place_for(segment: Segment) -> Element:
    """The <target> or its <mrk>, made if it is missing."""
    is_punctuation = xml.name_of(segment.source) == "mrk"
    segmented = segment.holder.find("{*}seg-source")
    target = segment.holder.find("{*}target")
    if target is None:
        target = _add_after(segment.source if segmented is None else segmented, "target")
    if segmented is None or not is_punctuation:
        return target
    if not xliff.marks_in(target):
        target.text, target[:] = segmented.text, [deepcopy(child) for child in segmented]
        for copy in xliff.marks_in(target).values():
            if plain(read_pieces(copy)).strip():
                write_pieces(copy, [])
    mid = segment.source.get("mid", "")
    mark = xliff.marks_in(target).get(mid)
    return (
        etree.SubElement(target, segment.source.tag, mtype="seg", mid=mid) if mark is None else mark
    )


def _mark_version_1(segment: Segment, result: Result) -> None:
    unit = segment.unit
    target = unit.findall("{*}target")[0]
    target.set("state", "needs-review-translation")
    target.set("state-qualifier", "mt-suggestion")
    if unit.get("approved"):
        unit.set("approved", "no")
    if unit.get(xliff.MEMOQ_STATUS):
        unit.set(xliff.MEMOQ_STATUS, "PreTranslated")
    if (status := segment.trados_status) is not None:
        status.attrib.update({"conf": "Draft", "origin": "mt", "origin-system": "ebmt"})
    if result.note:
        note = _add_after([target, *unit.iterfind("{*}note")][-1], "note")
        note.set("from", "ebmt")
        note.text = xml.storable(result.note)


def _mark_version_2(segment: Segment, result: Result) -> None:
    unit = segment.unit
    segment.holder.attrib.update({"state": "initial", "subState": xliff.MACHINE_SUBSTATE})
    root = unit.getroottree().getroot()
    root.set("trgLang", root.get("trgLang") or ENGLISH)  # Required once there is a target.
    if result.note:
        notes = unit.find("{*}notes")
        if notes is None:
            notes = etree.Element(xml.sibling_tag(unit, "notes"))
            next(unit.iterchildren("{*}originalData", "{*}segment", "{*}ignorable")).addprevious(
                notes
            )
        note = etree.SubElement(notes, xml.sibling_tag(unit, "note"), category="ebmt")
        note.text = xml.storable(result.note)


def _add_after(sibling: Element, name: str) -> Element:
    """A new element after `sibling`, indented like it."""
    element = etree.Element(xml.sibling_tag(sibling, name))
    parent, previous = sibling.getparent(), sibling.getprevious()
    assert parent is not None
    parent.insert(parent.index(sibling) + 1, element)
    element.tail, sibling.tail = sibling.tail, parent.text if previous is None else previous.tail
    return element
