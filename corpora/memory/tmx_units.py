"""A TMX unit as XML: its segments as tagged text, and the form in which a base keeps it."""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from copy import deepcopy
from dataclasses import replace

from lxml import etree

from corpora.formats import xml
from corpora.formats.inline import TAG, Code, Piece, Side, is_well_nested, split_tags, tagged
from corpora.formats.xml import Element
from corpora.formats.xml_inline import CHARACTER, read_pieces, read_wording, write_pieces
from corpora.formats.xml_text import CONTROLS
from corpora.pair import Pair, Unit
from corpora.text.languages import ENGLISH, JAPANESE, language_of

DOCUMENT = "x-document"
ADDED = "x-ebmt-added"  # Marks a pair that was added to a base, and holds its date.

_REPLACED = dict.fromkeys(CONTROLS, "\ufffd")


def language_code(variant: Element) -> str:
    return variant.get(xml.LANG) or variant.get("lang", "")


def segments_of(unit: Element) -> dict[str, Element]:
    """The first Japanese and the first English <seg>, in that order, of those that it has."""
    found: dict[str, Element] = {}
    for variant in unit.iterfind("{*}tuv"):
        if (segment := variant.find("{*}seg")) is not None:
            found.setdefault(language_of(language_code(variant)), segment)
    return {language: found[language] for language in (JAPANESE, ENGLISH) if language in found}


def texts_of(segments: Mapping[str, Element]) -> dict[str, str]:
    """Each segment's text, with its codes as tags that are numbered alike in both."""
    return {language: "".join(texts) for language, _, texts in _spelled(segments)}


def serialized(element: Element) -> str:
    """A unit or header as well-formed TMX 1.4, without the mark of an added pair."""
    element = deepcopy(element)
    if namespace := etree.QName(element).namespace:
        for each in element.iter(f"{{{namespace}}}*"):
            each.tag = xml.name_of(each)
        etree.cleanup_namespaces(element)
    for mark in element.findall(f"prop[@type='{ADDED}']"):
        element.remove(mark)
    for variant in element.iterfind("tuv[@lang]"):
        variant.set(xml.LANG, language_code(variant))
    for segment in element.iter("seg"):
        if xml.FORBIDDEN.search(xml.text_of(segment)):
            _fill(segment, read_pieces(segment))
    return etree.tostring(element, encoding="unicode", with_tail=False).translate(_REPLACED)


def new_unit(pair: Pair, properties: Mapping[str, str], codes: Mapping[str, str]) -> Element:
    """A unit for a pair from another format. `codes` has the content of each tag, where known."""
    unit = etree.Element("tu")
    for name, value in {DOCUMENT: pair.document, **properties}.items():
        if value:
            etree.SubElement(unit, "prop", type=name).text = xml.storable(value)
    for language, text in ((JAPANESE, pair.japanese), (ENGLISH, pair.english)):
        pieces = split_tags(text)
        is_paired = is_well_nested(pieces)
        _fill(
            etree.SubElement(etree.SubElement(unit, "tuv", {xml.LANG: language}), "seg"),
            [p if isinstance(p, str) else _new_code(p, is_paired, codes) for p in pieces],
        )
    return unit


def converted(pair: Pair, tuid: str, notes: Iterable[str], codes: Mapping[str, str]) -> Pair:
    """A pair from another format, with a unit that keeps its id, notes and codes' content."""
    unit = new_unit(pair, {}, codes)
    unit.attrib.update({"tuid": tuid} if tuid else {})
    for index, text in enumerate(notes):
        unit.insert(index, note := etree.Element("note"))
        note.text = xml.storable(text)
    return replace(pair, unit=Unit(pair.line, serialized(unit)))


def shortened(pair: Pair, japanese: str, english: str) -> Pair:
    """The pair with only these parts of its texts. Its unit keeps all else, and their codes."""
    if pair.unit is None:
        return replace(pair, japanese=japanese, english=english)
    unit = etree.fromstring(pair.unit.xml)
    segments = segments_of(unit)
    changes = {JAPANESE: (pair.japanese, japanese), ENGLISH: (pair.english, english)}
    for language, pieces, texts in list(_spelled(segments)):
        old, new = changes[language]
        # By their order, since a pair that was shortened before has kept its tags' numbers.
        natives = (
            piece if isinstance(piece, Code) else tag
            for piece, text in zip(pieces, texts, strict=True)
            for tag in TAG.findall(text)
        )
        codes: dict[str, Piece] = dict(zip(TAG.findall(old), natives, strict=False))
        _fill(segments[language], [codes.get(part, part) for part in TAG.split(new)])
    kept = pair.unit._replace(xml=serialized(unit))
    return replace(pair, japanese=japanese, english=english, unit=kept)


def _spelled(segments: Mapping[str, Element]) -> Iterator[tuple[str, list[Piece], list[str]]]:
    """Each segment's language, its pieces, and the text or tag for each piece.

    Codes that stand for tags like ours, as in our own export, keep their numbers.
    """
    numbers: dict[Hashable, int] = {}
    for language, segment in segments.items():
        pieces = read_wording(segment)
        natives = [piece if isinstance(piece, str) else piece.native.text or "" for piece in pieces]
        codes = (t for t, piece in zip(natives, pieces, strict=True) if isinstance(piece, Code))
        yield (
            language,
            pieces,
            natives if all(map(TAG.fullmatch, codes)) else tagged(pieces, numbers),
        )


def _new_code(code: Code, is_paired: bool, contents: Mapping[str, str]) -> Code:
    number = str(code.link)
    name, attributes = {
        Side.OPEN: ("bpt", {"i": number, "x": number}),
        Side.CLOSE: ("ept", {"i": number}),
        Side.ALONE: ("ph", {"x": number}),
    }[code.side if is_paired else Side.ALONE]
    return _code(name, attributes, xml.storable(contents.get(code.native) or code.native))


def _code(name: str, attributes: dict[str, str], content: str) -> Code:
    element = etree.Element(name, attributes)
    element.text = content
    return Code(Side.ALONE, element)


def _fill(segment: Element, pieces: Sequence[Piece]) -> None:
    """Replace the content. A character that XML cannot hold becomes a code."""
    storable: list[Piece] = []
    for piece in pieces:
        parts = xml.FORBIDDEN.split(piece) if isinstance(piece, str) else []
        storable += [
            _code("ph", {"type": CHARACTER}, f"{ord(part):04X}") if i % 2 else part
            for i, part in enumerate(parts)
        ] or [piece]
    write_pieces(segment, storable)
