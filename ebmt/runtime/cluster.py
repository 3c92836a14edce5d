"""Running calls on a Dask cluster, with a one-line error for each way in which that can fail."""

import asyncio
import logging
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from importlib.metadata import version
from typing import Any

from alignment.parsers import versions
from corpora.errors import DataError

Submit = Callable[[Callable[[], Any]], Any]  # Takes a call, and returns a future.

_PATIENCE = 10  # Seconds to wait for the scheduler, and then for its first worker.
_SETTINGS = {"distributed.admin.large-graph-warning-threshold": "1 GB"}  # Our chunks are data.


@contextmanager
def connected(address: str) -> Iterator[tuple[Submit, int]]:
    """Connect to a cluster. Gives a function that submits calls, and the number of its threads.

    The scheduler keeps each call until its result is taken, and repeats it if its worker is lost.
    """
    try:
        import dask
        from distributed import KilledWorker
        from distributed.comm import CommClosedError
    except ImportError as error:
        raise DataError(
            "--scheduler needs Dask. Install it: pip install 'ebmt[cluster]'"
        ) from error

    logging.getLogger("distributed.client").setLevel(logging.CRITICAL)  # It repeats our errors.
    with dask.config.set(_SETTINGS), _client(address) as client:
        try:
            _check_workers(client, address)
            yield partial(client.submit, pure=False), sum(client.nthreads().values())
        except KilledWorker as error:
            raise DataError(
                f"{address}: one chunk ended several workers in turn. Give each more memory."
            ) from error
        except (CancelledError, CommClosedError) as error:
            raise DataError(
                f"{address}: the scheduler was lost. Start it, and run the command again."
            ) from error


def _client(address: str) -> Any:
    from distributed import Client

    try:
        with ThreadPoolExecutor(1) as thread:  # This one may be running a loop, as in a notebook.
            thread.submit(asyncio.run, _greet(address)).result()
        return Client(address, timeout=_PATIENCE, set_as_default=False)
    # Dask's error depends on what is there, if anything, and says little.
    except Exception as error:
        raise DataError(
            f"{address}: no Dask scheduler answers there. Give the address that "
            "`dask scheduler` prints, such as tcp://10.0.0.1:8786."
        ) from error


async def _greet(address: str) -> None:
    """Check that a scheduler answers. On another open port, a client would wait for ever."""
    from distributed import Security
    from distributed.comm import connect

    async with asyncio.timeout(_PATIENCE):
        await (await connect(address, **Security().get_connection_args("client"))).close()


def _check_workers(client: Any, address: str) -> None:
    try:
        client.wait_for_workers(1, _PATIENCE)
    except TimeoutError as error:
        raise DataError(
            f"{address}: the cluster has no workers. Start some with `dask worker {address}`."
        ) from error
    for package, ours in versions().items():
        for worker, theirs in client.run(version, package, on_error="return").items():
            if theirs != ours:
                raise DataError(
                    f"{address}: the worker at {worker} lacks {package} {ours}. "
                    "Install the same versions on every machine."
                )
