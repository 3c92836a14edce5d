"""Memory management: the garbage collector's pace, and giving freed memory back."""

import atexit
import ctypes
import gc
import sys


def collect_rarely() -> None:
    """Slow the garbage collector down. Only for ebmt's own processes, never a host program's.

    The libraries load a great many objects that stay for good, and each full collection spends
    a tenth of a second on them: several times during start-up, and again at exit.
    """
    gc.set_threshold(50_000, 100)
    atexit.register(gc.freeze)


def release_freed_memory() -> None:
    """Return freed memory to the system. glibc keeps it in pieces too small for large arrays."""
    if sys.platform == "linux" and hasattr(libc := ctypes.CDLL(None), "malloc_trim"):
        libc.malloc_trim(0)
