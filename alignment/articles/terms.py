"""The words of a sentence that count as evidence, and the keys by which they find each other.

A Japanese and an English word match when they share a key: the stem of a gloss, a number, a
romanised sound or the consonants of a loanword. So nothing is worked out for each pair of words.
"""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from alignment import numbers
from alignment.dictionary import load_dictionary
from alignment.morphemes import words_of
from alignment.sounds import _katakana_sound, _latin_sounds, plain_letters
from alignment.tree import Token
from alignment.words.clues import _as_romaji, _readings
from corpora.script import KANJI, has_japanese, is_katakana
from corpora.sentences import split_long

Term = tuple[str, str]  # A word, and its reading if it is Japanese.
Keys = dict[str, float]  # Each with the chance that a translation of the word holds it.

_NUMBER = "#"
_KG = 0
_FW = 1
_ASIDE, _ASIDE_WEIGHT = "(", 0.3
_PARENTHESES = re.compile(r"(\((?:[^()]|\([^()]*\))*\))")
_STEM_LETTERS = 6
_WORD = re.compile(r"[^\W\d_]{2,}|\?")
_ENDING = re.compile(r"(?<=...)(?:ie[sd]|ing|e[sd]|ly|[ey]|(?<!s)s)$")
_KANJI = re.compile(f"[{KANJI}]")
_GRAMMAR = frozenset(
    "an the of to be is are was were been being in on at by for with as and or that which it its "
    "this has have had do does did there".split()
)
_MONTHS = {month: number for number, month in enumerate(numbers.MONTHS, 1)}
_LETTERS_FOR_KANJI = 2.5  # English spends this many times as much on a kanji as on a kana.


class Sentence(NamedTuple):
    terms: list[Term]
    length: float


def japanese_tokens(text: str) -> list[Token]:
    return [token for part in split_long(text) for word in words_of(part) for token in word.tokens]


def japanese_sentence(tokens: Iterable[Token]) -> Sentence:
    terms, length, weight = list[Term](), 0.0, 1.0
    for token in tokens:
        if token.function:
            weight = _ASIDE_WEIGHT if token.norm == "(" else 1 if token.norm == ")" else weight
            length += weight * _FW
        else:
            found, size = _read_token(token.norm, token.reading, token.value)
            terms += found
            length += weight * size
    return Sentence(terms, length)


@lru_cache(1 << 16)
def _read_token(norm: str, reading: str, value: str) -> tuple[list[Term], float]:
    if not value and has_japanese(norm):
        return [(norm, reading)], len(norm) + (_LETTERS_FOR_KANJI - 1) * len(_KANJI.findall(norm))
    return english_sentence(value or norm).terms, 1 + len(value or norm) / 2


def english_sentence(text: str) -> Sentence:
    """Translators explain terms in parentheses, so what stands there counts for little."""
    terms, length = list[Term](), 0.0
    for place, piece in enumerate(_PARENTHESES.split(text)):
        role = _ASIDE if place % 2 else ""
        terms += [(word, role) for word in _english_words(piece)]
        length += len(piece) * (_ASIDE_WEIGHT if role else 1)
    return Sentence(terms, length)


def _english_words(text: str) -> Iterator[str]:
    marked = numbers.ENGLISH_NUMBER.sub(lambda m: f"\0{numbers.read_english(m[0])}\0", text)
    for place, piece in enumerate(marked.split("\0")):
        yield from (
            [_NUMBER + piece] if place % 2 else filter(None, map(_word, _WORD.findall(piece)))
        )


@lru_cache(1 << 16)
def _word(written: str) -> str:
    if written in _MONTHS:
        return f"{_NUMBER}{_MONTHS[written]}"
    return "" if written.lower() in _GRAMMAR else written.lower()


def english_keys(term: Term) -> Keys:
    word, role = term
    trust = _ASIDE_WEIGHT if role == _ASIDE else 1
    return {key: trust * strength for key, strength in _spelled_keys(word).items()}


def _spelled_keys(word: str) -> Keys:
    """The first key is the word's own stem. A name also answers to its first and last syllables."""
    if word.startswith(_NUMBER):
        return {word: 0.8}
    keys = {_stem(word): 0.4}
    if sound := _as_romaji(word):
        parts = (part for n in range(2, len(sound) - 1) for part in (sound[:n], sound[-n:]))
        keys |= {f"={part}": 0.1 for part in parts} | {f"={sound}": 0.4}
    return keys | {f"~{frame}": 0.05 for _, frame in _latin_sounds(word) if len(frame) > 1}


def japanese_keys(term: Term) -> Keys:
    word, reading = term
    if not has_japanese(word):
        return dict([next(iter(_spelled_keys(word).items()))])
    keys = {f"={sound}": 0.15 for sound in _readings(word, reading) if len(sound) > 1}
    if is_katakana(word):
        keys[f"~{_katakana_sound(word)[1]}"] = 0.4
    for rank, gloss in enumerate(load_dictionary().lookup(word, reading)):
        for english in _WORD.findall(gloss.text):
            if found := _word(english):
                keys.setdefault(_stem(found), 0.4 / (1 + rank / 2))
    if _KG and len(word) > 1:
        for kanji in _KANJI.findall(word):
            for gloss in load_dictionary().lookup(kanji, "")[:_KG]:
                for english in _WORD.findall(gloss.text):
                    if found := _word(english):
                        keys.setdefault(_stem(found), 0.02)
    return keys


@lru_cache(1 << 16)
def _stem(word: str) -> str:
    return _ENDING.sub("", word.isalpha() and plain_letters(word) or word)[:_STEM_LETTERS]
