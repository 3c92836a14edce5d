"""Fill the empty targets of XLIFF 1.2 and 2.0, marking them for review."""

import re
from copy import deepcopy
from dataclasses import replace
from pathlib import Path

from lxml import etree

from corpora.documents.drafts import Drafter, Form
from corpora.documents.xliff_marks import add_after, mark
from corpora.errors import DataError
from corpora.files import open_bytes
from corpora.formats import phrase, xliff, xml
from corpora.formats.inline import Code, Piece, Role, Side, plain
from corpora.formats.xliff import Segment
from corpora.formats.xml import Element
from corpora.formats.xml_inline import read_pieces, write_pieces
from corpora.text.direction import require_direction

# How a unit's id names its plural form: in Xcode's stringsdict, its string catalogues, Android.
_PLURAL = re.compile(r"/(one|other):dict/:string$|plural\.(one|other)$|\[(one|other)\]$")
_BREAKS = {"lb", "pb", "x-tab", "xlf:lb", "xlf:pb"}


def translate(path: Path, drafter: Drafter) -> bytes:
    """Fill the empty targets. Each <file> is one context."""
    with open_bytes(path) as stream:
        tree = xml.parse(path, stream)
    if xml.name_of(tree.getroot()) != "xliff":
        raise DataError(f"{path}:1: this XML is not XLIFF. Export the job as XLIFF 1.2 or 2.0.")
    files = [
        [unit for name in xliff.UNITS for unit in file.iter(f"{{*}}{name}")]
        for file in tree.getroot().iterfind("{*}file")
    ]
    for unit in (unit for units in files for unit in units):
        require_direction(path, xml.line_of(unit), *xliff.declared_languages(unit), drafter.to)
    for units in files:
        _fill_file([segment for unit in units for segment in xliff.segments_of(unit)], drafter)
    return xml.serialize(tree)


def _fill_file(segments: list[Segment], drafter: Drafter) -> None:
    worded = [segment for segment in segments if plain(segment.source_pieces).strip()]
    empty = [s for s in worded if s.is_blank and s.is_translatable and not s.is_locked]
    drafter.counts.kept += len(worded) - len(empty)
    sources = [list(map(_with_role, segment.source_pieces)) for segment in empty]
    results = drafter.draft(sources, shared=True, forms=[_form(each.unit) for each in empty])
    filled = {s: result for s, result in zip(empty, results, strict=True) if result is not None}
    for segment, result in filled.items():
        write_pieces(_place_for(segment), phrase.as_text(result.pieces))
    mark(filled, drafter.to)


def _with_role(piece: Piece) -> Piece:
    """Mark a code for a tab, or for a line or page break, as bounding the text on each side."""
    if isinstance(piece, Code) and piece.side is Side.ALONE and etree.iselement(piece.native):
        is_break = (piece.native.get("ctype") or piece.native.get("subType")) in _BREAKS
        return replace(piece, role=Role.BREAK) if is_break else piece
    return piece


def _form(unit: Element) -> Form:
    """The plural form that a unit asks for. Japanese has one wording for every count."""
    group = unit.getparent()
    if group is not None and group.get("restype") == "x-gettext-plurals":
        return Form("one" if group.find("{*}trans-unit") is unit else "other")
    if named := _PLURAL.search(unit.get("id", "")) or _PLURAL.search(unit.get("resname", "")):
        return Form("one" if "one" in named.groups() else "other")
    return Form()


def _place_for(segment: Segment) -> Element:
    """The <target> or its <mrk>, made if it is missing."""
    is_marked = xml.name_of(segment.source) == "mrk"
    segmented = segment.holder.find("{*}seg-source")
    target = segment.holder.find("{*}target")
    if target is None:
        target = add_after(segment.source if segmented is None else segmented, "target")
    if segmented is None or not is_marked:
        return target
    if not xliff.marks_in(target):
        target.text, target[:] = segmented.text, [deepcopy(child) for child in segmented]
        for copy in xliff.marks_in(target).values():
            if plain(read_pieces(copy)).strip():
                write_pieces(copy, [])
    mid = segment.source.get("mid", "")
    place = xliff.marks_in(target).get(mid)
    if place is None:
        place = etree.SubElement(target, segment.source.tag, mtype="seg", mid=mid)
    return place
