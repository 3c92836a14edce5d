"""Cutting a text into what gets translated and what stands between."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from corpora.text.markup import Wrapper, unwrap
from corpora.text.script import has_japanese
from corpora.text.sentences import LONGEST, split_japanese, split_long

_DEEPEST = 20  # Levels of tags around sentences. What lies deeper is translated as one.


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
        inner = list(_sentences(body))
    return [Segment(before, False), *inner, Segment(behind, False)]


def _sentences(line: str, depth: int = 0) -> Iterator[Segment]:
    for number, sentence in enumerate(split_japanese(line)):
        yield Segment(" " * bool(number), False)
        if depth < _DEEPEST and (outer := _around_several(sentence)):
            yield Segment(outer.opening, False)
            inner = sentence[len(outer.opening) : -len(outer.closing)]
            yield from _sentences(inner, depth + 1)
            yield Segment(outer.closing, False)
        else:
            for place, piece in enumerate(split_long(sentence)):
                yield Segment(" " * bool(place), False)
                yield Segment(piece, True)


def _around_several(text: str) -> Wrapper | None:
    """The wrapper around the whole text, if what it holds has to be cut."""
    plain, wrappers = unwrap(text)
    if not wrappers or (len(text) <= LONGEST and len(split_japanese(plain)) < 2):
        return None
    outer = wrappers[0]
    is_whole = (outer.start, outer.end) == (0, len(plain)) and text.endswith(outer.closing)
    return outer if is_whole else None
