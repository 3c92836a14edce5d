"""Opening a base, and the transactions through which it is read and changed."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from json import JSONDecodeError
from pathlib import Path, PurePath
from typing import Self
from urllib.parse import quote

from sqlalchemy import Connection, create_engine, event
from sqlalchemy.exc import DBAPIError
from sqlalchemy.pool import ConnectionPoolEntry, QueuePool

from alignment.support.checksum import Corrupt
from corpora.errors import DataError
from corpora.private import FILE_MODE
from storage import schema
from storage.queries.checking import SYMPTOMS, file_is_sound
from storage.queries.reader import Reader
from storage.queries.writer import Writer

_PATIENCE = 120  # Seconds to wait for another process's transaction.
_NONSENSE = "", "SQLITE_ERROR"  # Text that is not UTF-8; a table or column that is not there.
_REMEDIES = {
    "SQLITE_NOTADB": "not an example base. Make one with `ebmt build`.",
    "SQLITE_FULL": "the disk is full; nothing was changed. Free some space and try again.",
    "SQLITE_IOERR": "the disk failed or has no room. Check it and any quota, and try again.",
    "SQLITE_BUSY": "another process has kept the base locked. Try again when it ends.",
    "SQLITE_READONLY": "the base or its folder is read-only. Copy it to a writable folder.",
    "SQLITE_CANTOPEN": "cannot open the base. Check the path and its permissions.",
}


class Damaged(DataError):
    """A damaged base. The only argument is its path, so it can cross from a worker process."""

    def __str__(self) -> str:
        path = super().__str__()
        return f"{path}: the base is damaged or cut short. `ebmt check` tells how to mend it."


class Base:
    """An example base. Threads and processes may use one file at the same time."""

    def __init__(self, path: Path, *, is_draft: bool = False) -> None:
        self.path = path
        self._is_draft = is_draft
        if not is_draft and not path.is_file():
            raise DataError(f"{path}: no such base. Make one with `ebmt build`.")
        if is_draft:  # SQLite gives a journal the mode of its base.
            path.touch(FILE_MODE)
        self._engine = create_engine(
            "sqlite://", creator=self._connect, poolclass=QueuePool, max_overflow=-1
        )
        event.listen(self._engine, "before_cursor_execute", _note_cursor)
        event.listen(self._engine, "reset", _close_cursors)
        try:
            self._prepare()
        except BaseException:
            self.close()  # Windows can neither rename nor delete a file that is open.
            raise

    def _prepare(self) -> None:
        """Give a draft its tables, and bring an older base up to this format."""
        if self._is_draft:
            with self._transaction("BEGIN") as connection:
                schema.metadata.create_all(connection)
                connection.exec_driver_sql(f"PRAGMA application_id = {schema.APPLICATION_ID}")
                connection.exec_driver_sql(f"PRAGMA user_version = {schema.FORMAT_VERSION}")
        self._refuse_newer(version := self._format())
        if version < schema.FORMAT_VERSION:
            self._migrate(version)

    @contextmanager
    def reading(self) -> Iterator[Reader]:
        """A read transaction. Writers wait for it to end, so keep it short."""
        with self._current("BEGIN") as connection:
            yield Reader(connection)

    @contextmanager
    def writing(self) -> Iterator[Writer]:
        """A write transaction: its changes are made all together or not at all."""
        with self._current("BEGIN IMMEDIATE") as connection:
            yield Writer(connection)

    @contextmanager
    def replaced_by(self, draft: "Base") -> Iterator[Reader]:
        """Lock this base, yield a last view of it, then overwrite it in one transaction.

        Unlike a rename, this is safe while other processes have the file open.
        """
        with self._explained(), self._engine.connect() as connection:
            try:
                connection.exec_driver_sql("BEGIN EXCLUSIVE")
                connection.exec_driver_sql("PRAGMA locking_mode = EXCLUSIVE")  # Outlasts commit.
                self._refuse_newer(_pragma(connection, "user_version"))
                yield Reader(connection)
                connection.commit()
                with draft._engine.connect() as source:
                    _driver(source).backup(_driver(connection))
            finally:
                connection.invalidate()  # Closing it gives the lock up.

    def close(self) -> None:
        self._engine.dispose()

    def _connect(self) -> sqlite3.Connection:
        connection = sqlite3.connect(
            self.path, _PATIENCE, isolation_level=None, check_same_thread=False
        )
        connection.execute("PRAGMA foreign_keys = ON")
        connection.execute("PRAGMA secure_delete = ON")
        connection.execute("PRAGMA trusted_schema = OFF")
        connection.execute("PRAGMA cache_size = -32000")
        if self._is_draft:  # Nothing else sees a draft, and a failed one is thrown away.
            connection.execute("PRAGMA journal_mode = MEMORY")
        return connection

    def _format(self) -> int:
        """The file's format, once it is known to be a base and not cut short."""
        with self._transaction("BEGIN") as connection:
            application, version, page_size = (
                _pragma(connection, name)
                for name in ("application_id", "user_version", "page_size")
            )
            is_cut = self.path.stat().st_size % page_size  # SQLite pads a last page with zeros.
        if application != schema.APPLICATION_ID:
            raise DataError(f"{self.path}: {_REMEDIES['SQLITE_NOTADB']}")
        if is_cut:
            raise Damaged(self.path)
        return version

    def _refuse_newer(self, version: int) -> None:
        if version > schema.FORMAT_VERSION:
            raise DataError(
                f"{self.path}: the base has format {version}, and this ebmt reads up to "
                f"{schema.FORMAT_VERSION}. Upgrade ebmt."
            )

    def _migrate(self, version: int) -> None:
        from storage import migrations

        if version not in migrations.formats():
            raise DataError(
                f"{self.path}: the base has format {version}, which no release reads. Export its "
                "pairs with the ebmt that made it, and build from them under another name."
            )
        with self._explained(), self._engine.connect() as connection:
            try:
                connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
                connection.exec_driver_sql("BEGIN IMMEDIATE")
                if _pragma(connection, "user_version") == version:  # Or another process was first.
                    migrations.upgrade(connection, version)
                connection.commit()
            finally:
                connection.invalidate()  # Never to be used again without its foreign keys.

    @contextmanager
    def _current(self, begin: str) -> Iterator[Connection]:
        """A transaction, unless a newer ebmt has migrated the base since it was opened."""
        with self._transaction(begin) as connection:
            self._refuse_newer(_pragma(connection, "user_version"))
            try:
                yield connection
            except SYMPTOMS as error:  # A damaged index hides rows, and SQLite does not notice.
                if file_is_sound(Reader(connection)):
                    raise
                raise Damaged(self.path) from error

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[Connection]:
        with self._explained(), self._engine.connect() as connection:
            connection.exec_driver_sql(begin)
            yield connection
            connection.commit()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (Corrupt, JSONDecodeError, UnicodeDecodeError) as error:
            raise Damaged(self.path) from error
        except (DBAPIError, sqlite3.Error) as error:
            cause = getattr(error, "orig", error)
            name = "_".join(getattr(cause, "sqlite_errorname", "").split("_")[:2])
            is_nonsense = isinstance(cause, sqlite3.OperationalError) and name in _NONSENSE
            if name == "SQLITE_CORRUPT" or is_nonsense:
                raise Damaged(self.path) from error
            fallback = f"cannot use the base ({cause}). Check the disk, or build it again."
            raise DataError(f"{self.path}: {_REMEDIES.get(name, fallback)}") from error


