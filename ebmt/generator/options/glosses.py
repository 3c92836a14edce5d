"""English for words from the dictionary, from their sound, or from the user's glossary."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from alignment.examples.records import Origin
from alignment.lexicon.derivation import head_verb, verbs_of
from alignment.lexicon.dictionary import Gloss, load_dictionary
from alignment.lexicon.inflection import inflect
from alignment.lexicon.romaji import romanise
from alignment.lexicon.word_forms import can_be_verb
from alignment.transliteration.loanwords import spell
from alignment.trees import tags
from alignment.trees.tree import Token
from corpora.text.script import has_japanese, is_katakana, narrow
from ebmt.generator.options.senses import Senses, rank_senses
from ebmt.models.domain import Domain

_MOST_OBJECTS, _LONGEST_NAME = 3, 20
_CAUSATIVES = {a + "す": u for a, u in zip("わかがさたなばまら", "うくぐすつぬぶむる", strict=True)}
_VERB_TAGS = ("VB", "VBP", "VBZ", "VBD", "VBN", "VBG")
_PARTICIPLES = ("VBN", "VBG")  # They need an auxiliary, so the sentence must call for them.
_TAGS = {"noun": ("NN", "NNS"), "verb": _VERB_TAGS, "adjective": ("JJ",), "adverb": ("RB",)}
NOUN_TAGS = (tags.NOUN, tags.SUFFIX, tags.PREFIX)
_HONORIFICS = frozenset({"さん", "様", "君", "ちゃん", "氏"})  # No part of the name before them.
_COUNTRY = tags.PLACE + "-国"
_UNVOICED = {"グザ": "クサ", "グジ": "クシ", "グゼ": "クセ", "グゾ": "クソ"}
_VOICED_X = re.compile("(?<=^[エイ])グ[ザジゼゾ]")
_NAME_SORTS = {tags.SURNAME: "surname", tags.GIVEN_NAME: "given"}


class Wording(NamedTuple):
    text: str
    tag: str  # The Penn tag of its head word.
    origin: Origin
    cost: float  # Grows as the sense becomes less likely.


def wordings(
    tokens: Sequence[Token], senses: Senses | None, *, before_suru: bool, favourite: int = 0
) -> Iterator[Wording]:
    """Candidate English for the tokens, best first, made lazily.

    One token always has some. Several have some only if together they are a headword or a name.
    `senses` are from `senses_of`, and `favourite` is the one that the neighbouring words call for.
    """
    if (
        len(tokens) > 1
        and tokens[-1].norm in _HONORIFICS
        and tokens[-2].tag.startswith(tags.PROPER_NOUN)
    ):
        return
    seen = set()
    for wording in _candidates(tokens, senses.ranked(favourite) if senses else [], before_suru):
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


def noun_forms(text: str, origin: Origin, cost: float) -> list[Wording]:
    """A noun as singular and plural."""
    return [Wording(_form(text, tag), tag, origin, cost) for tag in _TAGS["noun"]]


def senses_of(tokens: Sequence[Token], before_suru: bool, domain: Domain | None) -> Senses | None:
    """The ranked glosses of the tokens, if any. Before する they are verbs where they can be."""
    glosses = dictionary_glosses(tokens)
    glosses = (before_suru and _as_verbs(glosses)) or glosses or _causative_glosses(tokens)
    word = "".join([token.norm for token in tokens])
    return rank_senses(glosses, word, domain) if glosses else None


def dictionary_glosses(tokens: Sequence[Token]) -> tuple[Gloss, ...]:
    """The glosses of the first spelling of the tokens that is a headword."""
    last, text = tokens[-1], "".join([token.text for token in tokens])
    stem, norms = text.removesuffix(last.text), "".join([token.norm for token in tokens])
    reading = "".join([token.reading for token in tokens])
    for word in dict.fromkeys((stem + last.norm, stem + last.lemma, text, norms)):
        if glosses := load_dictionary().lookup(word, reading):
            return glosses
    return ()


def _candidates(
    tokens: Sequence[Token], glosses: Sequence[tuple[Gloss, float]], before_suru: bool
) -> Iterator[Wording]:
    text = "".join([token.text for token in tokens])
    reading = "".join([token.reading for token in tokens])
    doubt = not any(gloss.common for gloss, _ in glosses)
    for gloss, cost in glosses:
        yield from _inflected(gloss, cost + doubt, before_suru)
    if before_suru and glosses:  # する can also be "do" or "make", with the noun as its object.
        for rank, gloss in enumerate(dictionary_glosses(tokens)[:_MOST_OBJECTS]):
            yield from _inflected(gloss, rank / 2 + doubt, before_suru)
    first, last = tokens[0], tokens[-1]
    is_noun = all(token.tag.startswith(NOUN_TAGS) for token in tokens)
    if not is_noun and (glosses or len(tokens) > 1):
        return
    is_name = any(token.tag.startswith(tags.PROPER_NOUN) for token in tokens)
    is_full_name = len(tokens) > 1 and (first.tag == tags.SURNAME or last.tag == tags.GIVEN_NAME)
    is_short_name = is_noun and is_name and len(text) <= 5 and not is_full_name
    names = _names(text, reading, last) if is_noun and (is_name or not glosses) else []
    is_unknown = not (glosses or names or len(tokens) > 1)
    if is_unknown or (is_short_name and not _is_translated(tokens, [each for each, _ in glosses])):
        by_sound = _by_sound(text, reading, is_name)
        names += [each._replace(cost=each.cost + bool(glosses)) for each in by_sound]
    yield from names
    # Some corpora write surnames in capitals.
    if last.tag.startswith(tags.PERSON) and last.tag != tags.GIVEN_NAME:
        yield from (name._replace(text=name.text.upper()) for name in names[:2])


def _as_verbs(glosses: Sequence[Gloss]) -> tuple[Gloss, ...]:
    """The verbs among the glosses, and those that their nouns are derived from."""
    verbs: dict[str, Gloss] = {}
    for gloss in glosses:
        texts = (
            verbs_of(gloss.text) if gloss.pos == "noun" else [gloss.text] * (gloss.pos == "verb")
        )
        for text in texts:
            verbs.setdefault(text, gloss._replace(text=text, pos="verb"))
    heads = (head_verb(gloss.text) for gloss in glosses if gloss.pos == "noun")
    return tuple(verbs.values() or (Gloss(text, "verb", False) for text in heads if text))


def _causative_glosses(tokens: Sequence[Token]) -> tuple[Gloss, ...]:
    """Glosses for a short causative, from its plain verb: 歌わす is "make sing"."""
    lemma = tokens[0].lemma
    if len(tokens) > 1 or not tokens[0].tag.startswith(tags.VERB) or lemma[-2:] not in _CAUSATIVES:
        return ()
    glosses = load_dictionary().lookup(lemma[:-2] + _CAUSATIVES[lemma[-2:]])
    return tuple(each._replace(text=f"make {each.text}") for each in glosses if each.pos == "verb")


def _inflected(gloss: Gloss, cost: float, before_suru: bool) -> Iterator[Wording]:
    penn = _TAGS.get(gloss.pos, ("other",))
    if before_suru and gloss.pos == "noun":
        penn, cost = ("NN",), cost + 1
    if gloss.pos == "noun" and gloss.text[0].isupper():
        penn = ("NNP",)
    for tag in penn:
        yield Wording(_form(gloss.text, tag), tag, Origin.DICTIONARY, cost)


def _form(text: str, tag: str) -> str:
    return inflect(text, tag) if tag == "NNS" or tag in _VERB_TAGS else text


def _names(word: str, reading: str, token: Token) -> list[Wording]:
    glosses = load_dictionary().names(word, reading)
    sort = "place" if token.tag.startswith(tags.PLACE) else _NAME_SORTS.get(token.tag)
    texts = dict.fromkeys(gloss.text for gloss in sorted(glosses, key=lambda g: g.pos != sort))
    return [Wording(text, "NNP", Origin.NAME, rank / 2) for rank, text in enumerate(texts)][:3]


def _is_translated(tokens: Sequence[Token], glosses: Sequence[Gloss]) -> bool:
    """Whether a name has English of its own, or is made of parts that do, as テキサス州 is."""
    if len(tokens) > 1 and any(is_katakana(t.text) or t.tag == _COUNTRY for t in tokens):
        return True
    return any(" " in gloss.text and gloss.text[0].isupper() for gloss in glosses[:1])


def _by_sound(text: str, reading: str, is_name: bool) -> list[Wording]:
    """A katakana word is spelled back into English; any other is romanised."""
    spellings = []
    if is_katakana(text):
        # The spelling model knows x as "ks" alone, but Japanese hears "gz" in "executor".
        heard = _VOICED_X.sub(lambda match: _UNVOICED[match[0]], reading or text)
        spellings = [(word, min(3.0, -score / 2)) for word, score in spell(heard, 5)]
    if not spellings:
        sound = romanise(reading or text).translate(dict.fromkeys(map(ord, "゛゜")))
        spellings = [(text if has_japanese(sound) or not sound else sound, 0.0)]
    found = [Wording(word.title(), "NNP", Origin.ROMANISED, cost) for word, cost in spellings]
    if not is_name:
        found += [Wording(word, "NN", Origin.ROMANISED, cost + 0.1) for word, cost in spellings[:2]]
    return found
