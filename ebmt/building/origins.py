"""Which of a base's source files a path means."""

from collections.abc import Collection, Iterable
from pathlib import Path

from corpora.errors import DataError
from storage.rows import origin_of


def origin_named(file: Path, origins: Collection[str]) -> list[str]:
    """The origins that are this file. If there is no such file, the end of a path will do."""
    if origin_of(file) in origins:
        return [origin_of(file)]
    if same := [name for name in origins if _is_same(file, name)]:
        return same
    alike = [name for name in origins if Path(name).parts[-len(file.parts) :] == file.parts]
    if len(alike) > 1:
        raise DataError(f"{file}: could be {' or '.join(alike)}. Give the whole name.")
    if alike and file.exists():
        raise DataError(
            f"{file}: the base has no pairs from this file, but has some from {alike[0]}. "
            "If you mean that one, give its whole name."
        )
    return alike


def refuse_as_export(file: Path, sources: Iterable[str]) -> None:
    """A source file may hold more than the base has of it, and may have moved with its folder."""

    def has_moved_here(name: str) -> bool:
        source = Path(name)
        return source.name == file.name and not (source.is_absolute() and source.exists())

    if file.is_file() and any(_is_same(file, name) or has_moved_here(name) for name in sources):
        raise DataError(
            f"{file}: the base was made from this file. "
            "Give the export another name, or replace the file with --force."
        )


def _is_same(file: Path, origin: str) -> bool:
    """Also by a link or in another case. Format 2 has relative origins, as they were typed."""
    try:
        return file.samefile(origin)
    except OSError:
        return origin_of(file) == origin_of(origin)
