"""The check of codes where the English is the source and the Japanese its translation."""

import re
from collections.abc import Iterator

from corpora.text.markup import code_faults
from corpora.text.markup.access_keys import label_of
from corpora.text.markup.grammar import Kind, codes
from corpora.text.script import JAPANESE

_PROSE_BRACKETS = re.compile(f"[＜〈]|<[^<>\"'=]{{0,40}}[{JAPANESE}]")
_BARE_TAG = re.compile(r"<([\w\s-]+)>")
# In reStructuredText: roles around prose, a link that is named by its words, and a plural's \s.
_PROSE_CODE = re.compile(r":(?:abbr|dfn|guilabel|menuselection|samp):|`[^`<]+`_|(?<=`)\\s")
_ACCESS_KEY = re.compile(r"(?<![A-Z&])&(?!\w+;)[A-Za-z]")  # Unlike R&D and &amp;.
_LONGEST_LABEL = 40


def japanese_code_faults(japanese: str, english: str) -> Iterator[str]:
    """As `code_faults`: a sentence for each code that the Japanese lost, added or broke."""
    source = _without_prose_markup(english, japanese)
    yield from (f.replace("the Japanese", "the English") for f in code_faults(source, japanese))
    key = _ACCESS_KEY.search(english) if len(english) <= _LONGEST_LABEL else None
    if key and not label_of(japanese) and "&" not in japanese:
        yield f"The access key {key[0]} is missing."


def _without_prose_markup(english: str, japanese: str) -> str:
    """Some of what is a code in a Japanese text is prose in an English one: *not*, <your name>."""
    has_prose_brackets = _PROSE_BRACKETS.search(japanese) is not None
    for code in reversed(codes(english)):
        is_name = (
            has_prose_brackets and _BARE_TAG.fullmatch(code.text) and code.text not in japanese
        )
        if is_name or _PROSE_CODE.match(english, code.start):
            english = english[: code.start] + english[code.end :]
        elif code.kind is Kind.EMPHASIS:
            english = english[: code.start] + code.text.strip("*") + english[code.end :]
    return english
