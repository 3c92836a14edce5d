"""The words of a sentence that count as evidence, and the keys by which they find each other.

A Japanese and an English word match when they share a key: the stem of a gloss, a number, a
romanised sound or the consonants of a loanword. So nothing is worked out for each pair of words.
"""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from alignment.lexicon.dictionary import load_dictionary
from alignment.lexicon.stemming import stem
from alignment.literals import numbers
from alignment.transliteration.sounds import katakana_sound, latin_sounds, plain_letters
from alignment.trees.morphemes import tokens_of
from alignment.trees.tree import Token
from alignment.words.lexical_features import as_romaji, readings_of
from corpora.text.script import KANJI, has_japanese, is_katakana
from corpora.text.sentences import split_long

Term = tuple[str, str]  # A word, with its reading if Japanese, or _ASIDE if in English parentheses.
Keys = dict[str, float]  # Each with the probability that a translation of the word holds it.

_NUMBER, _SOUND, _LOANWORD = "#", "=", "~"  # Prefixes that keep the kinds of key apart.
_ASIDE, _ASIDE_WEIGHT = "(", 0.2  # What is in parentheses.
_WEIGHT_AFTER = {"(": _ASIDE_WEIGHT, ")": 1.0}
_COMMAS = ("、", ",", "。")
_BRACKETED = r"\((?:[^()]|\([^()]*\))*+\)"
_PARENTHESES = re.compile(f"({_BRACKETED})")
_CLAUSE = re.compile(rf"(?:[^(,;]+|{_BRACKETED}|\(|,(?! ))+[,;]?")
_STEM_LETTERS = 6
_WORD = re.compile(r"[^\W\d_]{2,}|\?|[0-9]+(?:[,.][0-9]+)*(?:st|nd|rd|th| [bm]illion)?")
_KANJI = re.compile(f"[{KANJI}]")
_GRAMMAR = frozenset(
    "an the of to be is are was were been being in on at by for with as and or that which it its "
    "this has have had do does did there".split()
)
_MONTHS = {month: number for number, month in enumerate(numbers.MONTHS, 1)}
_LETTERS_FOR_KANJI = 2.2  # English spends this many times as much on a kanji as on a kana.


class Clause(NamedTuple):
    """A stretch of a sentence between commas."""

    terms: list[Term]
    length: float


Sentence = list[Clause]


def japanese_tokens(text: str) -> list[Token]:
    return [token for part in split_long(text) for token in tokens_of(part)]


def japanese_sentence(tokens: Iterable[Token]) -> Sentence:
    clauses, terms, length, weight = list[Clause](), list[Term](), 0.0, 1.0
    for token in tokens:
        if not token.function:
            found, size = _read_token(token.norm, token.reading, token.value)
            terms += found
            length += weight * size
            continue
        weight = _WEIGHT_AFTER.get(token.norm, weight)
        length += weight
        if token.norm in _COMMAS and weight == 1:
            clauses.append(Clause(terms, length))
            terms, length = [], 0.0
    return [*clauses, Clause(terms, length)]


@lru_cache(1 << 16)
def _read_token(norm: str, reading: str, value: str) -> tuple[list[Term], float]:
    if not value and has_japanese(norm):
        return [(norm, reading)], len(norm) + (_LETTERS_FOR_KANJI - 1) * len(_KANJI.findall(norm))
    return [(word, "") for word in _english_words(value or norm)], 1 + len(value or norm) / 2


def english_sentence(text: str) -> Sentence:
    """An English sentence's clauses. Text in parentheses, often a translator's, counts little."""
    return list(map(_english_clause, _CLAUSE.findall(text)))


def _english_clause(text: str) -> Clause:
    terms, length = list[Term](), 0.0
    for place, piece in enumerate(_PARENTHESES.split(text)):
        role = _ASIDE if place % 2 else ""
        terms += [(word, role) for word in _english_words(piece)]
        length += len(piece) * (_ASIDE_WEIGHT if role else 1)
    return Clause(terms, length)


def _english_words(text: str) -> Iterator[str]:
    return filter(None, map(_word, _WORD.findall(text)))


@lru_cache(1 << 16)
def _word(written: str) -> str:
    if number := numbers.ENGLISH_NUMBER.match(written):
        return _NUMBER + numbers.read_english(number[0])
    if written in _MONTHS:
        return f"{_NUMBER}{_MONTHS[written]}"
    return "" if written.lower() in _GRAMMAR else written.lower()


def english_keys(term: Term) -> Keys:
    word, role = term
    trust = _ASIDE_WEIGHT if role == _ASIDE else 1
    return {key: trust * strength for key, strength in _spelled_keys(word).items()}


def _spelled_keys(word: str) -> Keys:
    """A word's keys: first its stem, then its sound, whole and by first and last syllables."""
    if word.startswith(_NUMBER):
        return {word: 0.8}
    keys = {_stem_key(word): 0.4}
    if sound := as_romaji(word):
        parts = (part for n in range(2, len(sound) - 1) for part in (sound[:n], sound[-n:]))
        keys |= {f"{_SOUND}{part}": 0.1 for part in parts} | {f"{_SOUND}{sound}": 0.4}
    return keys | {f"{_LOANWORD}{frame}": 0.05 for _, frame in latin_sounds(word) if len(frame) > 1}


def japanese_keys(term: Term) -> Keys:
    word, reading = term
    if not has_japanese(word):
        return dict(islice(_spelled_keys(word).items(), 1))
    keys = {f"{_SOUND}{sound}": 0.3 for sound in readings_of(word, reading) if len(sound) > 1}
    if is_katakana(word):
        keys[f"{_LOANWORD}{katakana_sound(word)[1]}"] = 0.4
    for rank, gloss in enumerate(load_dictionary().lookup(word, reading)):
        for english in _english_words(gloss.text):
            keys.setdefault(_stem_key(english), 0.4 / (1 + rank / 2))
    return keys


@lru_cache(1 << 16)
def _stem_key(word: str) -> str:
    if word.startswith(_NUMBER):
        return word
    return stem(plain_letters(word) or word)[:_STEM_LETTERS]
