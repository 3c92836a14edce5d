"""A Word paragraph as text and codes, and back.

Word cuts runs wherever the text was once edited, so runs that look alike are joined. The
commonest formatting is the paragraph's own; any other is a pair of codes.
"""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from copy import deepcopy
from typing import NamedTuple

from lxml import etree

from corpora.formats.inline import Code, Piece, Side
from corpora.formats.xml import Element, name_of, sibling_tag, storable, text_of

_WRAPPERS = {"hyperlink", "ins", "moveTo", "smartTag", "fldSimple"}
_STALE = {"proofErr", "lastRenderedPageBreak"}  # Word works these out again.
# Ranges often begin in the middle of a word; they are widened to the whole paragraph.
_RANGE_STARTS = {"bookmarkStart", "commentRangeStart", "permStart"}
_RANGE_ENDS = {"bookmarkEnd", "commentRangeEnd", "permEnd"}
_SPACE = "{http://www.w3.org/XML/1998/namespace}space"
_FIELD_DEPTH = {"begin": 1, "end": -1}


class _Format(NamedTuple):
    properties: Element | None


class _Text(NamedTuple):
    text: str
    properties: Element | None


class Paragraph:
    """Reading changes nothing, so a paragraph that is not rewritten stays as it was."""

    def __init__(self, element: Element) -> None:
        self._element = element
        self._ranges: list[Element] = []
        items = list(self._items(element))
        texts = [item for item in items if isinstance(item, _Text)]
        lengths: Counter[Hashable] = Counter()
        for text in texts:
            lengths[_look(text.properties)] += len(text.text)
        usual = max(texts, key=lambda t: lengths[_look(t.properties)], default=_Text("", None))
        self._usual = usual.properties
        self.pieces = _pieces(items, _look(self._usual))

    def rewrite(self, pieces: Sequence[Piece]) -> None:
        """Replace the content. Objects are moved, not copied: a text box holds paragraphs too."""
        paragraph = self._element
        paragraph[:] = [*_properties(paragraph), *self._ranges_among(_RANGE_STARTS)]
        parents, formats = [paragraph], [self._usual]
        for piece in pieces:
            if isinstance(piece, str):
                run = _add_run(parents[-1], formats[-1])
                text = etree.SubElement(run, sibling_tag(run, "t"), {_SPACE: "preserve"})
                text.text = storable(piece)
            elif isinstance(piece.native, list):
                _add_objects(parents[-1], piece.native)
            elif piece.side is Side.CLOSE:
                (formats if isinstance(piece.native, _Format) else parents).pop()
            elif isinstance(piece.native, _Format):
                formats.append(piece.native.properties)
            else:
                piece.native[:] = _properties(piece.native)
                parents[-1].append(piece.native)
                parents.append(piece.native)
        paragraph.extend(self._ranges_among(_RANGE_ENDS))

    def _ranges_among(self, names: set[str]) -> list[Element]:
        return [marker for marker in self._ranges if name_of(marker) in names]

    def _items(self, parent: Element) -> Iterator[_Text | Code]:
        for child in parent:
            name = name_of(child)
            if name in _RANGE_STARTS | _RANGE_ENDS:
                self._ranges.append(child)
            elif name in _WRAPPERS:
                yield Code(Side.OPEN, child, child)
                yield from self._items(child)
                yield Code(Side.CLOSE, child, child)
            elif name == "r":
                yield from _run_items(child)
            elif name not in _STALE and not name.endswith("Pr"):
                yield Code(Side.ALONE, [(child, None)])


def _run_items(run: Element) -> Iterator[_Text | Code]:
    properties = run.find("{*}rPr")
    for child in run:
        name = name_of(child)
        if name == "t":
            yield _Text(child.text or "", properties)
        elif name == "ruby":  # A reading means nothing above English.
            yield _Text("".join(map(text_of, child.iterfind("{*}rubyBase//{*}t"))), properties)
        elif name not in _STALE and name != "rPr":
            yield Code(Side.ALONE, [(child, _Format(properties))])


def _pieces(items: Sequence[_Text | Code], usual: Hashable) -> list[Piece]:
    pieces: list[Piece] = []
    for item in items:
        last = pieces[-1] if pieces and isinstance(pieces[-1], Code) else Code(Side.ALONE, None)
        if isinstance(item, Code):
            are_objects = isinstance(item.native, list) and isinstance(last.native, list)
            if are_objects and last.side is not Side.CLOSE:
                pieces.pop()
                item = Code(Side.ALONE, last.native + item.native)
            pieces.append(_as_field_half(item))
        elif (look := _look(item.properties)) == usual:
            pieces.append(item.text)
        elif last.side is Side.CLOSE and last.link == look:
            pieces.insert(-1, item.text)
        else:
            native = _Format(item.properties)
            pieces += Code(Side.OPEN, native, look), item.text, Code(Side.CLOSE, native, look)
    return pieces


def _as_field_half(code: Code) -> Code:
    """A field's beginning and end are a pair, so that its result stays between them."""
    objects = code.native if isinstance(code.native, list) else []
    kinds = [kind for child, _ in objects if name_of(child) == "fldChar" for kind in child.values()]
    depth = sum(_FIELD_DEPTH.get(kind, 0) for kind in kinds)
    return Code(Side.OPEN if depth > 0 else Side.CLOSE, objects, "field") if depth else code


def _look(properties: Element | None) -> Hashable:
    """What a reader sees of a run's properties: neither its language nor its font hint."""
    settings = (
        (name_of(child), tuple(a for a in sorted(child.items()) if "}hint" not in str(a[0])))
        for child in ([] if properties is None else properties)
    )
    return frozenset(s for s in settings if s[0] not in ("lang", "noProof") and s != ("rFonts", ()))


def _properties(element: Element) -> list[Element]:
    return [child for child in element if name_of(child).endswith("Pr")]


def _add_run(parent: Element, properties: Element | None) -> Element:
    run = etree.SubElement(parent, sibling_tag(parent, "r"))
    if properties is not None:
        run.append(deepcopy(properties))
    return run


def _add_objects(parent: Element, objects: list[tuple[Element, _Format | None]]) -> None:
    """Tabs, pictures, fields and the like, each in a run if it came from one."""
    for element, run in objects:
        (parent if run is None else _add_run(parent, run.properties)).append(element)
