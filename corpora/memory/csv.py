"""Comma- or semicolon-separated values, quoted as spreadsheets quote them."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path

from corpora.errors import DataError
from corpora.files import MAX_LINE, read_lines
from corpora.memory.rows import Row
from corpora.memory.table import Record, Table, TableOptions, read_table
from corpora.skip import Skip

csv.field_size_limit(MAX_LINE)

# The csv module would end a row at a stray CR, so a character that no decoded text has stands in.
_STRAY, _STAND_IN = re.compile("\r(?![\r\n]|$)"), "\udc0d"


def read(path: Path, options: TableOptions) -> Iterator[Record | Skip]:
    """Split a file at whichever separator divides its first lines most evenly."""
    lines = read_lines(path, options.encoding)
    head = list(islice(lines, 100))
    separator = max(",;\t", key=lambda candidate: _evenness(head, candidate))
    rows = quoted_rows(path, chain(head, lines), separator)
    return read_table(Table(path, rows, separator), options)


def quoted_rows(path: Path, lines: Iterable[str], separator: str) -> Iterator[Row]:
    """Split lines into rows; a quoted cell may run over several lines."""
    masked = (_STRAY.sub(_STAND_IN, line) for line in lines)
    reader = csv.reader(masked, delimiter=separator, strict=True, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            yield Row(line, [cell.replace(_STAND_IN, "\r") for cell in cells])
            line = reader.line_num + 1
    except csv.Error as error:
        raise DataError(
            f'{path}:{line}: bad quoting ({error}). Put the cell in quotes and double each " in it.'
        ) from error


def _evenness(lines: list[str], separator: str) -> tuple[int, int]:
    """Lines of the commonest width; on a tie, the separator that comes earlier in them wins."""
    rows = [next(csv.reader([line.replace("\r", "")], delimiter=separator)) for line in lines]
    widths = Counter(len(row) for row in rows if len(row) > 1)
    return max(widths.values(), default=0), -sum(len(row[0]) for row in rows if row)
