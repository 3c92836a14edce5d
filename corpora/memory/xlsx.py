"""Excel workbooks: every sheet that has a Japanese and an English column."""

import warnings
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from corpora.errors import DataError
from corpora.files import check_unpacked_size, open_bytes
from corpora.memory.rows import Row
from corpora.memory.table import NoColumnsError, Record, Table, TableOptions, read_table
from corpora.skip import Skip


def read(path: Path, options: TableOptions) -> Iterator[Record | Skip]:
    """Read the values that cells show, never their formulas."""
    from openpyxl import load_workbook

    with open_bytes(path) as stream:
        try:
            check_unpacked_size(path, ZipFile(stream))
            with warnings.catch_warnings(action="ignore"):  # About styles that it does not know.
                book = load_workbook(stream, read_only=True, data_only=True, rich_text=True)
            sheets = (Table(path, _rows(sheet), sheet=sheet.title) for sheet in book.worksheets)
            yield from _read_sheets(sheets, options)
        except DataError:
            raise
        except Exception as error:  # openpyxl lets through whatever a damaged part causes.
            raise DataError(
                f"{path}: not a readable workbook. Save it again as .xlsx, without a password."
            ) from error


def _read_sheets(sheets: Iterable[Table], options: TableOptions) -> Iterator[Record | Skip]:
    refusals, found = [], False
    for sheet in sheets:
        try:
            for entry in read_table(sheet, options):
                found = found or not isinstance(entry, Skip)
                yield entry
        except NoColumnsError as refusal:
            refusals.append(refusal)
            yield Skip.OTHER_SHEET
    if refusals and not found:
        raise refusals[0]


def _rows(sheet: Any) -> Iterator[Row]:
    """A sheet's rows, by openpyxl's own parser: `iter_rows` drops the formatting in a cell."""
    from openpyxl.cell.read_only import ReadOnlyCell
    from openpyxl.worksheet._reader import WorkSheetParser

    book = sheet.parent
    dates = book.epoch, book._date_formats, book._timedelta_formats
    with sheet._get_source() as source:
        parser = WorkSheetParser(source, sheet._shared_strings, True, *dates, rich_text=True)
        for number, parsed in parser.parse():
            cells = (ReadOnlyCell(sheet, **each) for each in parsed if each["value"] is not None)
            runs = {cell.column: _runs(cell) for cell in cells}
            texts = [_standing(runs.get(n, [])) for n in range(1, max(runs, default=0) + 1)]
            yield Row(number, texts, any(struck for each in runs.values() for _, struck in each))


def _runs(cell: Any) -> list[tuple[str, bool]]:
    """A cell's texts, and whether each is struck out: by its own font, or else the cell's."""
    runs = cell.value if isinstance(cell.value, list) else [cell.value]
    return [(str(run), bool(getattr(run, "font", cell.font).strike)) for run in runs]


def _standing(runs: list[tuple[str, bool]]) -> str:
    """The text that is not struck out, with one space where a struck word had two."""
    from openpyxl.utils.escape import unescape

    text, follows_struck = "", False
    for run, is_struck in runs:
        if not is_struck:
            text += run.removeprefix(" ") if follows_struck and text.endswith(" ") else run
        follows_struck = is_struck
    return unescape(text)
