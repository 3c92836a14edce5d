"""Compile JMdict and JMnedict (EDRDG, CC BY-SA) from their database into record tables.

Glosses are copied as printed and tidied at look-up, since a text needs few of the million.
"""

from collections.abc import Iterator
from functools import cache
from itertools import groupby
from operator import itemgetter

from msgspec.msgpack import encode

from alignment.lexicon.dictionary_entries import Headword, NameEntry, Sense, WordEntry, headword_key
from alignment.lexicon.dictionary_source import Query
from alignment.lexicon.romaji import spell_out
from alignment.support.array_cache import Arrays
from alignment.support.record_table import pack_records

_COMMON = frozenset({"news1", "ichi1", "spec1", "spec2", "gai1"})
_FREQUENCY_BANDS = 50  # JMdict's nf01 to nf48 rank words in bands of 500.
_MARGINAL = ("archaism", "obscure", "obsolete", "rare", "slang", "vulgar", "derogatory", "dated")
# The start of JMdict's description of a part of speech, and our class for it.
_CLASSES = {
    ("noun or verb acting", "nouns which may", "adjectiv", "'", "pre-noun", "archaic"): "adjective",
    ("noun", "counter", "numeric"): "noun",
    ("Ichidan", "Godan", "Nidan", "Yodan", "Kuru", "su verb", "suru verb", "irregular"): "verb",
    ("adverb",): "adverb",
    ("particle", "conjunction", "auxiliary", "copula", "pronoun"): "function",
}


def compile_words(query: Query) -> Arrays:
    """JMdict as a record table of `WordEntry`."""
    return _pack(_read_words(query))


def compile_names(query: Query) -> Arrays:
    """JMnedict as a record table of `NameEntry`."""
    return _pack(_read_names(query))


def _pack(entries: Iterator[WordEntry] | Iterator[NameEntry]) -> Arrays:
    return pack_records((dict.fromkeys(entry.headwords), encode(entry)) for entry in entries)


def _read_words(query: Query) -> Iterator[WordEntry]:
    kanji = _read_headwords(query, "Kanji", priorities="KJP")
    kana = _read_headwords(query, "Kana", priorities="KNP")
    lists = (
        _texts(table, "sid = e.ID") for table in ("SenseGloss", "pos", "misc", "stagk", "stagr")
    )
    rows = query(f"SELECT idseq, {', '.join(lists)} FROM Sense e ORDER BY ID")
    for entry, senses in groupby(rows, itemgetter(0)):
        yield WordEntry(kanji.get(entry, []), kana[entry], [_sense(*row[1:]) for row in senses])


def _read_headwords(query: Query, table: str, *, priorities: str) -> dict[int, list[Headword]]:
    rows = query(f"SELECT idseq, text, {_texts(priorities, 'kid = e.ID')} FROM {table} e")
    headwords: dict[int, list[Headword]] = {}
    for entry, text, tags in rows:
        headwords.setdefault(entry, []).append(Headword(headword_key(text), *_priority(tags)))
    return headwords


@cache
def _priority(tags: str) -> tuple[bool, float]:
    """Whether a headword is common, and its rarity. Everyday words count as fairly frequent."""
    bands = [int(tag[2:]) for tag in tags.split() if tag.startswith("nf")]
    band = min(bands, default=_FREQUENCY_BANDS)
    rarity = band / _FREQUENCY_BANDS / (2 if "ichi1" in tags else 1)
    return not _COMMON.isdisjoint(tags.split()), rarity


def _sense(glosses: str, pos: str, notes: str, only_kanji: str, only_kana: str) -> Sense:
    return Sense(
        glosses=glosses.splitlines(),
        pos=_word_class(pos),
        suru="aux. verb suru" in pos,
        usually_kana="kana alone" in notes,
        marginal=bool(notes) and any(note in notes for note in _MARGINAL),
        only_for=_keys(only_kanji) + _keys(only_kana),
    )


@cache
def _word_class(descriptions: str) -> str:
    """JMdict lists first the part of speech that its glosses are written for."""
    for description in descriptions.splitlines():
        for starts, word_class in _CLASSES.items():
            if description.startswith(starts):
                return word_class
    return "other"


def _read_names(query: Query) -> Iterator[NameEntry]:
    bearers = _read_foreign_people(query)
    lists = [_texts(table, "idseq = e.idseq") for table in ("NEKanji", "NEKana")]
    lists += [_texts(table, "tid = e.ID") for table in ("NETransType", "NETransGloss")]
    for kanji, kana, kinds, glosses in query(f"SELECT {', '.join(lists)} FROM NETranslation e"):
        name = NameEntry(_keys(kanji), _keys(kana), kinds.splitlines(), glosses.splitlines())
        if not kanji and len(name.glosses) > 1:
            _put_usual_spelling_first(name, bearers)
        yield name


def _read_foreign_people(query: Query) -> dict[str, list[str]]:
    """For each word of a foreign person's full name, the katakana of the people who bear it."""
    bearers: dict[str, list[str]] = {}
    for kana, full_name in query(
        "SELECT k.text, g.text FROM NETransType t JOIN NETranslation e ON e.ID = t.tid "
        "JOIN NETransGloss g ON g.tid = e.ID JOIN NEKana k ON k.idseq = e.idseq "
        "WHERE t.text = 'person' AND k.text >= 'ァ'"
    ):
        for word in full_name.split():
            bearers.setdefault(word, []).append(kana)
    return bearers


def _put_usual_spelling_first(name: NameEntry, bearers: dict[str, list[str]]) -> None:
    """ジョン is John before Jon, since more people are; and Vlasta beats the mere Burasuta."""
    kana = name.kana[0]
    typed = spell_out(kana) if kana >= "ァ" else ""
    name.glosses.sort(
        key=lambda text: (
            -sum(kana in full for full in bearers.get(text, ())),
            text.lower() == typed,
        )
    )


def _keys(headwords: str) -> list[str]:
    return headword_key(headwords).splitlines()


def _texts(table: str, condition: str) -> str:
    """A column that holds the texts of the matching rows of another table, one on each line."""
    return f"(SELECT ifnull(group_concat(text, char(10)), '') FROM {table} WHERE {condition})"
