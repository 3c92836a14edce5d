"""A disk cache of named arrays, which are made once and memory-mapped from then on."""

from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from numpy.typing import NDArray

from alignment.support.cache import cache_dir

Arrays = dict[str, NDArray[Any]]


def cached_arrays(name: str, make: Callable[[], Arrays]) -> Arrays:
    """Map the read-only arrays cached under `name`, making them first if they are not there.

    The name must change whenever `make` would give something else.
    """
    folder = cache_dir() / name
    if not folder.exists():
        _publish(make(), folder)
    return {path.stem: np.asarray(np.load(path, mmap_mode="r")) for path in folder.glob("*.npy")}


def _publish(arrays: Arrays, folder: Path) -> None:
    """Write elsewhere and rename, so that no reader ever sees half of the files."""
    with TemporaryDirectory(dir=folder.parent) as scratch:
        draft = Path(scratch, folder.name)
        draft.mkdir()
        for key, array in arrays.items():
            np.save(draft / key, array)
        try:
            draft.rename(folder)
        except OSError:
            if not folder.exists():  # Otherwise another process won the race, with equal arrays.
                raise
