"""What the dictionary says about a pair: a second opinion on the aligner's links."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache

from alignment.lexicon.dictionary import load_dictionary
from alignment.trees import tags
from alignment.trees.tree import Token
from corpora.text.script import is_katakana

_STEM = 5  # Letters enough to tell a word, and few enough to join "produce" and "product".
_ENDING = re.compile("(?<=...)(?:ation|ion|ment|ing|ies|ed|es|er|or|al|e|s|y)$")
_LIGHT = re.compile(
    "an?|the|be|do|to|of|in|on|at|by|for|with|from|into|as|up|out|off|over|one|one's|oneself"
    "|something|someone|not|and|or"
)


def glossed(japanese: Sequence[Token], ending: str = "") -> Callable[[Token], bool]:
    """A test of whether the dictionary has an English word's stem for one of the words, or for all.

    They are tried with the ending too: 人気 is "popularity", but 人気のある is "popular".
    """
    whole = "".join(token.text for token in japanese)
    forms = [
        whole,
        whole + ending,
        *(form for word in japanese for form in (word.norm, word.lemma)),
    ]
    stems = frozenset[str]().union(*map(_stems, forms))
    return lambda english: _stem(english.norm) in stems


def may_name(japanese: Sequence[Token], english: Token) -> bool:
    """Whether both sides are literals, or both look like names, which dictionaries mostly lack."""
    if english.kind:
        return any(token.value for token in japanese)
    return english.text[0].isupper() and any(
        token.kind or token.tag.startswith(tags.PROPER_NOUN) or is_katakana(token.text)
        for token in japanese
    )


@lru_cache(1 << 16)
def _stems(word: str) -> frozenset[str]:
    parts = {
        part for gloss in load_dictionary().lookup(word) for part in gloss.text.lower().split()
    }
    return frozenset(_stem(part) for part in parts if not _LIGHT.fullmatch(part))


def _stem(word: str) -> str:
    return _ENDING.sub("", word)[:_STEM]
