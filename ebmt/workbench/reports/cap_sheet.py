"""A random sample of CAPs for a person to judge, as in the paper, and the tally of the verdicts."""

import csv
import random
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from corpora.errors import DataError
from corpora.files import UTF_8, read_lines
from corpora.spreadsheet import spreadsheet
from corpora.text.script import narrow

INFERABLE = ("P", "C", "PC")
VERDICTS = (*INFERABLE, "parse error", "alignment error", "chunking error", "other")

_VERDICT = f"verdict ({' / '.join(VERDICTS)})"
_BY_SPELLING = {verdict.lower(): verdict for verdict in VERDICTS}
_ABOUT = "child", "verb", "parent", "child_english", "parent_english"
_SHOWN_PAIRS = 3


@dataclass(frozen=True, slots=True)
class Tally:
    verdicts: dict[str, int]
    blank: int
    agreeing: int  # Verdicts that are the class which the counts gave.

    @property
    def judged(self) -> int:
        return sum(self.verdicts.values())

    @property
    def inferable(self) -> int:
        return sum(self.verdicts[verdict] for verdict in INFERABLE)

    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval for the share of all CAPs whose verb can be inferred."""
        from scipy.stats import binomtest

        return tuple(binomtest(self.inferable, self.judged).proportion_ci(method="wilson"))


def review_sheet(rows: list[dict[str, Any]], size: int, seed: int) -> str:
    """A sample of CAPs as CSV, with a BOM for Excel. The class comes late, not to bias a judge."""
    sample = random.Random(seed).sample(rows, min(size, len(rows)))
    cells = (
        ["", *(row[name] for name in _ABOUT), *_sides(row), row["context"], row["id"]]
        for row in sample
    )
    return "\ufeff" + spreadsheet([_VERDICT, *_ABOUT, "japanese", "english", "class", "id"], cells)


def tally(sheet: Path, encoding: str = UTF_8) -> Tally:
    counts, agreeing = Counter[str](), 0
    rows = csv.DictReader(read_lines(sheet, encoding), restval="")
    try:
        if not {_VERDICT, "class"} <= set(rows.fieldnames or ()):
            raise csv.Error("the verdict or class column is missing")
        for row in rows:
            verdict = _verdict(row[_VERDICT], f"{sheet}:{rows.line_num}")
            counts[verdict] += 1
            agreeing += verdict in INFERABLE and verdict == row["class"]
    except csv.Error as error:
        raise DataError(
            f"{sheet}:{max(rows.line_num, 1)}: not a review sheet ({error}). Draw one with "
            "--sample, keep its first row, and save it as CSV with commas."
        ) from error
    if counts.total() == counts[""]:
        raise DataError(f"{sheet}: no verdicts yet. Fill in the first column.")
    return Tally({verdict: counts[verdict] for verdict in VERDICTS}, counts[""], agreeing)


def _sides(row: dict[str, Any]) -> list[str]:
    pairs = row["sources"][:_SHOWN_PAIRS]
    return ["\n".join(pair[side] for pair in pairs) for side in ("japanese", "english")]


def _verdict(cell: str, place: str) -> str:
    spelling = " ".join(narrow(cell).lower().split())
    if spelling and spelling not in _BY_SPELLING:
        raise DataError(f"{place}: {cell!r} is not a verdict. Use one of: {', '.join(VERDICTS)}.")
    return _BY_SPELLING.get(spelling, "")
