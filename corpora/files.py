"""Open a user's file, compressed or not, and say plainly why that failed."""

import bz2
import gzip
import io
import lzma
import re
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import IO, Any, TypeVar
from zipfile import ZipFile

from corpora.errors import DataError

Setting = TypeVar("Setting")
Encodings = str | Mapping[Any, str]  # One for all text files, or by path: see `for_file`.

OTHER_FILES = "*"
UTF_8 = "utf-8-sig"
MAX_LINE = 1_000_000  # Characters. A whole novel chapter on one line is a tenth of this.
MAX_UNPACKED = 2**30  # Bytes, of a Word document or a workbook.

_LINES_JUDGED = 100
_DECOMPRESSORS: dict[str, Callable[..., Any]] = {
    ".gz": gzip.open,
    ".xz": lzma.open,
    ".bz2": bz2.open,
}
_UNDECODED = re.compile("[\udc80-\udcff]")


def uncompressed(path: Path) -> Path:
    """The name without its .gz, .xz or .bz2."""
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
    """Refuse a ZIP bomb, by the sizes that its members declare: `zipfile` reads no more."""
    if sum(member.file_size for member in package.infolist()) > MAX_UNPACKED:
        raise DataError(f"{path}: unpacks to over 1 GiB. Split it into smaller files.")


def for_file(setting: Setting | Mapping[Any, Setting], path: Path, default: Setting) -> Setting:
    """A setting's value for one file.

    A mapping gives values by file or folder, of which the nearest counts, and by "*" for the rest.
    """
    if not isinstance(setting, Mapping):
        return setting
    if missing := [name for name in setting if name != OTHER_FILES and not Path(name).exists()]:
        raise DataError(f"{missing[0]}: no such file or folder. Check the path before the =.")
    values = {Path(name).resolve(): setting[name] for name in setting if name != OTHER_FILES}
    places = path.resolve(), *path.parent.resolve().joinpath(path.name).parents
    return next((values[at] for at in places if at in values), setting.get(OTHER_FILES, default))


def read_lines(path: Path, encoding: Encodings) -> Iterator[str]:
    """Stream the lines of a text file, each with its own line ending."""
    with open_bytes(path) as stream:
        yield from decode_lines(stream, path, for_file(encoding, path, UTF_8))


def read_text(path: Path, encoding: str) -> str:
    """A whole text file. Its lines may be of any length, as in minified JSON or HTML."""
    with open_bytes(path) as stream:
        return "".join(_decoded(stream, path, encoding))


def decode_lines(stream: IO[bytes], name: Path | str, encoding: str) -> Iterator[str]:
    """Decode the lines of an open stream, which errors call by `name`."""
    for number, line in enumerate(_decoded(stream, name, encoding), 1):
        if len(line) > MAX_LINE:
            raise DataError(
                f"{name}:{number}: the line is over {MAX_LINE:,} characters long. Split it."
            )
        yield line


def _decoded(stream: IO[bytes], name: Path | str, encoding: str) -> Iterator[str]:
    """The lines of a stream. One that is over `MAX_LINE` comes in pieces."""
    number = 1
    try:
        # Bad bytes are let through as surrogates, so that the error can name their line.
        text = io.TextIOWrapper(stream, encoding, "surrogateescape", newline="")
        for line in _lines(text):
            if _UNDECODED.search(line):
                raise UnicodeError
            yield line
            number += line.endswith(("\n", "\r"))
    except UnicodeError as error:
        raise DataError(
            f"{name}:{number}: this is not {encoding.removesuffix('-sig')} text. Name its encoding "
            "with --encoding, such as cp932 for Shift_JIS or utf-16 for Excel's Unicode Text."
        ) from error
    except LookupError as error:
        raise DataError(
            f"{name}: unknown encoding {encoding!r}. Give --encoding a name such as cp932."
        ) from error


def _lines(text: IO[str]) -> Iterator[str]:
    """Split at LF and CRLF, and at a lone CR only in a text whose lines mostly end so.

    Elsewhere it is a stray, and would cut a row short or shift all the lines after it.
    """
    pieces = iter(partial(text.readline, MAX_LINE + 1), "")
    head, is_live = [], not text.seekable()
    for piece in islice(pieces, _LINES_JUDGED):
        head.append(piece)
        if is_live and piece.endswith("\n"):  # The next line may wait for the answer to this one.
            yield from _with_strays(chain(head, pieces))
            return
    endings = Counter(piece[-1] for piece in head)
    pieces = chain(head, pieces)
    yield from pieces if endings["\r"] > endings["\n"] else _with_strays(pieces)


def _with_strays(pieces: Iterable[str]) -> Iterator[str]:
    """Join each piece that ends in a lone CR to the next."""
    line = ""
    for piece in pieces:
        line += piece
        if not piece.endswith("\r") or len(line) > MAX_LINE:
            yield line
            line = ""
    if line:
        yield line
