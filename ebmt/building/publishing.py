"""A base appears whole or not at all: it is built as a draft, and then put in place."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

from corpora.errors import DataError
from storage.base import Base, claims_to_be_base
from storage.reader import Reader
from storage.writer import Writer


class AlreadyThere(DataError):
    def __init__(self, path: Path) -> None:
        super().__init__(f"{path}: already exists. Use --force to replace it, or another --base.")


@dataclass
class Draft:
    base: Base
    old: Base | None  # The base that it replaces, if that can be read.
    # The old base's pairs that the draft was made from: their ids there, and in the draft.
    inherited: dict[int, int] = field(default_factory=dict)


@contextmanager
def publishing(path: Path, *, replace: bool) -> Iterator[Draft]:
    """Yield an empty draft, which becomes the base at `path` if the block ends without an error."""
    old = _existing(path, replace)
    try:
        with (
            TemporaryDirectory(prefix=f".{path.name}.draft-", dir=path.parent) as scratch,
            closing(Base(Path(scratch, path.name), is_draft=True)) as base,
        ):
            draft = Draft(base, old)
            yield draft
            if old is not None:
                with old.replaced_by(base) as latest, base.writing() as writer:
                    _catch_up(writer, latest, draft.inherited)
            elif path.exists() and not replace:
                raise AlreadyThere(path)
            else:
                base.close()
                base.path.replace(path)
    except OSError as error:
        raise DataError(
            f"{path}: cannot write: {error.strerror or error}. "
            "Choose a writable folder with free space."
        ) from error
    finally:
        if old is not None:
            old.close()


def _existing(path: Path, may_replace: bool) -> Base | None:
    if not path.exists():
        return None
    if not may_replace:
        raise AlreadyThere(path)
    if not claims_to_be_base(path):
        raise DataError(f"{path}: not an example base, so it is not replaced. Use another --base.")
    return Base(path)


def _catch_up(writer: Writer, old: Reader, inherited: dict[int, int]) -> None:
    """Repeat in the draft what was added, removed or corrected in the old base meanwhile."""
    remaining = set(old.pair_ids())
    writer.remove_ids([new for was, new in inherited.items() if was not in remaining])
    added = old.entries(only_added=True)
    writer.add([entry for identifier, entry in added if identifier not in inherited])
    for kind, subject, value in old.all_corrections():
        writer.correct(kind, subject, value)
