"""The CAPs of a base as rows."""

import csv
import io
from contextlib import closing
from typing import Any

from ebmt.locations import PathLike, base_to_read
from ebmt.progress import Progress, silent
from storage.base import Base

_FIELDS = (
    "verb", "child", "parent", "child_english", "parent_english", "context",
    "parent_frequency", "child_frequency", "pattern",
)  # fmt: skip


def list_caps(
    base: PathLike | None = None,
    *,
    verb: str | None = None,
    context: str | None = None,
    progress: Progress = silent,
) -> list[dict[str, Any]]:
    """The commonest first, each with the pairs that show it under "sources"."""
    with closing(Base(base_to_read(base, progress))) as opened, opened.reading() as reader:
        caps = [c for c in reader.caps() if verb in (None, c.verb) and context in (None, c.context)]
        sources = reader.sources({sentence for cap in caps for sentence in cap.sentences})
    caps.sort(key=lambda cap: -cap.parent_frequency - cap.child_frequency)
    return [
        {name: getattr(cap, name) for name in _FIELDS}
        | {"sources": [{"japanese": pair.japanese, "english": pair.english} for pair in pairs]}
        for cap in caps
        if (pairs := [sources[each].pair for each in cap.sentences if each in sources])
    ]


def as_csv(rows: list[dict[str, Any]]) -> str:
    stream = io.StringIO()
    writer = csv.writer(stream)
    writer.writerow([*_FIELDS, "sources"])
    for row in rows:
        pairs = "\n".join("{japanese} = {english}".format(**pair) for pair in row["sources"])
        writer.writerow(map(as_cell, [*(row[name] for name in _FIELDS), pairs]))
    return stream.getvalue()


def as_cell(value: object) -> object:
    """An apostrophe keeps a spreadsheet from running text as a formula."""
    is_formula = isinstance(value, str) and value.lstrip().startswith(tuple("=+-@＝＋－＠"))
    return f"'{value}" if is_formula else value
