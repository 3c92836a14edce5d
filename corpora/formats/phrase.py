"""What Phrase (Memsource) adds to XLIFF 1.2: its own attributes, and codes written as text."""

import re
from collections.abc import Iterator, Sequence

from corpora.formats.inline import Code, Piece, Side

NAMESPACE = "http://www.memsource.com/mxlf/2.0"
CONFIRMED = f"{{{NAMESPACE}}}confirmed"  # The step of the workflow at which it was, or 0.
LOCKED = f"{{{NAMESPACE}}}locked"
ORIGIN = f"{{{NAMESPACE}}}trans-origin"
SCORE = f"{{{NAMESPACE}}}score"  # The match, from 0 to 1.

_NAME = r"\d+|[biu^_]+"  # A number, or bold, italic, underline, superscript and subscript.
_CODE = re.compile(rf"\{{(?P<OPEN>{_NAME})>|<(?P<CLOSE>{_NAME})\}}|\{{(?P<ALONE>\d+)\}}", re.ASCII)
_JOINT = "{j}"  # Where a translator joined two segments. It is no part of either language.


def with_codes(pieces: Sequence[Piece]) -> list[Piece]:
    """Read `{1}`, `{2>…<2}` and `{b>…<b}` as codes."""
    return [each for piece in pieces for each in _split(piece)]


def as_text(pieces: Sequence[Piece]) -> list[Piece]:
    """Write Phrase's codes as text again."""
    return [p.native if isinstance(p, Code) and isinstance(p.native, str) else p for p in pieces]


def _split(piece: Piece) -> Iterator[Piece]:
    if isinstance(piece, Code):
        yield piece
        return
    text, position = piece.replace(_JOINT, ""), 0
    for code in _CODE.finditer(text):
        side = str(code.lastgroup)
        yield text[position : code.start()]
        yield Code(Side[side], code[0], code[side], code[side])
        position = code.end()
    yield text[position:]
