"""Read and write translation memories, one module for each format."""

from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from corpora.atomic import atomic_write
from corpora.memory import tsv
from corpora.memory.entry import Skip
from corpora.pair import Pair


def read_pairs(
    paths: Iterable[Path], *, encoding: str = "utf-8-sig", skipped: Counter[str] | None = None
) -> Iterator[Pair]:
    """Stream the pairs in files, counting in `skipped` what is left out and why."""
    skipped = Counter() if skipped is None else skipped
    for path in paths:
        for entry in tsv.read(path, encoding):
            if isinstance(entry, Skip):
                skipped[entry.value] += 1
            elif (japanese := entry.japanese.strip()) and (english := entry.english.strip()):
                yield Pair(japanese, english, entry.document.strip(), str(path), entry.line)
            else:
                skipped[Skip.UNTRANSLATED.value] += 1


def write_pairs(pairs: Iterable[Pair], path: Path) -> int:
    """Write TSV and return the number of pairs."""
    with atomic_write(path) as stream:
        return tsv.write(pairs, stream)
