"""One JSON object a line. Keys serve as a table's header does."""

from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Any

import msgspec

from corpora.errors import DataError
from corpora.files import read_lines
from corpora.memory.table import SAMPLE_ROWS, Row, read_body
from corpora.skip import Entry, Skip

_OUR_OUTPUT = {"source", "text", "confidence", "unknown", "omitted"}


def read(path: Path, encoding: str) -> Iterator[Entry]:
    """Read {"ja": …, "en": …}, also nested as in {"translation": {…}}, or [ja, en]."""
    records = _records(path, encoding)
    head = list(islice(records, SAMPLE_ROWS))
    keys = list(dict.fromkeys(key for _, record in head for key in record))
    if set(keys) >= _OUR_OUTPUT:
        return (Skip.MACHINE for _ in chain(head, records))
    rows = (Row(n, [record.get(key, "") for key in keys]) for n, record in chain(head, records))
    return read_body(path, keys, rows)


def _records(path: Path, encoding: str) -> Iterator[tuple[int, dict[str, str]]]:
    for number, line in enumerate(read_lines(path, encoding), 1):
        if not line.strip():
            continue
        try:
            value = msgspec.json.decode(line, type=dict | list)
            record = _flatten(value if isinstance(value, dict) else dict(enumerate(value)))
        except (msgspec.DecodeError, RecursionError) as error:
            raise DataError(
                f'{path}:{number}: {error}. Write one {{"ja": "…", "en": "…"}} on each line.'
            ) from error
        yield number, record


def _flatten(record: dict[Any, Any]) -> dict[str, str]:
    """Every key at any depth, in lower case, with its text; other values count as empty."""
    flat: dict[str, str] = {}
    for key, value in record.items():
        if isinstance(value, dict):
            flat |= _flatten(value)
        else:
            flat[str(key).lower()] = str(value) if type(value) in (str, int, float) else ""
    return flat
