"""What the dictionary says about a pair: a second opinion on the aligner's links."""

import re
from collections.abc import Iterable
from functools import lru_cache

from alignment.dictionary import load_dictionary
from alignment.tree import Token

_STEM = 5  # Letters enough to tell a word, and few enough to join "decide" and "decided".
_LIGHT = re.compile(
    "a|an|the|be|do|to|of|in|on|at|by|for|with|from|into|as|up|out|off|over|one|one's|oneself|"
    "something|someone|not|and|or"
)


def translates(japanese: Iterable[Token], english: Token) -> bool:
    """Whether an English word, or one of the same stem, is listed for any of the Japanese words."""
    stem = _stem(english.norm)
    return any(
        token.value == english.value
        if token.value and english.value
        else stem in _stems(token.norm) or stem in _stems(token.lemma)
        for token in japanese
    )


@lru_cache(1 << 16)
def _stems(word: str) -> frozenset[str]:
    glosses = load_dictionary().lookup(word)
    parts = {part for gloss in glosses for part in gloss.text.lower().split()}
    return frozenset(_stem(part) for part in parts if not _LIGHT.fullmatch(part))


def _stem(word: str) -> str:
    for ending in ("ation", "ion", "ment", "ing", "ed", "er", "or", "al", "e", "s", "y"):
        if word.endswith(ending) and len(word) - len(ending) >= 3:
            return word.removesuffix(ending)[:_STEM]
    return word[:_STEM]
