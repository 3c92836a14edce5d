"""English for Japanese words and names, from JMdict and JMnedict (EDRDG, CC BY-SA)."""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from heapq import heappop, heappush
from operator import itemgetter
from typing import NamedTuple

from msgspec.msgpack import Decoder

from alignment.lexicon.dictionary_compiler import compile_names, compile_words
from alignment.lexicon.dictionary_entries import NameEntry, Sense, WordEntry, headword_key
from alignment.lexicon.dictionary_source import EDITION, source_database
from alignment.lexicon.gloss_text import name_text, word_text
from alignment.lexicon.romaji import to_katakana
from alignment.support.array_cache import cached_arrays
from alignment.support.record_table import RecordTable

_FORMAT = 2  # Raise it when the compiler's output changes.
_MAX_GLOSSES = 12
_CACHED_LOOKUPS = 1 << 16
# What each doubt costs a sense, counted in places down its entry's list of senses.
_OTHER_READING, _UNCOMMON, _SELDOM_IN_KANA, _MARGINAL = 8, 4, 5, 12
_NAME_CLASSES = {
    "place": "place",
    "station": "place",
    "surname": "surname",
    "given": "given",
    "masc": "given",
    "fem": "given",
}
_decode_word = Decoder(WordEntry).decode
_decode_name = Decoder(NameEntry).decode


class Gloss(NamedTuple):
    """English that is ready to go into a sentence; a verb is in its bare form."""

    text: str
    pos: str  # noun, verb, adjective, adverb, function, other; surname, given, place, name
    common: bool


class Dictionary:
    """Look-up by kanji or kana headword. Results are cached; threads may share it."""

    def __init__(self, words: RecordTable, names: RecordTable, version: str) -> None:
        self._words = words
        self._names = names
        self.version = version
        self._word_glosses = lru_cache(_CACHED_LOOKUPS)(self._rank_words)
        self._name_glosses = lru_cache(_CACHED_LOOKUPS)(self._rank_names)

    def lookup(self, word: str, reading: str = "") -> tuple[Gloss, ...]:
        """The best glosses of a word's dictionary form, best first.

        The reading, which may be that of an inflected form, tells 開く "open" from 開く "hold".
        """
        key = headword_key(word)
        return self._word_glosses(key, reading) if self._words.candidates(key) else ()

    def names(self, word: str, reading: str = "") -> tuple[Gloss, ...]:
        """The spellings of a proper name, best first."""
        key = headword_key(word)
        return self._name_glosses(key, reading) if self._names.candidates(key) else ()

    def word_entries(self) -> Iterator[WordEntry]:
        """All of JMdict, with its glosses as printed."""
        return map(_decode_word, self._words)

    def name_entries(self) -> Iterator[NameEntry]:
        """All of JMnedict, with its glosses as printed."""
        return map(_decode_name, self._names)

    def _rank_words(self, key: str, reading: str) -> tuple[Gloss, ...]:
        entries = map(_decode_word, self._words.candidates(key))
        senses = [sense for entry in entries for sense in _senses(entry, key, reading)]
        return _best(_in_turns(sorted(senses, key=itemgetter(0))))

    def _rank_names(self, key: str, reading: str) -> tuple[Gloss, ...]:
        entries = [e for e in map(_decode_name, self._names.candidates(key)) if key in e.headwords]
        # JMnedict has no frequencies, but a usual reading tends to name more kinds of thing.
        entries.sort(key=lambda entry: (not _is_read(key, entry.kana, reading), -len(entry.kinds)))
        return _best(gloss for entry in entries for gloss in _spellings(entry))


@cache
def load_dictionary() -> Dictionary:
    """Open the dictionary, compiling it into the user's cache on first use."""
    version = f"{EDITION}-{_FORMAT}"
    with source_database() as query:
        words = cached_arrays(f"words-{version}", lambda: compile_words(query))
        names = cached_arrays(f"names-{version}", lambda: compile_names(query))
    return Dictionary(RecordTable(words), RecordTable(names), version)


def _senses(entry: WordEntry, key: str, reading: str) -> Iterator[tuple[float, Sense, bool]]:
    """The senses of one headword of an entry, each with its cost and whether it is common."""
    headword = next((each for each in entry.kanji + entry.kana if each.text == key), None)
    if headword is None:
        return
    kana = [each.text for each in entry.kana]
    cost = headword.rarity + _UNCOMMON * (not headword.common)
    cost += _OTHER_READING * (not _is_read(key, kana, reading))
    cost -= min(len(entry.senses) / 10, 1)  # Much use gives a word many senses.
    has_kanji_instead = key in kana and bool(entry.kanji)
    for place, sense in enumerate(entry.senses):
        if _applies(sense, key, kana, reading):
            doubts = _SELDOM_IN_KANA * (has_kanji_instead and not sense.usually_kana)
            yield cost + place + doubts + _MARGINAL * sense.marginal, sense, headword.common


def _applies(sense: Sense, key: str, kana: list[str], reading: str) -> bool:
    """Whether a sense that JMdict keeps to some spellings or readings holds for this one."""
    if not sense.only_for or key in sense.only_for:
        return True
    readings = [text for text in sense.only_for if text in kana]
    if key in kana:
        return not readings
    return bool(readings) and (_is_read(key, readings, reading) or not _is_read(key, kana, reading))


def _is_read(key: str, kana: list[str], reading: str) -> bool:
    """Whether one of the kana spellings fits the reading, apart from an inflected ending."""
    reading = to_katakana(reading)
    inflects = "ぁ" <= key[-1] <= "ん"
    return any(
        reading.startswith(text[:-1]) if inflects else reading == text
        for text in map(to_katakana, kana)
    )


def _in_turns(senses: list[tuple[float, Sense, bool]]) -> Iterator[Gloss]:
    """The glosses of sorted senses, each costing one more than the one before it in its sense.

    A common word has hundreds, so each is tidied only when its turn comes.
    """
    heap = [(cost, n, _glosses(sense, common)) for n, (cost, sense, common) in enumerate(senses)]
    while heap:
        cost, number, rest = heappop(heap)
        if gloss := next(rest, None):
            yield gloss
            heappush(heap, (cost + 1, number, rest))


def _glosses(sense: Sense, common: bool) -> Iterator[Gloss]:
    for printed in sense.glosses:
        verb = printed.startswith("to ") and (sense.pos in ("verb", "other") or sense.suru)
        pos = "verb" if verb else "other" if sense.pos == "verb" else sense.pos
        if text := word_text(printed, verb=verb):
            yield Gloss(text, pos, common)


def _spellings(entry: NameEntry) -> list[Gloss]:
    """A name's glosses, once for each thing that it names: Sato is a place and a surname."""
    texts = [text for printed in entry.glosses if (text := name_text(printed, entry.kana[0]))]
    classes = [_NAME_CLASSES.get(kind, "name") for kind in entry.kinds] or ["name"]
    return [Gloss(text, pos, common=False) for text in texts for pos in classes]


def _best(ranked: Iterable[Gloss]) -> tuple[Gloss, ...]:
    """The first few glosses that differ in text or part of speech."""
    distinct: dict[tuple[str, str], Gloss] = {}
    for gloss in ranked:
        distinct.setdefault((gloss.text, gloss.pos), gloss)
        if len(distinct) == _MAX_GLOSSES:
            break
    return tuple(distinct.values())
