"""An output word as the grammar sees it: its text, its readings, and where it came from."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum, auto
from functools import lru_cache
from typing import NamedTuple

from alignment.examples.vocabulary import PLACEHOLDER
from alignment.lexicon.word_forms import can_be_noun, is_plural, readings
from alignment.trees.frames import FRAME_TAGS, MODALS
from alignment.trees.spacing import JOIN

SHOWN = [dict(tag) for tag in FRAME_TAGS]


class Part(IntEnum):
    """A part of speech. Those of noun phrases come first, and those that part clauses last."""

    OPEN = auto()  # Not yet known: a noun, verb, adjective or adverb.
    NOUN = auto()
    NAME = auto()  # Or a piece of code, or a quotation.
    NUMBER = auto()
    ADJECTIVE = auto()  # Or a participle before its noun.
    DETERMINER = auto()
    POSSESSIVE = auto()  # The 's.
    PRONOUN = auto()
    VERB = auto()
    ADVERB = auto()
    PREPOSITION = auto()
    CONJUNCTION = auto()
    SUBORDINATOR = auto()
    WH_WORD = auto()  # Or the "that" which opens a clause.
    PUNCTUATION = auto()


_CLOSED = {
    Part.DETERMINER: "a an the this these those each every another no some any all both either "
    "neither many several few my your his her its our their",
    Part.PRONOUN: "i you he she it we they me him us them there here someone somebody something "
    "anyone anybody anything everyone everybody everything nobody nothing none myself yourself "
    "himself herself itself ourselves themselves mine yours",
    Part.ADVERB: "not n't never also always just only already still even then now very too often "
    "ever please however therefore thus yet again almost instead otherwise rather sometimes away "
    "together today yesterday tomorrow tonight up down out off ago soon",
    Part.PREPOSITION: "of in on at to for from by with without about into onto over under between "
    "among through during against within across along around behind below above beside near per "
    "than toward towards upon via as after before since until except inside outside despite",
    Part.NOUN: "people",
    Part.CONJUNCTION: "and or but nor",
    Part.SUBORDINATOR: "if because although though unless while whether so whenever whereas",
    Part.WH_WORD: "that which who whom whose what where when why how whatever whoever",
}
_PARTS = {word: part for part, words in _CLOSED.items() for word in words.split()}
_SHORT_MODALS = {"ca": "can", "cannot": "can", "wo": "will", "'ll": "will", "'d": "would"}
_AUXILIARIES: dict[str, dict[str, str]] = {
    **{word: {"MD": _SHORT_MODALS.get(word, word)} for word in ("will", *MODALS, *_SHORT_MODALS)},
    **{word: {"VBP": "be"} for word in ("am", "are", "'m", "'re")},
    **{word: {"VBD": "be"} for word in ("was", "were")},
    **{word: {"VBZ": "be"} for word in ("is", "'s")},
    "be": {"VB": "be"}, "been": {"VBN": "be"}, "being": {"VBG": "be"},
    "do": {"VB": "do"}, "does": {"VBZ": "do"}, "did": {"VBD": "do"},
    "have": {"VB": "have"}, "'ve": {"VB": "have"}, "has": {"VBZ": "have"},
    "had": {"VBD": "have", "VBN": "have"},
}  # fmt: skip
_NUMBERS = frozenset("one two three four five six seven eight nine ten eleven twelve".split())
_SINGULARS = frozenset({"news", "means", "lens", "species", "series"})
_CONTRACTED = ("'s", "'m", "'re", "'ve", "'ll", "'d", "n't")


class Source(NamedTuple):
    """Where an output word came from."""

    piece: int
    frame_tag: int = 0
    unaligned: bool = False
    is_term: bool = False  # From the glossary.
    part: Part | None = None  # Of a literal, whose spelling tells nothing.


class _Entry(NamedTuple):
    """What a word's spelling tells."""

    key: str  # In lower case, with no joiners.
    part: Part
    tags: dict[str, str]  # Its Penn tags, with their lemmas.
    verb: dict[str, str]  # Those of them that are a verb's.


