"""Reading Tatoeba's weekly export: two files of numbered sentences, and one of links."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from corpora.errors import DataError
from corpora.files import UTF_8, read_lines, uncompressed
from corpora.pair import Pair

URL = "https://downloads.tatoeba.org/exports/per_language"
FILES = "jpn/jpn_sentences.tsv.bz2", "eng/eng_sentences.tsv.bz2", "jpn/jpn-eng_links.tsv.bz2"
NAME = "Tatoeba"
CREDIT = "Its sentences are by the contributors to tatoeba.org, under the licence CC BY 2.0 FR."
_NAMES = [uncompressed(Path(file)).name for file in FILES]


def export_among(files: Iterable[Path]) -> list[Path]:
    """Those of these files that belong to an export, compressed or not."""
    return [file for file in files if uncompressed(file).name in _NAMES]


def read_export(files: Sequence[Path]) -> Iterator[Pair]:
    """Each Japanese sentence with its oldest English translation. A pair's line is its id."""
    by_name = {uncompressed(file).name: file for file in files}
    if missing := [name for name in _NAMES if name not in by_name]:
        raise DataError(
            f"{files[0]}: this is part of Tatoeba's export. Give {' and '.join(missing)} too."
        )
    japanese, english, links_file = (by_name[name] for name in _NAMES)
    links = sorted((int(a), int(b)) for a, b in _rows(links_file, ids=2, fields=2))
    sources = _sentences(japanese, {source for source, _ in links})
    targets = _sentences(english, {target for _, target in links})
    for source, target in links:
        if source in sources and target in targets:  # Links outlive deleted sentences.
            yield Pair(sources.pop(source), targets[target], origin=NAME, line=source)


def _sentences(path: Path, wanted: set[int]) -> dict[int, str]:
    rows = _rows(path, ids=1, fields=3)
    return {int(number): text.strip() for number, _, text in rows if int(number) in wanted}


def _rows(path: Path, *, ids: int, fields: int) -> Iterator[list[str]]:
    """Rows that start with so many ids. The export quotes nothing."""
    for number, line in enumerate(read_lines(path, UTF_8), 1):
        row = line.rstrip("\r\n").split("\t", fields - 1)
        if len(row) == fields and all(map(str.isdecimal, row[:ids])):
            yield row
        elif line.strip():
            raise DataError(
                f"{path}:{number}: this is not a row of Tatoeba's export. Download the file again."
            )
