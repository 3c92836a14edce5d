"""Where the user's own files are kept."""

import os
from pathlib import Path

from platformdirs import user_data_path

PathLike = str | os.PathLike[str]


def own_base() -> Path:
    """Where the user's own base is, or would be. EBMT_BASE names another place."""
    return Path(os.environ.get("EBMT_BASE") or user_data_path("ebmt") / "base.ebmt")
