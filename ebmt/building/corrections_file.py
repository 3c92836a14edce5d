"""The file beside an exported memory that carries what its format cannot: memory.tmx.corrections.

It holds hashes and numbers: corrected links and CAPs, removals, and for TSV which pairs win.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from corpora.atomic import atomic_write
from corpora.errors import DataError
from corpora.files import open_bytes, uncompressed
from corpora.pair import Pair
from storage.corrections import (
    CAP,
    PAIR,
    PATTERN,
    Corrections,
    PairCorrection,
    RejectedPattern,
    Verdict,
)
from storage.queries.reader import Reader
from storage.queries.writer import Writer
from storage.removals import REMOVAL, Removals
from storage.rows import TextKey, digest, origin_of

SUFFIX = ".corrections"

_Subject = Annotated[str, Meta(pattern="^[0-9a-f]{16}$")]
_Standing = tuple[bool, Annotated[int, Meta(ge=0, lt=1 << 48)]]


class _Contents(Struct, omit_defaults=True):
    pairs: dict[_Subject, PairCorrection]
    caps: dict[_Subject, Verdict]
    removals: dict[_Subject, TextKey] = {}
    standing: dict[_Subject, _Standing] = {}  # Whether a pair was added, and its date.
    patterns: dict[_Subject, RejectedPattern] = {}


def export_corrections(memory: Path, reader: Reader, undated: Iterable[Pair], mode: int) -> None:
    """Write the file beside a memory, which holds the `undated` pairs without their standing.

    With nothing to carry there is no file, unless an earlier one has to be emptied.
    """
    ranked = sorted((p for p in undated if any(p.standing)), key=lambda pair: pair.standing)
    found, path = Corrections(reader), _beside(memory)
    standing = {_subject(pair): pair.standing for pair in ranked}
    contents = _Contents(
        found.pairs, found.verdicts, Removals(reader).keys, standing, found.patterns
    )
    if contents != _Contents({}, {}) or path.exists():
        with atomic_write(path, mode) as stream:
            stream.write(msgspec.json.encode(contents) + b"\n")


def import_corrections(paths: Sequence[Path], writer: Writer, *, removals: bool) -> None:
    """Import the corrections beside these memories. The base's own win: a file may be older."""
    own = {(kind, subject) for kind, subject, _ in writer.all_corrections()}
    for contents in map(_read, _companions(paths)):
        removed = contents.removals if removals else {}
        kinds = {
            PAIR: contents.pairs,
            CAP: contents.caps,
            PATTERN: contents.patterns,
            REMOVAL: removed,
        }
        for kind, values in kinds.items():
            for subject, value in msgspec.to_builtins(values).items():
                if (kind, subject) not in own:
                    writer.correct(kind, subject, value)


def with_standing(paths: Sequence[Path], pairs: Iterable[Pair]) -> Iterator[Pair]:
    """The pairs of these memories, each with the standing that the file beside its own gives."""
    standing = {
        origin_of(path.with_suffix("")): _read(path).standing for path in _companions(paths)
    }
    for pair in pairs:
        own = standing and standing.get(str(uncompressed(Path(pair.origin))))
        if own and (found := own.get(_subject(pair))):
            yield replace(pair, added=found[0], date=found[1])
        else:
            yield pair


def _beside(memory: Path) -> Path:
    return Path(f"{uncompressed(memory)}{SUFFIX}")


def _subject(pair: Pair) -> str:
    return digest([pair.japanese, pair.english, pair.document])


def _companions(paths: Sequence[Path]) -> Iterator[Path]:
    for path in paths:
        found = sorted(path.rglob(f"[!.]*{SUFFIX}")) if path.is_dir() else [_beside(path)]
        yield from filter(Path.is_file, found)


def _read(path: Path) -> _Contents:
    try:
        with open_bytes(path) as stream:
            return msgspec.json.decode(stream.read(), type=_Contents)
    except (msgspec.DecodeError, UnicodeError) as error:
        raise DataError(
            f"{path}: not corrections as `ebmt export` writes them ({error}). "
            "Export again, or move the file away."
        ) from error
