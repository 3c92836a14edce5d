"""Comma- or semicolon-separated values, quoted as spreadsheets quote them."""

import csv
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path

from corpora.errors import DataError
from corpora.files import MAX_LINE, read_lines
from corpora.memory.table import Row, read_table
from corpora.skip import Entry

csv.field_size_limit(MAX_LINE)


def read(path: Path, encoding: str) -> Iterator[Entry]:
    """Read a table whose columns are found by header or by script."""
    return read_table(path, rows(path, encoding), delimited=True)


def rows(path: Path, encoding: str) -> Iterator[Row]:
    """Split a file at whichever separator divides its first lines most evenly."""
    lines = read_lines(path, encoding)
    head = list(islice(lines, 100))
    separator = max(",;\t", key=lambda candidate: _evenness(head, candidate))
    return quoted_rows(path, chain(head, lines), separator)


def quoted_rows(path: Path, lines: Iterable[str], separator: str) -> Iterator[Row]:
    """Split lines into rows; a quoted cell may run over several lines."""
    reader = csv.reader(lines, delimiter=separator, strict=True, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            yield Row(line, cells)
            line = reader.line_num + 1
    except csv.Error as error:
        raise DataError(
            f'{path}:{line}: bad quoting ({error}). Put the cell in quotes and double each " in it.'
        ) from error


def _evenness(lines: list[str], separator: str) -> tuple[int, int]:
    """Lines of the commonest width; on a tie, the separator that comes earlier in them wins."""
    rows = [next(csv.reader([line], delimiter=separator)) for line in lines]
    widths = Counter(len(row) for row in rows if len(row) > 1)
    return max(widths.values(), default=0), -sum(len(row[0]) for row in rows if row)
