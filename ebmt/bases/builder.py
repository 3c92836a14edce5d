"""Building a base from a user's files, and rebuilding one from its own pairs."""

import shutil
from collections import Counter
from collections.abc import Iterable
from itertools import chain
from pathlib import Path

from alignment.parsers import parser_versions
from alignment.trees.parsing import ParseCache, Texts
from corpora.errors import DataError
from corpora.memory import read_pairs
from corpora.pair import Pair
from ebmt.articles import document_pairs
from ebmt.bases.description import Info, info
from ebmt.building.assembly import TUNED_SETTINGS, BuildOptions, assemble
from ebmt.building.corrections_file import import_corrections
from ebmt.building.entries import no_pairs, parse_entries, split_pairs
from ebmt.building.publishing import Draft, publishing
from ebmt.runtime.locations import PathLike, own_base
from ebmt.runtime.parallel import Workers, all_cores
from ebmt.runtime.progress import Progress, silent
from storage.base import Damaged
from storage.rows import Entry


def build(
    corpora: PathLike | Iterable[PathLike],
    base: PathLike | None = None,
    *,
    documents: tuple[PathLike, PathLike] | None = None,
    dev: PathLike | None = None,
    force: bool = False,
    encoding: str = "utf-8-sig",
    ratio: float = 2.0,
    jobs: int | None = None,
    scheduler: str | None = None,
    cache: PathLike | None = None,
    english_model: PathLike | None = None,
    progress: Progress = silent,
) -> Info:
    """Make an example base from translation memories, and describe it.

    `documents` are Japanese and English text files or folders, whose confident 1:1 pairs are added.
    It is tuned on `dev`, or else on a slice of the corpus that then goes back in. With `force`, an
    existing base is replaced, and keeps the pairs that were added to it and its corrections.
    `ratio` divides the CAP classes. Parses are kept in the folder `cache`; without one, they are
    kept beside the base until it is built, so that an interrupted build can resume. `scheduler`
    is the address of a Dask cluster, which is then sent the text to parse and align.
    `english_model` is a folder with spaCy's en_core_web_sm, which is otherwise fetched.
    """
    files = [corpora] if isinstance(corpora, str) or not isinstance(corpora, Iterable) else corpora
    paths, path = [Path(file) for file in files], _target(base)
    parses = Path(cache) if cache else path.with_name(f".{path.name}.parses")
    workers = Workers(jobs or all_cores(), scheduler)
    with publishing(path, replace=force) as draft:
        advance, skipped = progress("Reading"), Counter[str]()
        split = _read(paths, documents, encoding, skipped)
        options = BuildOptions(
            _dev_pairs(Path(dev), encoding) if dev else [], {}, ratio, workers, progress
        )
        added = _inherit(draft, only_added=True, first=len(split) + 1)
        with draft.base.writing() as writer:
            import_corrections(paths, writer)
            writer.set("skipped", skipped)
        advance(1)
        entries = parse_entries(
            split,
            cache=ParseCache(parses),
            workers=workers,
            advance=progress("Parsing"),
            english_model=english_model,
        )
        del split  # So that the texts go when they are stored.
        assemble(draft.base, chain(entries, added), options)
    if not cache:
        shutil.rmtree(parses, ignore_errors=True)
    return info(path)


def rebuild(
    base: PathLike | None = None,
    *,
    ratio: float | None = None,
    jobs: int | None = None,
    progress: Progress = silent,
) -> Info:
    """Make the counts and models again from the stored trees, taking in all changes.

    Nothing of a removed pair stays in the file. Tuned weights are kept.
    """
    path = own_base() if base is None else Path(base)
    with publishing(path, replace=True) as draft:
        if draft.old is None:
            missing = DataError(f"{path}: no such base. Make one with `ebmt build`.")
            raise Damaged(path) if path.exists() else missing
        entries = _inherit(draft, only_added=False, first=1)
        if not entries:
            raise DataError(f"{path}: no pairs are left to build from. Delete the file instead.")
        with draft.old.reading() as reader:
            tuned = {name: value for name in TUNED_SETTINGS if (value := reader.setting(name))}
            ratio = ratio or reader.setting("ratio")
            parsed_with = {name: reader.setting("versions")[name] for name in parser_versions()}
        workers = Workers(jobs or all_cores())
        assemble(draft.base, entries, BuildOptions((), tuned, ratio, workers, progress))
        with draft.base.writing() as writer:
            writer.set("versions", writer.setting("versions") | parsed_with)
    return info(path)


def _read(
    paths: list[Path],
    documents: tuple[PathLike, PathLike] | None,
    encoding: str,
    skipped: Counter[str],
) -> list[tuple[Pair, list[Texts]]]:
    pairs = list(read_pairs(paths, encoding=encoding, skipped=skipped))
    if documents:
        pairs += document_pairs(*documents, encoding, skipped)
    if split := split_pairs(pairs, skipped):
        return split
    raise no_pairs([*paths, *map(Path, documents or ())], skipped)


def _target(base: PathLike | None) -> Path:
    if base is None:
        own_base().parent.mkdir(parents=True, exist_ok=True)
    return own_base() if base is None else Path(base)


def _dev_pairs(path: Path, encoding: str) -> list[Pair]:
    skipped = Counter[str]()
    if pairs := list(read_pairs([path], encoding=encoding, skipped=skipped)):
        return pairs
    raise no_pairs([path], skipped)


def _inherit(draft: Draft, *, only_added: bool, first: int) -> list[Entry]:
    """Entries of the old base, which will have ids from `first` on in the draft."""
    if draft.old is None:
        return []
    with draft.old.reading() as reader, draft.base.writing() as writer:
        entries = dict(reader.entries(only_added=only_added))
        for correction in reader.all_corrections():
            writer.correct(*correction)
    draft.inherited = {old: new for new, old in enumerate(entries, first)}
    return list(entries.values())
