"""Formatting that changes how the text under it reads: ruby, and tags among digits."""

import re

from corpora.text.script import JAPANESE

_READING = re.compile(
    r"<(r[pt])\b[^<>]*+>(?:[^<]|<(?!/?r(?:[bpt]|uby)\b))*+(?:</\1>)?|</?(?:ruby|rb|rtc)\b[^<>]*+>",
    re.IGNORECASE,
)
_DIGIT = "[0-9０-９〇一二三四五六七八九十百千万億兆]"
_STRUCK = "(?:s|del|strike)"
_TAGS = "(?:<[^<>]{1,200}+>|\\*\\*){0,3}"
_BESIDE_STRUCK = re.compile(
    rf"(?<={_DIGIT})(?:</{_STRUCK}>|(?=<{_STRUCK}\b))(?={_TAGS}{_DIGIT})"
    rf"|~~[^~\n]{{0,99}}+(?<={_DIGIT})~~(?={_TAGS}{_DIGIT})",
    re.IGNORECASE,
)
# A pair of tags with one half between two digits, and words beside its own digits.
_OPENING = r"(?P<tag><(?P<name>\w+)[^<>]{0,200}+>)"
_WORDS = rf"(?P<words>[^<>]{{0,200}}[{JAPANESE}])"
_ENDS_IN_NUMBER = re.compile(rf"{_OPENING}{_WORDS}(?=[\d,]{{1,30}}+</(?P=name)>\d)")
_STARTS_IN_NUMBER = re.compile(
    rf"(?<=\d){_OPENING}(?P<digits>[\d,]++){_WORDS}(?P<end></(?P=name)>)"
)


def as_read(markup: str) -> str:
    """Remove ruby, and mend formatting that would join two numbers once it is taken off.

    A struck number is set apart from the next. Other tags between digits may or may not part two
    numbers, so they shrink to the digits, which the grammar then copies whole.
    """
    if "<" not in markup and "~~" not in markup:
        return markup
    if "</ruby" in markup.lower():
        markup = _READING.sub("", markup)
    markup = _BESIDE_STRUCK.sub(r"\g<0> ", markup)
    markup = _ENDS_IN_NUMBER.sub(r"\g<words>\g<tag>", markup)
    return _STARTS_IN_NUMBER.sub(r"\g<tag>\g<digits>\g<end>\g<words>", markup)
