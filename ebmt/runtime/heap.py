"""Giving freed memory back to the system between stages."""

import ctypes
import sys


def release_freed_memory() -> None:
    """glibc keeps what many small arrays leave, where the large ones that follow cannot use it."""
    if sys.platform == "linux" and hasattr(libc := ctypes.CDLL(None), "malloc_trim"):
        libc.malloc_trim(0)
