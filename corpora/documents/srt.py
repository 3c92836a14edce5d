"""SubRip subtitles: each cue is a segment, or each speaker's line in it."""

import re
from collections.abc import Iterator
from pathlib import Path

from corpora.documents.drafts import Drafter
from corpora.documents.spans import Span, count_left, translate_spans
from corpora.errors import DataError
from corpora.formats.inline import Code, Piece, Side
from corpora.text.markup.formatting import as_read
from corpora.text.wrapping import joined_lines

_CUE = re.compile(r"^[ \t]*\d[\d:,. ]*-->.*\n((?:(?!\d+\s*\n.*-->)[^\S\n]*\S.*\n?)*)", re.MULTILINE)
# A dash opens a speaker's turn; it and any position code stay at the start of the line.
_TURN = re.compile(r"(?:\{\\[^{}]*\}|[-－] ?|\s)*+(.+(?:\n(?![-－]).+)*)")
_TAG = re.compile(r"(</?(?:[biu]|font)\b[^<>]*>|\{\\[^{}]*\})", re.IGNORECASE)


def translate(path: Path, text: str, drafter: Drafter) -> str:
    """Translate the cues. Numbers and times are kept, and the lines of a turn become one."""
    cues = list(_CUE.finditer(text))
    if text.strip() and not cues:
        raise DataError(
            f"{path}:1: found no subtitle times. Name the file .txt if it is plain text."
        )
    spans = [
        Span(turn.start(1), turn.start(1) + len(words), list(_pieces(words)))
        for cue in cues
        for turn in _TURN.finditer(text, *cue.span(1))
        if (words := turn[1].rstrip())
    ]
    count_left(text, spans, drafter)
    return translate_spans(text, spans, drafter)


def _pieces(words: str) -> Iterator[Piece]:
    for i, part in enumerate(_TAG.split(as_read(joined_lines(words)))):
        if i % 2 == 0:
            yield part
        elif part.startswith("<"):
            side = Side.CLOSE if part.startswith("</") else Side.OPEN
            yield Code(side, part, part.lstrip("</")[0].lower())
        else:
            yield Code(Side.ALONE, part)
