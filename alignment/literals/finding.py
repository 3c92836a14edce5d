"""Finding the literals of a Japanese sentence and of its translation."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from alignment.literals import copied, kinds, numbers
from alignment.literals.dates import dates
from alignment.literals.english import readings
from alignment.literals.japanese import quantities
from alignment.literals.kinds import Literal, blanked
from alignment.literals.quantity import is_compound, quantity_of
from alignment.literals.styles import is_written_as
from corpora.text.script import narrow

_MONTH_NAME = re.compile(rf"\b(?:{'|'.join(numbers.MONTHS)})\b(?! (?:I|we|you)\b)")


def japanese_literals(text: str) -> list[Literal]:
    """The literals in order, less a 1 with a counter: like 一, it is often "a" or "alone"."""
    return [item for item in japanese_spans(text) if item.value]


@lru_cache(1 << 10)  # Parsing each side and checking the translation all ask.
def japanese_spans(text: str) -> tuple[Literal, ...]:
    """The literals, with the idioms and loose qualifiers, which have no value."""
    found = copied.code(text)
    plain = narrow(blanked(text, found))
    for find in (
        lambda plain: copied.asides_and_figures(plain, text),
        dates,
        quantities,
        copied.words_and_symbols,
    ):
        if spans := list(find(plain)):
            found, plain = found + spans, blanked(plain, spans)
    return tuple(sorted(found))


def english_literals(text: str, japanese: Sequence[Literal]) -> list[Literal]:
    """Code, numbers, months, and whatever the translator copied or converted from the Japanese."""
    found = copied.code(text)
    plain = blanked(text, found)
    copies = {
        (item.value, item.kind) for item in japanese if item.kind in kinds.COPIED - {kinds.CODE}
    }
    for value, kind in sorted(copies, key=lambda item: (-len(item[0]), item)):
        pattern = re.escape(value)
        pattern = rf"(?<![^\W\d]){pattern}(?!\w)" if kind == kinds.LATIN else pattern
        spans = [
            Literal(*m.span(), kind, value) for m in re.finditer(pattern, plain, re.IGNORECASE)
        ]
        found, plain = found + spans, blanked(plain, spans)
    spans = sorted(
        _conversions(plain, [item for item in japanese if is_compound(item.kind, item.value)])
    )
    found, plain = found + spans, blanked(plain, spans)
    for match in numbers.ENGLISH_NUMBER.finditer(plain):
        found.append(Literal(*match.span(), kinds.NUMBER, numbers.read_english(match[0])))
    for match in _MONTH_NAME.finditer(plain):
        found.append(Literal(*match.span(), kinds.MONTH, str(numbers.MONTHS.index(match[0]) + 1)))
    return sorted(found)


def _conversions(text: str, japanese: list[Literal]) -> Iterator[Literal]:
    """The longest reading for each quantity, with the kind and value that the Japanese has."""
    if not japanese:
        return
    taken, waiting = set[int](), list(japanese)
    for start, end, english, _ in sorted(readings(text), key=lambda r: (r.start - r.end, r.start)):
        if taken.isdisjoint(range(start, end)):
            fitting = (item for item in waiting if is_written_as(quantity_of(item.value), english))
            if item := next(fitting, None):
                waiting.remove(item)
                taken.update(range(start, end))
                yield Literal(start, end, item.kind, item.value)
