"""Tell the reviewer of a filled XLIFF target what it is: an exact match, a close one, or a guess.

A match's percentage goes on a translation candidate, where the standard has it. The candidate
repeats the new target: the stored pair may be another client's text.
"""

from collections import defaultdict
from collections.abc import Container, Mapping
from copy import deepcopy
from itertools import count
from typing import NamedTuple

from lxml import etree

from corpora.documents.drafts import Result
from corpora.formats import phrase, xliff, xml
from corpora.formats.inline import is_well_nested, plain
from corpora.formats.xliff import Segment
from corpora.formats.xml import Element
from corpora.formats.xml_inline import write_pieces
from corpora.text.direction import Language

CLOSE_MATCH = 75  # Percent. CAT tools and rate cards count anything lower as no match.

_TOOL = "ebmt"
_MATCHES = "urn:oasis:names:tc:xliff:matches:2.0"


class _Kind(NamedTuple):
    """What each format calls a kind of draft."""

    qualifier: str  # XLIFF 1.2.
    substate: str  # XLIFF 2.0.
    origin: str  # Trados and Phrase.


_EXACT = _Kind("exact-match", "ebmt:exact-match", "tm")
_CLOSE = _Kind("fuzzy-match", "ebmt:fuzzy-match", "tm")
_GUESS = _Kind("mt-suggestion", xliff.MACHINE_SUBSTATE, "mt")


def mark(filled: Mapping[Segment, Result], to: Language) -> None:
    """Set the state, note and match of each filled segment.

    In 1.2 a unit's segments share one <target>, which is marked as the weakest of them.
    """
    kinds = defaultdict(set)
    confirmed = {segment.source for segment, result in filled.items() if result.confirmed}
    for segment, result in filled.items():
        if segment.holder is not segment.unit:
            _mark_version_2(segment, result, to)
        elif result.confirmed:
            _confirm_version_1(segment, confirmed)
        else:
            _mark_version_1(segment, result)
            kinds[segment.unit].add(_kind(result))
    for unit, found in kinds.items():
        weakest = next(kind for kind in (_GUESS, _CLOSE, _EXACT) if kind in found)
        target = unit.findall("{*}target")[0]
        target.set("state", "needs-review-translation")
        target.set("state-qualifier", weakest.qualifier)


def _kind(result: Result) -> _Kind:
    return _EXACT if result.exact else _CLOSE if result.match >= CLOSE_MATCH else _GUESS


def _confirm_version_1(segment: Segment, confirmed: Container[Element]) -> None:
    """Mark a segment as confirmed, and its unit too once none of the others awaits review.

    `confirmed` holds the source of each confirmed segment.
    """
    unit = segment.unit
    others = (each for each in xliff.segments_of(unit) if each.source not in confirmed)
    if not any(each.objection() for each in others if plain(each.source_pieces).strip()):
        unit.findall("{*}target")[0].set("state", "translated")
    if (status := segment.trados_status) is not None:
        status.attrib.update({"conf": "Translated", "origin": "interactive"})
    elif unit.get(xliff.MEMOQ_STATUS):
        unit.set(xliff.MEMOQ_STATUS, "ManuallyConfirmed")
    elif segment.is_phrase:
        unit.set(phrase.CONFIRMED, "1")


def _mark_version_1(segment: Segment, result: Result) -> None:
    """Mark an XLIFF 1.2 draft. A CAT tool has attributes of its own for the percentage."""
    unit, kind = segment.unit, _kind(result)
    percent = 0 if kind is _GUESS else result.match
    if unit.get("approved"):
        unit.set("approved", "no")
    if result.note:
        note = add_after(_last(unit, "target", "note"), "note")
        note.set("from", _TOOL)
        note.text = xml.storable(result.note)
    if (status := segment.trados_status) is not None:
        status.attrib.update({"conf": "Draft", "origin": kind.origin, "origin-system": _TOOL})
        _set_percent(status, "percent", percent)
    elif unit.get(xliff.MEMOQ_STATUS):
        unit.set(xliff.MEMOQ_STATUS, "PreTranslated")
        _set_percent(unit, "{MQXliff}percent", percent)
    elif segment.is_phrase:
        unit.attrib.update({phrase.CONFIRMED: "0", phrase.ORIGIN: kind.origin})
        unit.set(phrase.SCORE, str(percent / 100))
    elif percent:
        candidate = add_after(_last(unit, "target", "note", "alt-trans"), "alt-trans")
        if mid := segment.source.get("mid"):
            candidate.set("mid", mid)
        candidate.attrib.update({"match-quality": str(percent), "origin": _TOOL})
        _fill_candidate(candidate, segment, result)


