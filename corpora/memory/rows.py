"""The rows of a table, and where its header is."""

from collections.abc import Sequence
from typing import NamedTuple

from corpora.memory import labels
from corpora.memory.columns import is_wording, places_of
from corpora.text.script import has_japanese

_TITLE_ROWS = 10  # A header is looked for this far down.


class Row(NamedTuple):
    """The cells of a row that starts on `line`."""

    line: int
    cells: list[str]
    is_struck: bool = False  # Whether struck-out text was taken from it.

    def cell(self, column: int | None) -> str:
        """A cell's text, or "" where the row has no such column."""
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def filled(self) -> int:
        return sum(bool(cell.strip()) for cell in self.cells)

    @property
    def is_comment(self) -> bool:
        return self.cell(0).startswith("#") and self.filled == 1

    @property
    def seems_a_pair(self) -> bool:
        """Whether one cell is Japanese and another English."""
        texts = [cell for cell in self.cells if has_japanese(cell) or is_wording(cell)]
        return any(map(has_japanese, texts)) and any(map(is_wording, texts)) and len(texts) > 1


def named_header(head: Sequence[Row], names: Sequence[str]) -> int | None:
    """The index of the row that has the labels which the user gave."""
    for i, row in enumerate(head[:_TITLE_ROWS]):
        if sum(bool(places_of(name, row.cells)) for name in names if len(name) > 1) >= 2:
            return i
    return None


def find_header(head: Sequence[Row]) -> int | None:
    """The index of the header, if there is one. Below other pairs, 原文 "translation" is a pair."""
    top = head[:_TITLE_ROWS]
    for i, row in enumerate(top):
        is_sure = labels.names_languages(row.cells) or not row.seems_a_pair
        if labels.is_header(row.cells) and (is_sure or not pairs_above(head, i)):
            return i
    first = next((i for i, row in enumerate(top) if row.filled > 1), None)
    return first if first is not None and _seems_a_header(top[first]) else None


def pairs_above(head: Sequence[Row], header: int) -> list[Row]:
    """Rows that seem to be pairs rather than titles, since no empty row sets them apart."""
    is_adjacent = header > 0 and head[header - 1].line + 1 == head[header].line
    above = head[:header] if is_adjacent else []
    return [row for row in above if row.seems_a_pair and not labels.is_header(row.cells)]


def _seems_a_header(row: Row) -> bool:
    """Whether a first row is a header, though it may not name both sides. URL, URL is a pair."""
    if row.seems_a_pair:
        return labels.are_labels(row.cells)
    texts = [cell for cell in row.cells if cell.strip()]
    return any(map(labels.role_of, texts)) and len(set(texts)) == len(texts)
