"""Tab-separated values. A `"` is text, unless the whole file is quoted as spreadsheets do it."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO

from corpora.files import MAX_LINE, read_lines
from corpora.memory.csv import quoted_rows
from corpora.memory.rows import Row
from corpora.memory.scored import notes_on
from corpora.memory.table import Record, Table, TableOptions, needs_header, read_table
from corpora.pair import Pair
from corpora.skip import Skip

_QUOTED = re.compile(r'"((?:[^"]++|"")*+)"')
_CELL = rf'(?:{_QUOTED.pattern}|[^"\t\r\n]*+)'
_RECORD = re.compile(rf"{_CELL}(?:\t{_CELL})*+")
_SPEECH = re.compile("[「『“]")
_BREAK = re.compile("[\t\r\n]")


def read(path: Path, options: TableOptions) -> Iterator[Record | Skip]:
    """Split a file at its tabs. A pipe can be read only once, so its quotes are always text."""
    lines = read_lines(path, options.encoding)
    if path.is_file() and _is_quoted(read_lines(path, options.encoding)):
        rows = quoted_rows(path, lines, "\t")
    else:
        rows = (Row(n, line.rstrip("\r\n").split("\t")) for n, line in enumerate(lines, 1))
    return read_table(Table(path, rows, "\t"), options)


def write(pairs: Iterable[Pair], stream: IO[bytes]) -> int:
    """Write plain rows, with a header or quotes only where reading back would need them."""
    table, names = [], ["ja", "en", "document"]
    for pair in pairs:
        notes = notes_on(pair)
        table.append([pair.japanese, pair.english, pair.document, *notes.values()])
        names[3:] = notes
    count, noted = len(table), len(names) > 3
    width = len(names) if noted or any(row[2] for row in table) else 2
    table = [[_as_text(cell) for cell in row[:width]] for row in table]
    if table and (noted or needs_header(table)):
        table.insert(0, names[:width])
    has_breaks = any(_BREAK.search(cell) for row in table for cell in row)
    if has_breaks or _is_quoted(map(_line, table)):
        table = [['"' + cell.replace('"', '""') + '"' for cell in row] for row in table]
    stream.writelines(_line(row).encode(errors="replace") for row in table)
    return count


def _line(cells: list[str]) -> str:
    return "\t".join(cells) + "\n"


def _as_text(cell: str) -> str:
    """Put a space before what a spreadsheet would run as a formula. Reading drops it again."""
    return " " + cell if re.match(r'"*[-=+@#\ufeff]', cell) else cell


def _is_quoted(lines: Iterable[str]) -> bool:
    """Whether every quote is a spreadsheet's, and some could be nothing else.

    `"Hello."` alone is speech. A doubled quote or a break inside quotes is not, nor are quotes
    around every cell, nor quotes around just the cells with a comma where the Japanese has none.
    """
    proven, everywhere, for_commas, is_unspoken = False, True, True, False
    for record in _records(lines):
        if not _RECORD.fullmatch(record):
            return False
        cells, bare = _QUOTED.findall(record), _QUOTED.sub("", record)
        everywhere = everywhere and not bare.strip()
        for_commas = for_commas and "," not in bare and all("," in cell for cell in cells)
        is_unspoken = is_unspoken or bool(cells and not _SPEECH.search(record))
        if not everywhere and any("\t" in cell and "\n" in cell for cell in cells):
            return False  # Speech that opens in one row and closes in a later one.
        proven = proven or any('""' in cell or _BREAK.search(cell) for cell in cells)
    return proven or everywhere or (for_commas and is_unspoken)


def _records(lines: Iterable[str]) -> Iterator[str]:
    """Join lines while a quote is open."""
    record, quotes = "", 0
    for line in lines:
        record += line
        quotes += line.count('"')
        if quotes % 2 == 0 or len(record) > MAX_LINE:
            yield record.rstrip("\r\n")
            record = ""
    yield record
