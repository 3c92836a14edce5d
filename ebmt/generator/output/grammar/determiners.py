"""Determiners: their agreement with the noun, and those that have no noun to take."""

from collections.abc import Sequence
from itertools import pairwise

from alignment.lexicon.inflection import MASS_NOUNS, indefinite_article, inflect
from alignment.lexicon.word_forms import can_be_noun, is_countable, singular_of
from alignment.trees import tags
from ebmt.generator.output.grammar.japanese import Japanese
from ebmt.generator.output.grammar.phrases import POSTDETERMINERS, Chunk
from ebmt.generator.output.grammar.words import Part, Word, are_attested

ARTICLES = frozenset({"a", "an", "the"})
_SINGULAR = frozenset("a an this that each every another one".split())
_PLURAL = frozenset(
    "these those both many several few multiple various numerous two three four five six seven "
    "eight nine ten".split()
)
_DEMONSTRATIVES = {"these": "this", "those": "that"}
_NO_NOUN = frozenset(
    {Part.PRONOUN, Part.VERB, Part.PREPOSITION, Part.CONJUNCTION, Part.SUBORDINATOR, Part.WH_WORD}
)
_BARE = (Part.NOUN, Part.ADJECTIVE)
_STOPS = frozenset(",.;:?!")
_COUNTRY = tags.PLACE + "-国"


def drop_stray_articles(words: Sequence[Word]) -> None:
    """Delete an article that comes before another determiner, or before no noun phrase at all."""
    for word, after in pairwise(words):
        if word.key not in ARTICLES or word.part != Part.DETERMINER or not word.text.islower():
            continue
        is_doubled = after.part == Part.DETERMINER and after.key not in POSTDETERMINERS
        is_stray = after.part in _NO_NOUN
        if (is_doubled or is_stray or after.key in _STOPS) and not are_attested(word, after):
            word.delete()


def mend_determiners(chunks: Sequence[Chunk], japanese: Japanese) -> None:
    for at, (words, head, is_noun) in enumerate(chunks):
        if not is_noun or len(words) < 2:
            continue
        if words[0].key in ARTICLES and _takes_no_article(words[1:], japanese):
            if not are_attested(words[0], head):
                words[0].delete()
        elif head.part == Part.NOUN and (quantifier := _quantifier(words, head)):
            is_correlative = quantifier.key == "both" and any(
                later.head.key == "and" for later in chunks[at:]
            )
            if not (is_correlative or are_attested(quantifier, head)):
                _agree(quantifier, head)


def supply_articles(chunks: Sequence[Chunk]) -> None:
    """Give "a" to a bare countable noun that a sentence says something is: "It is old book."."""
    if not chunks or chunks[-1].head.key not in (".", "?"):
        return
    for at, (words, head, is_noun) in enumerate(chunks):
        if not (at and is_noun and all(word.part in _BARE for word in words)):
            continue
        first = at - (at > 1 and chunks[at - 1].head.key in ("very", "really"))
        verb, word = chunks[first - 1].head, chunks[first].words[0]
        is_counted = is_countable(head.key) and not (
            head.is_plural or "JJ" in head.tags or head.key.endswith("ble")
        )
        if verb.key in ("is", "was", "am") and is_counted and not are_attested(verb, word):
            word.prefix(indefinite_article(word.key))


def _takes_no_article(words: Sequence[Word], japanese: Japanese) -> bool:
    """Whether the words are the name of a person, or that of a country in one word."""
    if not all(word.text.istitle() and word.text.isalpha() for word in words):
        return False
    kinds = [japanese.token(word).tag for word in words]
    is_country = kinds == [_COUNTRY] and not words[0].key.endswith(("ese", "sh", "ch", "an"))
    is_name = is_country or all(kind.startswith(tags.PERSON) for kind in kinds)
    return is_name and not words[-1].key.endswith("s")  # "the Netherlands", "the Smiths"


def _quantifier(words: Sequence[Word], head: Word) -> Word | None:
    """The last word before the noun that fixes its number."""
    for word in reversed(words[: words.index(head)]):
        if word.part == Part.POSSESSIVE or word.is_plural:
            return None
        is_hyphenated = words[words.index(word) + 1].key == "-"
        if (word.key in _SINGULAR or word.key in _PLURAL) and not is_hyphenated:
            is_modifier = word.key not in POSTDETERMINERS and words[0].key in _SINGULAR - {word.key}
            return None if is_modifier else word  # "a two step process"
        if word.part == Part.NUMBER or word.key in ("dozen", "hundred", "thousand", "million"):
            return None
    return None


def _agree(quantifier: Word, noun: Word) -> None:
    if quantifier.key in _SINGULAR:
        is_fixed = noun.key in MASS_NOUNS or (noun.is_plural and noun.source.is_term)
        if is_fixed and quantifier.key in ("a", "an"):
            quantifier.delete()
        elif not is_fixed and noun.is_plural and (singular := singular_of(noun.key)):
            noun.write(singular)
    elif noun.key in MASS_NOUNS:
        if quantifier.key in _DEMONSTRATIVES and not noun.key.endswith("a"):  # "These data".
            quantifier.write(_DEMONSTRATIVES[quantifier.key])
    elif can_be_noun(noun.key) and not noun.is_plural:
        noun.write(inflect(noun.key, "NNS"))
