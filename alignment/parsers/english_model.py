"""Finding spaCy's English model, which is not on PyPI, and fetching it from conda-forge."""

import asyncio
import os
from collections.abc import Coroutine
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path

from alignment.support.cache import cached_folder
from corpora.errors import DataError

NAME = "en_core_web_sm"
VARIABLE = "EBMT_ENGLISH_MODEL"
_CHANNEL = "conda-forge"
_RETRIES = 3  # Of each request, after a transient error such as a 503.

# A folder with the model. None is the default one: see `locate`.
EnglishModel = str | os.PathLike[str] | None


def locate(model: EnglishModel = None) -> str:
    """What to give `spacy.load`: `model`, or the variable's, an installed or a fetched one."""
    if named := model or os.environ.get(VARIABLE):
        return os.fspath(named)
    return NAME if find_spec(NAME) else str(cached_folder(NAME, _fetch))


def _fetch(scratch: Path) -> Path:
    try:
        _run(_download(scratch))
    except Exception as error:  # rattler's errors share no base class.
        raise DataError(
            f"cannot fetch the English parser {NAME} from conda-forge "
            f"({str(error).splitlines()[0]}). Connect to the network once, or name a copy "
            "with --english-model."
        ) from error
    return next(scratch.glob(f"package/**/{NAME}/{NAME}-*"))


async def _download(scratch: Path) -> None:
    """Unpack the newest package in `scratch`, if it has the SHA-256 that the channel lists."""
    from rattler import Client, Gateway
    from rattler.networking import RetryMiddleware
    from rattler.package_streaming import download_to_path, extract

    client = Client([RetryMiddleware(_RETRIES)])
    found = await Gateway(cache_dir=scratch / "index", client=client).query(
        [_CHANNEL], ["noarch"], [f"spacy-model-{NAME} 3.8.*"], recursive=False
    )
    record = max((record for records in found for record in records), key=lambda r: r.version)
    archive = scratch / Path(record.file_name).name
    await download_to_path(client, record.url, archive)
    if sha256(archive.read_bytes()).digest() != record.sha256:
        raise ValueError(f"{archive.name} does not have the SHA-256 that the channel lists")
    extract(archive, scratch / "package")


def _run(job: Coroutine[None, None, None]) -> None:
    """Run a coroutine, on another thread if this one has a loop already, as in a notebook."""
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        return asyncio.run(job)
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, job).result()
