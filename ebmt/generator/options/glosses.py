"""English for words from the dictionary, from their sound, or from the user's glossary."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from alignment.examples.records import Origin
from alignment.lexicon.dictionary import Gloss, load_dictionary
from alignment.lexicon.inflection import inflect
from alignment.lexicon.romaji import romanise
from alignment.lexicon.word_forms import can_be_verb
from alignment.transliteration.loanwords import spell
from alignment.trees import tags
from alignment.trees.tree import Token
from corpora.text.script import has_japanese, is_katakana, narrow

_MOST_GLOSSES, _LONGEST_NAME = 6, 20
_VERB_TAGS = ("VB", "VBP", "VBZ", "VBD", "VBN", "VBG")
_PARTICIPLES = ("VBN", "VBG")  # They need an auxiliary, so the sentence must call for them.
_TAGS = {"noun": ("NN", "NNS"), "verb": _VERB_TAGS, "adjective": ("JJ",), "adverb": ("RB",)}
NOUN_TAGS = (tags.NOUN, tags.SUFFIX, tags.PREFIX)
_HONORIFICS = frozenset({"さん", "様", "君", "ちゃん", "氏"})  # No part of the name before them.
_NAME_SORTS = {tags.SURNAME: "surname", tags.GIVEN_NAME: "given"}


class Wording(NamedTuple):
    text: str
    tag: str  # The Penn tag of its head word.
    origin: Origin
    cost: float  # Grows down the list of senses.


def wordings(tokens: Sequence[Token], *, before_suru: bool) -> Iterator[Wording]:
    """Candidate English for the tokens, best first, made lazily.

    One token always has some. Several have some only if together they are a headword or a name.
    """
    if (
        len(tokens) > 1
        and tokens[-1].norm in _HONORIFICS
        and tokens[-2].tag.startswith(tags.PROPER_NOUN)
    ):
        return
    seen = set()
    for wording in _candidates(tokens, before_suru):
        if wording[:2] not in seen:
            seen.add(wording[:2])
            yield wording


def read_aloud(reading: Token) -> list[Wording]:
    """A name romanised from its reading in parentheses. Two parts are surname, given name."""
    parts = [
        romanise(part).title()
        for part in re.split("[、,/]", narrow(reading.text).strip("() "))[0].split()
    ]
    if any(map(has_japanese, parts)) or not 0 < len(parts) <= 2 or len(parts[0]) > _LONGEST_NAME:
        return []
    orders = [parts] if len(parts) == 1 else [parts[::-1], [parts[1], parts[0].upper()]]
    return [Wording(" ".join(order), "NNP", Origin.NAME, 0) for order in orders]


def term_wordings(english: str, tokens: Sequence[Token], *, before_suru: bool) -> list[Wording]:
    """A glossary's term, in the forms that the sentence may need."""
    is_verb = tokens[-1].tag.startswith(tags.VERB) or (
        before_suru and can_be_verb(english.split()[0])
    )
    penn = _VERB_TAGS if is_verb else ("NN", "NNS") if english.islower() else ("NNP",)
    return [Wording(_form(english, tag), tag, Origin.GLOSSARY, tag in _PARTICIPLES) for tag in penn]


def _candidates(tokens: Sequence[Token], before_suru: bool) -> Iterator[Wording]:
    text = "".join([token.text for token in tokens])
    reading = "".join([token.reading for token in tokens])
    glosses = _glosses(tokens, text, reading)
    for rank, gloss in enumerate(glosses[:_MOST_GLOSSES]):
        yield from _inflected(gloss, rank / 4 + (not gloss.common), before_suru)
    first, last = tokens[0], tokens[-1]
    is_noun = all(token.tag.startswith(NOUN_TAGS) for token in tokens)
    if not is_noun and (glosses or len(tokens) > 1):
        return
    is_name = any(token.tag.startswith(tags.PROPER_NOUN) for token in tokens)
    is_full_name = len(tokens) > 1 and (first.tag == tags.SURNAME or last.tag == tags.GIVEN_NAME)
    is_short_name = is_noun and is_name and len(text) <= 5 and not is_full_name
    names = _names(text, reading, last) if is_noun and (is_name or not glosses) else []
    if is_short_name or not (glosses or names or len(tokens) > 1):
        names += _by_sound(text, reading, is_name)
    yield from names
    # Some corpora write surnames in capitals.
    if last.tag.startswith(tags.PERSON) and last.tag != tags.GIVEN_NAME:
        yield from (name._replace(text=name.text.upper()) for name in names[:2])


