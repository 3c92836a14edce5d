"""Phonetic similarity between a katakana word and a word in Latin letters.

Both are reduced to the distinctions that survive borrowing: Japanese has no l, v or th, adds
vowels between consonants, and follows the sound of English but the letters of other languages.
"""

import re
from functools import lru_cache
from unicodedata import normalize

from rapidfuzz.distance.Indel import normalized_similarity

from alignment.lexicon.romaji import spell_out

_CACHED = 1 << 16
_CONSONANT_WEIGHT = 0.6  # English vowels are spelled too freely to count for as much.
_NO_VOWELS = str.maketrans("", "", "aiueo")
_MERGED = str.maketrans("lvzqwy", "rbskui")
_NOT_LETTERS = re.compile("[^a-z]+")
_REPEATS = re.compile(r"(.)(?=\1)|m(?=[bp])|n(?=[bp])")

_Sound = tuple[str, str]  # All the sounds, and the consonants alone.


class _Rules:
    """Rewrites a word in one pass; of the patterns that match at a place, the first wins."""

    def __init__(self, rules: dict[str, str]) -> None:
        self._pattern = re.compile("|".join(f"({pattern})" for pattern in rules))
        self._results = ["", *rules.values()]

    def sound(self, letters: str) -> _Sound:
        rewritten = self._pattern.sub(lambda match: self._results[match.lastindex or 0], letters)
        sounds = _REPEATS.sub("", rewritten.translate(_MERGED))
        return sounds, sounds.translate(_NO_VOWELS)


_KATAKANA = _Rules({"sh": "s", "t?ch": "c", "(?<=[bfgkmprsvz])u": "", "(?<=[td])o(?![aiueon])": ""})
_SHARED = {"ph": "f", "s[hz]|sch": "s", "x": "ks", "s?c(?=[eiy])": "s", "c": "k"}
_AS_ENGLISH = _Rules(
    {
        "[ts]i(?=on|al|ous)": "s",
        "ture": "ca",
        "th": "s",
        "t?ch(?![rln])": "c",
        "igh": "ai",
        "(?<=[aeiou])gh|^k(?=n)|^w(?=r)|(?<=[^aeiou])h": "",
        "d?g(?=[eiy])": "j",
        "[eiu]r(?![aeiouyr])|or$": "a",
        "(?<=[ao])r(?![aeiouyr])|(?<=[aiueo])re$": "",
        "ee|ea": "i",
        "oo|ew": "u",
        "(?<=..[^aeiou])e(?=s?$)": "",
        "u(?=[^aeiou]{2}|[^aeiou]$)": "a",
        **_SHARED,
    }
)
_AS_WRITTEN = _Rules(
    {"t?ch(?=[aou])|kh": "h", "cz|tsch|tch": "c", "ch": "k", "zh": "j", "(?<=[dgt])h": ""}
    | {"j": "i", "ou": "u", "w": "b", **_SHARED}
)


def resemblance(katakana: str, english: str) -> float:
    """The phonetic similarity of a katakana word and an English one, from 0 to 1."""
    sounds, consonants = katakana_sound(katakana)
    if not sounds:
        return 0.0
    best = 0.0
    for their_sounds, their_consonants in latin_sounds(english):
        whole = normalized_similarity(sounds, their_sounds)
        frame = normalized_similarity(consonants, their_consonants) if consonants else whole
        best = max(best, whole + _CONSONANT_WEIGHT * (frame - whole))
    return best


def plain_letters(text: str) -> str:
    """Lower-case a to z without accents, with one space for anything else between them."""
    unaccented = normalize("NFKD", text.replace("'", "")).encode("ascii", "ignore").decode()
    return _NOT_LETTERS.sub(" ", unaccented.lower()).strip()


@lru_cache(_CACHED)
def katakana_sound(katakana: str) -> _Sound:
    return _KATAKANA.sound(_NOT_LETTERS.sub("", spell_out(katakana)))


@lru_cache(_CACHED)
def latin_sounds(word: str) -> tuple[_Sound, _Sound]:
    letters = plain_letters(word).replace(" ", "")
    return _AS_ENGLISH.sound(letters), _AS_WRITTEN.sound(letters)
