"""The cache folder, for what can be made again: the dictionary, the parsers, the starter base."""

import os
from pathlib import Path

from platformdirs import user_cache_path


def cache_dir() -> Path:
    """The user's cache folder for ebmt, or the one that EBMT_CACHE names."""
    folder = Path(os.environ.get("EBMT_CACHE") or user_cache_path("ebmt"))
    folder.mkdir(parents=True, exist_ok=True)
    return folder
