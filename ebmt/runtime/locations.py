"""Where the user's own files are kept."""

import os
from collections.abc import Iterable
from pathlib import Path

from platformdirs import user_data_path

PathLike = str | os.PathLike[str]


def as_paths(given: PathLike | Iterable[PathLike]) -> list[Path]:
    """One path or several, as a list."""
    return [Path(given)] if isinstance(given, str | os.PathLike) else list(map(Path, given))


def own_base() -> Path:
    """Where the user's own base is, or would be. EBMT_BASE names another place."""
    return Path(os.environ.get("EBMT_BASE") or data_folder() / "base.ebmt")


def backgrounds_folder() -> Path:
    """Where backgrounds are kept: with the user's data, which no upgrade clears."""
    return data_folder() / "backgrounds"


def data_folder() -> Path:
    """The user's data folder for ebmt, or the one that EBMT_DATA names."""
    return Path(os.environ.get("EBMT_DATA") or user_data_path("ebmt"))


def general_pointer() -> Path:
    """The file in which `ebmt get general` leaves the general background's file name."""
    return backgrounds_folder() / "general"


def general_background() -> Path | None:
    """The general background, if it has been fetched."""
    named = general_pointer()
    path = named.with_name(named.read_text("utf-8").strip()) if named.exists() else None
    return path if path and path.exists() else None
