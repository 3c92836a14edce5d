"""What goes into a base and comes out of it, as plain values."""

import json
import os
from dataclasses import dataclass
from hashlib import blake2b
from pathlib import Path
from typing import Annotated, TypedDict

from msgspec import Meta

from corpora.pair import Pair
from corpora.text.markup.grammar import Code, Kind, codes
from corpora.text.markup.wrappers import half_of
from corpora.text.normalisation import normalise
from corpora.text.script import narrow

TextKey = Annotated[int, Meta(ge=0, lt=1 << 48)]  # What `text_key` gives.

_VOID = frozenset({"br", "hr", "img", "wbr"})  # HTML's lone tags that are no words.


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


@dataclass(frozen=True, slots=True)
class Source:
    """A stored sentence or pair, and where it came from."""

    id: int  # Of the sentence; for a whole pair, of its first sentence.
    pair: Pair


class Suspect(TypedDict):
    """A row whose sides seem not to translate each other. It is in the base all the same."""

    origin: str
    line: int
    log_odds: float  # That they do. The lower, the worse.


def origin_of(file: str | os.PathLike[str]) -> str:
    """How a base names a file: by its full path, since two folders may each have a tm.tsv."""
    return str(Path(file).resolve()).encode(errors="replace").decode()  # It need not be text.


def match_text(japanese: str) -> str:
    """What an exact match compares. Width, spacing and formatting tags' names do not count."""
    pieces, position = list[str](), 0
    for tag, nameless in _formatting(japanese):
        pieces += japanese[position : tag.start], nameless
        position = tag.end
    return " ".join(narrow(normalise("".join(pieces) + japanese[position:])).split())


def text_key(japanese: str) -> int:
    text = match_text(japanese).encode(errors="replace")
    return int.from_bytes(blake2b(text, digest_size=6).digest())


def digest(value: object) -> str:
    """A hash that stands for something which a base must know again but not hold."""
    return blake2b(json.dumps(value).encode(), digest_size=8).hexdigest()


def formatting_tags(text: str) -> list[str]:
    """The tags that are markup. A lone <Ctrl> or <Page Up> is a word of the sentence instead."""
    return [tag.text for tag, _ in _formatting(text)]


def _formatting(text: str) -> list[tuple[Code, str]]:
    """Each formatting tag, with the nameless tag that stands for its sort."""
    tags = [(code, half_of(code)) for code in codes(text) if code.kind is Kind.TAG]
    closed = {half[0] for _, half in tags if half and half[1]}
    found = []
    for tag, half in tags:
        if half is None or half[0].lower() in _VOID:
            found.append((tag, "<x/>"))
        elif half[0] in closed or "=" in tag.text:
            found.append((tag, "</g>" if half[1] else "<g>"))
    return found