class BaseHolder:
    """Keeps a base open until it is closed, or its `with` block ends."""

    base: Base

    def close(self) -> None:
        self.base.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def claims_to_be_base(path: Path) -> bool:
    """Whether a file's header marks it as a base, damaged or not.

    SQLite reads it, because closing the file any other way would drop this process's locks on it.
    """
    if not path.is_file():
        return False
    try:
        with closing(sqlite3.connect(immutable_uri(path.resolve()), uri=True)) as peek:
            peek.execute("PRAGMA writable_schema = ON")  # Which overlooks missing pages.
            return peek.execute("PRAGMA application_id").fetchone()[0] == schema.APPLICATION_ID
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorname.startswith(("SQLITE_CANTOPEN", "SQLITE_IOERR")):
            raise DataError(
                f"{path}: cannot read it to see whether it is a base. Check its permissions, and "
                "close any program that has it open."
            ) from error
        return False


def immutable_uri(path: PurePath) -> str:
    """SQLite's URI for reading a file without locks.

    The whole path is escaped: `Path.as_uri` makes a UNC path's server a host, which SQLite refuses.
    """
    return f"file:{quote(os.fsencode(path), safe='')}?immutable=1"


def journal_of(path: Path) -> Path:
    """The path of a base's rollback journal, which is valid for that one file only."""
    return path.with_name(f"{path.name}-journal")


def refuse_as_output(path: Path) -> None:
    if claims_to_be_base(path):
        raise DataError(f"{path}: this is an example base. Give the output another name.")


def _note_cursor(connection: Connection, cursor: sqlite3.Cursor, *_: object) -> None:
    connection.info.setdefault("cursors", []).append(cursor)


def _close_cursors(_raw: object, pooled: ConnectionPoolEntry | None, _state: object) -> None:
    """Close a connection's cursors, or a half-read query would keep the file locked."""
    for cursor in pooled.info.pop("cursors", ()) if pooled else ():
        cursor.close()


def _pragma(connection: Connection, name: str) -> int:
    return _driver(connection).execute(f"PRAGMA {name}").fetchone()[0]


def _driver(connection: Connection) -> sqlite3.Connection:
    driver = connection.connection.driver_connection
    assert driver is not None
    return driver
