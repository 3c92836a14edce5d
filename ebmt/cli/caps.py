"""The `caps` command."""

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from corpora.private import FILE_MODE
from ebmt.cli import shared
from ebmt.cli.reading import Encoding
from ebmt.cli.shared import BaseOption

if TYPE_CHECKING:
    from ebmt.workbench.reports.cap_sheet import Tally

app = typer.Typer()
_Rows = list[dict[str, Any]]


@app.command()
def caps(
    base: BaseOption = None,
    verb: Annotated[
        str | None, typer.Option(help="Only this verb, in its dictionary form.")
    ] = None,
    context: Annotated[
        Literal["P", "C", "PC"] | None,
        typer.Option("--class", "--context", case_sensitive=False, help="Only this class."),
    ] = None,
    output_format: Annotated[
        Literal["table", "json", "csv", "html"],
        typer.Option("--format", help="html is a report with pictures, in one file."),
    ] = "table",
    output: Annotated[Path | None, typer.Option("--output", "-o", help="[default: stdout]")] = None,
    ratio: Annotated[
        float | None, typer.Option(min=1, help="Show the classes that this ratio would give.")
    ] = None,
    sample: Annotated[
        int | None, typer.Option(min=1, help="Draw so many CAPs as a CSV sheet to be judged.")
    ] = None,
    seed: Annotated[int, typer.Option(help="The same seed draws the same sample.")] = 0,
    tally: Annotated[
        Path | None, typer.Option(help="Count the verdicts in a sheet that was filled in.")
    ] = None,
    encoding: Encoding = "utf-8",
    with_background: shared.WithBackground = False,
    rejected: Annotated[
        bool, typer.Option("--rejected", help="List the CAPs that you have rejected instead.")
    ] = False,
) -> None:
    """List the Condensed Alignment Patterns: predicates that English leaves unsaid."""
    from ebmt.workbench.reports import cap_list, cap_sheet

    if (sample or tally) and output_format not in ("table", "csv" if sample else "table"):
        raise typer.BadParameter("a sheet is CSV and its tally a table. Leave --format out.")
    if rejected and output_format == "html":
        raise typer.BadParameter("the report shows the CAPs in use. Choose another --format.")
    with shared.output(output, tally, mode=FILE_MODE) as write, shared.progress_bars() as progress:
        wanted: dict[str, Any] = {
            "verb": verb,
            "context": context,
            "ratio": ratio,
            "with_background": with_background,
        }
        if tally:
            text = _tally_table(cap_sheet.tally(tally, encoding))
        elif output_format == "html":
            from ebmt.workbench.reports.cap_page import cap_report

            text = cap_report(base, **wanted, progress=progress)
        else:
            rows = cap_list.list_caps(base, **wanted, rejected=rejected, progress=progress)
            text = (
                cap_sheet.review_sheet(rows, sample, seed) if sample else _as(output_format, rows)
            )
            if ratio:
                _say_moves(cap_list.list_caps(base), cap_list.list_caps(base, ratio=ratio), ratio)
        write(text)


def _as(output_format: str, rows: _Rows) -> str:
    from ebmt.workbench.reports.cap_list import as_csv

    if output_format != "table":
        return shared.as_json(rows) if output_format == "json" else as_csv(rows)
    header = ["verb", "class", "freq(P)", "freq(C)", "pattern", "pairs", "first source pair"]
    names = "verb", "context", "parent_frequency", "child_frequency", "pattern"
    cells = [
        [
            *(row[name] for name in names),
            len(row["sources"]),
            "{japanese} = {english}".format(**row["sources"][0]),
        ]
        for row in rows
    ]
    return shared.as_table([header, *cells])


def _say_moves(before: _Rows, after: _Rows, ratio: float) -> None:
    steps = Counter((a["context"], b["context"]) for a, b in zip(before, after, strict=False))
    moves = ", ".join(f"{n:,} from {a} to {b}" for (a, b), n in sorted(steps.items()) if a != b)
    shared.say(
        f"At ratio {ratio:g}, CAPs move: {moves}. `ebmt rebuild --ratio {ratio:g}` makes it so."
        if moves
        else f"At ratio {ratio:g}, no CAP changes its class."
    )


def _tally_table(found: "Tally") -> str:
    low, high = found.interval()
    counts = [*found.verdicts.items(), ("inferable (P, C or PC)", found.inferable)]
    rows = [(name, count, f"{count / found.judged:.0%}") for name, count in counts]
    return shared.as_table([("verdict", "CAPs", "share"), *rows]) + (
        f"{found.judged:,} judged, {found.blank:,} blank. Inferable, at 95% confidence: "
        f"{low:.0%} to {high:.0%} (the paper: 56 of 80). In the class given: {found.agreeing:,}.\n"
    )
