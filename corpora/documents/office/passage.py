"""A paragraph, cell or label of an Office file: what is read, translated and written as one."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence

from corpora.documents.office.runs import (
    Content,
    Inline,
    Item,
    Kind,
    Run,
    content_of,
    joined,
    text_in,
)
from corpora.documents.office.segments import Segment, cut
from corpora.formats.inline import Piece
from corpora.formats.xml import Element
from corpora.text.direction import Language
from corpora.text.languages import ENGLISH


class Passage(ABC):
    """An element's text, cut into segments. The element changes only when it is written."""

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

    def translated(self, drafts: Mapping[Segment, Sequence[Piece]], to: Language) -> list[Content]:
        """The content, with each draft in its segment's place."""
        content, last = list[Content](), " "
        for part in self._parts:
            if isinstance(part, Inline):
                content += part.content
                last = " " if part.kind is Kind.BREAK else last
                continue
            new = part.content(drafts[part]) if part in drafts else list(content_of(part.items))
            text = text_in(new)
            if to == ENGLISH and part in drafts and not last.isspace() and not text[:1].isspace():
                new.insert(0, *part.content([" "]))  # English needs one between its sentences.
            content, last = content + new, text[-1:] or last
        return joined(content)

    @abstractmethod
    def write(self, content: Sequence[Content]) -> None:
        """Replace what was read."""
