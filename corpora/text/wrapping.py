"""Undoing the line breaks of hard-wrapped text."""

import re
from collections.abc import Sequence
from itertools import pairwise
from unicodedata import east_asian_width

from corpora.text.script import has_japanese

LINE_BREAK = re.compile(r"(?<![ \t])[ \t]*+[\r\n][ \t\r\n]*+")

_STOPPED = re.compile(r"""[.!?:。．！？：][)"'”’」』）]*$""")
_OPENING = re.compile(r"[!-~]+ ?|.")  # What could not have been split.
_ITEM = re.compile(r"[-*•・●■#|]|\(?\d+[.)] ")
_IN_NUMBER = re.compile(r"(?<=\d)\n(?=[,.]?\d)|(?<=\d[,.])\n(?=\d)")  # Japanese wraps anywhere.
_NARROWEST, _WIDEST = 40, 200  # Columns.
_FULL = 0.85  # Of the width. In a proportional font, full lines differ in length.
# A wrapped text has this share of lines, and so many, that are full and end inside a sentence.
_WRAPPED, _FEWEST = 0.3, 3


def joined_lines(text: str) -> str:
    """Undo line wrapping, which in Japanese may fall in the middle of a word."""

    def joint(wrap: re.Match[str]) -> str:
        around = text[max(wrap.start() - 1, 0) : wrap.start()] + text[wrap.end() : wrap.end() + 1]
        return "" if {"W", "F", "H"} & set(map(east_asian_width, around)) else " "

    return LINE_BREAK.sub(joint, text)


def paragraphs(lines: Sequence[str]) -> list[tuple[range, str]]:
    """Join stripped lines into paragraphs, with their ranges, if the text is hard-wrapped."""
    worded = sorted(_width(line) for line in lines if line) or [0]
    width = worded[len(worded) * 9 // 10]  # A long URL may stand out.
    ends = [n for n, two in enumerate(pairwise([*lines, ""]), 1) if not _is_full(*two, width)]
    runs = [range(start, end) for start, end in pairwise([0, *ends])]
    is_stopped = [bool(_STOPPED.search(line)) for line in lines]
    cut = sum(not is_stopped[n] for run in runs if is_stopped[run[-1]] for n in run)
    if _NARROWEST <= width <= _WIDEST and cut >= max(_FEWEST, _WRAPPED * len(worded)):
        return [(run, _joined(lines[run.start : run.stop])) for run in runs]
    return [(range(n, n + 1), line) for n, line in enumerate(lines)]


def _joined(lines: Sequence[str]) -> str:
    text = "\n".join(lines)
    return joined_lines(_IN_NUMBER.sub("", text) if has_japanese(text) else text)


def _is_full(line: str, following: str, width: int) -> bool:
    """Whether a line had no room for the first word of the next, which is no item of a list."""
    opening = _OPENING.match(following)
    is_item = _ITEM.match(following) and (_ITEM.match(line) or _STOPPED.search(line))
    return bool(line and opening and not is_item and _width(line + opening[0]) > _FULL * width)


def _width(text: str) -> int:
    return len(text) + sum(east_asian_width(letter) in "WF" for letter in text)
