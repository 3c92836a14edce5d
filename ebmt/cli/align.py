"""The `align` command."""

import sys
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ebmt.cli import reading, shared
from ebmt.cli.reading import Encodings

if TYPE_CHECKING:
    from corpora.memory.scored import ScoredPair

app = typer.Typer()


@app.command()
def align(
    japanese: Annotated[Path, typer.Argument(help="A text file, or a folder of them.")],
    english: Annotated[Path, typer.Argument(help="Its translation, or a folder of them.")],
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="A .tsv or .tmx file. [default: stdout]")
    ] = None,
    min_score: Annotated[
        float | None,
        typer.Option(
            min=0, max=1, help="With 0, every sentence is written. [default: confident pairs only]"
        ),
    ] = None,
    encoding: Encodings = None,
) -> None:
    """Pair the sentences of documents and their translations."""
    from corpora.memory import tsv, writer_for
    from ebmt import articles

    if output:
        writer_for(output)  # Refuse a wrong suffix before the work.
    least = articles.CONFIDENT if min_score is None else min_score
    found = articles.align(japanese, english, encoding=reading.by_file(encoding))
    if output:
        found.write(output, least)
    else:
        tsv.write(found.confident(least), sys.stdout.buffer)
        sys.stdout.flush()
    for path in found.unpaired_files:
        shared.say(f"Skipped {path}: not a text file with a partner of the same name.")
    shared.say(_summary(found.pairs, least))


def _summary(pairs: "list[ScoredPair]", least: float) -> str:
    kept = Counter(pair.shape for pair in pairs if pair.score >= least and all(pair.shape))
    found = Counter(pair.shape for pair in pairs)
    doubtful = sum(all(pair.shape) for pair in pairs) - kept.total()
    hint = " --min-score 0 writes those too." if least > 0 and kept != found else ""
    return (
        f"Wrote {kept.total():,} pairs (1:1 {kept[1, 1]:,}, 1:2 {kept[1, 2]:,}, "
        f"2:1 {kept[2, 1]:,}). Scored under {least:g}: {doubtful:,}. "
        f"With no counterpart: {found[1, 0]:,} Japanese, {found[0, 1]:,} English.{hint}"
    )
