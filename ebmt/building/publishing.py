"""Publishing a base atomically: it is built as a draft, and then put in place."""

import logging
import secrets
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

from alignment.support.checksum import verified
from corpora.errors import DataError
from storage.base import Base, Damaged, claims_to_be_base, journal_of
from storage.corrections import apply_corrections
from storage.queries.checking import source_is_sound
from storage.queries.reader import Reader
from storage.queries.writer import Writer
from storage.removals import Removals, apply_removals
from storage.rows import Entry
from storage.scratch import scratch_beside


class AlreadyThere(DataError):
    def __init__(self, path: Path) -> None:
        super().__init__(
            f"{path}: already exists. Use another --base, or --force, which replaces it and keeps "
            "the pairs that you added."
        )


@dataclass
class Draft:
    base: Base
    old: Base | None  # The base that it replaces, if that can be read.
    # The old base's pairs that the draft was made from: their ids there, and in the draft.
    inherited: dict[int, int] = field(default_factory=dict)
    files: dict[str, bool] = field(default_factory=dict)  # As the old base had them then.

    def inherit(self, *, only_added: bool) -> dict[int, Entry]:
        """Copy all but the pairs that the user gave the old base, and return those by id."""
        if self.old is None:
            return {}
        with self.old.reading() as reader, self.base.writing() as writer:
            for correction in reader.all_corrections():
                writer.correct(*correction)
            self.files = reader.files()
            writer.note_files(self.files)
            writer.add_unused(p for p in reader.unused().values() if p.added or not only_added)
            return dict(reader.entries(only_added=only_added))


@contextmanager
def publishing(path: Path, *, replace: bool) -> Iterator[Draft]:
    """Yield an empty draft, which becomes the base at `path` if the block ends without an error."""
    try:
        with ExitStack() as stack:
            old = _existing(path, replace, stack)
            build = _build_of(old) if old else None
            scratch = stack.enter_context(scratch_beside(path))
            draft = Draft(stack.enter_context(closing(Base(scratch, is_draft=True))), old)
            yield draft
            draft.base.close()
            if old is None and _take_free_name(scratch, path):
                return
            if old := old or _existing(path, replace, stack):  # One may have appeared meanwhile.
                _overwrite(old, build, draft)
            else:
                if path.exists():
                    shutil.copymode(path, scratch)
                _set_aside(path)
                scratch.replace(path)
    except OSError as error:
        raise DataError(
            f"{path}: cannot write: {error}. Choose a writable folder with free space, and "
            "close any program that has the file open."
        ) from error


def _existing(path: Path, may_replace: bool, stack: ExitStack) -> Base | None:
    """The base at `path`, unless there is none or what a draft takes from it cannot be read."""
    if not path.exists():
        return None
    if not may_replace:
        raise AlreadyThere(path)
    if path.is_file() and not path.stat().st_size:
        return None
    if not claims_to_be_base(path):
        raise DataError(f"{path}: not an example base, so it is not replaced. Use another --base.")
    # A damaged base is closed here, since it will be renamed, and Windows renames no open file.
    with suppress(Damaged), ExitStack() as opened:
        old = opened.enter_context(closing(Base(path)))
        with old.reading() as reader:
            is_sound = _can_be_inherited(reader)
        if is_sound:
            stack.push(opened.pop_all())
            return old
    return None


def _can_be_inherited(reader: Reader) -> bool:
    """Whether the pairs and corrections that a draft takes are sound. Damage may also raise."""
    reader.setting("build"), reader.all_corrections(), reader.files(), reader.unused()
    for _, entry in reader.entries(only_added=True):
        for sentence in entry.sentences:
            verified(sentence.trees)
    return source_is_sound(reader)


def _build_of(base: Base) -> str:
    with base.reading() as reader:
        return reader.setting("build")


def _overwrite(old: Base, build: str | None, draft: Draft) -> None:
    with old.replaced_by(draft.base) as latest, draft.base.writing() as writer:
        # Another build has numbered the pairs anew, so the inherited ids would mean other pairs.
        if draft.inherited and latest.setting("build") != build:
            raise DataError(
                f"{old.path}: another process rebuilt the base meanwhile, and its result stays. "
                "Run the command again."
            )
        _catch_up(writer, latest, draft)


def _take_free_name(scratch: Path, path: Path) -> bool:
    """Hard-link the draft to `path` if that is free. A rename could replace another's new base."""
    if path.exists():
        return False
    journal_of(path).unlink(missing_ok=True)
    try:
        path.resolve().hardlink_to(scratch)
    except OSError:  # The name is taken after all, or this file system has no links.
        return False
    return True


def _set_aside(path: Path) -> None:
    """Move a damaged base aside, since it may hold the only copy of pairs added to it."""
    if path.exists() and path.stat().st_size:
        kept = path.replace(path.with_name(f"{path.name}.damaged-{secrets.token_hex(3)}"))
        logging.getLogger("ebmt").warning(
            "%s was damaged, so any pairs added to it are not in the new base. It is kept as %s.",
            path,
            kept,
        )
    journal_of(path).unlink(missing_ok=True)


def _catch_up(writer: Writer, old: Reader, draft: Draft) -> None:
    """Repeat in the draft what was removed, added or corrected in the old base meanwhile."""
    removals = Removals(old).keys.items() - Removals(writer).keys.items()
    for kind, subject, value in old.all_corrections():
        writer.correct(kind, subject, value)
    apply_removals(writer, [key for _, key in removals])
    files = dict(old.files().items() - draft.files.items())
    writer.remove_origins([origin for origin, is_removed in files.items() if is_removed])
    writer.note_files(files)
    remaining = set(old.pair_ids())
    writer.remove_ids([new for was, new in draft.inherited.items() if was not in remaining])
    _repeat_additions(writer, old, draft.inherited)
    apply_corrections(writer)


def _repeat_additions(writer: Writer, old: Reader, inherited: dict[int, int]) -> None:
    """An inherited pair that was added again has a later date."""
    dates = {number: entry.pair.date for number, entry in writer.entries(only_added=True)}
    added = dict(old.entries(only_added=True))
    for was, new in inherited.items():
        if was in added and new in dates and added[was].pair.date > dates[new]:
            writer.update(new, added[was].pair)
    writer.add([entry for identifier, entry in added.items() if identifier not in inherited])
    writer.add_unused(pair for pair in old.unused().values() if pair.added)
