"""One JSON object a line. Keys serve as a table's header does."""

from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Any

import msgspec

from corpora.errors import DataError
from corpora.files import read_lines
from corpora.memory import labels
from corpora.memory.rows import Row
from corpora.memory.table import SAMPLE_ROWS, Record, Table, TableOptions, read_table
from corpora.pair import Pair
from corpora.skip import Draft, Skip
from corpora.text.languages import is_japanese_first

Keys = tuple[str, ...]  # Those that lead to a value, outermost first.

_OUR_OUTPUT = {("source",), ("text",), ("confidence",), ("unknown",), ("omitted",)}


def read(path: Path, options: TableOptions) -> Iterator[Record | Draft | Skip]:
    """Read {"ja": …, "en": …}, also nested as in {"translation": {…}}, or [ja, en]."""
    objects = _objects(path, options.encoding)
    head = list(islice(objects, SAMPLE_ROWS))
    found = list(dict.fromkeys(keys for _, values in head for keys in values))
    if set(found) >= _OUR_OUTPUT:
        return (_our_draft(*each) for each in chain(head, objects))
    header = {keys: ".".join(keys) for keys in found} if options.names else _outermost(found)
    rows = (Row(n, [values.get(keys, "") for keys in header]) for n, values in chain(head, objects))
    return read_table(Table(path, rows, header=list(header.values())), options)


def _our_draft(line: int, values: dict[Keys, str]) -> Draft:
    texts = values.get(("source",), ""), values.get(("text",), "")
    japanese, english = texts[::-1] if is_japanese_first("", "", texts) is False else texts
    return Draft(Pair(japanese, english, line=line), Skip.MACHINE)


def _outermost(found: list[Keys]) -> dict[Keys, str]:
    """The keys down to the first depth that names the two sides, with their labels.

    What lies deeper is about the pair, such as its document, or a title in both languages.
    """
    header: dict[Keys, str] = {}
    for depth in sorted(set(map(len, found))):
        is_complete = labels.is_header(list(header.values()))
        for keys in (keys for keys in found if len(keys) == depth):
            if labels.role_of(keys[-1]) == labels.DOCUMENT:
                header[keys] = keys[-1]
            elif not is_complete:
                header[keys] = ".".join(keys)
    return header


def _objects(path: Path, encoding: str) -> Iterator[tuple[int, dict[Keys, str]]]:
    for number, line in enumerate(read_lines(path, encoding), 1):
        if not line.strip():
            continue
        try:
            value = msgspec.json.decode(line, type=dict | list)
            values = dict(_flatten(value if isinstance(value, dict) else dict(enumerate(value, 1))))
        except (msgspec.DecodeError, RecursionError) as error:
            raise DataError(
                f'{path}:{number}: {error}. Write one {{"ja": "…", "en": "…"}} on each line.'
            ) from error
        yield number, values


def _flatten(record: dict[Any, Any], outer: Keys = ()) -> Iterator[tuple[Keys, str]]:
    """Every value at any depth, under its keys in lower case. Only texts and numbers count."""
    for key, value in record.items():
        keys = *outer, str(key).lower()
        if isinstance(value, dict):
            yield from _flatten(value, keys)
        else:
            yield keys, str(value) if type(value) in (str, int, float) else ""
