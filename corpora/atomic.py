"""Write a file whole or not at all."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from corpora.errors import DataError
from corpora.private import FILE_MODE


@contextmanager
def atomic_write(path: Path, mode: int = 0o666) -> Iterator[BinaryIO]:
    """Yield a stream whose bytes replace `path` only if the block ends without an error.

    A new file gets `mode`, less the umask. One that is replaced keeps its own.
    """
    try:
        if path.exists() and not path.is_file():  # A pipe or device must not be renamed over.
            with path.open("wb") as stream:
                yield stream
        else:
            yield from _replace(path.resolve(), mode)
    except OSError as error:
        raise DataError(
            f"{path}: cannot write: {error.strerror or error}. "
            "Choose a file in a writable folder with free space."
        ) from error


def _replace(path: Path, mode: int) -> Iterator[BinaryIO]:
    partial = path.with_name(f".{secrets.token_hex(6)}.partial")
    mode = FILE_MODE if path.exists() else mode  # Until it has been given the old file's.
    try:
        with open(partial, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as stream:
            if path.exists():
                shutil.copymode(path, partial)
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
