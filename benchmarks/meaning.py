"""The share of meaning cases that pass, and the confidence of those that fail.

    python benchmarks/meaning.py CASES [--base BASE]... [--memories WORK] [--polish] [--show]

A case has `ja`, and regular expressions that its English `must` and `must_not` match. One that
names a `memory` is translated from WORK/MEMORY-small.ebmt.
"""

import json
import re
from collections import Counter
from itertools import groupby
from pathlib import Path
from typing import Annotated

import typer

import ebmt

_CONFIDENT = 0.7


def main(
    cases: Path,
    base: Annotated[list[Path] | None, typer.Option()] = None,
    memories: Path | None = None,
    polish: bool = False,
    show: bool = False,
) -> None:
    rows = read_cases(cases)
    if memories:
        by_memory = groupby(sorted(rows, key=lambda row: row["memory"]), lambda row: row["memory"])
        jobs = [(memories / f"{name}-small.ebmt", list(some)) for name, some in by_memory]
    else:
        jobs = [(path, rows) for path in base or [None]]
    for path, some in jobs:
        with ebmt.Translator(path, polish=polish) as translator:
            found = zip(some, translator.translate_all(row["ja"] for row in some), strict=True)
        failed = [(row, result) for row, result in found if not passes(row, result.text)]
        for row, result in failed if show else ():
            print(f"  {row['ja']} → {result.text}  ({result.confidence:.2f})")
        print(
            f"{path or 'starter'}: {len(some) - len(failed)} of {len(some)} pass;",
            f"{sum(result.confidence >= _CONFIDENT for _, result in failed)} fail with confidence;",
            dict(Counter(row["kind"] for row, _ in failed)),
        )


def read_cases(path: Path) -> list[dict]:
    return list(map(json.loads, path.read_text("utf-8").splitlines()))


def passes(case: dict, text: str) -> bool:
    found = {
        kind: [re.search(pattern, text, re.IGNORECASE) for pattern in case[kind]]
        for kind in ("must", "must_not")
    }
    return all(found["must"]) and not any(found["must_not"])


if __name__ == "__main__":
    typer.run(main)
