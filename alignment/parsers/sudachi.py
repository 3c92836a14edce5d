"""Sudachi's dictionary and tokenizer, loaded when they are first needed."""

import threading
from functools import cache
from typing import Any

_local = threading.local()  # A Sudachi tokenizer cannot serve two threads.


@cache
def dictionary() -> Any:
    from sudachipy import Dictionary

    return Dictionary(dict="core")


def tokenizer() -> Any:
    """This thread's, which gives the longest units."""
    if not hasattr(_local, "tokenizer"):
        _local.tokenizer = dictionary().create("C")
    return _local.tokenizer
