"""What sentence alignment does for a build: pairs from documents, and doubts about rows."""

from collections import Counter
from collections.abc import Sequence

from alignment.articles import misaligned_rows
from alignment.tree import TreePair
from corpora.pair import Pair
from ebmt.articles import align
from ebmt.description import Suspect
from ebmt.locations import PathLike
from ebmt.parallel import Spread, chunked
from ebmt.progress import Advance
from storage.rows import Entry

_BLOCK = 18_000  # The most rows that are judged by what they teach together.


def document_pairs(
    japanese: PathLike, english: PathLike, encoding: str, skipped: Counter[str]
) -> list[Pair]:
    """The confident 1:1 pairs. The rest are counted by reason."""
    found = align(japanese, english, encoding=encoding)
    confident = found.confident()
    kept = [pair for pair in confident if pair.shape == (1, 1)]
    alone = sum(not all(pair.shape) for pair in found.pairs)
    skipped += {
        "with no counterpart": alone,
        "aligned with doubt": len(found.pairs) - len(confident) - alone,
        "aligned with two sentences": len(confident) - len(kept),
        "file with no partner": len(found.unpaired_files),
    }
    return [Pair(p.japanese, p.english, p.document, p.origin, p.line) for p in kept]


def suspects(entries: Sequence[Entry], spread: Spread, advance: Advance) -> list[Suspect]:
    """The rows of files whose sides seem not to translate each other, worst first."""
    rows = [entry for entry in entries if entry.pair.line]
    blocks = chunked(rows, len(rows) // (len(rows) // _BLOCK + 1) + 1)
    trees = ([[sentence.trees for sentence in row.sentences] for row in block] for block in blocks)
    found = []
    for block, doubted in zip(blocks, spread(_misaligned, trees), strict=True):
        found += [(odds, block[row].pair) for row, odds in doubted.items()]
        advance(1 / len(blocks))
    return [
        Suspect(origin=pair.origin, line=pair.line, log_odds=round(odds, 1))
        for odds, pair in sorted(found, key=lambda each: each[0])
    ]


def _misaligned(rows: list[list[bytes]]) -> dict[int, float]:
    return misaligned_rows(list(map(TreePair.unpack, row)) for row in rows)
