"""Fuzzy matches, concordance lines and glossary terms, as the editor shows them.

Texts go to the page as runs, not offsets, because JavaScript counts characters in another way.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any, Literal

from rapidfuzz.distance import Levenshtein

from ebmt.models.glossary import Glossary
from ebmt.search import Search, Span
from ebmt.translating.checks import tokenised

Run = tuple[str, Literal["", "del", "ins", "mark"]]  # A text, and the element that shows it.

_MATCHES, _OCCURRENCES = 3, 20


def matches(search: Search, source: str) -> list[dict[str, Any]]:
    """The closest of the user's pairs, each with the edits that turn its source into this one."""
    return [
        {
            "percent": each.percent,
            "source": list(_edits(each.japanese, each.japanese if each.percent == 100 else source)),
            "target": each.english,
            "origin": each.pair.place,
        }
        for each in search.matches(source, limit=_MATCHES)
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


def terms(glossary: Glossary, japanese: str) -> list[dict[str, Any]]:
    """The glossary's terms in a text: those to use, and then those that are forbidden."""
    found = dict.fromkeys(
        ("".join(token.text for token in tokens[start:end]), english, forbidden)
        for tokens in tokenised(japanese)
        for forbidden, listed in enumerate((glossary.find(tokens), glossary.forbidden(tokens)))
        for start, end, english in listed
    )
    return [{"source": ja, "target": en, "forbidden": bool(bad)} for ja, en, bad in found]


def _edits(stored: str, given: str) -> Iterator[Run]:
    for edit in Levenshtein.opcodes(stored, given):
        old, new = stored[edit.src_start : edit.src_end], given[edit.dest_start : edit.dest_end]
        runs: list[Run] = [(old, "")] if edit.tag == "equal" else [(old, "del"), (new, "ins")]
        yield from (run for run in runs if run[0])


def _marked(text: str, spans: Sequence[Span]) -> list[Run]:
    edges = [0, *(edge for span in spans for edge in span), len(text)]
    return [(text[i:j], "mark" if n % 2 else "") for n, (i, j) in enumerate(pairwise(edges))]
