"""Writing CSV in which every cell stays text, whatever opens it."""

import csv
import io
from collections.abc import Iterable, Sequence


def spreadsheet(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    stream = io.StringIO()
    csv.writer(stream).writerows(map(as_cell, row) for row in [header, *rows])
    return stream.getvalue()


def as_cell(value: object) -> object:
    """A spreadsheet cell, with an apostrophe before text that would run as a formula."""
    is_formula = isinstance(value, str) and value.lstrip().startswith(tuple("=+-@＝＋－＠"))
    return f"'{value}" if is_formula else value
