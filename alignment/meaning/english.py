"""The facts that English words show, found with no parser.

english.tsv lists words by their facts, with `*` for any ending and `_` inside a pair of words. A
word that `shows` a fact can render it. One that `says` it cannot be used without it. One that
`leads` shows it only directly before the phrase that it is about.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from alignment.trees.facts import Fact, facts_named
from alignment.trees.spacing import JOIN

IN_NAME = 2  # See `name_likeness`.
_NOT = Fact.NOT.value
_APOSTROPHES = str.maketrans(dict.fromkeys("’ʼ‘`´′＇", "'") | {JOIN: None})
_WORD = re.compile(r"[A-Za-z]+?(?=n't\b)|n't\b|'?[A-Za-z]+")
# Negative by their shape: "unavailable" says so, and "undo" or "wireless" can show it.
_NEGATIVE = re.compile(r"un(?!der|i[tqovfx]|c?l[ei])\w{2,}(?:able|ed|own|safe|fair|sure)|\w*n't")
_PERHAPS_NEGATIVE = re.compile(r"(?:un(?!der|i[tqovfx]|cle|til)|non)\w{2,}|\w{3,}less(?:ly|ness)?")
_HEPBURN = re.compile(
    r"(?:(?:[kgnhbpmr]y?|[sc]h|ts|[szdtfjwy])?[aiueoāīūēō]|[nm]|([kstp])(?=\1|ch))+"
)
_GRAMMATICAL = frozenset(
    """the and but for with that this these those there here then than from into onto out off over
    about you your yours our his her him she its they them their who whom whose which what where
    when why how one ones are was were been being has have had having does did done doing will would
    can could may might shall should get gets got getting going let please just very any some all
    such thing things way time now too also yourself myself himself herself itself themselves not
    use uses used using make makes made take takes took want like""".split()
)
_SHAPES = {
    Fact.CAN.value: re.compile(r"\w{2,}[ai]ble"),
    Fact.AGAIN.value: re.compile(r"re|re-?\w{3,}"),
    Fact.DONE.value: re.compile(r"\w{2,}(?:ed|en|wn)"),
    Fact.ONGOING.value: re.compile(r"\w{2,}ing"),
}


class WordFacts(NamedTuple):
    """What a word or a pair of words does. Each field is a set of `Fact`."""

    shows: int = 0
    says: int = 0
    leads: int = 0

    def joined(self, other: "WordFacts") -> "WordFacts":
        return WordFacts(*(ours | theirs for ours, theirs in zip(self, other, strict=True)))


class _Table(NamedTuple):
    words: dict[str, WordFacts]
    prefixes: dict[str, WordFacts]
    pairs: dict[tuple[str, str], WordFacts]


def plain(word: str) -> str:
    """A word as the table has it: in lower case, with one apostrophe and no joiner."""
    return word.translate(_APOSTROPHES).lower().removesuffix("-")


@lru_cache(1 << 16)
def word_facts(word: str) -> WordFacts:
    word, table = plain(word), _table()
    found = table.words.get(word, WordFacts())
    for end in range(3, len(word) + 1):
        if prefixed := table.prefixes.get(word[:end]):
            found = found.joined(prefixed)
    shown = sum(fact for fact, shape in _SHAPES.items() if shape.fullmatch(word))
    if _NEGATIVE.fullmatch(word):
        found = found.joined(WordFacts(shown | _NOT, _NOT))
        return found.joined(word_facts(word[:-3])) if word.endswith("n't") else found
    return found._replace(
        shows=found.shows | shown | _NOT * bool(_PERHAPS_NEGATIVE.fullmatch(word))
    )


def is_content(word: str) -> bool:
    """Whether a `plain` word needs a source in the Japanese, as a supplied "they" does not."""
    return word.isalpha() and len(word) > 2 and word not in _GRAMMATICAL


def name_likeness(word: str) -> int:
    """2 for a romanised Japanese word with a capital, 1 for one without, and 0 for any other.

    Between two words whose product is `IN_NAME` or more, "no" is の: Fujiwara no Michinaga.
    """
    if not _HEPBURN.fullmatch(plain(word).partition("-")[0]):
        return 0
    return 2 if len(word) > 1 and word[0].isupper() else 1


def pair_facts() -> dict[tuple[str, str], WordFacts]:
    """The pairs, such as "have to", whose facts take the place of both their words'."""
    return _table().pairs


def text_facts(text: str) -> Iterator[tuple[str, WordFacts]]:
    """The words and pairs of a text that show any fact."""
    words = _WORD.findall(text.translate(_APOSTROPHES))
    pairs, index = _table().pairs, 0
    while index < len(words):
        pair = " ".join(words[index : index + 2])
        if facts := pairs.get(pair.lower().partition(" ")[::2]):
            yield pair, facts
            index += 1
        elif (facts := word_facts(words[index])).shows and not _joins_name(words, index):
            yield words[index], facts
        index += 1


def _joins_name(words: list[str], index: int) -> bool:
    return (
        words[index] == "no"
        and 0 < index < len(words) - 1
        and name_likeness(words[index - 1]) * name_likeness(words[index + 1]) >= IN_NAME
    )


@cache
def _table() -> _Table:
    listed = defaultdict[str, WordFacts](WordFacts)
    for line in Path(__file__).with_suffix(".tsv").read_text("utf-8").splitlines():
        if not line.startswith("#"):
            names, how, words = line.split("\t")
            facts = facts_named(names)
            row = WordFacts(facts, facts * ("says" in how), facts * ("leads" in how))
            for word in words.split():
                listed[word] = listed[word].joined(row)
    return _Table(
        words={word: facts for word, facts in listed.items() if not {"*", "_"} & {*word}},
        prefixes={word[:-1]: facts for word, facts in listed.items() if word.endswith("*")},
        pairs={word.partition("_")[::2]: facts for word, facts in listed.items() if "_" in word},
    )
