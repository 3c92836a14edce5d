"""One loaded parser for the whole process."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Generic, Protocol, TypeVar

MOST_WORDS = 50_000


class _HasVocab(Protocol):
    vocab: Any


Loaded = TypeVar("Loaded", bound=_HasVocab)


class Shared(Generic[Loaded]):
    """A lazily loaded parser, lent to one thread at a time and reloaded to forget words.

    spaCy's vocabulary, its lemmatiser and the embeddings all keep every word that they have met.
    Starting afresh bounds them all at once, and changes no parse.
    """

    def __init__(self, load: Callable[[], Loaded]) -> None:
        self._load = load
        self._loaded: Loaded | None = None
        self._lock = threading.Lock()

    @contextmanager
    def borrow(self) -> Iterator[Loaded]:
        with self._lock:
            if self._loaded is None or len(self._loaded.vocab) > MOST_WORDS:
                self._loaded = self._load()
            yield self._loaded
