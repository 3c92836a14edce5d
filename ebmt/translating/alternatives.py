"""A sentence's other translations: those of the k-best list that a translator would tell apart."""

import re
from collections.abc import Sequence

from corpora.text.markup import Wrapper
from ebmt.generator.decoding import Search
from ebmt.generator.output.rendering import text_of

_TRIED = 10  # Paths for each alternative that is wanted.
_WORD = re.compile(r"\b(?!(?:an?|the)\b)\w+")


def alternatives_to(
    best: str, search: Search, wrappers: Sequence[Wrapper], count: int
) -> tuple[str, ...]:
    """Up to `count` texts, best first, that differ in more than articles, case and punctuation."""
    if not count:
        return ()
    found = {_wording(best): best}
    for path in search.varied(_TRIED * (count + 1)):
        text = text_of(search.problem.given.tree, *search.words(path), wrappers)
        found.setdefault(_wording(text), text)
        if len(found) > count:
            break
    return tuple(found.values())[1:]


def _wording(text: str) -> tuple[str, ...]:
    return tuple(_WORD.findall(text.lower()))
