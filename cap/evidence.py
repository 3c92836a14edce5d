"""Dictionary evidence about a pair, as a check on the aligner's links."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache

from alignment.lexicon.dictionary import load_dictionary
from alignment.lexicon.stemming import stem
from alignment.trees import tags
from alignment.trees.tree import Token
from corpora.text.script import is_katakana

_STEM_LETTERS = 5  # Enough to tell a word, and few enough to join "produce" and "product".
_LIGHT = re.compile(
    "an?|the|be|do|to|of|in|on|at|by|for|with|from|into|as|up|out|off|over|one|one's|oneself"
    "|something|someone|not|and|or"
)


def glossed(japanese: Sequence[Token], ending: str = "") -> Callable[[Token], bool]:
    """A test of whether an English word shares a stem with a gloss of these words, or of all.

    They are tried with the ending too: 人気 is "popularity", but 人気のある is "popular".
    """
    whole = "".join(token.text for token in japanese)
    forms = [
        whole,
        whole + ending,
        *(form for word in japanese for form in (word.norm, word.lemma)),
    ]
    stems = frozenset[str]().union(*map(_stems, forms))
    return lambda english: stem(english.norm)[:_STEM_LETTERS] in stems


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
    return frozenset(stem(part)[:_STEM_LETTERS] for part in parts if not _LIGHT.fullmatch(part))
