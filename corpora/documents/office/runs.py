"""Formatted text as Word, PowerPoint and Excel all have it: runs, with objects among them."""

import re
from collections.abc import Iterable, Iterator
from enum import Enum, auto
from itertools import groupby
from typing import NamedTuple, TypeVar

from corpora.documents.office.styles import Style
from corpora.formats.xml import Element

# Excel spells a control character as _x000D_.
_BREAK = re.compile(r"((?:[\t\n\v\r\u2028\u2029]|_x000[9ABDabd]_)+)")


class Run(NamedTuple):
    """Text in one style."""

    text: str
    style: Style = Style()


class Object(NamedTuple):
    """An element that is not text: a picture, a tab, part of a field."""

    element: Element
    style: Style | None = None  # That of its run, if it stands in one.


class Enter(NamedTuple):
    """The start of an element that holds runs, such as a hyperlink."""

    element: Element


class Leave(NamedTuple):
    """The end of the element that was last entered."""


# What a paragraph is written from. A string is native code, such as the &P of a sheet's footer.
Content = Run | Object | Enter | Leave | str


class Kind(Enum):
    """What something that is not translated does in a sentence."""

    WORD = auto()  # It stands there like a noun: a picture, a page number.
    ANCHOR = auto()  # It only hangs there: a note's mark, a floating shape, hidden text.
    BREAK = auto()  # It bounds a segment: a tab, a line break.
    OPEN = auto()  # The halves of a pair around text: a hyperlink, a cross-reference.
    CLOSE = auto()


class Inline(NamedTuple):
    """Content that passes through a translation unchanged."""

    kind: Kind
    content: tuple[Content, ...]


Item = Run | Inline
_Other = TypeVar("_Other")


def content_of(items: list[Item]) -> tuple[Content, ...]:
    return tuple(c for item in items for c in ([item] if isinstance(item, Run) else item.content))


def text_in(content: Iterable[Content]) -> str:
    """The text and native codes, without the objects."""
    return "".join(c.text if isinstance(c, Run) else c for c in content if isinstance(c, Run | str))


def joined(content: Iterable[Run | _Other]) -> list[Run | _Other]:
    """Make one run of neighbours in the same style."""
    merged: list[Run | _Other] = []
    for style, group in groupby(content, lambda each: isinstance(each, Run) and each.style):
        alike = list(group)
        text = "".join(each.text for each in alike if isinstance(each, Run))
        merged += [Run(text, style)] if style else alike
    return merged


def text_items(text: str, style: Style) -> Iterator[Item]:
    """A text as runs, and the breaks between them."""
    for number, part in enumerate(_BREAK.split(text)):
        if part:
            yield Inline(Kind.BREAK, (Run(part, style),)) if number % 2 else Run(part, style)
