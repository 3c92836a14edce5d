"""The cache folder, for what can be made again: the dictionary, the parsers, the starter base."""

import os
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from platformdirs import user_cache_path

from corpora.private import private_folder


def cache_dir() -> Path:
    """The user's cache folder for ebmt, or the one that EBMT_CACHE names."""
    return private_folder(Path(os.environ.get("EBMT_CACHE") or user_cache_path("ebmt")))


def cached_folder(name: str, make: Callable[[Path], Path]) -> Path:
    """The cache's folder `name`, which is made if it is missing. No reader ever sees half of it.

    `make` is given a scratch folder, and returns the folder inside it that is to be kept.
    """
    folder = cache_dir() / name
    if not folder.exists():
        with TemporaryDirectory(dir=folder.parent) as scratch:
            draft = make(Path(scratch))
            try:
                draft.rename(folder)
            except OSError:
                if not folder.exists():  # Otherwise another process won the race, with equal files.
                    raise
    return folder
