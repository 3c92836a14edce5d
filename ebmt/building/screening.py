"""Finding the rows of a memory whose sides seem misaligned."""

from collections.abc import Sequence

from alignment.sentences import misaligned_rows
from alignment.support.chunks import Spread, chunked
from alignment.trees.tree import TreePair
from ebmt.runtime.progress import Advance
from storage.rows import Entry, Suspect

_BLOCK = 18_000  # The most rows that share one learned lexicon.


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
