"""A translation pair as it stands in a user's file."""

from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass, field
from itertools import groupby
from pathlib import PurePath
from typing import NamedTuple


class Unit(NamedTuple):
    """A TMX unit, whole: its id, authors, dates, notes, properties, languages and codes."""

    number: int  # Its place among the units of its file, from 1. The file's header has 0.
    xml: str

    @property
    def is_header(self) -> bool:
        return self.number == 0


@dataclass(frozen=True, slots=True)
class Pair:
    """A Japanese text and its English translation: a sentence or a whole paragraph."""

    japanese: str
    english: str
    document: str = ""
    origin: str = ""  # The file that the pair came from.
    line: int = 0  # Its line or row there, from 1.
    _: KW_ONLY
    date: int = 0  # When it last changed, in seconds since 1970; 0 if that is not known.
    added: bool = False  # Whether it came into a base by `add`, rather than from a build's files.
    unit: Unit | None = field(default=None, repr=False)  # What an export writes for it.

    @property
    def standing(self) -> tuple[bool, int]:
        """Its precedence: of two translations of one text, the greater wins."""
        return self.added, self.date

    @property
    def place(self) -> str:
        """Where it came from, as a person would cite it: manual.tmx:12."""
        return PurePath(self.origin).name + (f":{self.line}" if self.line else "")


def documents_of(pairs: Iterable[Pair]) -> list[list[str]]:
    """Group the Japanese of neighbouring pairs by document. A pair with none stands alone."""
    documents = []
    for name, rows in groupby(pairs, lambda pair: pair.document):
        texts = [pair.japanese for pair in rows]
        documents += [texts] if name else [[text] for text in texts]
    return documents
