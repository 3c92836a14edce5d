"""Text without formatting: alternative text, list labels, a chart's series, a sheet's footer."""

import re
from collections.abc import Iterator, Sequence

from corpora.documents.office.passage import Passage
from corpora.documents.office.runs import Content, Inline, Item, Kind, Run, text_items
from corpora.documents.office.styles import Style
from corpora.formats.xml import Element, name_of, storable
from corpora.text.direction import Language, has_source_letters

_TEXT = ""  # In place of an attribute's name: the element's own text.
_ALTERNATIVE_TEXT = dict.fromkeys(("descr", "title"))
_MARGINS = [page + edge for page in ("odd", "even", "first") for edge in ("Header", "Footer")]

# By element, the attributes that a reader sees, each with the length that Office allows.
_LABELS: dict[str, dict[str, int | None]] = {
    **{name: {_TEXT: None} for name in ("title", "subject", "description")},  # Of the file.
    **{name: {_TEXT: None} for name in ("v", "pt")},  # Values kept for a chart or a formula.
    **{name: {_TEXT: 255} for name in _MARGINS},
    "text": {_TEXT: None},  # A comment.
    "docPr": _ALTERNATIVE_TEXT,
    "cNvPr": _ALTERNATIVE_TEXT,
    "textpath": {"string": None},  # A watermark.
    "lvlText": {"val": None},
    "listItem": {"displayText": None},
    "hyperlink": {"tooltip": 255},
    "hlinkClick": {"tooltip": None},
    "section": {"name": None},
    "tableColumn": {"name": 255, "totalsRowLabel": 255},
    "dataValidation": {"promptTitle": 32, "prompt": 255, "errorTitle": 32, "error": 255},
}
_LIST_CODE = re.compile(r"(?P<WORD>%\d)")
_MARGIN_CODE = re.compile(
    r'(?P<TEXT>&&)|(?P<BREAK>&[LCR])|(?P<WORD>&[PNDTZFAG])|(?P<ANCHOR>&(?:"[^"]*"|K.{6}|\d+|.))'
)
_CODES = {"lvlText": _LIST_CODE, **dict.fromkeys(_MARGINS, _MARGIN_CODE)}


class Label(Passage):
    """An attribute, or the text of an element."""

    def __init__(self, element: Element, attribute: str, limit: int | None) -> None:
        self.attribute = attribute
        self._codes = _CODES.get(name_of(element))
        super().__init__(element, self._items(_value(element, attribute)), limit)

    def write(self, content: Sequence[Content]) -> None:
        text = ""
        for each in content:
            if isinstance(each, str):
                text += each
            elif isinstance(each, Run) and self._codes is _MARGIN_CODE:
                extends_size = re.search(r"&\d+$", text) and each.text[:1].isdigit()
                text += " " * bool(extends_size) + each.text.replace("&", "&&")
            elif isinstance(each, Run):
                text += each.text
        if self.attribute == _TEXT:
            self.element.text = storable(text)
        else:
            self.element.set(self.attribute, storable(text))

    def _items(self, text: str) -> Iterator[Item]:
        position = 0
        for code in self._codes.finditer(text) if self._codes else ():
            yield from text_items(text[position : code.start()], Style())
            kind, position = str(code.lastgroup), code.end()
            yield Run("&") if kind == "TEXT" else Inline(Kind[kind], (code[0],))
        yield from text_items(text[position:], Style())


def labels_in(root: Element, to: Language) -> Iterator[Label]:
    """The labels of a part that may need translating."""
    for element in root.iter(*(f"{{*}}{name}" for name in _LABELS)):
        limits = _LABELS[name_of(element)]
        for attribute in [_TEXT, *map(str, element.keys())]:
            name = attribute.rpartition("}")[2]
            is_worded = name in limits and has_source_letters(_value(element, attribute), to)
            if is_worded and not _is_error(element):
                yield Label(element, attribute, limits[name])


def _is_error(value: Element) -> bool:
    """Whether it is a cell's error value, such as #NAME?."""
    return any(cell.get("t") == "e" for cell in value.iterancestors("{*}c"))


def _value(element: Element, attribute: str) -> str:
    return (element.text if attribute == _TEXT else element.get(attribute)) or ""
