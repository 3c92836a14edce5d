"""lemminflect's lexicon of English inflections, compiled into the cache.

Its files are read as they are: its own look-ups import spaCy and copy an entry on every call.
"""

import gzip
from collections.abc import Iterator
from functools import cache, lru_cache
from importlib.metadata import distribution
from pathlib import Path

from msgspec import Struct, msgpack

from alignment.support.array_cache import Arrays, cached_arrays
from alignment.support.record_table import RecordTable, pack_records

_FORMAT = 1  # Raise it when `_compile` changes.
_COLUMNS = {"noun": ("NNS",), "verb": ("VBD", "VBN", "VBG", "VBZ")}
_MODIFIERS = {"adj": "JJ", "adv": "RB"}


class Entry(Struct, array_like=True, gc=False):
    """A lower-case word. Each degree of an adjective or adverb is a lemma of its own."""

    word: str
    forms: dict[str, list[str]] = {}  # As a lemma: by Penn tag, its spellings, commonest first.
    lemmas: list[str] = []  # The other words that it is a form of.
    singular: str = ""  # If it is a plural.


_decode = msgpack.Decoder(Entry).decode


@lru_cache(1 << 16)
def entry_of(word: str) -> Entry:
    """A word's entry, which is empty if the lexicon lacks it."""
    entries = map(_decode, _table().candidates(word))
    return next((entry for entry in entries if entry.word == word), None) or Entry(word)


@cache
def _table() -> RecordTable:
    package = distribution("lemminflect")
    folder = Path(str(package.locate_file("lemminflect/resources")))
    name = f"inflections-{package.version}-{_FORMAT}"
    return RecordTable(cached_arrays(name, lambda: _compile(folder)))


def _compile(folder: Path) -> Arrays:
    entries: dict[str, Entry] = {}
    for tag, lemma, spellings in _spellings(_listed(folder)):
        entries.setdefault(lemma, Entry(lemma)).forms[tag] = spellings
        for form in spellings:
            entry = entries.setdefault(form, Entry(form))
            if lemma not in (form, *entry.lemmas):
                entry.lemmas.append(lemma)
            if tag == "NNS":
                entry.singular = lemma
    return pack_records(([word], msgpack.encode(entry)) for word, entry in entries.items())


def _spellings(listed: dict[str, dict[str, str]]) -> Iterator[tuple[str, str, list[str]]]:
    """Each tag and lemma with its spellings: "overwrote" before "over-wrote"."""
    listed["VBN"] = listed["VBD"] | {verb: each for verb, each in listed["VBN"].items() if each}
    for tag, forms in listed.items():
        for lemma, joined in forms.items():
            spellings, hyphens = filter(None, joined.split("/")), lemma.count("-")
            yield tag, lemma, sorted(spellings, key=lambda each: each.count("-") != hyphens)


def _listed(folder: Path) -> dict[str, dict[str, str]]:
    """For each tag and lemma, its spellings joined by "/"."""
    text = gzip.decompress((folder / "infl_lu.csv.gz").read_bytes()).decode()
    rows = [line.split(",") for line in text.splitlines()]
    forms = {
        tag: {row[0]: row[column] for row in rows if row[1] == category}
        for category, tags in _COLUMNS.items()
        for column, tag in enumerate(tags, 2)
    }
    for line in (folder / "infl_overrides.csv").read_text("utf-8").splitlines():
        word, tag, spelling = line.split(",")
        if tag in forms:
            forms[tag][word] = spelling
    for category, tag in _MODIFIERS.items():
        degrees = (word for row in rows if row[1] == category for word in (row[0], *row[2:]))
        forms[tag] = {word: word for word in degrees if word.isalpha()}
    return forms
