"""Comparing the facts of a Japanese text with those of anyone's translation of it."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from alignment.lexicon.dictionary import load_dictionary
from alignment.lexicon.stemming import stem
from alignment.meaning.english import WordFacts, text_facts
from alignment.trees.constructions import Construction, constructions
from alignment.trees.facts import Fact, facts_named
from alignment.trees.tree import Token

POLARITY, MODALITY, LINK, FOCUS = "polarity", "modality", "link", "focus"
_NOT = Fact.NOT.value
# The other facts depend on where a word stands, which only a derivation tells.
_KINDS = {
    MODALITY: facts_named("must need should may can might want request"),
    LINK: facts_named("if because although before after until"),
    FOCUS: facts_named("only"),
}
_ADDED = facts_named("must should only before after until because although")  # Not mere idiom.
_LONGEST_IDIOM = 5  # Tokens.
# A negative question, a tag question and a plain "No," negate nothing.
_RHETORICAL = re.compile(
    r"(?:^|(?<=[.?!] )|(?<=\"))(?:no(?=[,.!])|(?:why )?\w+n['’]t(?=[^.!]*\?)|why not)"
    r"|, \w+n['’]t \w+\?",
    re.IGNORECASE,
)


class Fault(NamedTuple):
    """Something in which a translation departs from its source."""

    kind: str
    message: str


def fact_faults(sentences: Sequence[tuple[Token, ...]], english: str) -> list[Fault]:
    """The facts of these tokenised sentences that the English loses, and those that it adds."""
    found = [(tokens, each) for tokens in sentences for each in constructions(tokens)]
    words = list(text_facts(english))
    return [*_lost(found, words, english), *_added(sentences, found, english)]


def _lost(
    found: list[tuple[tuple[Token, ...], Construction]],
    words: list[tuple[str, WordFacts]],
    english: str,
) -> Iterator[Fault]:
    shown = 0
    for _, facts in words:
        shown |= facts.shows
    for tokens, each in found:
        for needed in (*[_NOT] * each.entry.negates, *each.entry.needs):
            kind = POLARITY if needed == _NOT else _kind(needed)
            if kind and not needed & shown and not _is_idiom(tokens, each, english):
                text = "".join(token.text for token in tokens[each.start : each.end])
                yield Fault(kind, f"the English lacks {_name(needed)} of {text}")


def _added(
    sentences: Sequence[tuple[Token, ...]],
    found: list[tuple[tuple[Token, ...], Construction]],
    english: str,
) -> Iterator[Fault]:
    allowed = 0
    for _, each in found:
        allowed |= each.entry.allows
    for word, facts in dict(text_facts(_RHETORICAL.sub("", english))).items():
        for said in (facts.says & _NOT, facts.says & ~_NOT * bool(facts.says & _ADDED)):
            if said and not said & allowed and not any(said & _glossed(s) for s in sentences):
                kind = POLARITY if said == _NOT else _kind(said)
                yield Fault(kind, f'nothing in the Japanese calls for "{word}"')


def _kind(facts: int) -> str:
    return next((kind for kind, members in _KINDS.items() if facts & members), "")


def _name(facts: int) -> str:
    return "the negation" if facts == _NOT else f'the "{Fact(facts & -facts).name}"'.lower()


def _is_idiom(tokens: tuple[Token, ...], construction: Construction, english: str) -> bool:
    """Whether the English renders a headword that holds the construction: 足りない, "short"."""
    stems = set(map(stem, re.findall("[A-Za-z]+", english)))
    for start in range(max(0, construction.end - _LONGEST_IDIOM), construction.start + 1):
        for end in range(max(construction.end, start + 2), construction.end + 2):
            for gloss in _glosses(tokens[start:end]):
                says_not = any(facts.says & _NOT for _, facts in text_facts(gloss))
                if not says_not and stem(max(gloss.split(), key=len)) in stems:
                    return True
    return False


def _glossed(tokens: tuple[Token, ...]) -> int:
    """The facts that the dictionary gives any word of a sentence: 嫌い is "not like"."""
    shown = 0
    for start in range(len(tokens)):
        for end in range(start + 1, min(start + 3, len(tokens) + 1) * (not tokens[start].function)):
            for gloss in _glosses(tokens[start:end])[:4]:
                shown |= _said(gloss)
    return shown


@lru_cache(1 << 14)
def _said(gloss: str) -> int:
    shown = 0
    for _, facts in text_facts(gloss):
        shown |= facts.shows
    return shown


def _glosses(tokens: Sequence[Token]) -> list[str]:
    before, last = "".join(token.text for token in tokens[:-1]), tokens[-1]
    words = dict.fromkeys([before + last.norm, before + last.lemma])
    return [gloss.text for word in words for gloss in load_dictionary().lookup(word)]
