"""caps."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from ebmt.cli import shared
from ebmt.cli.shared import BaseOption

app = typer.Typer()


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
    output_format: Annotated[Literal["table", "json", "csv"], typer.Option("--format")] = "table",
    output: Annotated[Path | None, typer.Option("--output", "-o", help="[default: stdout]")] = None,
) -> None:
    """List the Condensed Alignment Patterns: predicates that English leaves unsaid."""
    from ebmt.reports.cap_list import as_csv, list_caps

    with shared.progress_bars() as progress:
        rows = list_caps(base, verb=verb, context=context, progress=progress)
    with shared.output(output) as write:
        if output_format == "table":
            header = [
                "verb",
                "class",
                "freq(P)",
                "freq(C)",
                "pattern",
                "pairs",
                "first source pair",
            ]
            names = "verb", "context", "parent_frequency", "child_frequency", "pattern"
            cells = [
                [
                    *(row[name] for name in names),
                    len(row["sources"]),
                    "{japanese} = {english}".format(**row["sources"][0]),
                ]
                for row in rows
            ]
            write(shared.as_table([header, *cells]))
        else:
            write(shared.as_json(rows) if output_format == "json" else as_csv(rows))
