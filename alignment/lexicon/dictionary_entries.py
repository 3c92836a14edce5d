"""Entries of JMdict and JMnedict, as they are kept in the compiled dictionary."""

import re
from unicodedata import normalize

from msgspec import Struct

_DOT_INSIDE_KATAKANA = re.compile("(?<=[ァ-ー])・(?=[ァ-ー])")


class Headword(Struct, array_like=True, frozen=True, gc=False):
    """A spelling of an entry, in kanji or in kana."""

    text: str
    common: bool
    rarity: float  # From 0, among the 500 commonest words of newspapers, to 1.


class Sense(Struct, array_like=True, frozen=True, gc=False):
    """One meaning, with its glosses as the dictionary prints them."""

    glosses: list[str]
    pos: str
    suru: bool
    usually_kana: bool
    marginal: bool  # Archaic, obscure, slang and the like.
    only_for: list[str]  # The headwords that have this meaning; empty if all have.


class WordEntry(Struct, array_like=True, frozen=True, gc=False):
    """A JMdict entry."""

    kanji: list[Headword]
    kana: list[Headword]
    senses: list[Sense]

    @property
    def headwords(self) -> list[str]:
        return [headword.text for headword in self.kanji + self.kana]


class NameEntry(Struct, array_like=True, frozen=True, gc=False):
    """A JMnedict entry."""

    kanji: list[str]
    kana: list[str]
    kinds: list[str]
    glosses: list[str]

    @property
    def headwords(self) -> list[str]:
        return self.kanji + self.kana


def headword_key(text: str) -> str:
    """The form in which headwords are stored and sought: ＥＵ as EU, ニュー・ヨーク undotted."""
    text = normalize("NFKC", text)
    return _DOT_INSIDE_KATAKANA.sub("", text) if "・" in text else text
