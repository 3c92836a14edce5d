"""Open a user's file, compressed or not, and say plainly why that failed."""

import gzip
import io
import lzma
import re
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any
from zipfile import ZipFile

from corpora.errors import DataError

MAX_LINE = 1_000_000  # Characters. A whole novel chapter on one line is a tenth of this.
MAX_UNPACKED = 2**30  # Bytes, of a Word document or a workbook.

_DECOMPRESSORS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".xz": lzma.open}
_UNDECODED = re.compile("[\udc80-\udcff]")


def uncompressed(path: Path) -> Path:
    """The name without its .gz or .xz."""
    return path.with_suffix("") if path.suffix.lower() in _DECOMPRESSORS else path


def format_of(path: Path) -> str:
    """The suffix that names the format: ".tsv" for train.TSV.xz."""
    return uncompressed(path).suffix.lower()


@contextmanager
def open_bytes(path: Path) -> Iterator[IO[bytes]]:
    """Open for reading, decompressing by suffix."""
    try:
        with _DECOMPRESSORS.get(path.suffix.lower(), open)(path, "rb") as stream:
            yield stream
    except (OSError, EOFError, lzma.LZMAError, zlib.error) as error:
        cause = getattr(error, "strerror", None) or error
        raise DataError(
            f"{path}: cannot read: {cause}. Check the path, and that the file is whole."
        ) from error


def check_unpacked_size(path: Path, package: ZipFile) -> None:
    """By what the members declare, beyond which `zipfile` reads nothing."""
    if sum(member.file_size for member in package.infolist()) > MAX_UNPACKED:
        raise DataError(f"{path}: unpacks to over 1 GiB. Split it into smaller files.")


def read_lines(path: Path, encoding: str, *, newline: str = "") -> Iterator[str]:
    """Stream the lines of a text file, each with its own line ending.

    `newline` is as for `open`. Where lines must match another file's, give a line feed: a stray
    carriage return would otherwise shift all the rest.
    """
    with open_bytes(path) as stream:
        yield from decode_lines(stream, path, encoding, newline=newline)


def decode_lines(
    stream: IO[bytes], name: Path | str, encoding: str, *, newline: str
) -> Iterator[str]:
    """The same from an open stream, which errors call by `name`."""
    number = 1
    try:
        # Bad bytes are let through as surrogates, so that the error can name their line.
        text = io.TextIOWrapper(stream, encoding, "surrogateescape", newline)
        while line := text.readline(MAX_LINE + 1):
            if _UNDECODED.search(line):
                raise UnicodeError
            if len(line) > MAX_LINE:
                raise DataError(
                    f"{name}:{number}: the line is over {MAX_LINE:,} characters long. Split it."
                )
            yield line
            number += 1
    except UnicodeError as error:
        raise DataError(
            f"{name}:{number}: this is not {encoding.removesuffix('-sig')} text. Name its encoding "
            "with --encoding, such as cp932 for Shift_JIS or utf-16 for Excel's Unicode Text."
        ) from error
    except LookupError as error:
        raise DataError(
            f"{name}: unknown encoding {encoding!r}. Give --encoding a name such as cp932."
        ) from error
