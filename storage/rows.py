"""What goes into a base and comes out of it, as plain values."""

import re
from dataclasses import dataclass
from hashlib import blake2b
from typing import TypedDict

from corpora.pair import Pair
from corpora.text.script import JAPANESE, narrow

# Japanese outside quotes makes it no tag, but part of the sentence: x<y かつ y>z.
INLINE_TAG = re.compile(rf"""<(/?)[A-Za-z](?:[^<>"'{JAPANESE}]|"[^<>"]*"|'[^<>']*')*?(/?)>""")


@dataclass(frozen=True, slots=True)
class Sentence:
    """One sentence of a pair, with its translation and their packed trees."""

    japanese: str
    english: str
    trees: bytes


@dataclass(frozen=True, slots=True)
class Entry:
    """A pair with its sentences."""

    pair: Pair
    sentences: tuple[Sentence, ...]
    added: bool = False


@dataclass(frozen=True, slots=True)
class Source:
    """A stored sentence or pair, and where it came from."""

    id: int  # Of the sentence; for a whole pair, of its first sentence.
    pair: Pair
    added: bool


class Suspect(TypedDict):
    """A row whose sides seem not to translate each other. It is in the base all the same."""

    origin: str
    line: int
    log_odds: float  # That they do. The lower, the worse.


def match_text(japanese: str) -> str:
    """What an exact match compares: width, spacing and the names of tags do not count."""
    return " ".join(narrow(INLINE_TAG.sub(r"<\1\2>", japanese)).split())


def text_key(japanese: str) -> int:
    digest = blake2b(match_text(japanese).encode(errors="replace"), digest_size=6).digest()
    return int.from_bytes(digest)
