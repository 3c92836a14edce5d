"""Running a function over chunks of work, in other processes where that pays."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")


def all_cores() -> int:
    from joblib import cpu_count

    return cpu_count()


def chunked(items: Sequence[Item], size: int) -> list[Sequence[Item]]:
    return [items[start : start + size] for start in range(0, len(items), size)]


def spread(
    function: Callable[[Item], Result], chunks: Sequence[Item], jobs: int
) -> Iterator[Result]:
    """The results in order. A single chunk is not worth starting a process for."""
    if jobs == 1 or len(chunks) < 2:
        return map(function, chunks)
    from joblib import Parallel, delayed, parallel_config

    # Idle workers end soon: each holds both parsers, and later stages need the memory.
    with parallel_config("loky", idle_worker_timeout=2):
        parallel = Parallel(jobs, return_as="generator")
    return parallel(delayed(function)(chunk) for chunk in chunks)
