"""Translation Memory eXchange, versions 1.1 to 1.4."""

from collections.abc import Iterable, Iterator
from importlib.metadata import version
from pathlib import Path
from typing import IO

from lxml import etree

from corpora.formats import xml
from corpora.formats.inline import TAG, Code, Piece, Side, is_well_nested, split_tags, tag_pair
from corpora.formats.xml import Element
from corpora.formats.xml_inline import CHARACTER, read_wording
from corpora.memory.scored import notes_on
from corpora.pair import Pair
from corpora.skip import Entry, Skip
from corpora.text.languages import ENGLISH, JAPANESE, language_of, require_both

_DOCUMENT = "x-document"
_UNCONFIRMED = {"Draft", "RejectedTranslation", "RejectedSignOff"}  # As Trados exports them.
_MACHINE_AUTHOR = "MT!"  # The customary user name of machine translation.


def read(path: Path, encoding: str) -> Iterator[Entry]:
    """Read each unit's first Japanese and first English variant. XML names its own encoding."""
    held: set[str] = set()
    for unit in xml.stream_elements(path, "tu"):
        segments: dict[str, Element] = {}
        for variant in unit.iterfind("{*}tuv"):
            held.add(code := variant.get(xml.LANG) or variant.get("lang", ""))
            if (segment := variant.find("{*}seg")) is not None:
                segments.setdefault(language_of(code), segment)
        yield _entry(unit, segments)
    require_both(path, held)


def write(pairs: Iterable[Pair], stream: IO[bytes]) -> int:
    """Write TMX 1.4, with inline tags as real codes."""
    header = {
        "creationtool": "ebmt",
        "creationtoolversion": version("ebmt"),
        "o-tmf": "ebmt",
        "segtype": "sentence",
        "datatype": "plaintext",
        "adminlang": ENGLISH,
        "srclang": JAPANESE,
    }
    stream.write(b'<?xml version="1.0" encoding="UTF-8"?>\n<tmx version="1.4">\n')
    stream.write(etree.tostring(etree.Element("header", header)) + b"\n<body>\n")
    count = 0
    for pair in pairs:
        stream.write(etree.tostring(_unit(pair), encoding="UTF-8") + b"\n")
        count += 1
    stream.write(b"</body>\n</tmx>\n")
    return count


def _entry(unit: Element, segments: dict[str, Element]) -> Entry:
    if JAPANESE not in segments or ENGLISH not in segments:
        return Skip.LANGUAGES
    sides = segments[JAPANESE], segments[ENGLISH]
    properties = {prop.get("type"): prop.text or "" for prop in unit.iterfind("{*}prop")}
    if _MACHINE_AUTHOR in map(_last_author, sides):
        return Skip.MACHINE
    if properties.get("x-ConfirmationLevel") in _UNCONFIRMED:
        return Skip.FUZZY
    japanese, english = tag_pair(*map(_pieces, sides))
    return Pair(japanese, english, properties.get(_DOCUMENT, ""), line=xml.line_of(unit))


def _pieces(segment: Element) -> list[Piece]:
    """Codes that stand for tags like ours, as in our own export, keep their numbers."""
    pieces = read_wording(segment)
    natives = [piece if isinstance(piece, str) else piece.native.text or "" for piece in pieces]
    codes = (text for text, piece in zip(natives, pieces, strict=True) if isinstance(piece, Code))
    return list(natives) if all(map(TAG.fullmatch, codes)) else pieces


def _last_author(segment: Element) -> str:
    return xml.inherited(segment, "changeid") or xml.inherited(segment, "creationid")


def _unit(pair: Pair) -> Element:
    unit = etree.Element("tu")
    if pair.document:
        etree.SubElement(unit, "prop", type=_DOCUMENT).text = xml.storable(pair.document)
    for name, value in notes_on(pair).items():
        etree.SubElement(unit, "prop", type=f"x-{name}").text = value
    for language, text in ((JAPANESE, pair.japanese), (ENGLISH, pair.english)):
        _fill(etree.SubElement(etree.SubElement(unit, "tuv", {xml.LANG: language}), "seg"), text)
    return unit


def _fill(segment: Element, text: str) -> None:
    pieces = split_tags(text)
    paired = is_well_nested(pieces)
    for piece in pieces:
        if isinstance(piece, Code):
            _append_code(segment, piece, piece.side if paired else Side.ALONE)
            continue
        for i, part in enumerate(xml.FORBIDDEN.split(piece)):
            if i % 2:
                etree.SubElement(segment, "ph", type=CHARACTER).text = f"{ord(part):04X}"
            else:
                xml.append_text(segment, part)


def _append_code(segment: Element, code: Code, side: Side) -> None:
    number = str(code.link)
    name, attributes = {
        Side.OPEN: ("bpt", {"i": number, "x": number}),
        Side.CLOSE: ("ept", {"i": number}),
        Side.ALONE: ("ph", {"x": number}),
    }[side]
    etree.SubElement(segment, name, attributes).text = code.native
