"""Folders for drafts, which do not pile up when their process is killed."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory


@contextmanager
def scratch_beside(path: Path) -> Iterator[Path]:
    """Yield a path of the same name in a hidden folder, which goes at the end.

    Earlier ones that no process holds go first: they may be large, and may hold removed pairs.
    """
    prefix = f".{path.name}.draft-"
    for folder in path.parent.iterdir():
        if folder.name.startswith(prefix) and (folder / path.name).exists():
            with suppress(sqlite3.Error):
                with _held(folder / path.name):
                    pass  # Its process is gone. Windows cannot delete the lock while it is held.
                shutil.rmtree(folder, ignore_errors=True)
    scratch = TemporaryDirectory(prefix=prefix, dir=path.parent, ignore_cleanup_errors=True)
    with scratch as name, _held(Path(name, path.name)):
        yield Path(name, path.name)


@contextmanager
def _held(path: Path) -> Iterator[None]:
    """Hold a file lock that ends with its process, on any system. Fail at once if it is taken."""
    with closing(sqlite3.connect(f"{path}.lock", 0, isolation_level=None)) as lock:
        lock.execute("PRAGMA journal_mode = OFF")  # So that it needs no room on the disk.
        lock.execute("BEGIN EXCLUSIVE")
        yield
