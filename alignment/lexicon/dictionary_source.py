"""The SQLite database of JMdict and JMnedict, which hatch_build.py packs into ebmt's wheel."""

import lzma
import shutil
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import cache
from importlib.resources import files
from pathlib import Path

from alignment.support.cache import cached_folder
from corpora.errors import DataError

EDITION = "jamdict-data-1.5"
_PACKAGE, _DATABASE = "ebmt_edrdg", "jamdict.db"

Query = Callable[[str], Iterator[tuple]]


@contextmanager
def source_database() -> Iterator[Query]:
    """Yield a function that runs SQL. Its first call unpacks the database, which goes at the end.

    It takes 325 MB, so it lies under a fixed name: the next run clears what a killed one left.
    """

    @cache
    def database() -> sqlite3.Connection:
        folder = cached_folder(f"unpacked-{EDITION}", _unpack)
        stack.callback(shutil.rmtree, folder, ignore_errors=True)
        connection = stack.enter_context(closing(sqlite3.connect(folder / _DATABASE)))
        connection.execute("BEGIN")  # One lock for all the queries.
        return connection

    with ExitStack() as stack:
        yield lambda sql: database().execute(sql)


def _unpack(scratch: Path) -> Path:
    try:
        packed = files(_PACKAGE) / f"{_DATABASE}.xz"
    except ModuleNotFoundError as error:
        raise DataError(
            "the dictionary is not installed. Install ebmt again: pip install --force-reinstall ."
        ) from error
    (folder := scratch / EDITION).mkdir()
    with packed.open("rb") as raw, lzma.open(raw) as source, (folder / _DATABASE).open("wb") as out:
        shutil.copyfileobj(source, out)
    return folder
