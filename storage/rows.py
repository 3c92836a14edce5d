"""What goes into a base and comes out of it, as plain values."""

import json
import os
import re
from dataclasses import dataclass
from hashlib import blake2b
from pathlib import Path
from typing import Annotated, TypedDict

from msgspec import Meta

from corpora.pair import Pair
from corpora.text.markup import code_spans
from corpora.text.script import narrow

TextKey = Annotated[int, Meta(ge=0, lt=1 << 48)]  # What `text_key` gives.

_TAG = re.compile(r"<(?P<closes>/?)(?P<name>\w[\w:.-]*)(?P<rest>.*)>", re.DOTALL)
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
    for tag in _formatting(japanese):
        pieces += japanese[position : tag.start()], _anonymous(tag)
        position = tag.end()
    return " ".join(narrow("".join(pieces) + japanese[position:]).split())


def text_key(japanese: str) -> int:
    text = match_text(japanese).encode(errors="replace")
    return int.from_bytes(blake2b(text, digest_size=6).digest())


def digest(value: object) -> str:
    """A hash that stands for something which a base must know again but not hold."""
    return blake2b(json.dumps(value).encode(), digest_size=8).hexdigest()


def formatting_tags(text: str) -> list[str]:
    """The tags that are markup. A lone <Ctrl> or <Page Up> is a word of the sentence instead."""
    return [tag[0] for tag in _formatting(text)]


def _formatting(text: str) -> list[re.Match[str]]:
    spans = code_spans(text) if "<" in text else ()
    tags = [tag for span in spans if (tag := _TAG.fullmatch(text, *span))]
    closed = {tag["name"] for tag in tags if tag["closes"]}
    return [tag for tag in tags if tag["name"] in closed or "=" in tag["rest"] or _is_alone(tag)]


def _is_alone(tag: re.Match[str]) -> bool:
    return tag["rest"].endswith("/") or tag["name"].lower() in _VOID


def _anonymous(tag: re.Match[str]) -> str:
    return "<x/>" if _is_alone(tag) else f"<{tag['closes']}g>"
