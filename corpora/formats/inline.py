"""The inline codes of any format, as the tags `<g1>…</g1>` and `<x2/>`, and back."""

import re
from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import Any

TAG = re.compile(r"(</?g[0-9]+>|<x[0-9]+/>)")


class Side(Enum):
    """Which part of a pair of codes this is, and how its tag is spelled."""

    OPEN = "<g{}>"
    CLOSE = "</g{}>"
    ALONE = "<x{}/>"


class Role(Enum):
    """What a lone code does, where its format knows, and the code that tells the engine so."""

    TAG = Side.ALONE.value
    WORD = "[X{}X]"  # It is part of the sentence, even at its edge.
    BREAK = "<br{}/>"
    STATEMENT = "{{% if {} %}}"  # Of a template.
    ALTERNATIVE = "{{% else {} %}}"


@dataclass(frozen=True, slots=True, eq=False)
class Code:
    """Something in a segment that is not text."""

    side: Side
    native: Any  # Whatever the format needs to write it again.
    link: Hashable = ""  # Shared by the two halves of a pair.
    name: Hashable = ""  # Shared with its counterpart in the other language.
    role: Role = Role.TAG


Piece = str | Code


def tag_pair(japanese: Sequence[Piece], english: Sequence[Piece]) -> tuple[str, str]:
    """Both sides as text, with counterparts numbered alike."""
    numbers: dict[Hashable, int] = {}
    return "".join(tagged(japanese, numbers)), "".join(tagged(english, numbers))


def tagged(pieces: Sequence[Piece], numbers: dict[Hashable, int]) -> list[str]:
    """Spell each piece, adding new codes to `numbers`. Halves that do not nest stand alone."""
    closers = _closers(pieces)
    seen: Counter[Hashable] = Counter()
    spelled = [piece if isinstance(piece, str) else "" for piece in pieces]
    for i, piece in enumerate(pieces):
        if isinstance(piece, Code) and not spelled[i]:
            side = Side.OPEN if i in closers else Side.ALONE
            seen[side, piece.name] += 1
            key = (side, piece.name, seen[side, piece.name])
            number = numbers.setdefault(key, len(numbers) + 1)
            spelled[i] = side.value.format(number)
            if i in closers:
                spelled[closers[i]] = Side.CLOSE.value.format(number)
    return spelled


def split_tags(text: str) -> list[Piece]:
    """Tagged text as pieces. Each code's `native` is its tag, and its `link` the number."""
    pieces: list[Piece] = list(TAG.split(text))
    for i in range(1, len(pieces), 2):
        tag = str(pieces[i])
        number = tag.strip("</gx>")
        pieces[i] = Code(Side(tag.replace(number, "{}")), tag, number)
    return [piece for piece in pieces if piece]


def is_well_nested(pieces: Sequence[Piece]) -> bool:
    """Whether every half of a pair has its other half, with no two pairs crossing."""
    halves = sum(isinstance(piece, Code) and piece.side is not Side.ALONE for piece in pieces)
    return halves == 2 * len(_closers(pieces))


def plain(pieces: Sequence[Piece]) -> str:
    """The text without its codes."""
    return "".join(piece for piece in pieces if isinstance(piece, str))


def _closers(pieces: Sequence[Piece]) -> dict[int, int]:
    """The index of the closing half for each opening half that nests properly."""
    closers: dict[int, int] = {}
    stack: list[tuple[int, Hashable]] = []
    waiting: Counter[Hashable] = Counter()
    for i, piece in enumerate(pieces):
        if isinstance(piece, str):
            continue
        if piece.side is Side.OPEN:
            stack.append((i, piece.link))
            waiting[piece.link] += 1
        while piece.side is Side.CLOSE and waiting[piece.link]:
            start, link = stack.pop()
            waiting[link] -= 1
            if link == piece.link:
                closers[start] = i
                break
    return closers
