"""Features of a word pair that need no corpus: the dictionary, spelling and sound."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain

from rapidfuzz.distance.Indel import normalized_similarity

from alignment.lexicon.dictionary import load_dictionary
from alignment.lexicon.romaji import spell_out
from alignment.lexicon.stemming import stem
from alignment.transliteration.sounds import plain_letters, resemblance
from alignment.trees.tree import Token, TreePair
from alignment.words.anchors import same_literal
from corpora.text.script import KANJI, is_katakana

KINDS = SAME, GLOSS, COMPOUND, STEM, CHARACTER, ROMAJI, SYLLABLES, SOUND = range(8)

Feature = tuple[int, int, int, float]  # Japanese token, English token, kind, strength from 0 to 1.

_CACHED = 1 << 16
_LONGEST_COMPOUND = 3
_LEAST_LIKENESS = 0.6
_STEM_LETTERS = 5
_KANJI = re.compile(f"[{KANJI}]")
# Words that pad a gloss: "to be in a hurry".
_PADDING = frozenset({"a", "an", "the", "of", "to", "be", "one", "s", "in", "on", "or", "and"})
# The dictionary describes grammar instead of translating it.
_GRAMMAR = {
    "。": ".", "、": ",", "「": '"', "」": '"', "『": '"', "』": '"', "か": "? or", "の": "of 's",
    "ない": "not", "無い": "not no", "ず": "not", "だ": "be", "です": "be", "と": "and with that",
    "に": "to in at on", "で": "in at with by", "へ": "to", "たい": "want", "も": "also too",
}  # fmt: skip
_HEPBURN = re.compile("(?:(?:[kstpc]?(?:sh|ch|ts|[kgnhbpmr]y|[kgsztdnhfbpmyrwj]))?[aiueo][nmh]?)+")
# Compounds voice their consonants, and English spells long vowels in several ways.
_UNVOICED = str.maketrans("gzjdbpf", "kssthhh")
_VARIANTS = re.compile(r"(?<=[sc])h|(?<=t)s|(?<=o)(?:u|h(?![aiueoy]))")
_NASAL = re.compile("m(?=[bpm])")
_REPEATS = re.compile(r"(.)(?=\1)")


def find_lexical_features(pair: TreePair) -> list[Feature]:
    """The features of all token pairs. Two tokens may have several, even of one kind."""
    japanese, english = pair.japanese.tokens, pair.english.tokens
    sources = (_literals, _dictionary, _romanisations, _loanwords)
    return list(chain.from_iterable(source(japanese, english) for source in sources))


def _literals(japanese: Sequence[Token], english: Sequence[Token]) -> Iterator[Feature]:
    for j, token in enumerate(japanese):
        if token.value:
            yield from ((j, e, SAME, 1) for e, w in enumerate(english) if same_literal(token, w))


def _dictionary(japanese: Sequence[Token], english: Sequence[Token]) -> Iterator[Feature]:
    places, lookup = defaultdict(list), load_dictionary().lookup
    for e, token in enumerate(english):
        for key in {token.norm, token.text.lower(), _stem_key(token.norm)}:
            places[key].append(e)
    for j, token in enumerate(japanese):
        meanings = _meanings(token.norm, token.lemma, token.reading, token.function)
        for key in meanings.keys() & places.keys():
            yield from ((j, e, *meanings[key]) for e in places[key])
    for span, compound in _compounds(japanese):
        # Most are no words, and would only crowd the cache.
        glosses = _gloss_words(compound, "") if lookup(compound) else {}
        for key in glosses.keys() & places.keys():
            yield from ((j, e, COMPOUND, glosses[key]) for j in span for e in places[key])


def _compounds(tokens: Sequence[Token]) -> Iterator[tuple[range, str]]:
    """Runs of tokens that may be one headword, with the last in its dictionary form."""
    for start, first in enumerate(tokens):
        text = first.text
        for end in range(start + 1, min(start + _LONGEST_COMPOUND, len(tokens))):
            if not (text.isalpha() and tokens[end].text.isalpha()):
                break
            yield range(start, end + 1), text + tokens[end].lemma
            text += tokens[end].text


@lru_cache(_CACHED)
def _meanings(norm: str, lemma: str, reading: str, function: bool) -> dict[str, tuple[int, float]]:
    """English words and stems for a Japanese word, each with its kind of feature and strength."""
    if function and (norm in _GRAMMAR or len(norm) == 1):
        return dict.fromkeys(_GRAMMAR.get(norm, norm).split(), (GLOSS, 1.0))
    glosses = _gloss_words(norm, reading) | _gloss_words(lemma, reading)
    parts = [_gloss_words(character, "") for character in _KANJI.findall(norm)]
    return (
        {word: (CHARACTER, strength) for part in parts for word, strength in part.items()}
        | {_stem_key(word): (STEM, strength) for word, strength in glosses.items()}
        | {word: (GLOSS, strength) for word, strength in glosses.items()}
    )


@lru_cache(_CACHED)
def _gloss_words(headword: str, reading: str) -> dict[str, float]:
    """The words of a headword's glosses, each with the largest share that it has of one."""
    shares: dict[str, float] = {}
    for gloss in load_dictionary().lookup(headword, reading):
        words = plain_letters(gloss.text).split()
        words = [word for word in words if word not in _PADDING] or words
        for word in words:
            shares[word] = max(shares.get(word, 0), 1 / len(words))
    return shares


