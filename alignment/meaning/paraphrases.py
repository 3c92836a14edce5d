"""Paraphrases: the turns of phrase by which a translator renders a fact with no word for it.

Each row of paraphrases.tsv has the facts that it excuses, and two regular expressions. One must
match the Japanese from the construction on, and the other some whole words of the English. An empty
one always does. The generator never leans on these; only the checks do.
"""

import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from alignment.meaning.headwords import Sentence, headwords, is_rendered
from alignment.trees.constructions import Construction
from alignment.trees.facts import facts_named


class _Paraphrase(NamedTuple):
    facts: int
    japanese: re.Pattern[str]
    english: re.Pattern[str]


def is_paraphrased(facts: int, tokens: Sentence, construction: Construction, english: str) -> bool:
    """Whether the English has a paraphrase of these facts of a construction, or an idiom for it."""
    texts = [token.text for token in tokens]
    text, start = "".join(texts), sum(map(len, texts[: construction.start]))
    return is_idiom(tokens, construction, english) or any(
        row.facts & facts and row.japanese.match(text, start) and row.english.search(english)
        for row in _table()
    )


def is_idiom(tokens: Sentence, construction: Construction, english: str) -> bool:
    """Whether the English renders a headword that holds the construction: 足りない, "short"."""
    return any(
        word.start <= construction.start < construction.end <= word.end
        and word.end - word.start > construction.end - construction.start
        and is_rendered(word, english)
        for word in headwords(tokens)
    )


@cache
def _table() -> list[_Paraphrase]:
    lines = Path(__file__).with_suffix(".tsv").read_text("utf-8").splitlines()
    return [_paraphrase(*line.split("\t")) for line in lines if not line.startswith("#")]


def _paraphrase(facts: str, japanese: str, english: str = "") -> _Paraphrase:
    whole_words = re.compile(rf"\b(?:{english})\b", re.IGNORECASE)
    return _Paraphrase(facts_named(facts), re.compile(japanese), whole_words)
