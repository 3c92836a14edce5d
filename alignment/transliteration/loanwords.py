"""Katakana back into English, for the loanwords and foreign names that no dictionary lists."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from typing import TYPE_CHECKING
from unicodedata import normalize

from alignment.lexicon.dictionary import Dictionary, load_dictionary
from alignment.lexicon.gloss_text import without_remarks
from alignment.lexicon.romaji import to_katakana
from alignment.support.array_cache import Arrays, cached_arrays
from alignment.transliteration.sounds import plain_letters, resemblance

if TYPE_CHECKING:
    from alignment.transliteration.spelling_search import Speller

_FORMAT = 1  # Raise it when the learned arrays change.
_KATAKANA_WORD = re.compile("[ァ-ヺ][ァ-ヺー]{0,23}")
_BETWEEN_WORDS = re.compile(r"[・=\s]+")
_LONGEST = 64  # Characters. The search takes time in the square of a word's length.
_LEAST_RESEMBLANCE = 0.6  # Below it a gloss translates: アルバイト, "part-time job".

Entry = tuple[list[str], list[str]]  # Katakana headwords, and glosses as printed.


def spell(katakana: str, n: int = 3) -> list[tuple[str, float]]:
    """Up to n lower-case spellings with their log probabilities, best first.

    Known words are preferred, and compounds are split into words. Anything but kana, with ・
    between its words, has no spellings.
    """
    best = [("", 0.0)]
    for word in filter(None, _BETWEEN_WORDS.split(to_katakana(normalize("NFKC", katakana)))):
        longer = [
            (f"{start} {text}".lstrip(), so_far + score)
            for start, so_far in best
            for text, score in _spell_word(word)[:n]
        ]
        best = sorted(longer, key=lambda spelling: -spelling[1])[:n]
    return [spelling for spelling in best if spelling[0]]


@lru_cache(1 << 12)
def _spell_word(word: str) -> list[tuple[str, float]]:
    return load_speller().spellings(word) if len(word) <= _LONGEST else []


@cache
def load_speller() -> "Speller":
    """Open the spelling model, learning it into the user's cache on first use."""
    from alignment.transliteration.spelling_search import Speller  # It imports numba.

    dictionary = load_dictionary()
    name = f"spelling-{dictionary.version}-{_FORMAT}"
    return Speller(cached_arrays(name, lambda: learn_from(spelling_entries(dictionary))))


def spelling_entries(dictionary: Dictionary) -> Iterator[Entry]:
    """The entries to learn from: every word, and every name that is written in katakana."""
    for word in dictionary.word_entries():
        glosses = [gloss for sense in word.senses for gloss in sense.glosses]
        yield _in_katakana(headword.text for headword in word.kana), glosses
    for name in dictionary.name_entries():
        if not name.kanji and (headwords := _in_katakana(name.kana)):
            yield headwords, name.glosses


def learn_from(entries: Iterable[Entry]) -> Arrays:
    """Learn spellings from the glosses that sound like their headwords, and words from all."""
    from alignment.transliteration.spelling_model import learn_spelling

    pairs: set[tuple[str, str]] = set()
    english: list[str] = []
    for headwords, glosses in entries:
        pairs.update(borrowings(headwords, glosses))
        english += glosses
    return learn_spelling(sorted(pairs), Counter(plain_letters(" ".join(english)).split()))


def borrowings(headwords: list[str], glosses: list[str]) -> list[tuple[str, str]]:
    """The (katakana, spelling) pairs of an entry whose gloss sounds like its headword."""
    if not headwords:
        return []
    spellings = [plain_letters(without_remarks(gloss)) for gloss in glosses]
    return [
        (katakana, spelling)
        for katakana in headwords
        for spelling in spellings
        if resemblance(katakana, spelling) >= _LEAST_RESEMBLANCE
    ]


def _in_katakana(headwords: Iterable[str]) -> list[str]:
    return sorted(set(filter(_KATAKANA_WORD.fullmatch, headwords)))
