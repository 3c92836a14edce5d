"""The `analyse` and `terms` commands."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import ebmt
from corpora.errors import DataError
from ebmt.cli import reading, shared
from ebmt.cli.reading import Encodings
from ebmt.cli.shared import BaseOption, TableOrJson

if TYPE_CHECKING:
    from ebmt.preparing.analysis import Analysis

app = typer.Typer()


@app.command()
def analyse(
    file: Annotated[Path, typer.Argument(help="Any file that `translate --input` takes.")],
    base: BaseOption = None,
    to: shared.To = None,
    output_format: TableOrJson = "table",
    min_confidence: Annotated[
        float, typer.Option(min=0, max=1, help="The least that counts as usable.")
    ] = 0.6,
    sample: Annotated[
        int, typer.Option(min=0, help="The most segments to translate for the usable share.")
    ] = 500,
    seed: Annotated[int, typer.Option(help="The same seed draws the same sample.")] = 0,
    encoding: Encodings = None,
) -> None:
    """Count a file's segments by match band, and estimate the share that will be usable."""
    with shared.progress_bars() as progress:
        found = ebmt.analyse(
            file,
            base,
            to=to,
            encoding=reading.by_file(encoding),
            min_confidence=min_confidence,
            sample=sample,
            seed=seed,
            progress=progress,
        )
    print(shared.as_json(asdict(found)) if output_format == "json" else _table(found), end="")


@app.command()
def terms(
    base: BaseOption = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", help="A .csv or .tbx file. [default: CSV on stdout]"),
    ] = None,
    min_count: Annotated[
        int, typer.Option(min=1, help="The fewest sentences that must have a rendering.")
    ] = 2,
    inconsistent: Annotated[
        bool, typer.Option("--inconsistent", help="Only terms that are rendered in several ways.")
    ] = False,
) -> None:
    """Draw a glossary from your pairs, with counts."""
    from ebmt.preparing.term_files import as_csv, format_for

    if output:
        format_for(output)
    with shared.progress_bars() as progress:
        found = ebmt.terms(base, min_count=min_count, progress=progress)
    if not found:
        raise DataError(
            f"no term has the same English in {min_count} of your own sentences. "
            "Build a base from your memory, or lower --min-count."
        )
    varied = [term for term in found if term.is_inconsistent]
    if output:
        ebmt.write_terms(varied if inconsistent else found, output)
    else:
        print(as_csv(varied if inconsistent else found).replace("\r\n", "\n"), end="")
    shared.say(f"Terms: {len(found):,}. Rendered in several ways: {len(varied):,}.")


def _table(found: "Analysis") -> str:
    units = ["segments", "characters", *["words"] * (found.total.words is not None)]
    rows = [
        [
            band,
            *(f"{getattr(amount, unit):,}" for unit in units),
            f"{amount.characters / (found.total.characters or 1):.1%}",
        ]
        for band, amount in {**found.bands, "total": found.total}.items()
    ]
    lines = []
    if found.kept:
        lines.append(f"Not counted, as translated or with nothing to translate: {found.kept:,}.")
    if usable := found.usable:
        lines.append(
            f"Expected to be usable, with a confidence of {usable.min_confidence:g} or more: "
            f"{usable.share:.0%} of segments."
        )
        if usable.translated < found.total.segments:
            lines.append(
                f"That is from a random {usable.translated:,} (seed {usable.seed}); "
                f"its 95% interval is {usable.low:.0%} to {usable.high:.0%}."
            )
    table = shared.as_table([["band", *units, "of characters"], *rows])
    return table + "".join(f"{line}\n" for line in lines)
