"""The inline elements of TMX and XLIFF, which are near relatives, as pieces and back."""

import re
from collections.abc import Iterator, Sequence
from copy import deepcopy

from lxml import etree

from corpora.formats.inline import Code, Piece, Side
from corpora.formats.xml import Element, append_text, name_of, storable, text_of
from corpora.formats.xml_text import CONTROLS

CHARACTER = "x-ebmt-character"  # The type of the TMX code that we export for a control character.

_WRAPPERS = {"g", "pc", "hi", "mrk"}
_ANNOTATIONS = {"mrk", "sm", "em"}
_SIDES = dict.fromkeys(("bpt", "bx", "sc", "sm"), Side.OPEN)
_SIDES |= dict.fromkeys(("ept", "ex", "ec", "em"), Side.CLOSE)


def read_pieces(segment: Element) -> list[Piece]:
    """The content of a <seg>, <source>, <target> or <mrk>."""
    pieces: list[Piece] = [segment.text or ""]
    # A stack rather than recursion: XML may nest deeper than Python does.
    stack: list[Element | Piece] = list(reversed(segment))
    while stack:
        item = stack.pop()
        if isinstance(item, str | Code):
            pieces.append(item)
        else:
            stack += reversed([*_expand(item), item.tail or ""])
    return [piece.translate(CONTROLS) if isinstance(piece, str) else piece for piece in pieces]


def read_wording(segment: Element) -> list[Piece]:
    """The content without comments, revision marks and other notes on it."""
    pieces: list[Piece] = []
    for piece in read_pieces(segment):
        if isinstance(piece, str) or name_of(piece.native) not in _ANNOTATIONS:
            pieces.append(piece)
        elif _is_protected(piece.native):
            pieces.append(text_of(piece.native))
    return pieces


def write_pieces(segment: Element, pieces: Sequence[Piece]) -> None:
    """Replace the content with text and copies of the codes that `read_pieces` gave."""
    segment.text, segment[:] = None, []
    parents = [segment]
    for piece in pieces:
        if isinstance(piece, str):
            append_text(parents[-1], storable(piece))
        elif piece.side is Side.ALONE or name_of(piece.native) not in _WRAPPERS:
            parents[-1].append(deepcopy(piece.native))
            parents[-1][-1].tail = None
        elif piece.side is Side.OPEN:
            parents.append(etree.SubElement(parents[-1], piece.native.tag, piece.native.attrib))
        else:
            parents.pop()


def _expand(element: Element) -> Iterator[Element | Piece]:
    tag, get = name_of(element), element.get
    if not tag or get("mtype") == "x-sdl-deleted":
        return
    content = text_of(element) if tag not in _WRAPPERS else ""
    hexadecimal = get("hex", "") if tag == "cp" else content if get("type") == CHARACTER else ""
    link = get("startRef") or get("i") or get("rid") or get("id")
    name = get("x") or get("id") or get("i") or content
    if re.fullmatch("00[01][0-9A-F]|FFF[EF]", hexadecimal.upper()):
        yield chr(int(hexadecimal, 16))
    elif tag in _WRAPPERS and not _is_protected(element):
        yield Code(Side.OPEN, element, element, name)
        yield element.text or ""
        yield from element
        yield Code(Side.CLOSE, element, element, name)
    else:
        yield Code(_SIDES.get(tag, Side.ALONE), element, link, name)


def _is_protected(element: Element) -> bool:
    return element.get("mtype") == "protected" or element.get("translate") == "no"
