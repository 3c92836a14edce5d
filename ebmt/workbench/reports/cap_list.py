"""The CAPs of a base, as the user has corrected them, and as rows."""

import dataclasses
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager
from typing import Any, NamedTuple

from msgspec.structs import replace

from cap import Cap
from cap.learning import classify
from cap.pattern import Context
from corpora.spreadsheet import spreadsheet
from ebmt.backgrounds import background_of, opened_background
from ebmt.models.caps import StackedCaps
from ebmt.runtime.locations import PathLike
from ebmt.runtime.progress import Progress, silent
from ebmt.starter import base_to_read
from storage.base import Base
from storage.corrections import Corrections, Verdict, cap_subject, distinct_caps, pattern_subject
from storage.rows import Source

_FIELDS = (
    "verb", "child", "parent", "child_english", "parent_english", "context",
    "parent_frequency", "child_frequency", "pattern",
)  # fmt: skip
Layers = dict[int, Base]  # A base and perhaps its background, by the sign of their sentence ids.


class Listed(NamedTuple):
    """A CAP, in any class that the user gave it, with the remaining pairs that show it."""

    cap: Cap
    sources: list[Source]
    ratio: float  # At which the counts give its class.
    verdict: Verdict | None
    pattern_is_rejected: bool

    @property
    def id(self) -> str:
        return cap_subject(self.cap)

    @property
    def pattern_id(self) -> str:
        return pattern_subject(self.cap)

    @property
    def is_rejected(self) -> bool:
        return self.pattern_is_rejected or self.verdict == "reject"

    def context_at(self, ratio: float) -> Context:
        """The class that a rebuild with this ratio would give it. The user's verdict stands."""
        cap = self.cap
        if self.verdict not in (None, "reject"):
            return cap.context
        return classify(cap.parent_frequency, cap.child_frequency, ratio)

    def row(self) -> dict[str, Any]:
        pairs = [{"japanese": s.pair.japanese, "english": s.pair.english} for s in self.sources]
        fields = {name: getattr(self.cap, name) for name in _FIELDS}
        return fields | {"id": self.id, "pattern_id": self.pattern_id, "sources": pairs}


@contextmanager
def layers_of(base: Base) -> Iterator[Layers]:
    """An open base and its background, unless it has none or that is missing."""
    background = background_of(base, silent)
    if background is None or background.is_missing:
        yield {1: base}
    else:
        with closing(Base(background.path)) as below:
            yield {1: base, -1: below}


@contextmanager
def opened_layers(
    base: PathLike | None, with_background: bool, progress: Progress
) -> Iterator[Layers]:
    with ExitStack() as stack:
        layers = {1: stack.enter_context(closing(Base(base_to_read(base, progress))))}
        if with_background and (below := opened_background(layers[1], progress)):
            layers[-1] = stack.enter_context(closing(below))
        yield layers


def listed_caps(layers: Layers) -> list[Listed]:
    """The user's CAPs, commonest first, then the background's that serve. Rejected ones too."""
    with layers[1].reading() as reader:
        corrections, caps = Corrections(reader), StackedCaps(reader, layers.get(-1)).stacked(reader)
    own = distinct_caps(cap for cap in caps if not cap.is_lent)
    above = set(map(cap_subject, own))
    lent = distinct_caps(cap for cap in caps if cap.is_lent and cap_subject(cap) not in above)
    found = []
    for sign, base in layers.items():
        caps = sorted(
            own if sign > 0 else lent, key=lambda c: -c.parent_frequency - c.child_frequency
        )
        with base.reading() as reader:
            ratio = reader.setting("ratio")
            stored = reader.sources({sign * sentence for cap in caps for sentence in cap.sentences})
        sources = {sign * n: dataclasses.replace(each, id=sign * n) for n, each in stored.items()}
        for cap in map(corrections.classed, caps):
            shown = [sources[each] for each in sorted(cap.sentences, key=abs) if each in sources]
            verdict = corrections.verdicts.get(cap_subject(cap))
            is_rejected = pattern_subject(cap) in corrections.patterns
            found += [Listed(cap, shown, ratio, verdict, is_rejected)] * bool(shown)
    return found


def selected(
    caps: Iterable[Listed], *, verb: str | None, context: str | None, ratio: float | None
) -> list[Listed]:
    if ratio:
        caps = [
            c._replace(cap=replace(c.cap, context=c.context_at(ratio)), ratio=ratio) for c in caps
        ]
    return [c for c in caps if verb in (None, c.cap.verb) and context in (None, c.cap.context)]


def list_caps(
    base: PathLike | None = None,
    *,
    verb: str | None = None,
    context: str | None = None,
    ratio: float | None = None,
    with_background: bool = False,
    rejected: bool = False,
    progress: Progress = silent,
) -> list[dict[str, Any]]:
    """The CAPs in use, or else the `rejected`, commonest first, with their pairs as "sources"."""
    with opened_layers(base, with_background, progress) as layers:
        caps = [each for each in listed_caps(layers) if each.is_rejected == rejected]
    return [each.row() for each in selected(caps, verb=verb, context=context, ratio=ratio)]


def as_csv(rows: list[dict[str, Any]]) -> str:
    cells = (
        [*(row[name] for name in _FIELDS), row["id"], _sources(row), row["pattern_id"]]
        for row in rows
    )
    return spreadsheet([*_FIELDS, "id", "sources", "pattern_id"], cells)


def _sources(row: dict[str, Any]) -> str:
    return "\n".join("{japanese} = {english}".format(**pair) for pair in row["sources"])
