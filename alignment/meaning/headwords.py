"""The dictionary's headwords in a sentence, and whether an English text renders them."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from alignment.lexicon.dictionary import load_dictionary
from alignment.lexicon.stemming import stem
from alignment.lexicon.word_forms import lemmas_of
from alignment.meaning.english import plain, text_facts
from alignment.trees import tags
from alignment.trees.facts import Fact
from alignment.trees.tree import Token

Sentence = tuple[Token, ...]

_CACHED = 1 << 16
_LONGEST = 5  # Tokens.
_STEM_LETTERS = 6
_WORD = re.compile("n't|[a-z]+?(?=n't)|[a-z]+")
_PADDING = frozenset(
    "a an the be being to of in on at for with it one one's someone something do have "
    "not no never without cannot".split()
)


class Headword(NamedTuple):
    """A word, compound or idiom at tokens [start, end)."""

    start: int
    end: int
    glosses: tuple[str, ...]  # Best first.


@lru_cache(16)  # One check asks many times.
def headwords(tokens: Sentence) -> tuple[Headword, ...]:
    """The headwords that start with a content word. They may overlap."""
    starts = (start for start, token in enumerate(tokens) if not token.function)
    return tuple(word for start in starts for word in _starting_at(tokens, start))


def is_auxiliary(tokens: Sentence, index: int) -> bool:
    """Whether a verb only helps the one before it, as いる does in 住んでいる."""
    follows_te = index > 0 and tokens[index - 1].tag == tags.CONJUNCTIVE_PARTICLE
    return follows_te and tokens[index].tag == tags.LIGHT_VERB


def is_rendered(word: Headword, english: str) -> bool:
    """Whether the English has one of the word's affirmative glosses."""
    return any(not says_not(gloss) and has_gloss(english, gloss) for gloss in word.glosses)


def has_gloss(english: str, gloss: str) -> bool:
    """Whether a text has, in any form, all the words that matter in a gloss."""
    wanted = [stems(word) for word in gloss.lower().split() if word not in _PADDING]
    return bool(wanted) and not any(map(stems(english).isdisjoint, wanted))


@lru_cache(_CACHED)
def says_not(gloss: str) -> bool:
    return any(facts.says & Fact.NOT.value for _, facts in text_facts(gloss))


@lru_cache(_CACHED)
def stems(english: str) -> frozenset[str]:
    """The stems of a text's words. "Went" shares one with "go", and "produce" with "product"."""
    words = _WORD.findall(plain(english))
    return frozenset(stem(form)[:_STEM_LETTERS] for word in words for form in lemmas_of(word))


def _starting_at(tokens: Sentence, start: int) -> Iterator[Headword]:
    before = ""
    for end, last in enumerate(tokens[start : start + _LONGEST], start + 1):
        if last.kind:
            return
        if glosses := _glosses(before, last.norm, last.lemma, "" if before else last.reading):
            yield Headword(start, end, glosses)
        before += last.text


@lru_cache(_CACHED)
def _glosses(before: str, norm: str, lemma: str, reading: str) -> tuple[str, ...]:
    lookup = load_dictionary().lookup
    found = (lookup(before + last, reading) for last in dict.fromkeys((norm, lemma)))
    return tuple(dict.fromkeys(gloss.text for glosses in found for gloss in glosses))
