"""Running a function over chunks of work, in other processes or on other machines.

A function and its chunk carry all that they need. Workers keep no state that a result depends on,
so any of them may take any chunk, and a lost chunk is simply done again.
"""

import os
import signal
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from functools import cache, partial
from itertools import chain, islice
from threading import Thread
from typing import TYPE_CHECKING, Any

from alignment.support.chunks import Item, Result, Spread
from corpora.errors import DataError
from ebmt.runtime.heap import collect_rarely

if TYPE_CHECKING:
    from ebmt.runtime.cluster import Submit

_AHEAD = 3  # Chunks sent for each worker: enough that none waits, and few enough to hold.
# Caches fill as a worker goes. loky would take that for a leak, and load the parsers anew.
_ENVIRONMENT = {"LOKY_MAX_MEMORY_LEAK_SIZE": "1e12", "OPENBLAS_NUM_THREADS": "1"}


@dataclass(frozen=True, slots=True)
class Workers:
    """`jobs` cores of this machine, and the Dask cluster at `scheduler`, if one is named."""

    jobs: int = 1
    scheduler: str | None = None

    @contextmanager
    def started(self) -> Iterator[Spread]:
        """A parallel map. Local processes start when they are first needed, and end with it."""
        if self.scheduler:
            from ebmt.runtime.cluster import connected

            with connected(self.scheduler) as (submit, size):
                yield partial(_in_order, submit, size)
        elif self.jobs > 1:
            with processes(self.jobs) as submit:
                yield partial(_if_several, partial(_in_order, submit, self.jobs))
        else:
            yield map


def all_cores() -> int:
    from loky import cpu_count

    return cpu_count()


@contextmanager
def processes(jobs: int) -> Iterator["Submit"]:
    """A pool of processes. Unlike the standard library's, loky's do not rerun the user's script."""
    from loky import BrokenProcessPool, ProcessPoolExecutor

    @cache
    def pool() -> Any:
        started = ProcessPoolExecutor(
            jobs, initializer=_start_worker, initargs=[os.getpid()], env=_ENVIRONMENT
        )
        stack.callback(started.shutdown, kill_workers=True)
        return started

    try:
        with ExitStack() as stack:
            yield lambda call: pool().submit(call)
    except BrokenProcessPool as error:
        raise DataError(
            "a worker process was killed, most likely for want of memory. Use fewer --jobs."
        ) from error


def _start_worker(parent_id: int) -> None:
    """Leave Ctrl-C to the parent, and end soon after it, even if it is killed."""
    import psutil  # On Windows, os.getppid() goes on naming a dead parent, or a launcher.

    def watch() -> None:
        with suppress(psutil.NoSuchProcess):
            parent = psutil.Process(parent_id)
            while parent.is_running() and parent.status() != psutil.STATUS_ZOMBIE:
                time.sleep(1)
        os._exit(1)

    collect_rarely()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=watch, daemon=True).start()


def _if_several(
    spread: Spread, function: Callable[[Item], Result], chunks: Iterable[Item]
) -> Iterator[Result]:
    """Map in parallel, or here if there is a single chunk, which is not worth a process."""
    rest = iter(chunks)
    first = list(islice(rest, 2))
    return spread(function, chain(first, rest)) if len(first) > 1 else map(function, first)


def _in_order(
    submit: "Submit", workers: int, function: Callable[[Item], Result], chunks: Iterable[Item]
) -> Iterator[Result]:
    sent: deque[Any] = deque()
    for chunk in chunks:
        sent.append(submit(partial(_on_one_thread, function, chunk)))
        if len(sent) == _AHEAD * workers:
            yield sent.popleft().result()
    while sent:
        yield sent.popleft().result()


def _on_one_thread(function: Callable[[Item], Result], chunk: Item) -> Result:
    """Call with one BLAS thread, so that sums, and so results, are alike on any number of cores."""
    from threadpoolctl import threadpool_limits

    with threadpool_limits(1):
        return function(chunk)
