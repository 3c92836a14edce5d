"""Splitting text into sentences."""

import re
from collections.abc import Iterable
from itertools import pairwise

from corpora.markup import protected_spans
from corpora.script import CLOSING, JAPANESE, bracket_pairs, narrow

_JAPANESE_END = re.compile(
    rf"(?:[。｡]|[!?](?![とっ])|(?<=[{JAPANESE}])\.(?![A-Za-z\d.]))[。!?]*[{re.escape(CLOSING)}]*\s*"
)
_ENGLISH_END = re.compile(r"""[.!?]+["'”’)\]]*\s+(?=[A-Z"“(\[`*:<\d])""")
_ABBREVIATION = re.compile(
    r"\b(?:[A-Z]|Mrs?|Ms|Dr|Prof|St|Mt|No|Vol|Fig|Gen|Gov|Sen|Rep|Lt|Col|Sgt|Co|Inc|Ltd|Jr"
    r"|vs|cf|e\.g|i\.e|approx|Jan|Feb|Aug|Sept?|Oct|Nov|Dec)$"
)


def split_japanese(text: str) -> list[str]:
    """Sentences, stripped. A quotation, a parenthesis or markup is never cut."""
    plain = narrow(text)
    return _cut(text, (match.end() for match in _JAPANESE_END.finditer(plain)))


def split_english(text: str) -> list[str]:
    """Sentences, stripped. A quotation, a parenthesis or markup is never cut."""
    ends = (
        match.end()
        for match in _ENGLISH_END.finditer(text)
        if not _ABBREVIATION.search(text, max(0, match.start() - 8), match.start())
    )
    return _cut(text, ends)


def _cut(text: str, ends: Iterable[int]) -> list[str]:
    inner = [end for end in ends if end < len(text)]
    if inner:
        closed = bytearray(len(text))
        brackets = [(start, end + 1) for start, end in bracket_pairs(narrow(text))]
        for start, end in protected_spans(text) + brackets:
            closed[start + 1 : end] = b"\1" * (end - start - 1)
        inner = [end for end in inner if not closed[end]]
    pieces = (text[start:end].strip() for start, end in pairwise([0, *inner, len(text)]))
    return [piece for piece in pieces if piece]
