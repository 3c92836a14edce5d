"""Read the Japanese and English of any table."""

import logging
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from corpora.errors import DataError
from corpora.memory import labels
from corpora.memory.columns import Columns, Doubt, NoColumns, find_columns, name_of, named_columns
from corpora.memory.rows import Row, find_header, named_header, pairs_above
from corpora.pair import Pair
from corpora.skip import Draft, Entry, Skip

SAMPLE_ROWS = 1000  # Columns are chosen from this many rows; the rest are streamed.
_CELL_ERRORS = {"#N/A", "#REF!", "#VALUE!", "#NAME?", "#DIV/0!", "#NUM!", "#NULL!", "#ERROR!"}
_TSV_REMEDY = "Give each row the Japanese, one tab, then the English."
_CSV_REMEDY = "Give each row the same columns, and put a cell that holds a separator in quotes."

_log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class TableOptions:
    encoding: str
    names: Sequence[str]  # Of the columns to take. With none, they are found.
    is_ragged: bool  # Whether rows may differ in width, as a glossary's do for their comments.


@dataclass(frozen=True, slots=True)
class Table:
    """A file, or one sheet of a workbook."""

    path: Path
    rows: Iterable[Row]
    separator: str = ""  # If it has one, a lost or stray one would pair the wrong texts.
    sheet: str = ""
    header: Sequence[str] | None = None  # Where it is known, and not among the rows.

    def place(self, line: int) -> str:
        return f"{self.path}:{line}" + f": sheet {self.sheet}" * bool(self.sheet)


class Record(NamedTuple):
    """A row of data."""

    row: Row
    columns: Columns

    @property
    def japanese(self) -> str:
        return self.row.cell(self.columns.japanese)

    @property
    def english(self) -> str:
        return self.row.cell(self.columns.english)

    @property
    def third(self) -> str:
        return self.row.cell(self.columns.third)

    def labelled(self, role: str) -> str:
        """The cell under the header's label for this role."""
        return self.row.cell(self.columns.labelled.get(role))


class NoColumnsError(DataError):
    """The table has no Japanese column or no English one."""


def read_table(table: Table, options: TableOptions) -> Iterator[Record | Skip]:
    """Read a table that may begin with title rows and a header.

    The columns that were taken are logged, if there were others to take.
    """
    rows = (row for row in table.rows if row.filled or row.is_struck)
    head = list(islice(rows, SAMPLE_ROWS))
    header, start = _header(table, head, options.names)
    yield from [Skip.HEADING] * start
    sample = [row for row in head[start:] if not _skip(row, header)]
    if not sample:
        yield from filter(None, (_skip(row, header) for row in head[start:]))
        return
    columns = _columns(table, header, sample, options.names)
    usual = Counter(len(row.cells) for row in sample).most_common(1)[0][0]
    for row in chain(head[start:], rows):
        if skip := _skip(row, header):
            yield skip
            continue
        if table.separator and not options.is_ragged:
            _check_width(table, row, columns, len(header) or usual, usual)
        record = Record(row, columns)
        has_error = _CELL_ERRORS & {record.japanese, record.english}
        yield Skip.CELL_ERROR if has_error and record.japanese != record.english else record
    if not options.names and any(row.filled > 2 for row in sample):
        taken = name_of(columns.japanese, header), name_of(columns.english, header)
        place = table.place(head[max(start - 1, 0)].line)
        _log.info("%s: took column %s as the Japanese and %s as the English.", place, *taken)


def as_entry(record: Record | Draft | Skip) -> Entry:
    if not isinstance(record, Record):
        return record
    document = record.third or record.labelled(labels.DOCUMENT)
    return Pair(record.japanese, record.english, document, line=record.row.line)


def needs_header(rows: Sequence[list[str]]) -> bool:
    """Whether rows of Japanese, English and perhaps a document would be misread without one."""
    head = [Row(line, cells) for line, cells in enumerate(rows[:SAMPLE_ROWS], 1)]
    try:
        columns = find_columns([], rows[:SAMPLE_ROWS])
    except (NoColumns, Doubt):
        return True
    return find_header(head) is not None or columns != Columns(0, 1, 2)


def _header(table: Table, head: list[Row], names: Sequence[str]) -> tuple[Sequence[str], int]:
    """The header's cells, if there is one, and the index of the first row of data."""
    if table.header is not None or not any(row.filled for row in head):
        return table.header or [], 0
    if (found := named_header(head, names)) is not None:
        return head[found].cells, found + 1
    if (found := find_header(head)) is not None:
        if above := pairs_above(head, found):
            raise DataError(
                f"{table.place(above[0].line)}: this could be a pair or a title, since the header "
                f"is on line {head[found].line}. Move it down, or leave an empty row below it."
            )
        return head[found].cells, found + 1
    for i, row in enumerate(head):
        if row.filled >= 2 or (row.filled and row.is_struck):
            return [], i
    place = table.place(head[0].line)
    raise NoColumnsError(f"{place}: expected 2 columns, found 1. {_remedy(table)}")


def _columns(
    table: Table, header: Sequence[str], sample: list[Row], names: Sequence[str]
) -> Columns:
    cells = [row.cells for row in sample]
    try:
        if names:
            return named_columns(names, header, max(map(len, [header, *cells])))
        return find_columns(header, cells)
    except NoColumns as error:
        raise NoColumnsError(f"{table.place(sample[0].line)}: {error}") from None
    except Doubt as error:
        raise DataError(f"{table.place(sample[0].line)}: {error}") from None


def _skip(row: Row, header: Sequence[str]) -> Skip | None:
    if row.is_struck and row.filled < 2:
        return Skip.STRUCK_OUT
    return Skip.HEADING if row.cells == header or row.is_comment else None


def _check_width(table: Table, row: Row, columns: Columns, width: int, usual: int) -> None:
    """Refuse a row with a lost or stray separator. `width` is the header's, or else `usual`."""
    found, last = len(row.cells), max(columns.japanese, columns.english)
    width = max(width, last + 1)
    extra = "\t".join(row.cells[width:]).rstrip()
    if table.separator == "\t":  # Any row of the plain form may name its document.
        is_uneven = bool(extra) and not (columns.third == width and re.fullmatch(r"\S*\w", extra))
    else:  # Text has commas, so a cut cell may also fill a column that is otherwise empty.
        is_shifted = found > max(width, usual) and "".join(row.cells[last + 1 :]).strip()
        is_uneven = bool(extra or is_shifted) or (found < usual and columns.third is not None)
    if found <= last or is_uneven:
        raise DataError(
            f"{table.place(row.line)}: expected {width} columns, found {found}. {_remedy(table)}"
        )


def _remedy(table: Table) -> str:
    return _TSV_REMEDY if table.separator == "\t" else _CSV_REMEDY
