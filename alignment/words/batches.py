"""Passes over a corpus, shared between cores and reported as they go."""

from collections.abc import Callable, Sequence
from concurrent.futures import Executor, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import nullcontext
from functools import partial
from typing import Any, TypeVar

Result = TypeVar("Result")

_SIZE = 1000


class Batches:
    """Maps a function over parallel sequences. The results keep their order."""

    def __init__(self, jobs: int, passes: int, progress: Callable[[float], None] | None) -> None:
        self._jobs, self._passes, self._progress = jobs, passes, progress
        self._done = 0

    def in_threads(self, function: Callable[..., Result], *columns: Sequence[Any]) -> list[Result]:
        """For kernels, which release the interpreter and share large tables."""
        return self._run(ThreadPoolExecutor, function, columns)

    def in_processes(
        self, function: Callable[..., Result], *columns: Sequence[Any]
    ) -> list[Result]:
        """For plain Python."""
        return self._run(ProcessPoolExecutor, function, columns)

    def _run(
        self,
        executor: Callable[[int], Executor],
        function: Callable[..., Result],
        columns: Sequence[Sequence[Any]],
    ) -> list[Result]:
        total, results = len(columns[0]), list[Result]()
        batches = [[each[at : at + _SIZE] for each in columns] for at in range(0, total, _SIZE)]
        workers = min(self._jobs, len(batches))
        with executor(workers) if workers > 1 else nullcontext() as pool:
            for batch in (pool.map if pool else map)(partial(_apply, function), batches):
                results += batch
                if self._progress:
                    self._progress((self._done + len(results) / total) / self._passes)
        self._done += 1
        return results


def _apply(function: Callable[..., Result], columns: Sequence[Sequence[Any]]) -> list[Result]:
    return list(map(function, *columns))
