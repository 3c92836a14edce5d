"""Translate stretches of a text file in place, leaving every other character alone."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from corpora.documents.drafts import Drafter
from corpora.formats.inline import Piece

_WRAP = re.compile(r"(?<![ \t])[ \t]*+[\r\n][ \t\r\n]*+")


@dataclass(frozen=True, slots=True)
class Span:
    """Characters [start, end) as one segment. Each code's `native` is its source text."""

    start: int
    end: int
    pieces: Sequence[Piece]
    escape: Callable[[str], str] = str  # Keeps the English from being read as markup.


def translate_spans(
    text: str, spans: Sequence[Span], drafter: Drafter, *, shared: bool = True
) -> str:
    """Replace the spans that hold Japanese. They are in order and do not overlap."""
    results = drafter.draft_japanese([span.pieces for span in spans], shared=shared)
    output, position = [], 0
    for span, result in zip(spans, results, strict=True):
        if result is not None:
            output.append(text[position : span.start])
            output += (_write(piece, span) for piece in result.pieces)
            position = span.end
    return "".join(output) + text[position:]


def unwrap(text: str) -> str:
    """Undo line wrapping, which in Japanese may fall in the middle of a word."""

    def joint(wrap: re.Match[str]) -> str:
        around = text[max(wrap.start() - 1, 0) : wrap.start()] + text[wrap.end() : wrap.end() + 1]
        return " " if around.isascii() else ""

    return _WRAP.sub(joint, text)


def _write(piece: Piece, span: Span) -> str:
    """A stored translation may hold line breaks, which here would change the file's structure."""
    return span.escape(_WRAP.sub(" ", piece)) if isinstance(piece, str) else piece.native
