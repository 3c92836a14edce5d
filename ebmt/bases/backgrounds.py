"""Choosing a background by name, and keeping a copy of it in the data folder."""

import os
from contextlib import closing, suppress
from hashlib import blake2b
from pathlib import Path

from corpora.errors import DataError
from corpora.private import private_folder
from ebmt.building.publishing import AlreadyThere, publishing
from ebmt.models.background import Background
from ebmt.runtime.locations import PathLike, backgrounds_folder, general_background
from ebmt.runtime.progress import Progress
from ebmt.starter import starter_base
from storage.base import Base

NONE, STARTER, GENERAL = "none", "starter", "general"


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
    return installed(starter_base(progress) if name == STARTER else Path(name), os.fspath(name))


def installed(path: Path, name: str) -> Background:
    """A base as a background. It is copied, so that later changes to it change no other base."""
    with closing(Base(path)) as base:
        with base.reading() as reader:
            if reader.sentence_ids(after=reader.setting("last_built")) or reader.removed():
                raise DataError(
                    f"{path}: has changed since it was built. Run `ebmt rebuild --base {path}` "
                    "first, so that the background has all its pairs."
                )
            content = blake2b(reader.model("vocabulary")["words"].tobytes(), digest_size=10)
            for pair in reader.all_pairs():
                content.update(f"{pair.japanese}\0{pair.english}\0".encode(errors="replace"))
        background = Background(name, content.hexdigest())
        private_folder(backgrounds_folder())
        with (
            suppress(AlreadyThere),
            publishing(background.path, replace=False) as draft,
            draft.base.replaced_by(base),
        ):
            pass  # Entering and leaving these has made the copy.
    return background
