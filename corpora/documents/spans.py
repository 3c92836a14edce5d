"""Translate stretches of a text file in place, leaving every other character alone."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from corpora.documents.drafts import Drafter
from corpora.formats.inline import Code, Piece
from corpora.text.languages import ENGLISH
from corpora.text.script import has_japanese
from corpora.text.wrapping import LINE_BREAK


@dataclass(frozen=True, slots=True)
class Span:
    """Characters [start, end) as one segment. Each code's `native` is its source text."""

    start: int
    end: int
    pieces: Sequence[Piece]
    escape: Callable[[str], str] = str  # Keeps the translation from being read as markup.
    quote: str = ""  # Goes around the translation.


def translate_spans(
    text: str, spans: Sequence[Span], drafter: Drafter, *, shared: bool = True
) -> str:
    """Replace the spans that get a translation. They are in order and do not overlap."""
    results = drafter.draft_prose([span.pieces for span in spans], shared=shared)
    output, position = list[str](), 0
    for span, result in zip(spans, results, strict=True):
        if result is not None:
            written = (_write(piece, span) for piece in result.pieces)
            output += text[position : span.start], span.quote, *written, span.quote
            position = span.end
    return "".join(output) + text[position:]


def count_left(text: str, spans: Sequence[Span], drafter: Drafter, unseen: str = "$^") -> None:
    """Count the paragraphs between the spans, and the codes in them, that hold Japanese.

    `unseen` is a pattern for what no reader sees, such as the target of a link. English cannot be
    told from code by its letters, so it is not counted.
    """
    if drafter.to != ENGLISH:
        return
    edges = [0, *(edge for span in spans for edge in (span.start, span.end)), len(text)]
    gaps = (text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))
    natives = [piece.native for span in spans for piece in span.pieces if isinstance(piece, Code)]
    seen = (re.sub(unseen, "", stretch) for stretch in (*gaps, *natives) if has_japanese(stretch))
    paragraphs = (paragraph for stretch in seen for paragraph in re.split(r"\n\r?\n", stretch))
    drafter.counts.left_empty += sum(map(has_japanese, paragraphs))


def _write(piece: Piece, span: Span) -> str:
    """A piece as file text, without line breaks, which would change the file's structure."""
    return span.escape(LINE_BREAK.sub(" ", piece)) if isinstance(piece, str) else piece.native
