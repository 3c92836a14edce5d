"""Excel workbooks: every sheet that has a Japanese and an English column."""

import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from corpora.errors import DataError
from corpora.files import check_unpacked_size, open_bytes
from corpora.memory.table import NoColumnsError, Row, read_table
from corpora.skip import Entry, Skip


def read(path: Path, encoding: str) -> Iterator[Entry]:
    """Read the values that cells show, never their formulas. A workbook has no encoding."""
    from openpyxl import load_workbook

    with open_bytes(path) as stream:
        try:
            check_unpacked_size(path, ZipFile(stream))
            with warnings.catch_warnings(action="ignore"):  # About styles, which are not read.
                book = load_workbook(stream, read_only=True, data_only=True)
            yield from _read_sheets(path, book.worksheets)
        except DataError:
            raise
        except Exception as error:  # openpyxl lets through whatever a damaged part causes.
            raise DataError(
                f"{path}: not a readable workbook. Save it again as .xlsx, without a password."
            ) from error


def _read_sheets(path: Path, sheets: list[Any]) -> Iterator[Entry]:
    refusals, found = [], False
    for sheet in sheets:
        try:
            for entry in read_table(path, _rows(sheet)):
                found = found or not isinstance(entry, Skip)
                yield entry
        except NoColumnsError as refusal:
            refusals.append(refusal)
            yield Skip.OTHER_SHEET
    if refusals and not found:
        raise refusals[0]


def _rows(sheet: Any) -> Iterator[Row]:
    from openpyxl.utils.escape import unescape

    sheet.reset_dimensions()  # Some programs record a size that would cut the sheet short.
    for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
        yield Row(number, ["" if value is None else unescape(str(value)) for value in values])