def _set_percent(element: Element, attribute: str, percent: int) -> None:
    if percent:
        element.set(attribute, str(percent))
    else:
        element.attrib.pop(attribute, "")


def _mark_version_2(segment: Segment, result: Result, to: Language) -> None:
    unit, kind = segment.unit, _kind(result)
    root = unit.getroottree().getroot()
    root.set("trgLang", root.get("trgLang") or to)  # Required once there is a target.
    if result.confirmed:
        segment.holder.set("state", "translated")
        segment.holder.attrib.pop("subState", "")
        return
    segment.holder.attrib.update({"state": "initial", "subState": kind.substate})
    if result.note:
        notes = unit.find("{*}notes")
        if notes is None:
            notes = etree.Element(xml.sibling_tag(unit, "notes"))
            following = unit.iterchildren("{*}originalData", "{*}segment", "{*}ignorable")
            next(following).addprevious(notes)
        note = etree.SubElement(notes, xml.sibling_tag(unit, "note"), category=_TOOL)
        note.text = xml.storable(result.note)
    if kind is not _GUESS:
        _add_match(segment, result)


def _add_match(segment: Segment, result: Result) -> None:
    """Add a match of the Translation Candidates module, where "am" is one assembled from parts."""
    unit = segment.unit
    matches = unit.find(f"{{{_MATCHES}}}matches")
    if matches is None:
        unit.insert(0, matches := etree.Element(f"{{{_MATCHES}}}matches", nsmap={"mtc": _MATCHES}))
    candidate = etree.SubElement(matches, f"{{{_MATCHES}}}match", ref=f"#{_id_of(segment)}")
    candidate.attrib.update({"type": "tm" if result.exact else "am", "origin": _TOOL})
    candidate.attrib.update(dict.fromkeys(("similarity", "matchQuality"), str(result.match)))
    candidate.extend(deepcopy(data) for data in unit.iterfind("{*}originalData"))
    _fill_candidate(candidate, segment, result)


def _id_of(segment: Segment) -> str:
    """A segment's id. If it has none, it is given one that nothing else in its unit has."""
    if not segment.holder.get("id"):
        taken = {element.get("id") for element in segment.unit.iter("*")}
        segment.holder.set("id", next(f"s{n}" for n in count(1) if f"s{n}" not in taken))
    return segment.holder.get("id", "")


def _fill_candidate(candidate: Element, segment: Segment, result: Result) -> None:
    """Write a candidate's source and target, as plain text if their codes do not pair up."""
    for name, pieces in (("source", segment.source_pieces), ("target", result.pieces)):
        side = etree.SubElement(candidate, xml.sibling_tag(segment.unit, name))
        write_pieces(side, pieces if is_well_nested(pieces) else [plain(pieces)])


def _last(unit: Element, *names: str) -> Element:
    return list(unit.iterchildren(*(xml.sibling_tag(unit, name) for name in names)))[-1]


def add_after(sibling: Element, name: str) -> Element:
    """A new element after `sibling`, indented like it."""
    element = etree.Element(xml.sibling_tag(sibling, name))
    parent, previous = sibling.getparent(), sibling.getprevious()
    assert parent is not None
    parent.insert(parent.index(sibling) + 1, element)
    element.tail, sibling.tail = sibling.tail, parent.text if previous is None else previous.tail
    return element
