"""The threads that the stages on this machine share."""

from concurrent.futures import ThreadPoolExecutor
from threading import Event

from ebmt.runtime.progress import Advance


class Threads(ThreadPoolExecutor):
    """A pool that does not finish its work when an error or Ctrl-C ends the `with` block."""

    def __init__(self, jobs: int) -> None:
        super().__init__(jobs)
        self._stopped = Event()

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
