"""Splitting text into sentences."""

import re
from collections.abc import Iterable
from itertools import pairwise

from corpora.text.markup import code_spans, protected_spans
from corpora.text.script import CLOSING, HIRAGANA, JAPANESE, bracket_pairs, narrow

LONGEST = 400  # Characters in a Japanese sentence that is translated as one tree.

_BREAKS = " ・,、;?!。"  # The best last.
_CLOSER = rf"[{re.escape(CLOSING)}]|</[\w:.-]+>"
_JAPANESE_END = re.compile(
    rf"(?:[。｡]|[!?](?![とっ=])|(?<=[{JAPANESE}])\.(?![A-Za-z\d.]))[。!?]*"
    rf"(?:{_CLOSER}|\*+(?=\s)|\*\*(?=[^*]*$))*\s*"
)
# A particle or comma that ties a quotation into its sentence, and no word that opens another.
_CARRIES_ON = re.compile(
    "[、,を]|って|など|なんて|と(?!ころ|ても|にかく|もかく|きどき|きに|うとう|りあえず|くに|はいえ)"
    f"|(?:[のがはにでもへや]|に[はも]|から)(?![{HIRAGANA}])|のよう|[がに][あな]|です(?![がか])|であ|だった"
)
_ENGLISH_END = re.compile(rf"""[.!?]+(?:["']|{_CLOSER})*\s+(?=[A-Z"“(\[`*:<\d])""")
_ABBREVIATION = re.compile(
    r"\b(?:[A-Z]|Mrs?|Ms|Dr|Prof|St|Mt|No|Vol|Fig|Gen|Gov|Sen|Rep|Lt|Col|Sgt|Co|Inc|Ltd|Jr"
    r"|vs|cf|e\.g|i\.e|approx|Jan|Feb|Aug|Sept?|Oct|Nov|Dec)$"
)


def split_japanese(text: str) -> list[str]:
    """Sentences, stripped. A quotation, a parenthesis or markup is never cut."""
    plain = narrow(text)
    ends = (
        match.end()
        for match in _JAPANESE_END.finditer(plain)
        if not (match[0].rstrip()[-1] in CLOSING and _CARRIES_ON.match(plain, match.end()))
    )
    return _cut(text, ends)


def split_english(text: str) -> list[str]:
    """Sentences, stripped. A quotation, a parenthesis or markup is never cut."""
    ends = (
        match.end()
        for match in _ENGLISH_END.finditer(text)
        if not _ABBREVIATION.search(text, max(0, match.start() - 8), match.start())
    )
    return _cut(text, ends)


def split_long(sentence: str) -> list[str]:
    """Pieces short enough to parse as one tree, cut at the best mark that is not inside code."""
    if len(sentence) <= LONGEST:
        return [sentence]
    closed = _closed(len(sentence), code_spans(sentence))
    plain, ends = narrow(sentence), [0]
    while len(sentence) - ends[-1] > LONGEST:
        window = range(ends[-1] + LONGEST // 4, ends[-1] + LONGEST + 1)
        end = max(window, key=lambda at: (not closed[at], _BREAKS.find(plain[at - 1]), at))
        ends.append(end if not closed[end] else closed.find(0, end))
    return _pieces(sentence, ends[1:])


def _cut(text: str, ends: Iterable[int]) -> list[str]:
    inner = [end for end in ends if end < len(text)]
    if inner:
        brackets = [(start, end + 1) for start, end in bracket_pairs(narrow(text))]
        closed = _closed(len(text), protected_spans(text) + brackets)
        inner = [end for end in inner if not closed[end]]
    return _pieces(text, inner)


def _closed(length: int, spans: Iterable[tuple[int, int]]) -> bytearray:
    """Whether each offset is strictly inside one of the spans."""
    closed = bytearray(length + 1)
    for start, end in spans:
        closed[start + 1 : end] = b"\1" * (end - start - 1)
    return closed


def _pieces(text: str, ends: list[int]) -> list[str]:
    pieces = (text[start:end].strip() for start, end in pairwise([0, *ends, len(text)]))
    return [piece for piece in pieces if piece]


def is_label(japanese: str) -> bool:
    """Whether a segment has no sentence's end, like a heading, a button or a log message."""
    return not japanese.rstrip().endswith(tuple("。．？！?!"))
