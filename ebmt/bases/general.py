"""Fetching and building the general background."""

import os
import shutil
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path, PurePath

from filelock import FileLock

from alignment.support.downloads import download, run
from alignment.trees.parsing import ParseCache
from corpora import tatoeba
from corpora.atomic import atomic_write
from corpora.errors import DataError
from corpora.memory import read_pairs
from corpora.memory.folders import files_in
from corpora.pair import Pair
from corpora.private import private_folder
from corpora.provided import GENERAL_ORIGIN
from ebmt.backgrounds import content_of
from ebmt.bases.description import Info, info
from ebmt.building.assembly import BuildOptions, assemble
from ebmt.building.entries import no_pairs, parse_entries, split_pairs
from ebmt.building.publishing import publishing
from ebmt.models.background import GENERAL, Background
from ebmt.runtime.locations import (
    PathLike,
    as_paths,
    backgrounds_folder,
    data_folder,
    general_background,
    general_pointer,
)
from ebmt.runtime.parallel import Workers, all_cores
from ebmt.runtime.progress import Progress, silent


def get_general(
    sources: PathLike | Iterable[PathLike] = (),
    *,
    force: bool = False,
    jobs: int | None = None,
    english_model: PathLike | None = None,
    progress: Progress = silent,
) -> Info:
    """Build the general background from Tatoeba's export, or from `sources`, and describe it.

    `sources` are that export's files, or other corpora, or folders of either. Without them, one
    that is already here is fetched again only with `force`. A run that was stopped resumes.
    """
    paths = as_paths(sources)
    with FileLock(private_folder(data_folder()) / "general.lock"):  # Runs share one work folder.
        if paths or force or not (path := general_background()):
            path = _built(paths, Workers(jobs or all_cores()), english_model, progress)
    return info(path)


def _built(
    paths: list[Path], workers: Workers, english_model: PathLike | None, progress: Progress
) -> Path:
    work, skipped = private_folder(backgrounds_folder() / "unfinished"), Counter[str]()
    pairs = _read(paths, skipped, progress) if paths else _fetched(work, skipped, progress)
    if not (split := split_pairs(pairs, skipped)):
        raise no_pairs(paths or [work], skipped)
    built = work / "general.ebmt"
    built.unlink(missing_ok=True)
    with publishing(built, replace=False) as draft:
        entries = parse_entries(
            split,
            cache=ParseCache(work / "parses"),
            workers=workers,
            advance=progress("Parsing"),
            english_model=english_model,
        )
        del pairs, split  # So that the texts go when they are stored.
        with draft.base.writing() as writer:
            writer.set("skipped", skipped)
        options = BuildOptions(workers=workers, progress=progress, screens=False)
        assemble(draft.base, entries, options)
    path = _moved_in(built)
    shutil.rmtree(work, ignore_errors=True)
    return path


def _fetched(work: Path, skipped: Counter[str], progress: Progress) -> list[Pair]:
    address = (os.environ.get("EBMT_TATOEBA_URL") or tatoeba.URL).rstrip("/")
    files = {f"{address}/{name}": work / PurePath(name).name for name in tatoeba.FILES}
    advance = progress("Downloading Tatoeba's export")
    for url, file in files.items():
        try:
            if not file.exists():
                run(download(url, file))
        except Exception as error:  # rattler's errors share no base class.
            cause = str(error).partition("\n")[0] or type(error).__name__
            raise DataError(
                f"cannot fetch {url} ({cause}). Run the command again to "
                "resume, or download the export elsewhere and give it with --from."
            ) from error
        advance(1 / len(files))
    try:
        return _read(list(files.values()), skipped, progress)
    except DataError as error:  # Such as a proxy's sign-in page, which no later run should find.
        for file in files.values():
            file.unlink()
        raise DataError(
            f"{address} did not send Tatoeba's export. Check any proxy and try again. ({error})"
        ) from error


def _read(paths: list[Path], skipped: Counter[str], progress: Progress) -> list[Pair]:
    """Read the pairs, and mark their origins as provided. Of a Tatoeba folder, only the export."""
    advance = progress("Reading")
    exports = {path: tatoeba.export_among(files_in(path)) for path in paths}
    export = [file for files in exports.values() for file in files]
    others = read_pairs([path for path in paths if not exports[path]], skipped=skipped)
    pairs = [*(tatoeba.read_export(export) if export else ()), *others]
    origins = {name: general_origin(name) for name in {pair.origin for pair in pairs}}
    advance(1)
    return [replace(pair, origin=origins[pair.origin], unit=None) for pair in pairs]


def general_origin(source: str) -> str:
    return f"{GENERAL_ORIGIN} ({PurePath(source).name})"


def _moved_in(built: Path) -> Path:
    """Make a base the general background. An earlier one stays, for the bases built over it."""
    path = Background(GENERAL, content_of(built)).path
    built.replace(path)
    with atomic_write(general_pointer()) as stream:
        stream.write(f"{path.name}\n".encode())
    return path
