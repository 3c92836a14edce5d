"""The forms of single English words, from lemminflect's lexicon.

Its files are read as they are: its own look-ups import spaCy and copy an entry on every call.
"""

import gzip
import re
from functools import cache
from importlib.metadata import distribution
from pathlib import Path

_COLUMNS = {"noun": ("NNS",), "verb": ("VBD", "VBN", "VBG", "VBZ")}
_MODIFIERS = {"adj": "JJ", "adv": "RB"}
_PREFIXED = re.compile("(re|un|over|under|pre|mis|out|sub)([a-z]{3,})")
_ENDINGS = {"NNS": "s", "VBZ": "s", "VBD": "ed", "VBN": "ed", "VBG": "ing"}
# Where a regular ending changes the end of a stem, and what it leaves there.
_SPELLING = {
    "s": [(re.compile("(?<=[^aeiou])y$"), "ie"), (re.compile("([szx]|[cs]h)$"), r"\1e")],
    "ed": [(re.compile("(?<=[^aeiou])y$"), "i"), (re.compile("e$"), "")],
    "ing": [(re.compile("ie$"), "y"), (re.compile("(?<=[^yeo])e$"), "")],
}


def form_of(word: str, tag: str) -> str:
    """A lower-case word as NNS, VBZ, VBD, VBN or VBG.

    One that the lexicon lacks follows the word after its prefix ("unset"), or else is regular.
    """
    if listed := _spellings(word, tag):
        return listed[0]
    if (parts := _PREFIXED.fullmatch(word)) and (listed := _spellings(parts[2], tag)):
        return parts[1] + listed[0]
    ending = _ENDINGS[tag]
    for pattern, replacement in _SPELLING[ending]:
        if pattern.search(word):
            return pattern.sub(replacement, word) + ending
    return word + ending


def can_be_verb(word: str) -> bool:
    """Whether the word is the bare form of an English verb: "study" is, "decision" is not."""
    return word.lower() in _lexicon()["VBZ"] or word == "be"


def is_plural(noun: str) -> bool:
    """Whether a lower-case noun is plural and nothing else: "children" is, "sheep" is not."""
    if noun in _lexicon()["NNS"]:
        return False
    return noun in _plurals() or (noun.endswith("s") and not noun.endswith(("ss", "us", "is")))


def can_be_noun(word: str) -> bool:
    """Whether the word is the singular of an English noun."""
    return word.lower() in _lexicon()["NNS"]


def is_countable(word: str) -> bool:
    """Whether a lower-case word is the singular of a noun that always counts: not "water"."""
    plurals = _spellings(word, "NNS")
    return bool(plurals) and word not in plurals


def singular_of(noun: str) -> str | None:
    """The singular of a lower-case plural noun. Any other word has none."""
    if noun == "people":
        return "person"
    if noun in ("data", "media") or not is_plural(noun):
        return None
    if _plurals().get(noun, noun) != noun:
        return noun[:-1] if noun.endswith("s") and can_be_noun(noun[:-1]) else _plurals()[noun]
    stems = noun.removesuffix("s"), noun.removesuffix("es"), noun.removesuffix("ies") + "y"
    return None if noun in _plurals() or any(map(can_be_verb, stems)) else stems[0]


def lemmas_of(word: str) -> tuple[str, ...]:
    """A lower-case word, then the nouns and verbs that it is a form of: "left" and "leave"."""
    return word, *_lemmas().get(word, ())


def readings(word: str) -> dict[str, str]:
    """The Penn tags that a lower-case word can have, with their lemmas. An unlisted word has none.

    The tags are NN, NNS, VB, VBZ, VBD, VBN, VBG, JJ and RB.
    """
    found = {
        tag: lemma
        for lemma in reversed(lemmas_of(word))
        for tag in _lexicon()
        if word in _spellings(lemma, tag)
    }
    bare = {"NN": can_be_noun(word), "VB": can_be_verb(word)}
    return found | {tag: word for tag, fits in bare.items() if fits}


def _spellings(lemma: str, tag: str) -> list[str]:
    """The listed spellings of a form, commonest first, but "overwrote" before "over-wrote"."""
    forms = _lexicon()
    listed = forms[tag].get(lemma) or (tag == "VBN" and forms["VBD"].get(lemma))
    spellings = listed.split("/") if listed else []
    return sorted(spellings, key=lambda each: each.count("-") != lemma.count("-"))


@cache
def _lemmas() -> dict[str, list[str]]:
    lemmas: dict[str, list[str]] = {}
    for forms in _lexicon().values():
        for lemma, spellings in forms.items():
            for form in spellings.split("/"):
                if form != lemma and lemma not in lemmas.setdefault(form, []):
                    lemmas[form].append(lemma)
    return lemmas


@cache
def _plurals() -> dict[str, str]:
    """The singular of each plural."""
    nouns = _lexicon()["NNS"].items()
    return {plural: noun for noun, plurals in nouns for plural in plurals.split("/")}


@cache
def _lexicon() -> dict[str, dict[str, str]]:
    """For each tag and word, its spellings joined by "/", commonest first.

    Each degree of an adjective or adverb stands as a word of its own.
    """
    folder = Path(str(distribution("lemminflect").locate_file("lemminflect/resources")))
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
