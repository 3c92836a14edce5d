"""A translation pair as it stands in a user's file."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby
from pathlib import PurePath


@dataclass(frozen=True, slots=True)
class Pair:
    """A Japanese text and its English translation: a sentence or a whole paragraph."""

    japanese: str
    english: str
    document: str = ""
    origin: str = ""  # The file that the pair came from.
    line: int = 0  # Its line or row there, from 1.

    @property
    def place(self) -> str:
        """Where it came from, as a person would cite it: manual.tmx:12."""
        return PurePath(self.origin).name + (f":{self.line}" if self.line else "")


def documents_of(pairs: Iterable[Pair]) -> list[list[str]]:
    """The Japanese of neighbouring pairs of one document together; that of any other, alone."""
    documents = []
    for name, rows in groupby(pairs, lambda pair: pair.document):
        texts = [pair.japanese for pair in rows]
        documents += [texts] if name else [[text] for text in texts]
    return documents
