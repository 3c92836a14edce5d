"""Finding spaCy's English model, which is not on PyPI, and fetching it from conda-forge."""

import os
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path

from alignment.support.cache import cached_folder
from alignment.support.downloads import download, retrying_client, run
from corpora.errors import DataError

NAME = "en_core_web_sm"
VARIABLE = "EBMT_ENGLISH_MODEL"
_CHANNEL = "conda-forge"

# A folder with the model. None is the default one: see `locate`.
EnglishModel = str | os.PathLike[str] | None


def locate(model: EnglishModel = None) -> str:
    """What to give `spacy.load`: `model`, or the variable's, an installed or a fetched one."""
    if named := model or os.environ.get(VARIABLE):
        return os.fspath(named)
    return NAME if find_spec(NAME) else str(cached_folder(NAME, _fetch))


def _fetch(scratch: Path) -> Path:
    try:
        run(_download(scratch))
    except Exception as error:  # rattler's errors share no base class.
        raise DataError(
            f"cannot fetch the English parser {NAME} from conda-forge "
            f"({str(error).splitlines()[0]}). Connect to the network once, or name a copy "
            "with --english-model."
        ) from error
    return next(scratch.glob(f"package/**/{NAME}/{NAME}-*"))


async def _download(scratch: Path) -> None:
    """Unpack the newest package in `scratch`, if it has the SHA-256 that the channel lists."""
    from rattler import Gateway
    from rattler.package_streaming import extract

    found = await Gateway(cache_dir=scratch / "index", client=retrying_client()).query(
        [_CHANNEL], ["noarch"], [f"spacy-model-{NAME} 3.8.*"], recursive=False
    )
    record = max((record for records in found for record in records), key=lambda r: r.version)
    archive = scratch / Path(record.file_name).name
    await download(record.url, archive)
    if sha256(archive.read_bytes()).digest() != record.sha256:
        raise ValueError(f"{archive.name} does not have the SHA-256 that the channel lists")
    extract(archive, scratch / "package")
