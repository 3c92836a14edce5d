"""How hot loops are compiled. Numba checks no bounds, so each kernel's caller owns its inputs.

Numba's cache notices only changes to a kernel's own file. After changing one that others call,
or a record type, delete the *.nbi and *.nbc files under __pycache__.
"""

from collections.abc import Callable
from typing import Any

import numba
import numpy as np

_Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]
_njit: Any = numba.njit

kernel: _Decorator = _njit(cache=True, nogil=True)
# For sums over vectors, which may then be reordered. Never with infinite scores.
vectorised: _Decorator = _njit(cache=True, nogil=True, fastmath=True, error_model="numpy")
# For a kernel that allocates nothing. It skips reference counts, which can outweigh the work.
leaf: _Decorator = _njit(cache=True, nogil=True, _nrt=False)
# The same, for sums over vectors.
vectorised_leaf: _Decorator = _njit(cache=True, nogil=True, fastmath=True, _nrt=False)
inlined: _Decorator = _njit(cache=True, inline="always")

# Widens a narrow or unsigned integer, whose arithmetic would otherwise wrap or turn to floats.
wide: Callable[[Any], int] = np.int64  # type: ignore[assignment]
