"""A disk cache of named arrays, which are made once and memory-mapped from then on."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from alignment.support.cache import cached_folder

Arrays = dict[str, NDArray[Any]]


def cached_arrays(name: str, make: Callable[[], Arrays]) -> Arrays:
    """Map the read-only arrays cached under `name`, making them first if they are not there.

    The name must change whenever `make` would give something else.
    """

    def write(scratch: Path) -> Path:
        (draft := scratch / "arrays").mkdir()
        for key, array in make().items():
            np.save(draft / key, array)
        return draft

    files = cached_folder(name, write).glob("*.npy")
    return {path.stem: np.asarray(np.load(path, mmap_mode="r")) for path in files}
