"""Translating a stream of lines in batches, with one output for each line, in order."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import chain, count, groupby, islice
from pathlib import Path
from queue import Empty, Queue
from threading import Thread
from typing import NamedTuple

from alignment.meaning.faults import Fault
from corpora.errors import DataError
from corpora.terms import GlossaryEntry
from corpora.text.direction import Language
from ebmt.cli.shared import as_json
from ebmt.runtime.parallel import Workers
from ebmt.runtime.settings import CapSetting
from ebmt.translating.flagging import LEFT
from ebmt.translating.results import Translation
from ebmt.translator import Translator

Batch = list[list[str]]  # Documents, each a list of lines.
_Rendered = tuple[str, list[list[Fault]]]  # A batch's output, and the warnings of each line.
_LINES, _SLOW_LINES = 128, 8  # In a batch.
_PAUSE = 0.01  # Seconds without a line, after which a stream has paused.
_WORTH_WORKERS = 4  # Batches. Fewer are done here sooner than other processes could start.


@dataclass(frozen=True, slots=True)
class Style:
    jsonl: bool
    explain: bool
    alternatives: int
    min_confidence: float

    @property
    def is_detailed(self) -> bool:
        return self.jsonl or self.explain or self.alternatives > 0


def batches(
    lines: Iterable[str], *, document: bool, streams: bool, slow: bool = False
) -> Iterator[Batch]:
    """The lines in batches. If the input `streams`, a pause ends a batch and gives an empty one."""
    batch: Batch = []
    current, size = [], 0
    for line in _with_pauses(lines, _PAUSE if streams else None):
        if line is None:
            yield from (batch, [])
            batch, size = [], 0
            continue
        current.append(line)
        if not document or not line.strip():
            batch.append(current)
            current, size = [], size + len(current)
        if size >= (_SLOW_LINES if slow else _LINES):
            yield batch
            batch, size = [], 0
    yield [*batch, current] if current else batch


def _with_pauses(lines: Iterable[str], pause: float | None) -> Iterator[str | None]:
    """The lines, and None whenever the next is longer than `pause` in coming."""
    waiting: Queue[str | Exception | None] = Queue(8 * _LINES)

    def read() -> None:
        try:
            for line in lines:
                waiting.put(line)
            waiting.put(None)
        except Exception as error:
            waiting.put(error)

    Thread(target=read, daemon=True).start()
    while True:
        try:
            line = waiting.get(timeout=pause)
        except Empty:
            yield None
            line = waiting.get()
        if line is None:
            return
        if isinstance(line, Exception):
            yield None  # So the lines before it are translated first.
            raise line
        yield line


def translated(
    translator: Translator, work: Iterable[Batch], style: Style, workers: Workers
) -> Iterator[tuple[str, str]]:
    """For each batch, the text for stdout and the warnings for stderr."""
    numbers, left = count(1), 0
    for text, warnings in _rendered(translator, work, style, workers):
        numbered = zip(warnings, numbers, strict=False)
        yield text, "".join(warning_lines(f"line {number}", own) for own, number in numbered)
        left += sum(any(kind == LEFT for kind, _ in own) for own in warnings)
    if left:
        yield "", f"{left:,} of {next(numbers) - 1:,} lines left for you, and written empty.\n"


def stderr_warnings(translation: Translation) -> list[Fault]:
    """The warnings to print. Copied ASCII gets none, since a mixed file has many such lines."""
    return [] if translation.copied and translation.source.isascii() else translation.warnings


def warning_lines(place: str, warnings: Iterable[Fault]) -> str:
    return "".join(f"{place}: {kind}: {message}\n" for kind, message in warnings)


def _rendered(
    translator: Translator, work: Iterable[Batch], style: Style, workers: Workers
) -> Iterator[_Rendered]:
    here = partial(_render, translator, style)
    there = partial(_in_worker, _Recipe.of(translator, workers), style)
    with workers.started() as spread:
        for flow in (flow for flows, flow in groupby(work, bool) if flows):
            first = list(islice(flow, _WORTH_WORKERS if workers.jobs > 1 else 1))
            if workers.scheduler or len(first) == _WORTH_WORKERS:
                yield from spread(there, chain(first, flow))
            else:
                yield from map(here, chain(first, flow))


class _Recipe(NamedTuple):
    """How a worker makes a translator like this process's."""

    base: Path
    state: tuple[str, str, bool] | None  # For another machine, which may hold other files.
    caps: CapSetting
    terms: tuple[tuple[str, str | GlossaryEntry], ...]
    to: Language
    polish: bool

    @staticmethod
    def of(translator: Translator, workers: Workers) -> "_Recipe":
        state = _state(translator) if workers.scheduler else None
        terms = tuple(translator.terms.items())
        return _Recipe(
            translator.base.path.absolute(),
            state,
            translator.caps,
            terms,
            translator.to,
            bool(translator.polish),
        )


def _state(translator: Translator) -> tuple[str, str, bool]:
    with translator.base.reading() as reader:
        return reader.setting("build"), reader.setting("revision"), translator.lacks_background


def _in_worker(recipe: _Recipe, style: Style, batch: Batch) -> _Rendered:
    return _render(_translator(recipe), style, batch)


@lru_cache(1)
def _translator(recipe: _Recipe) -> Translator:
    if recipe.base.is_file():
        translator = Translator(
            recipe.base,
            caps=recipe.caps,
            glossary=dict(recipe.terms),
            to=recipe.to,
            polish=recipe.polish,
            quiet=True,
        )
        if recipe.state in (None, _state(translator)):
            return translator
        translator.close()
    raise DataError(
        f"{recipe.base}: a worker cannot see this base. "
        "Share its folder, or copy it to the same path on each machine, and its background to the "
        "data folder of each."
    )


def _render(translator: Translator, style: Style, batch: Batch) -> _Rendered:
    documents = translator.translate_documents(batch, alternatives=style.alternatives)
    found = [translation for document in documents for translation in document]
    warnings = [[] if style.jsonl else stderr_warnings(each) for each in found]
    return "".join(_written(translator, each, style) for each in found), warnings


def _written(translator: Translator, translation: Translation, style: Style) -> str:
    is_weak = translation.confidence < style.min_confidence and not translation.copied
    if style.jsonl:
        row = translation.as_dict() | ({"text": ""} if is_weak else {})
        row |= {"explanation": translator.explain(translation)} if style.explain else {}
        return as_json(row, indent=None)
    if is_weak:
        return "\n"
    # A stored translation may hold line breaks, which would shift every later line.
    texts = [translation.text, *translation.alternatives]
    best, *others = (
        texts if "\n" in translation.source else (" ".join(t.splitlines()) for t in texts)
    )
    details = (
        translator.explain(translation).removeprefix(translation.text) + "\n"
        if style.explain
        else ""
    )
    return "".join([best, *(f"\n  or: {other}" for other in others), details, "\n"])
