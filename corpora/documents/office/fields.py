"""Word's fields: an instruction, and the result that Word last computed from it."""

from collections.abc import Iterable, Iterator

from corpora.documents.office.runs import (
    Enter,
    Inline,
    Item,
    Kind,
    Leave,
    Object,
    content_of,
    text_in,
)
from corpora.documents.office.styles import attributes_of
from corpora.formats.xml import name_of
from corpora.text.direction import Language, is_source

_QUOTING = {"REF", "STYLEREF", "HYPERLINK", "TOC", "INDEX", "FORMTEXT"}  # Their result is prose.
_BOOKKEEPING = {"XE", "TC", "TA", "SET"}  # They show nothing.


def with_fields(items: Iterable[Item], to: Language) -> list[Item]:
    """Make each field a pair around its prose, or else one item: a page number is not reworded."""
    grouped, starts = list[Item](), list[int]()
    for item in items:
        grouped.append(item)
        if _step(item) == "begin":
            starts.append(len(grouped) - 1)
        elif _step(item) == "end" and starts:
            start = starts.pop()
            grouped[start:] = _field(grouped[start:], to)
    return grouped


def _field(items: list[Item], to: Language) -> Iterator[Item]:
    """Regroup one field's items. A hyperlink or the like has no instruction, and stays as it is."""
    length = _head_length(items)
    head, result, end = items[:length], items[length:-1], items[-1:]
    instruction = "".join(map(_instruction, head)).upper().split()
    if not instruction and isinstance(content_of(head)[0], Enter):
        yield from items
    elif _QUOTING.intersection(instruction[:1]) and is_source(text_in(content_of(result)), to):
        yield Inline(Kind.OPEN, content_of(head))
        yield from result
        yield Inline(Kind.CLOSE, content_of(end))
    else:
        kind = Kind.ANCHOR if _BOOKKEEPING.intersection(instruction[:1]) else Kind.WORD
        yield Inline(kind, content_of(items))


def _head_length(items: list[Item]) -> int:
    """How many items come before the result."""
    if isinstance(content_of(items[:1])[0], Enter):
        return 1
    return next((n + 1 for n, item in enumerate(items) if _step(item) == "separate"), len(items))


def _step(item: Item) -> str:
    """Whether the item is a field's or wrapper's "begin", "separate" or "end"."""
    match content_of([item]):
        case (Enter(),):
            return "begin"
        case (Leave(),):
            return "end"
        case (Object(element, _),) if name_of(element) == "fldChar":
            return attributes_of(element).get("fldCharType", "")
    return ""


def _instruction(item: Item) -> str:
    match content_of([item]):
        case (Enter(element),):
            return attributes_of(element).get("instr", "")
        case (Object(element, _),) if name_of(element) == "instrText":
            return element.text or ""
    return ""
