"""Building a base from a user's files, and rebuilding one from its own pairs."""

import shutil
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from itertools import chain
from pathlib import Path

from alignment.parsers import parser_versions
from alignment.trees.parsing import ParseCache
from corpora.errors import DataError
from corpora.files import UTF_8, Encodings
from corpora.memory import read_pairs
from corpora.memory.columns import ColumnChoices
from corpora.pair import Pair
from corpora.private import private_folder
from ebmt.articles import document_pairs
from ebmt.backgrounds import background_named, background_of
from ebmt.bases.description import Info, info
from ebmt.building.assembly import TUNED_SETTINGS, BuildOptions, assemble
from ebmt.building.corrections_file import import_corrections
from ebmt.building.duplicates import compare
from ebmt.building.entries import Split, no_pairs, parse_entries
from ebmt.building.intake import Intake
from ebmt.building.publishing import Draft, publishing
from ebmt.models.background import Background
from ebmt.runtime.locations import PathLike, as_paths, own_base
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
    background: PathLike | None = None,
    force: bool = False,
    encoding: Encodings = UTF_8,
    columns: ColumnChoices = (),
    ratio: float = 2.0,
    jobs: int | None = None,
    scheduler: str | None = None,
    cache: PathLike | None = None,
    english_model: PathLike | None = None,
    progress: Progress = silent,
) -> Info:
    """Make an example base from translation memories, and describe it.

    `documents` are Japanese and English text files or folders, whose confident 1:1 pairs are added.
    It is tuned on `dev`, or else on its own pairs if it has 100 sentences. With `force`, an
    existing base is replaced, and keeps its added pairs, its corrections and its removals.
    `background` is "none", "starter", "general" or a base; by default "general" once that is
    fetched, and else "starter".
    `ratio` divides the CAP classes. Parses are kept in the folder `cache`; without one, they are
    kept beside the base until it is built, so that an interrupted build can resume. `scheduler`
    is the address of a Dask cluster, which is then sent the text to parse and align.
    `columns` name a table's Japanese and English, as "B,C". They and `encoding` may be given as a
    mapping by file or folder, with "*" for the rest.
    `english_model` is a folder with spaCy's en_core_web_sm, which is otherwise fetched.
    """
    paths, path = as_paths(corpora), _target(base)
    parses = Path(cache) if cache else path.with_name(f".{path.name}.parses")
    workers = Workers(jobs or all_cores(), scheduler)
    with publishing(path, replace=force) as draft:
        advance, skipped = progress("Reading"), Counter[str]()
        intake = _read(paths, documents, encoding, columns, skipped)
        options = BuildOptions(
            dev=_dev_pairs(Path(dev), encoding, columns) if dev else [],
            ratio=ratio,
            workers=workers,
            progress=progress,
            background=background_named(background, progress),
        )
        split, added = _merge(draft, paths, intake, skipped)
        advance(1)
        entries = parse_entries(
            split,
            cache=ParseCache(parses),
            workers=workers,
            advance=progress("Parsing"),
            english_model=english_model,
        )
        del intake, split  # So that the texts go when they are stored.
        assemble(draft.base, chain(entries, added), options)
    if not cache:
        shutil.rmtree(parses, ignore_errors=True)
    return info(path)


def rebuild(
    base: PathLike | None = None,
    *,
    background: PathLike | None = None,
    ratio: float | None = None,
    jobs: int | None = None,
    progress: Progress = silent,
) -> Info:
    """Make the counts and models again from the stored trees, taking in all changes.

    Nothing of a removed pair stays in the file. The background is kept unless another is named,
    and the tuned weights are kept as long as the background is.
    """
    path = own_base() if base is None else Path(base)
    with publishing(path, replace=True) as draft:
        if draft.old is None:
            missing = DataError(f"{path}: no such base. Make one with `ebmt build`.")
            raise Damaged(path) if path.exists() else missing
        inherited = draft.inherit(only_added=False)
        draft.inherited = {old: new for new, old in enumerate(inherited, 1)}
        entries = list(inherited.values())
        if not entries:
            raise DataError(f"{path}: no pairs are left to build from. Delete the file instead.")
        with draft.old.reading() as reader:
            tuned = {name: value for name in TUNED_SETTINGS if (value := reader.setting(name))}
            ratio, was_under = ratio or reader.setting("ratio"), Background.of(reader)
            parsed_with = {name: reader.setting("versions")[name] for name in parser_versions()}
        if background is not None:
            under = background_named(background, progress)
        elif (under := background_of(draft.old, progress)) and under.is_missing:
            raise DataError(f"{path}: {under.how_to_get}")
        if _content(under) != _content(was_under):
            tuned = {name: value for name, value in tuned.items() if name == "corpora"}
        workers = Workers(jobs or all_cores())
        assemble(draft.base, entries, BuildOptions((), tuned, ratio, workers, progress, under))
        with draft.base.writing() as writer:
            writer.set("versions", writer.setting("versions") | parsed_with)
    return info(path)


def _content(background: Background | None) -> str | None:
    return background.content if background else None


def _read(
    paths: list[Path],
    documents: tuple[PathLike, PathLike] | None,
    encoding: Encodings,
    columns: ColumnChoices,
    skipped: Counter[str],
) -> Intake:
    pairs = list(read_pairs(paths, encoding=encoding, columns=columns, skipped=skipped))
    if documents:
        pairs += document_pairs(*documents, encoding, skipped)
    if (intake := Intake.of(paths, pairs, skipped)).split:
        return intake
    raise no_pairs([*paths, *map(Path, documents or ())], skipped)


def _target(base: PathLike | None) -> Path:
    if base is not None:
        return Path(base)
    private_folder(own_base().parent)
    return own_base()


def _dev_pairs(path: Path, encoding: Encodings, columns: ColumnChoices) -> list[Pair]:
    skipped = Counter[str]()
    if pairs := list(read_pairs([path], encoding=encoding, columns=columns, skipped=skipped)):
        return pairs
    raise no_pairs([path], skipped)


def _merge(
    draft: Draft, paths: list[Path], intake: Intake, skipped: Counter[str]
) -> tuple[list[Split], list[Entry]]:
    """The files' pairs that were neither removed nor added, and the old base's added ones."""
    added = draft.inherit(only_added=True)
    with draft.base.writing() as writer:
        import_corrections(paths, writer, removals=True)
        intake = intake.without_removed(writer, skipped)
        intake.store_files(writer, added=False)
        writer.set("skipped", skipped)
    if not intake.split:
        raise no_pairs(paths, skipped)
    new, updated = compare(intake.pairs, {number: entry.pair for number, entry in added.items()})
    draft.inherited = {old: number for number, old in enumerate(added, len(new) + 1)}
    entries = [replace(e, pair=updated.get(number, e.pair)) for number, e in added.items()]
    return [intake.split[index] for index in new], entries
