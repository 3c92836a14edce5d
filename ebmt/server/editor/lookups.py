"""Fuzzy matches, concordance lines and glossary terms, as the editor shows them.

Texts go to the page as runs, not offsets, because JavaScript counts characters in another way.
"""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import pairwise
from typing import Any, Literal

from corpora.text.direction import Language, side_of, source_of
from corpora.text.script import KATAKANA
from ebmt.guiding.terms import terms_in
from ebmt.models.glossary import Glossary
from ebmt.search import Search, Span

Run = tuple[str, Literal["", "del", "ins", "mark"]]  # A text, and the element that shows it.

_WORD = re.compile(f"[{KATAKANA}]+|[A-Za-z]+|\\d+|.", re.DOTALL)
_MATCHES, _OCCURRENCES = 3, 20


def matches(search: Search, source: str, to: Language) -> list[dict[str, Any]]:
    """The closest of the user's pairs, each with the edits that turn its source into this one."""
    return [
        {
            "percent": each.percent,
            "source": list(_edits(stored, stored if each.percent == 100 else source)),
            "target": side_of(each, to),
            "origin": each.pair.place,
        }
        for each in search.matches(source, limit=_MATCHES, to=to)
        for stored in [side_of(each, source_of(to))]
    ]


def concordance(search: Search, phrase: str) -> list[dict[str, Any]]:
    return [
        {
            "japanese": _marked(each.japanese, each.japanese_spans),
            "english": _marked(each.english, each.english_spans),
            "origin": each.pair.place,
        }
        for each in search.concordance(phrase, limit=_OCCURRENCES)
    ]


def terms(glossary: Glossary, source: str) -> list[dict[str, Any]]:
    """The glossary's terms in a text: those to use, and those that are forbidden."""
    return [
        {"source": term.source, "target": target, "forbidden": target in term.forbidden}
        for term in terms_in(source, glossary)
        for target in (term.target, *term.forbidden)
        if target
    ]


def _edits(stored: str, given: str) -> Iterator[Run]:
    """The diff of two texts. Latin and katakana words stay whole, which is easier to read."""
    old, new = _WORD.findall(stored), _WORD.findall(given)
    for tag, i, j, k, n in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        gone, come = "".join(old[i:j]), "".join(new[k:n])
        runs: list[Run] = [(gone, "")] if tag == "equal" else [(gone, "del"), (come, "ins")]
        yield from (run for run in runs if run[0])


def _marked(text: str, spans: Sequence[Span]) -> list[Run]:
    edges = [0, *(edge for span in spans for edge in span), len(text)]
    return [(text[i:j], "mark" if n % 2 else "") for n, (i, j) in enumerate(pairwise(edges))]
