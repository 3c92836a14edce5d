"""Finding spaCy's English model, which is not on PyPI."""

import asyncio
import os
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from alignment.support.cache import cache_dir
from corpora.errors import DataError

NAME = "en_core_web_sm"
VARIABLE = "EBMT_ENGLISH_MODEL"

# A folder with the model. None is the default one: see `locate`.
EnglishModel = str | os.PathLike[str] | None


def locate(model: EnglishModel = None) -> str:
    """What to give `spacy.load`: `model`, or the variable's, an installed or a fetched one."""
    if named := model or os.environ.get(VARIABLE):
        return os.fspath(named)
    if find_spec(NAME):
        return NAME
    folder = cache_dir() / NAME
    if not folder.exists():
        _fetch(folder)
    return str(folder)


def _fetch(folder: Path) -> None:
    with TemporaryDirectory(dir=folder.parent) as scratch:
        try:
            asyncio.run(_download(Path(scratch)))
        except Exception as error:  # rattler's errors share no base class.
            raise DataError(
                f"cannot fetch the English parser {NAME} from conda-forge "
                f"({str(error).splitlines()[0]}). Connect to the network once, or name a copy "
                "with --english-model."
            ) from error
        if not folder.exists():
            next(Path(scratch).glob(f"**/{NAME}/{NAME}-*")).rename(folder)


async def _download(folder: Path) -> None:
    from rattler import Client, Gateway
    from rattler.package_streaming import download_and_extract

    found = await Gateway(cache_dir=folder / "index").query(
        ["conda-forge"], ["noarch"], [f"spacy-model-{NAME} 3.8.*"], recursive=False
    )
    record = max((record for records in found for record in records), key=lambda r: r.version)
    await download_and_extract(Client(), record.url, folder / "package", record.sha256)
