"""Verifying a base: all of it is read, and what is wrong is named with the way to mend it."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from alignment.parsers import parser_versions
from corpora.errors import DataError
from ebmt.backgrounds import background_of
from ebmt.bases.checking import derived, source
from ebmt.runtime.locations import PathLike
from ebmt.runtime.progress import Progress, silent
from ebmt.starter import base_to_read
from storage.base import Base, Damaged
from storage.queries.checking import SYMPTOMS, file_is_sound
from storage.queries.reader import Reader

_RESTORE = "Restore a copy, or use `ebmt build --force`, which sets this file aside."
_EXPORT = "Restore a copy, or save the pairs with `ebmt export` and build a new base from them."
_REBUILD = "Your pairs are whole: `ebmt rebuild` mends it."
# What a user cannot make again comes first, since the later remedy depends on it.
_PARTS: list[tuple[str, Callable[[Reader], bool], str]] = [
    ("pairs, corrections or settings", source.is_sound, _EXPORT),
    ("pages", file_is_sound, _REBUILD),
    ("models", derived.models_are_sound, _REBUILD),
    ("examples", derived.examples_are_sound, _REBUILD),
    ("encoded sentences", derived.encodings_are_sound, _REBUILD),
    ("CAPs", derived.caps_are_sound, _REBUILD),
]
_FAULTS = Damaged, *SYMPTOMS


def check(base: PathLike | None = None, *, progress: Progress = silent) -> list[str]:
    """Raise `DataError` unless the base is sound. Returns notes on what could be better."""
    path = base_to_read(base, progress)
    with _explained(path, "the base is damaged or cut short", _RESTORE):
        opened = Base(path)
    with closing(opened):
        advance = progress("Checking")
        for name, is_sound, remedy in _PARTS:
            with _explained(path, f"its {name} are damaged", remedy), opened.reading() as reader:
                if not is_sound(reader):
                    raise Damaged(path)
            advance(1 / len(_PARTS))
        with opened.reading() as reader:
            notes = _other_parsers(reader.setting("versions"))
        if (background := background_of(opened, progress)) and background.is_missing:
            notes.append(f"But {background.how_to_get}")
        return notes


@contextmanager
def _explained(path: Path, cause: str, remedy: str) -> Iterator[None]:
    try:
        yield
    except _FAULTS as error:
        raise DataError(f"{path}: {cause}. {remedy}") from error


def _other_parsers(made_with: dict[str, str]) -> list[str]:
    return [
        f"Its pairs were parsed with {name} {made_with.get(name)}, and this is {version}. "
        "It works, but more examples will match after `ebmt export` and a new `ebmt build`."
        for name, version in parser_versions().items()
        if made_with.get(name) != version
    ]
