"""Read and write translation memories, one module for each format."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import IO

from corpora.atomic import atomic_write
from corpora.errors import DataError
from corpora.files import UTF_8, Encodings, for_file, format_of
from corpora.formats.po import SUFFIXES as PO_SUFFIXES
from corpora.formats.xliff import SUFFIXES as XLIFF_SUFFIXES
from corpora.memory import csv, jsonl, parallel, po, tmx, tmx_writer, tsv, xliff, xlsx
from corpora.memory.columns import ColumnChoices, split_names
from corpora.memory.folders import files_in
from corpora.memory.table import Record, TableOptions, as_entry
from corpora.pair import Pair
from corpora.skip import Draft, Entry, Skip
from corpora.text.languages import ENGLISH, JAPANESE, language_of

_READERS: dict[str, Callable[[Path, str], Iterator[Entry]]] = {
    ".tmx": tmx.read,
    **dict.fromkeys(PO_SUFFIXES, po.read),
    **dict.fromkeys(XLIFF_SUFFIXES, xliff.read),
}
_TABLE_READERS = {
    ".csv": csv.read,
    **dict.fromkeys((".tsv", ".tab"), tsv.read),
    **dict.fromkeys((".xlsx", ".xlsm"), xlsx.read),
    **dict.fromkeys((".jsonl", ".ndjson"), jsonl.read),
}
_WRITERS = {".tmx": tmx_writer.write, ".tsv": tsv.write}
_NOT_TEXT = {".xls", ".ods", ".docx", ".pdf", ".zip", ".sdltm", ".json", ".xml", ".tbx", ".mo"}


def read_pairs(
    paths: Iterable[Path],
    *,
    encoding: Encodings = UTF_8,
    columns: ColumnChoices = (),
    skipped: Counter[str] | None = None,
    drafts: bool = False,
) -> Iterator[Pair]:
    """Stream the pairs in files and folders, counting in `skipped` what is left out and why.

    Unreviewed translations are left out unless `drafts`. Space around a text is dropped. Some
    faults show only at a file's end, so keep nothing until the stream is exhausted.
    """
    skipped = Counter() if skipped is None else skipped
    for path, entries in _sources(list(paths), encoding, columns):
        for read in entries:
            entry = (read.pair if drafts else read.reason) if isinstance(read, Draft) else read
            if isinstance(entry, Skip):
                skipped[entry.value] += 1
            elif (japanese := entry.japanese.strip()) and (english := entry.english.strip()):
                document = entry.document.strip()
                yield replace(
                    entry, japanese=japanese, english=english, document=document, origin=str(path)
                )
            else:
                skipped[Skip.UNTRANSLATED.value] += 1


def read_records(
    path: Path, encoding: Encodings, columns: ColumnChoices, *, is_ragged: bool = False
) -> Iterator[Record | Draft | Skip]:
    """Stream the rows of a table. One with an unknown suffix is TSV."""
    read = _TABLE_READERS.get(format_of(path), tsv.read)
    names = split_names(for_file(columns, path, ()))
    return read(path, TableOptions(for_file(encoding, path, UTF_8), names, is_ragged))


def write_pairs(pairs: Iterable[Pair], path: Path) -> int:
    """Write TMX or TSV, by suffix, and return the number of pairs."""
    write = writer_for(path)
    with atomic_write(path) as stream:
        return write(pairs, stream)


def writer_for(path: Path) -> Callable[[Iterable[Pair], IO[bytes]], int]:
    if path.suffix.lower() not in _WRITERS:
        raise DataError(f"{path}: cannot export to this format. End the name in .tmx or .tsv.")
    return _WRITERS[path.suffix.lower()]


def _sources(
    named: list[Path], encoding: Encodings, columns: ColumnChoices
) -> Iterator[tuple[Path, Iterable[Entry]]]:
    files = list(dict.fromkeys(file for path in named for file in files_in(path)))
    known = _READERS.keys() | _TABLE_READERS.keys()
    partners = parallel.find_partners([file for file in files if format_of(file) not in known])
    english, listed = set(partners.values()), set(named)
    for path in files:
        if path in partners:
            yield path, parallel.read(path, partners[path], encoding)
        elif path not in english:
            yield path, _read_file(path, encoding, columns, in_folder=path not in listed)


def _read_file(
    path: Path, encoding: Encodings, columns: ColumnChoices, *, in_folder: bool
) -> Iterable[Entry]:
    suffix = format_of(path)
    if suffix in _READERS:
        return _READERS[suffix](path, for_file(encoding, path, UTF_8))
    if language_of(suffix[1:]) in (JAPANESE, ENGLISH):
        raise DataError(f"{path}: the other language's file is missing. Give both x.ja and x.en.")
    if in_folder and suffix not in _TABLE_READERS:
        return [Skip.OTHER_FILE]
    if suffix in _NOT_TEXT:
        raise DataError(
            f"{path}: cannot read {suffix} as a memory. "
            "Save it as TMX, XLIFF, PO, TSV, CSV, XLSX or JSONL."
        )
    return map(as_entry, read_records(path, encoding, columns))
