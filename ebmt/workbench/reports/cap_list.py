"""The CAPs of a base, as the user has corrected them, and as rows."""

import csv
import dataclasses
import io
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from typing import Any, NamedTuple

from msgspec.structs import replace

from cap import Cap
from cap.learning import classify
from cap.pattern import Context
from ebmt.backgrounds import opened_background
from ebmt.runtime.locations import PathLike
from ebmt.runtime.progress import Progress, silent
from ebmt.starter import base_to_read
from storage.base import Base
from storage.corrections import Corrections, Verdict, cap_subject
from storage.queries.reader import Reader
from storage.rows import Source

_FIELDS = (
    "verb", "child", "parent", "child_english", "parent_english", "context",
    "parent_frequency", "child_frequency", "pattern",
)  # fmt: skip


class Listed(NamedTuple):
    """A CAP with the remaining pairs that show it."""

    cap: Cap
    sources: list[Source]
    verdict: Verdict | None

    def context_at(self, ratio: float) -> Context:
        """The class that a rebuild with this ratio would give it. The user's verdict stands."""
        cap = self.cap
        return (
            cap.context
            if self.verdict
            else classify(cap.parent_frequency, cap.child_frequency, ratio)
        )

    def row(self) -> dict[str, Any]:
        pairs = [{"japanese": s.pair.japanese, "english": s.pair.english} for s in self.sources]
        fields = {name: getattr(self.cap, name) for name in _FIELDS}
        return fields | {"id": cap_subject(self.cap), "sources": pairs}


def listed_caps(reader: Reader, *, rejected: bool = False) -> list[Listed]:
    """The base's CAPs, commonest first. Those that the user rejected come only if asked for."""
    corrections, caps = Corrections(reader), reader.caps()
    sources = reader.sources({sentence for cap in caps for sentence in cap.sentences})
    caps.sort(key=lambda cap: -cap.parent_frequency - cap.child_frequency)
    return [
        Listed(corrected, shown, corrections.verdicts.get(cap_subject(cap)))
        for cap in caps
        if (shown := [sources[each] for each in cap.sentences if each in sources])
        for corrected in corrections.caps([cap]) or [cap] * rejected
    ]


@contextmanager
def opened_layers(
    base: PathLike | None, with_background: bool, progress: Progress
) -> Iterator[dict[int, Base]]:
    """A base and perhaps its background, each by the sign that its sentence ids are given."""
    with ExitStack() as stack:
        layers = {1: stack.enter_context(closing(Base(base_to_read(base, progress))))}
        if with_background and (below := opened_background(layers[1], progress)):
            layers[-1] = stack.enter_context(closing(below))
        yield layers


def stacked_caps(layers: dict[int, Base]) -> list[Listed]:
    """The user's CAPs, and then those that only the background has."""
    found: list[Listed] = []
    for sign, base in layers.items():
        above = {cap_subject(each.cap) for each in found}
        with base.reading() as reader:
            found += [
                each._replace(
                    sources=[dataclasses.replace(s, id=sign * s.id) for s in each.sources]
                )
                for each in listed_caps(reader)
                if cap_subject(each.cap) not in above
            ]
    return found


def selected(
    caps: Iterable[Listed], *, verb: str | None, context: str | None, ratio: float | None
) -> list[Listed]:
    if ratio:
        caps = [c._replace(cap=replace(c.cap, context=c.context_at(ratio))) for c in caps]
    return [c for c in caps if verb in (None, c.cap.verb) and context in (None, c.cap.context)]


def list_caps(
    base: PathLike | None = None,
    *,
    verb: str | None = None,
    context: str | None = None,
    ratio: float | None = None,
    with_background: bool = False,
    progress: Progress = silent,
) -> list[dict[str, Any]]:
    """A base's CAPs as rows, commonest first, each with its pairs under "sources"."""
    with opened_layers(base, with_background, progress) as layers:
        caps = stacked_caps(layers)
    return [each.row() for each in selected(caps, verb=verb, context=context, ratio=ratio)]


def as_csv(rows: list[dict[str, Any]]) -> str:
    cells = ([*(row[name] for name in _FIELDS), row["id"], _sources(row)] for row in rows)
    return spreadsheet([*_FIELDS, "id", "sources"], cells)


def spreadsheet(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    stream = io.StringIO()
    csv.writer(stream).writerows(map(as_cell, row) for row in [header, *rows])
    return stream.getvalue()


def as_cell(value: object) -> object:
    """A spreadsheet cell, with an apostrophe before text that would run as a formula."""
    is_formula = isinstance(value, str) and value.lstrip().startswith(tuple("=+-@＝＋－＠"))
    return f"'{value}" if is_formula else value


def _sources(row: dict[str, Any]) -> str:
    return "\n".join("{japanese} = {english}".format(**pair) for pair in row["sources"])
