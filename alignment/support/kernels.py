"""Decorators that compile hot loops with numba. No bounds are checked: callers own their inputs.

They are `njit(cache=True)` with the three subclasses below, which is why numba's version is pinned.
Numba's public cache would add half a second to every start, and its one setting for what makes
code stale holds for the whole process, a host program's functions included.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numba import config, types
from numba.core.caching import CompileResultCacheImpl, FunctionCache
from numba.core.registry import CPUDispatcher
from numba.core.runtime import rtsys

from alignment.support.sources import source_stamp

_Function = Callable[..., Any]


class _Serialiser(CompileResultCacheImpl):
    """Saves a kernel without the empty environments of the built-ins that it calls."""

    def reduce(self, cres: Any) -> Any:
        """Loading each of them would import its module, and so numba's whole compiler."""
        *parts, environments = super().reduce(cres)
        return *parts, tuple(each for each in environments if each.consts)


class _Cache(FunctionCache):
    """A kernel's disk cache, which loads without the compiler and never serves stale code."""

    _impl_class = _Serialiser

    def __init__(self, function: _Function) -> None:
        """Numba watches only a kernel's own file, yet compiles in what that file imports."""
        super().__init__(function)
        own, imported = self._cache_file._source_stamp, source_stamp(function.__module__)
        checks_bounds = config.BOUNDSCHECK  # type: ignore[attr-defined]
        self._cache_file._source_stamp = own, imported, checks_bounds

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        """Numba would first import all that its compiler needs, SciPy included."""
        rtsys.initialize(target_context)
        with self._guard_against_spurious_io_errors():
            return self._load_overload(sig, target_context)


class _Kernel(CPUDispatcher):
    """A dispatcher that types constant arguments as variables."""

    def get_call_template(self, args: Any, kws: Any) -> Any:
        """Numba would compile a kernel again for each constant that another passes to it."""
        return super().get_call_template(tuple(map(types.unliteral, args)), kws)


def _compiler(**options: Any) -> Callable[[_Function], _Function]:
    def compiled(function: _Function) -> _Function:
        always = {"nopython": True, "nogil": True, "no_cfunc_wrapper": True}
        dispatcher: Any = _Kernel(function, targetoptions=always | options)
        dispatcher._cache = _Cache(function)
        return dispatcher

    return compiled


kernel = _compiler()
# For sums over vectors, which may then be reordered. Never with infinite scores.
vectorised = _compiler(fastmath=True, error_model="numpy")
# For a kernel that allocates nothing. It skips reference counts, which can outweigh the work.
leaf = _compiler(_nrt=False)
# The same, for sums over vectors.
vectorised_leaf = _compiler(fastmath=True, error_model="numpy", _nrt=False)
# A leaf that is compiled once and copied into its callers, since passing many arrays is slow.
folded = _compiler(_nrt=False, forceinline=True)
inlined = _compiler(inline="always")

# Widens a narrow or unsigned integer, whose arithmetic would otherwise wrap or turn to floats.
wide: Callable[[Any], int] = np.int64  # type: ignore[assignment]
