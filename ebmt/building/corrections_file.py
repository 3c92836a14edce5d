"""The file that carries corrections beside an exported memory: memory.tmx.corrections."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from corpora.atomic import atomic_write
from corpora.errors import DataError
from corpora.files import open_bytes, uncompressed
from storage.corrections import CAP, PAIR, Corrections, PairCorrection, Verdict
from storage.queries.reader import Reader
from storage.queries.writer import Writer

SUFFIX = ".corrections"

_Subject = Annotated[str, Meta(pattern="^[0-9a-f]{16}$")]


class _Contents(Struct):
    pairs: dict[_Subject, PairCorrection]
    caps: dict[_Subject, Verdict]


def export_corrections(memory: Path, reader: Reader) -> None:
    """Write the corrections beside a memory. With none, only an earlier file is emptied."""
    found, path = Corrections(reader), _beside(memory)
    if found.pairs or found.verdicts or path.exists():
        with atomic_write(path) as stream:
            stream.write(msgspec.json.encode(_Contents(found.pairs, found.verdicts)) + b"\n")


def import_corrections(paths: Sequence[Path], writer: Writer) -> None:
    """Import the corrections beside these memories. The base's own win: a file may be older."""
    own = {(kind, subject) for kind, subject, _ in writer.all_corrections()}
    for contents in map(_read, _companions(paths)):
        for kind, values in ((PAIR, contents.pairs), (CAP, contents.caps)):
            for subject, value in msgspec.to_builtins(values).items():
                if (kind, subject) not in own:
                    writer.correct(kind, subject, value)


def _beside(memory: Path) -> Path:
    return Path(f"{uncompressed(memory)}{SUFFIX}")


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
