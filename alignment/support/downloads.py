"""Downloading with rattler's HTTP client, which follows the proxy variables and retries."""

import asyncio
from collections.abc import Coroutine
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rattler import Client

_RETRIES = 3  # Of each request, after a transient error such as a 503.


def retrying_client() -> "Client":
    from rattler import Client
    from rattler.networking import RetryMiddleware

    return Client([RetryMiddleware(_RETRIES)])


async def download(url: str, path: Path) -> None:
    """Fetch a file, which gets its name only once it is whole."""
    from rattler.package_streaming import download_to_path

    partial = path.with_name(f"{path.name}.part")
    await download_to_path(retrying_client(), url, partial)
    partial.replace(path)


def run(job: Coroutine[None, None, None]) -> None:
    """Run a coroutine, on another thread if this one has a loop already, as in a notebook."""
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        return asyncio.run(job)
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, job).result()
