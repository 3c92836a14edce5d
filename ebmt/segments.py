"""Cutting a text into what gets translated and what stands between."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from corpora.markup import unwrap
from corpora.script import has_japanese
from corpora.sentences import split_japanese, split_long


class Segment(NamedTuple):
    text: str
    is_sentence: bool  # Otherwise it is copied: space, or tags around whole sentences.


def segments(text: str, is_known: Callable[[str], bool] = lambda text: False) -> list[Segment]:
    """Line breaks and outer space are kept. A text or line that `is_known` is not cut further."""
    if not (body := text.strip()):
        return [Segment(text, False)]
    before, _, behind = text.partition(body)
    if is_known(body) or not has_japanese(body):
        inner = [Segment(body, True)]
    elif "\n" in body or "\r" in body:
        lines = body.splitlines(keepends=True)
        inner = [segment for line in lines for segment in segments(line, is_known)]
    else:
        inner = list(_sentences(body, is_known))
    return [Segment(before, False), *inner, Segment(behind, False)]


def _sentences(line: str, is_known: Callable[[str], bool]) -> Iterator[Segment]:
    for number, sentence in enumerate(split_japanese(line)):
        yield Segment(" " * bool(number), False)
        plain, wrappers = unwrap(sentence)
        outer = wrappers[0] if wrappers else None
        if outer and (outer.start, outer.end) == (0, len(plain)) and len(split_japanese(plain)) > 1:
            yield Segment(outer.opening, False)
            yield from segments(sentence[len(outer.opening) : -len(outer.closing)], is_known)
            yield Segment(outer.closing, False)
        else:
            for place, piece in enumerate(split_long(sentence)):
                yield Segment(" " * bool(place), False)
                yield Segment(piece, True)