@dataclass(slots=True, eq=False)
class Word:
    text: str  # With its joiners. A deleted word is one joiner.
    place: int  # Among the words of the derivation.
    token: int
    source: Source
    key: str
    part: Part
    tags: dict[str, str]
    verb: dict[str, str]
    governor: "Word | None" = None  # The auxiliary or preposition that fixes a verb's form.
    inserted: "Word | None" = None  # A word that goes before it.

    @classmethod
    def of(cls, text: str, place: int, token: int, source: Source) -> "Word":
        entry = _entry_of(text)
        if source.part == Part.NAME:  # The "i" or "is" of a program is no English word.
            entry = _Entry(PLACEHOLDER + entry.key, Part.NAME, {}, {})
        key, part, tags, verb = entry
        return cls(text, place, token, source, key, source.part or part, tags, verb)

    @property
    def shown(self) -> dict[str, str]:
        """What its frame tag shows of its clause."""
        return SHOWN[self.source.frame_tag]

    @property
    def lemma(self) -> str:
        """Its lemma as a verb, or else its key. A past form wins: "found" gives "find"."""
        return self.verb.get("VBD") or next(iter(self.verb.values()), self.key)

    @property
    def is_plural(self) -> bool:
        if "NN" in self.tags:  # The lexicon has "contents" as a singular too.
            is_regular = self.key[-1] == "s" != self.key[-2:-1] and can_be_noun(self.key[:-1])
            return is_regular and self.key not in _SINGULARS
        return self.key == "people" or "NNS" in self.tags or "VBZ" in self.tags

    def write(self, text: str) -> None:
        """Respell the word, with its capital and its joiners. A clitic stands free."""
        old = self.text.strip(JOIN)
        text = text[0].upper() + text[1:] if old[0].isupper() and old != "I" else text
        self.text = text if self.key in _CONTRACTED else self.text.replace(old, text)
        self.key, _, self.tags, self.verb = _entry_of(text.rpartition(" ")[2])

    def prefix(self, text: str) -> "Word":
        """Put a function word before it."""
        self.inserted = Word.of(text, self.place, self.token, Source(-1))
        return self.inserted

    def delete(self) -> None:
        self.text = JOIN


def remaining(words: Sequence[Word]) -> list[Word]:
    """The words less those deleted, and with those inserted."""
    found = []
    for word in words:
        if word.inserted:
            found.append(word.inserted)
            word.inserted = None
        if word.text != JOIN:
            found.append(word)
    return found


def are_attested(first: Word, second: Word) -> bool:
    """Whether two words come from one translation option, so that they are known to go together."""
    return first.source.piece == second.source.piece


@lru_cache(1 << 15)
def _entry_of(text: str) -> _Entry:
    bare = text.strip(JOIN).replace("’", "'")
    key = bare.lower()
    if key in _AUXILIARIES and not bare.istitle():
        return _Entry(key, Part.VERB, _AUXILIARIES[key], _AUXILIARIES[key])
    if key in _PARTS and not (bare.isupper() and key != "i"):
        return _Entry(key, _PARTS[key], {}, {})
    if not any(map(str.isalnum, key)):
        return _Entry(key, Part.PUNCTUATION, {}, {})
    if key in _NUMBERS or key[0].isdigit():
        return _Entry(key, Part.NUMBER, {}, {})
    tags = _AUXILIARIES.get(key) or readings(key) or _guessed(key)
    if "VBD" in tags and key.endswith(("ed", "t")) and key != "went":  # "got" beside "gotten".
        tags = {"VBN": tags["VBD"]} | tags
    return _Entry(key, Part.OPEN, tags, {tag: tags[tag] for tag in tags if tag[0] in "VM"})


def _guessed(word: str) -> dict[str, str]:
    """The readings of a word that the lexicon lacks, which is most likely a noun."""
    if word.endswith("ly"):
        return {"RB": word}
    if word.endswith(("ed", "able")):
        return {"JJ": word}
    return {"NNS" if is_plural(word) else "NN": word}