@lru_cache(_CACHED)
def _stem_key(word: str) -> str:
    """The start of a stem, which joins "produce" and "product". A star keeps it from words."""
    return stem(word)[:_STEM_LETTERS] + "*"


def _romanisations(japanese: Sequence[Token], english: Sequence[Token]) -> Iterator[Feature]:
    words = [(e, sound) for e, token in enumerate(english) if (sound := as_romaji(token.text))]
    if not words:
        return
    readings = [readings_of(token.text, token.reading) for token in japanese]
    for j, sounds in enumerate(readings):
        for sound in sounds:
            for e, word in words:
                if sound in word:
                    yield from _spelled_run(readings, j, e, word, sound)
                elif len(sound) > 3 and not japanese[j].function:
                    if word in sound:
                        yield j, e, SYLLABLES, len(word) / len(sound)
                    elif likeness := normalized_similarity(sound, word, score_cutoff=0.65):
                        yield j, e, SOUND, likeness


def _spelled_run(
    readings: list[tuple[str, ...]], j: int, e: int, word: str, sound: str
) -> Iterator[Feature]:
    """Features for a token whose reading is in a word, and for a run of tokens that spells it."""
    if len(sound) > 2 or (len(sound) == 2 and sound in (word[:2], word[-2:])):
        yield j, e, SYLLABLES, len(sound) / len(word)
    if word.startswith(sound):
        end, rest = j + 1, word[len(sound) :]
        while rest and end < len(readings):
            heard = max(filter(rest.startswith, readings[end]), key=len, default="")
            if not heard:
                break
            end, rest = end + 1, rest[len(heard) :]
        if not rest:
            yield from ((k, e, ROMAJI, min(1, len(word) / 5)) for k in range(j, end))


@lru_cache(_CACHED)
def readings_of(text: str, reading: str) -> tuple[str, ...]:
    """The parser's reading, and for kanji those of the names that are written with them."""
    names = load_dictionary().names(text, reading) if _KANJI.match(text) else ()
    spellings = [spell_out(reading), *(name.text for name in names)]
    sounds = (_fold(plain_letters(spelling).replace(" ", "")) for spelling in spellings)
    return tuple(filter(None, dict.fromkeys(sounds)))


@lru_cache(_CACHED)
def as_romaji(word: str) -> str:
    """The normalised sound of a word that could be romaji, or an empty string."""
    letters = plain_letters(word).replace(" ", "")
    plausible = letters not in _PADDING and len(letters) < 40 and _HEPBURN.fullmatch(letters)
    return _fold(letters) if plausible else ""


def _fold(romaji: str) -> str:
    return _REPEATS.sub("", _VARIANTS.sub("", _NASAL.sub("n", romaji)).translate(_UNVOICED))


def _loanwords(japanese: Sequence[Token], english: Sequence[Token]) -> Iterator[Feature]:
    for j, token in enumerate(japanese):
        if len(token.text) > 1 and is_katakana(token.text):
            for e, word in enumerate(english):
                likeness = 0 if word.function else resemblance(token.text, word.text)
                if likeness >= _LEAST_LIKENESS:
                    yield j, e, SOUND, likeness
