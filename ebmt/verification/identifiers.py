"""Identifiers that must be copied though no markup says so: A1, max_size, setup.exe."""

import re
from collections import Counter

from corpora.text.direction import NAMES, Language, japanese_first
from corpora.text.languages import ENGLISH
from corpora.text.markup import code_spans
from corpora.text.script import narrow

_WORD = re.compile(r"[A-Za-z0-9_]+(?:\.[a-z]{2,4}\b)*", re.ASCII)
# It starts with a letter, unlike 5kg, and has a digit, an underscore or an extension.
_IDENTIFIER = re.compile(r"[A-Za-z]+(?:[0-9_]|\.[a-z]).*")


def identifier_faults(japanese: str, english: str, to: Language = ENGLISH) -> list[str]:
    """A message for each identifier that the translation lacks. Codes have their own check."""
    source, translation = japanese_first(japanese, english, to)
    for start, end in code_spans(source):
        source = source[:start] + " " * (end - start) + source[end:]
    wanted = Counter(filter(_IDENTIFIER.fullmatch, _WORD.findall(narrow(source))))
    return [
        f"the {NAMES[to]} has {name} fewer times" if found else f"the {NAMES[to]} lacks {name}"
        for name, count in wanted.items()
        if (found := _mentions(name, narrow(translation))) < count
    ]


def _mentions(name: str, text: str) -> int:
    """Count a name in any case, with or without a space before a number: "Sheet 1" is Sheet1."""
    pattern = re.sub("(?<=[A-Za-z])(?=[0-9])", "[- ]?", re.escape(name))
    return len(re.findall(rf"(?<![a-z0-9]){pattern}(?![0-9])", text, re.IGNORECASE))
