"""Carriers: words that hold a negation in themselves, as "remember" does for 忘れない.

A word that merely translates another carries nothing: "afraid" for 怖い excuses no lost ない.
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from alignment.lexicon.dictionary import load_dictionary
from alignment.meaning.english import WordFacts, text_facts
from alignment.meaning.glosses import glossed_facts
from alignment.meaning.headwords import (
    Headword,
    Sentence,
    has_gloss,
    headwords,
    is_auxiliary,
    is_rendered,
    says_not,
    stems,
)
from alignment.trees import tags
from alignment.trees.constructions import constructions
from alignment.trees.facts import Fact
from corpora.text.script import KANJI

Words = Sequence[tuple[str, WordFacts]]  # As `text_facts` gives them.

_NOT = Fact.NOT.value
_FIRST_GLOSSES = 3
_LOOKS_NEGATIVE = re.compile("^[不無未]|嫌|(?:なし|抜き)$")
# Shorter words have too many senses.
_PLAINLY_WRITTEN = re.compile(f"[{KANJI}]{{2,3}}|嫌い")
_NEGATOR = re.compile(
    r"n['’ʼ]t\b|\b(?:not?|never|without|cannot|no(?:thing|body|where|ne)|neither|unless"
    r"|hardly|scarcely|barely|seldom|rarely)\b",
    re.IGNORECASE,
)
# These can show a negation that the Japanese has, but are too common to be evidence of one.
_FAINT = {"at all", "or not", "no matter", "no doubt"} | set(
    "yet keep afraid sorry rather less other run ran busy off quite".split()
)
# As glosses, these do not make a Japanese word negative either.
_FAINT_GLOSSES = _FAINT | set("little few short stay remain outside beyond difference".split())


def is_negator(text: str) -> bool:
    """Whether it has a word of negation and nothing else, unlike "invalid" or "fail"."""
    return bool(_NEGATOR.search(text))


def unglossed(sentences: Sequence[Sentence], words: Words) -> Words:
    """The negators, and the other words that are no gloss, as "invalid" is of 無効."""
    glosses = (gloss for s in sentences for word in _free_words(s) for gloss in word.glosses)
    glossed = frozenset[str]().union(*map(stems, glosses))
    return [each for each in words if is_negator(each[0]) or glossed.isdisjoint(stems(each[0]))]


def english_carriers(sentences: Sequence[Sentence], words: Words) -> int:
    """How many of the words may be rendering a Japanese negation."""
    return sum(
        is_negator(word) or bool(facts.shows & _NOT)
        for word, facts in unglossed(sentences, words)
        if word.lower() not in _FAINT
    )


def japanese_carriers(tokens: Sentence, english: str) -> int:
    """How many words the English may have put as a negation: 嫌い, "not like"."""
    return len({w.start for w in _unrendered(tokens, english) if _is_negative(tokens, w, english)})


def has_negative_sense(tokens: Sentence, english: str) -> bool:
    """Whether an unrendered word has any such sense: 不正 is "wrongdoing", and so "invalid"."""
    return any(_shows_not(gloss) for word in _unrendered(tokens, english) for gloss in word.glosses)


def unrendered_negatives(tokens: Sentence, english: str) -> Iterator[str]:
    """The words that are plainly negative, such as 失敗, and that the English has no gloss of."""
    for index, token in enumerate(tokens):
        is_negative = _PLAINLY_WRITTEN.fullmatch(token.text) and _means_not(token.norm)
        if is_negative and any(word.start == index for word in _unrendered(tokens, english)):
            yield token.text


def _is_negative(tokens: Sentence, word: Headword, english: str) -> bool:
    """Whether a word has a negative sense that the English has not used up in a word of its own.

    Adverbs and pronouns such as 決して and 何も only go with a negation.
    """
    first = tokens[word.start]
    if first.tag.startswith((tags.ADVERB, tags.PRONOUN)):
        return False
    if used := [gloss for gloss in word.glosses if has_gloss(english, gloss)]:
        return any(map(is_negator, used))
    return (
        bool(_LOOKS_NEGATIVE.search(first.text))
        or (word.glosses[0].isalpha() and _shows_not(word.glosses[0]))
        or any(map(says_not, word.glosses[:_FIRST_GLOSSES]))
    )


def _unrendered(tokens: Sentence, english: str) -> list[Headword]:
    free = list(_free_words(tokens))
    rendered = {n for w in free if is_rendered(w, english) for n in range(w.start, w.end)}
    return [word for word in free if word.start not in rendered]


def _free_words(tokens: Sentence) -> Iterator[Headword]:
    """The headwords that are neither auxiliaries nor part of a construction."""
    taken = {
        index
        for each in constructions(tokens)
        if each.entry.negates or each.entry.is_bound
        for index in range(each.start, each.end)
    }
    for word in headwords(tokens):
        if taken.isdisjoint(range(word.start, word.end)) and not is_auxiliary(tokens, word.start):
            yield word


@lru_cache(1 << 16)
def _means_not(word: str) -> bool:
    first = load_dictionary().lookup(word)[:1]
    return glossed_facts(word).negates or any(g.text.isalpha() and says_not(g.text) for g in first)


@lru_cache(1 << 14)
def _shows_not(gloss: str) -> bool:
    found = text_facts(gloss)
    return any(facts.shows & _NOT and word not in _FAINT_GLOSSES for word, facts in found)
