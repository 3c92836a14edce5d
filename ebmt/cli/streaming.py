"""Translating a stream of lines in batches, with one output for each line, in order."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from queue import Queue
from threading import Thread

from ebmt.cli.shared import as_json
from ebmt.results import Translation
from ebmt.settings import CapSetting
from ebmt.translator import Translator

Batch = list[list[str]]  # Documents, each a list of lines.
_LINES = 256


@dataclass(frozen=True, slots=True)
class Style:
    jsonl: bool
    explain: bool
    alternatives: int
    min_confidence: float

    @property
    def is_detailed(self) -> bool:
        return self.jsonl or self.explain or self.alternatives > 0


def batches(lines: Iterable[str], *, document: bool, streams: bool) -> Iterator[Batch]:
    """If the input `streams`, a batch is what has come so far: no line waits for a later one."""
    waiting: Queue[str | Exception | None] = Queue(4 * _LINES)

    def read() -> None:
        try:
            for line in lines:
                waiting.put(line)
            waiting.put(None)
        except Exception as error:  # Raised below, once the lines before it are translated.
            waiting.put(error)

    Thread(target=read, daemon=True).start()
    batch: Batch = []
    current, size = [], 0
    while isinstance(line := waiting.get(), str):
        current.append(line)
        if not document or not line.strip():
            batch.append(current)
            current, size = [], size + len(current)
        if batch and (size >= _LINES or (streams and waiting.empty())):
            yield batch
            batch, size = [], 0
    if batch or current:
        yield [*batch, current]
    if line is not None:
        raise line


def translated(
    translator: Translator, work: Iterable[Batch], style: Style, jobs: int
) -> Iterator[tuple[str, str]]:
    """For each batch, the text for stdout and the warnings for stderr."""
    if jobs == 1:
        return (_render(translator, batch, style) for batch in work)
    from joblib import Parallel, delayed

    recipe = translator.base.path, translator.caps, tuple(translator.terms.items())
    calls = (delayed(_in_worker)(recipe, batch, style) for batch in work)
    return Parallel(jobs, return_as="generator", batch_size=1)(calls)


_Recipe = tuple[Path, CapSetting, tuple[tuple[str, str], ...]]


def _in_worker(recipe: _Recipe, batch: Batch, style: Style) -> tuple[str, str]:
    return _render(_translator(*recipe), batch, style)


@cache
def _translator(base: Path, caps: CapSetting, terms: tuple[tuple[str, str], ...]) -> Translator:
    return Translator(base, caps=caps, glossary=dict(terms))


def _render(translator: Translator, batch: Batch, style: Style) -> tuple[str, str]:
    documents = translator.translate_documents(batch, alternatives=style.alternatives)
    found = [translation for document in documents for translation in document]
    unknown = [] if style.jsonl else [word for each in found for word in each.unknown]
    warning = f"Unknown, written by sound: {', '.join(dict.fromkeys(unknown))}\n" * bool(unknown)
    return "".join(_written(translator, each, style) for each in found), warning


def _written(translator: Translator, translation: Translation, style: Style) -> str:
    is_weak = translation.confidence < style.min_confidence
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
