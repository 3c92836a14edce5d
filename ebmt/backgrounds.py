"""Choosing a background by name, and keeping a copy of it in the data folder."""

import os
from contextlib import closing, suppress
from hashlib import blake2b
from pathlib import Path

from corpora.errors import DataError
from corpora.private import private_folder
from ebmt.building.publishing import AlreadyThere, publishing
from ebmt.models.background import GENERAL, NONE, STARTER, Background
from ebmt.runtime.locations import PathLike, general_background
from ebmt.runtime.progress import Progress
from ebmt.starter import starter_base
from storage.base import Base


def background_named(name: PathLike | None, progress: Progress) -> Background | None:
    """The default is what EBMT_BACKGROUND names, or `general` once fetched, or else `starter`."""
    general = general_background()
    name = name or os.environ.get("EBMT_BACKGROUND") or (GENERAL if general else STARTER)
    if name == NONE:
        return None
    if name == GENERAL:
        if general is None:
            raise DataError("the general background is not here yet. Run `ebmt get general`.")
        return Background(GENERAL, general.stem)
    path = starter_base(progress) if name == STARTER else Path(name)
    if not path.exists():
        raise DataError(f"{path}: no such background. Name none, starter, general or a base.")
    background = Background(os.fspath(name), content_of(path))
    _copy_base(path, background.path)  # So that later changes to it change no other base.
    return background


def background_of(base: Base, progress: Progress) -> Background | None:
    """A base's background. If that is missing but is this machine's starter, it is installed."""
    with base.reading() as reader:
        background = Background.of(reader)
    if background and background.is_missing and background.name == STARTER:
        starter = starter_base(progress)
        if content_of(starter) == background.content:
            _copy_base(starter, background.path)
    return background


def opened_background(base: Base, progress: Progress) -> Base | None:
    """A base's background, for a caller who has asked for its pairs and will close it."""
    background = background_of(base, progress)
    if background and background.is_missing:
        raise DataError(f"{base.path}: {background.how_to_get}")
    return background and Base(background.path)


def content_of(path: Path) -> str:
    """The hash by which other bases name this one as their background."""
    with closing(Base(path)) as base, base.reading() as reader:
        if reader.sentence_ids(after=reader.setting("last_built")) or reader.removed():
            raise DataError(
                f"{path}: has changed since it was built. Run `ebmt rebuild --base {path}` "
                "first, so that the background has all its pairs."
            )
        content = blake2b(reader.model("vocabulary")["words"].tobytes(), digest_size=10)
        for pair in reader.all_pairs():
            content.update(f"{pair.japanese}\0{pair.english}\0".encode(errors="replace"))
    return content.hexdigest()


def start_over(name: str, target: Path, progress: Progress) -> None:
    """Make a base with no pairs over a background, unless there is a file at `target`."""
    from ebmt.building.starting_point import store_unchanged

    background = background_named(name, progress)
    assert background is not None
    private_folder(target.parent)
    with suppress(AlreadyThere), publishing(target, replace=False) as draft:
        store_unchanged(draft.base, background)


def _copy_base(source: Path, target: Path) -> None:
    """Copy a base, even one in use. If there is a file at `target` already, that stays."""
    private_folder(target.parent)
    with (
        suppress(AlreadyThere),
        publishing(target, replace=False) as draft,
        closing(Base(source)) as base,
        draft.base.replaced_by(base),
    ):
        pass  # Entering and leaving these has made the copy.
