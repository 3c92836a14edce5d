"""What the user has corrected by hand, applied to what the build finds."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from alignment.tree import TreePair
from cap import Cap
from storage.reader import Reader
from storage.writer import Writer


class Corrections:
    def __init__(self, reader: Reader) -> None:
        pass

    def pair(self, pair: TreePair) -> TreePair:
        return pair

    def caps(self, caps: Iterable[Cap]) -> list[Cap]:
        return list(caps)

    def sentences(self) -> list[int]:
        return []


def import_corrections(paths: Sequence[Path], writer: Writer) -> None:
    pass
