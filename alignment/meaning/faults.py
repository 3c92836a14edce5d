"""Comparing the facts of a Japanese text with those of anyone's translation of it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from operator import or_
from typing import NamedTuple

from alignment.meaning.carriers import Words
from alignment.meaning.english import text_facts
from alignment.meaning.headwords import Sentence, headwords
from alignment.meaning.paraphrases import is_paraphrased
from alignment.meaning.polarity import ONLY_IN_ENGLISH, polarity_faults, text_of
from alignment.trees.constructions import constructions
from alignment.trees.facts import Fact, facts_named
from corpora.text.direction import Language
from corpora.text.languages import ENGLISH, JAPANESE

POLARITY, MODALITY, LINK, FOCUS = "polarity", "modality", "link", "focus"
# The other facts depend on where a word stands, which only a derivation tells.
_KINDS = {
    MODALITY: facts_named("must need should may can might want request"),
    LINK: facts_named("if when because although before after until"),
    FOCUS: facts_named("only"),
}
_ADDED = facts_named("must should only before after until because although")  # Not mere idiom.
_EXPECTATION = re.compile("should (?:now |then )?(?:see|appear|look|be able)")  # No duty.
_FIRST_GLOSSES = 4
# The message, by the language of the translation.
_ONLY_IN_JAPANESE = {
    ENGLISH: 'the English lacks the "{fact}" of {ja}',
    JAPANESE: 'the Japanese adds "{fact}": {ja}',
}


class Fault(NamedTuple):
    """Something in which a translation departs from its source."""

    kind: str
    message: str


def fact_faults(sentences: Sequence[Sentence], english: str, to: Language = ENGLISH) -> list[Fault]:
    """The facts that a translation into `to` loses or adds. `sentences` are the Japanese."""
    words = list(text_facts(english))
    polarity = (Fault(POLARITY, each) for each in polarity_faults(sentences, english, words, to))
    lost, added = _lost(sentences, english, words, to), _added(sentences, english, words, to)
    return list(dict.fromkeys([*polarity, *lost, *added]))


def _lost(
    sentences: Sequence[Sentence], english: str, words: Words, to: Language
) -> Iterator[Fault]:
    shown = _union(facts.shows for _, facts in words)
    for tokens, each in ((s, each) for s in sentences for each in constructions(s)):
        for needed in () if each.entry.commands else each.entry.needs:
            kind = "" if needed & shown else _kind(needed)
            if kind and not is_paraphrased(needed, tokens, each, english):
                name = str(Fact(needed & -needed).name).lower()
                yield Fault(kind, _ONLY_IN_JAPANESE[to].format(fact=name, ja=text_of(tokens, each)))


def _added(
    sentences: Sequence[Sentence], english: str, words: Words, to: Language
) -> Iterator[Fault]:
    allowed = _union(each.entry.allows for tokens in sentences for each in constructions(tokens))
    if allowed & Fact.CAN.value and "must not" in english:  # As messages put できません.
        allowed |= Fact.MUST.value
    if _EXPECTATION.search(english):
        allowed |= Fact.SHOULD.value
    for word, facts in words:
        said = facts.says & ~Fact.NOT.value
        if said & _ADDED and not said & allowed and not said & _glossed(sentences):
            yield Fault(_kind(said & _ADDED), ONLY_IN_ENGLISH[to].format(en=f'"{word}"'))


def _kind(facts: int) -> str:
    """The kind of fault for these facts, or "" if an unchecked one would do, as for によって."""
    kinds = (kind for kind, members in _KINDS.items() if facts & members)
    return "" if facts & ~_union(_KINDS.values()) else next(kinds)


def _glossed(sentences: Sequence[Sentence]) -> int:
    """The facts that the dictionary gives any word, or that a copied English word shows."""
    words = (word for tokens in sentences for word in headwords(tokens))
    texts = [gloss for word in words for gloss in word.glosses[:_FIRST_GLOSSES]]
    texts += [token.text for tokens in sentences for token in tokens if token.text.isascii()]
    return _union(facts.shows for text in texts for _, facts in text_facts(text))


def _union(facts: Iterable[int]) -> int:
    return reduce(or_, facts, 0)
