"""The threads that the stages on this machine share."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from threading import Event
from typing import Any

from alignment.support.chunks import Result
from ebmt.runtime.progress import Advance

Aside = Callable[[Callable[[], Any]], Callable[[], Any]]  # See `Threads.aside`.


class Threads(ThreadPoolExecutor):
    """A pool that does not finish its work when an error or Ctrl-C ends the `with` block."""

    def __init__(self, jobs: int) -> None:
        super().__init__(jobs)
        self._stopped = Event()
        self._helper = ThreadPoolExecutor(1) if jobs > 1 else None

    def aside(self, task: Callable[[], Result]) -> Callable[[], Result]:
        """Start a short task, ahead of the pool's queue. Call what is returned, once, to end it."""
        return self._helper.submit(task).result if self._helper else task

    def stoppable(self, advance: Advance) -> Advance:
        """Wrap a long task's progress callback, so that it raises once the pool has stopped."""

        def checked(share: float) -> None:
            if self._stopped.is_set():
                raise InterruptedError
            advance(share)

        return checked

    def __exit__(self, *_: object) -> None:
        self._stopped.set()
        self.shutdown(cancel_futures=True)
        if self._helper:
            self._helper.shutdown()