def _glosses(tokens: Sequence[Token], text: str, reading: str) -> tuple[Gloss, ...]:
    """The dictionary glosses of the first spelling of the tokens that is a headword."""
    last = tokens[-1]
    stem, norms = text.removesuffix(last.text), "".join([token.norm for token in tokens])
    for word in dict.fromkeys((stem + last.norm, stem + last.lemma, text, norms)):
        if glosses := load_dictionary().lookup(word, reading):
            return glosses
    return ()


def _inflected(gloss: Gloss, cost: float, before_suru: bool) -> Iterator[Wording]:
    penn = _TAGS.get(gloss.pos, ("other",))
    if before_suru and gloss.pos == "noun":
        if verb := _verb_of(gloss.text):
            yield from _inflected(gloss._replace(text=verb, pos="verb"), cost, before_suru)
        penn, cost = ("NN",), cost + 1
    if gloss.pos == "noun" and gloss.text[0].isupper():
        penn = ("NNP",)
    for tag in penn:
        yield Wording(_form(gloss.text, tag), tag, Origin.DICTIONARY, cost)


def _form(text: str, tag: str) -> str:
    return inflect(text, tag) if tag == "NNS" or tag in _VERB_TAGS else text


# JMdict glosses a する verb by its noun: "opening", "deletion", "payment".
_NOUN_ENDINGS = [
    ("", ""), ("ing", ""), ("ing", "e"), ("ion", ""), ("ion", "e"), ("ation", "e"), ("ation", ""),
    ("ication", "y"), ("ment", ""), ("al", "e"), ("ance", ""), ("ance", "e"), ("ure", "e"),
]  # fmt: skip


def _verb_of(noun: str) -> str | None:
    first, space, rest = noun.partition(" ")
    if rest and not first.endswith("ing"):
        return None
    stems = [first.removesuffix(old) + new for old, new in _NOUN_ENDINGS if first.endswith(old)]
    stems += [first[:-4]] * first.endswith("ing")  # "stopping"
    return next((stem + space + rest for stem in stems if can_be_verb(stem)), None)


def _names(word: str, reading: str, token: Token) -> list[Wording]:
    glosses = load_dictionary().names(word, reading)
    sort = "place" if token.tag.startswith(tags.PLACE) else _NAME_SORTS.get(token.tag)
    texts = dict.fromkeys(gloss.text for gloss in sorted(glosses, key=lambda g: g.pos != sort))
    return [Wording(text, "NNP", Origin.NAME, rank / 2) for rank, text in enumerate(texts)][:3]


def _by_sound(text: str, reading: str, is_name: bool) -> list[Wording]:
    """A katakana word is spelled back into English; any other is romanised."""
    spellings = []
    if is_katakana(text):
        spellings = [(word, min(3.0, -score / 2)) for word, score in spell(reading or text, 5)]
    if not spellings:
        sound = romanise(reading or text).translate(dict.fromkeys(map(ord, "゛゜")))
        spellings = [(text if has_japanese(sound) or not sound else sound, 0.0)]
    found = [Wording(word.title(), "NNP", Origin.ROMANISED, cost) for word, cost in spellings]
    if not is_name:
        found += [Wording(word, "NN", Origin.ROMANISED, cost + 0.1) for word, cost in spellings[:2]]
    return found
