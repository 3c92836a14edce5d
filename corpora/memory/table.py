"""Turn the rows of any table into pairs."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from corpora.errors import DataError
from corpora.memory.columns import Columns, find_columns, is_header, role_of
from corpora.pair import Pair
from corpora.skip import Entry, Skip
from corpora.text.languages import wrong_languages

SAMPLE_ROWS = 1000  # Columns are chosen from this many rows; the rest are streamed.
_TITLE_ROWS = 10  # A header is looked for this far down.
_CELL_ERRORS = {"#N/A", "#REF!", "#VALUE!", "#NAME?", "#DIV/0!", "#NUM!", "#NULL!", "#ERROR!"}
_REMEDY = "Give each row the Japanese, one tab (in CSV, a comma), then the English."


class Row(NamedTuple):
    """The cells of a row that starts on `line`."""

    line: int
    cells: list[str]

    def cell(self, column: int | None) -> str:
        """Empty where the row has no such column."""
        return self.cells[column] if column is not None and column < len(self.cells) else ""


class NoColumnsError(DataError):
    """The table has no Japanese column or no English one."""


def read_table(path: Path, rows: Iterable[Row], *, delimited: bool = False) -> Iterator[Entry]:
    """Read a table that may begin with title rows and a header.

    In a `delimited` one, a row of the wrong width means a lost or stray separator, which would
    pair the wrong texts, and is refused.
    """
    rows = (row for row in rows if _filled(row))
    head = list(islice(rows, SAMPLE_ROWS))
    if not head:
        return
    header, start = _find_header(path, head)
    yield from [Skip.HEADING] * start
    yield from read_body(path, header, chain(head[start:], rows), delimited=delimited)


def read_body(
    path: Path, header: Sequence[str], rows: Iterator[Row], *, delimited: bool = False
) -> Iterator[Entry]:
    """Read the rows under a header, which may be empty."""
    head = list(islice(rows, SAMPLE_ROWS))
    if not head:
        return
    columns = find_columns(header, [row.cells for row in head])
    if columns is None:
        raise _no_columns(path, header, head[0].line)
    width = len(header) or Counter(len(row.cells) for row in head).most_common(1)[0][0]
    for row in chain(head, rows):
        if row.cells == header or _is_comment(row):
            yield Skip.HEADING
            continue
        if delimited:
            _check_width(path, row, columns, max(width, 2))
        yield _entry(row, columns)


def _filled(row: Row) -> int:
    return sum(bool(cell.strip()) for cell in row.cells)


def _is_comment(row: Row) -> bool:
    return row.cell(0).startswith("#") and _filled(row) == 1


def _find_header(path: Path, head: list[Row]) -> tuple[list[str], int]:
    """The header's cells, if there is one, and the index of the first row of data."""
    for i, row in enumerate(head[:_TITLE_ROWS]):
        if is_header(row.cells):
            return row.cells, i + 1
    for i, row in enumerate(head):
        if _filled(row) >= 2:
            return [], i
    raise NoColumnsError(f"{path}:{head[0].line}: expected 2 columns, found 1. {_REMEDY}")


def _no_columns(path: Path, header: Sequence[str], line: int) -> DataError:
    if "other" in map(role_of, header):
        return NoColumnsError(*wrong_languages(path, filter(role_of, header)).args)
    return NoColumnsError(
        f"{path}:{line}: found no column of Japanese beside one of English. "
        "Name them ja and en in a header, or check --encoding."
    )


def _check_width(path: Path, row: Row, columns: Columns, width: int) -> None:
    extra = "\t".join(row.cells[width:]).rstrip()
    is_document = columns.document == width and re.fullmatch(r"\S*\w", extra)
    if len(row.cells) <= max(columns.japanese, columns.english) or (extra and not is_document):
        raise DataError(
            f"{path}:{row.line}: expected {width} columns, found {len(row.cells)}. {_REMEDY}"
        )


def _entry(row: Row, columns: Columns) -> Entry:
    japanese, english = row.cell(columns.japanese), row.cell(columns.english)
    if japanese != english and _CELL_ERRORS & {japanese, english}:
        return Skip.CELL_ERROR
    return Pair(japanese, english, row.cell(columns.document), line=row.line)
