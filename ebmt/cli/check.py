"""The `check` command."""

import typer

import ebmt
from ebmt.cli import shared
from ebmt.cli.shared import BaseOption

app = typer.Typer()


@app.command()
def check(base: BaseOption = None) -> None:
    """Read all of a base, and say what is damaged and how to mend it."""
    with shared.progress_bars() as progress:
        notes = ebmt.check(base, progress=progress)
    print("The base is sound.", *notes, sep="\n")
