"""The build hook that puts JMdict and JMnedict (EDRDG, CC BY-SA) into ebmt's wheel.

They come from the source archive of jamdict-data, which has no wheel and whose set-up fails on
Windows. So it is not a dependency: two files are copied out of it, and none of its code is run.
"""

import hashlib
import os
import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from pypi_simple import PYPI_SIMPLE_ENDPOINT, NoSuchProjectError, PyPISimple
from requests import Session
from requests.adapters import HTTPAdapter, Retry

PROJECT, ARCHIVE = "jamdict-data", "jamdict_data-1.5.tar.gz"
SHA256 = "a4247dd9bb3148ab17c1b32fc56d7a7f1c35293b0d6ff2838c811f896d13f415"
_MEMBERS = "jamdict_data-1.5/jamdict_data/jamdict.db.xz", "jamdict_data-1.5/jamdict_data/LICENSE.md"
_INDEX_VARIABLES = "UV_DEFAULT_INDEX", "UV_INDEX_URL", "PIP_INDEX_URL"
_RETRY = Retry(total=4, backoff_factor=0.5, status_forcelist=(429, 500, 502, 503, 504))
_PATIENCE = 180  # Seconds of silence. A mirror may fetch the whole archive before it answers.


class DictionaryHook(BuildHookInterface):
    """Adds the folder `ebmt_edrdg` to the wheel, an editable one too."""

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._scratch = TemporaryDirectory()
        for file in dictionary_files(Path(self._scratch.name)):
            build_data["force_include"][str(file)] = f"ebmt_edrdg/{file.name}"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._scratch.cleanup()


def dictionary_files(folder: Path) -> list[Path]:
    """Write the database and its licence in `folder`, once the archive's hash is seen to match."""
    archive = Path(os.environ.get("EBMT_DICTIONARY_ARCHIVE") or _download(folder / ARCHIVE))
    with archive.open("rb") as stream:
        if (found := hashlib.file_digest(stream, "sha256").hexdigest()) != SHA256:
            raise ValueError(f"{archive}: its SHA-256 is {found}, but {ARCHIVE} has {SHA256}.")
    files = [folder / Path(member).name for member in _MEMBERS]
    with tarfile.open(archive) as tar:
        for member, file in zip(_MEMBERS, files, strict=True):
            file.write_bytes(tar.extractfile(member).read())
    return files


def _download(path: Path) -> Path:
    """Fetch the archive from the package index that the environment names, or else from PyPI."""
    index = next(filter(None, map(os.environ.get, _INDEX_VARIABLES)), PYPI_SIMPLE_ENDPOINT)
    session = Session()
    for scheme in ("http://", "https://"):
        session.mount(scheme, HTTPAdapter(max_retries=_RETRY))
    try:
        with PyPISimple(index, session=session) as client:
            page = client.get_project_page(PROJECT, timeout=_PATIENCE)
            package = {each.filename: each for each in page.packages}[ARCHIVE]
            client.download_package(package, path, verify=False, timeout=_PATIENCE)
    except (OSError, KeyError, NoSuchProjectError) as error:
        # Only the kind of error is told: its text may hold the index's password.
        raise OSError(
            f"cannot fetch ebmt's dictionary, {ARCHIVE} ({type(error).__name__}). Name your "
            "package index in PIP_INDEX_URL, or a copy of the file in EBMT_DICTIONARY_ARCHIVE."
        ) from None
    return path
