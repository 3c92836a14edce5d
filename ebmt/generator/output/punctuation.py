"""Punctuation that is doubled, stray or wrongly spaced where two translation options meet."""

import re
from collections.abc import Container

from alignment.trees.spacing import JOIN

_STOPS = frozenset(".?!")
_ENDS = _STOPS | {":", "::"}
_CLOSERS = frozenset(",.;:?!)")
_GLOSS = re.compile(r"\(([a-z ]+)\)")
_PREFIX = re.compile(rf"{JOIN}-|[A-Za-z]+-")


def mend_punctuation(texts: list[str], copied: Container[int]) -> None:
    """Mend `texts` in place. What was copied from the input stays as it is."""
    for index in _repeated_glosses(texts):
        texts[index] = JOIN
    last = -1  # The last word that stays.
    for index, text in enumerate(texts):
        if text == JOIN:
            continue
        before = texts[last].strip(JOIN) if last >= 0 and last not in copied else None
        mark = "" if index in copied else text.strip(JOIN)
        if (mark == "," and (last < 0 or before == "(")) or (mark == "." and before in _ENDS):
            texts[index] = JOIN
            continue
        if (before == "," and mark in _CLOSERS) or (before == "." and mark in _STOPS):
            texts[last] = JOIN
        elif before and _PREFIX.fullmatch(texts[last]) and text[0].isalpha():
            _attach(texts, last, text)
        last = index


def _attach(texts: list[str], prefix: int, word: str) -> None:
    """Join "non-" to its word, except in "pre- and post-war". "not" takes no hyphen."""
    if texts[prefix] == "not-":
        texts[prefix] = "not"
    elif prefix and texts[prefix - 1] == "not":
        texts[prefix] = JOIN
    elif word not in ("and", "or"):
        texts[prefix] += JOIN


def _repeated_glosses(texts: list[str]) -> list[int]:
    """Parentheses to delete, since they repeat the words before them, as after 正規 (regular)."""
    words = [text.strip(JOIN).lower() for text in texts]
    return [
        place
        for place, word in enumerate(words)
        if (gloss := _GLOSS.fullmatch(word))
        and " ".join(["", *words[:place]]).endswith((f" {gloss[1]}", f" {gloss[1]}s"))
    ]
