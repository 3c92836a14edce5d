"""A paragraph, cell or label of an Office file: what is read, translated and written as one."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby

from corpora.documents.office.runs import Content, Inline, Item, Role, Run, content_of
from corpora.documents.office.segments import Segment, cut
from corpora.formats.inline import Piece
from corpora.formats.xml import Element


class Passage(ABC):
    """Reading changes nothing, so a passage that is not written stays as it was."""

    def __init__(self, element: Element, items: Iterable[Item], limit: int | None = None) -> None:
        self.element = element
        self._limit = limit  # Characters. Office calls a file with more damaged.
        items = list(items)
        self.text = text_in(content_of(items))
        self._parts = cut(items)
        self.segments = [part for part in self._parts if isinstance(part, Segment)]

    @property
    def sealed_texts(self) -> list[str]:
        """The text that is in no segment, such as hidden text and the values of fields."""
        items = (i for p in self._parts for i in (p.items if isinstance(p, Segment) else [p]))
        contents = (item.content for item in items if isinstance(item, Inline))
        return [text_in(each for each in content if isinstance(each, Run)) for content in contents]

    def can_hold(self, content: Sequence[Content]) -> bool:
        return self._limit is None or len(text_in(content)) <= self._limit

    def translated(self, drafts: Mapping[Segment, Sequence[Piece]]) -> list[Content]:
        """The content, with each draft in its segment's place."""
        content, last = list[Content](), " "
        for part in self._parts:
            if isinstance(part, Inline):
                content += part.content
                last = " " if part.role is Role.BREAK else last
                continue
            new = part.content(drafts[part]) if part in drafts else list(content_of(part.items))
            text = text_in(new)
            if part in drafts and not last.isspace() and not text[:1].isspace():
                new.insert(0, *part.content([" "]))  # English needs one between its sentences.
            content, last = content + new, text[-1:] or last
        return _merged(content)

    @abstractmethod
    def write(self, content: Sequence[Content]) -> None:
        """Replace what was read."""


def text_in(content: Iterable[Content]) -> str:
    """The text and native codes, without the objects."""
    return "".join(c.text if isinstance(c, Run) else c for c in content if isinstance(c, Run | str))


def _merged(content: list[Content]) -> list[Content]:
    merged: list[Content] = []
    for style, group in groupby(content, lambda each: isinstance(each, Run) and each.style):
        merged += [Run(text_in(group), style)] if style else group
    return merged
