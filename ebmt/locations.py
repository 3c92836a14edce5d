"""Which base is meant when none is named."""

import os
from pathlib import Path

from platformdirs import user_data_path

from ebmt.progress import Progress, silent

PathLike = str | os.PathLike[str]


def own_base() -> Path:
    """Where the user's own base is, or would be. EBMT_BASE names another place."""
    return Path(os.environ.get("EBMT_BASE") or user_data_path("ebmt") / "base.ebmt")


def base_to_read(named: PathLike | None, progress: Progress = silent) -> Path:
    """The named base, or the user's own, or else the starter base, which is built on first use."""
    if named is not None:
        return Path(named)
    if own_base().exists():
        return own_base()
    from ebmt.starter import starter_base

    return starter_base(progress)
