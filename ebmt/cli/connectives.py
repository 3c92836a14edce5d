"""The `connectives` command."""

from contextlib import closing

import typer

from ebmt.cli import shared
from ebmt.cli.shared import BaseOption, TableOrJson

app = typer.Typer()


@app.command()
def connectives(base: BaseOption = None, output_format: TableOrJson = "table") -> None:
    """List the Japanese connectives that the base has found, with their English."""
    from ebmt.models.clauses.lexicons import Connective
    from ebmt.models.clauses.model import ClauseModel
    from ebmt.starter import base_to_read
    from storage.base import Base

    with shared.progress_bars() as progress:
        path = base_to_read(base, progress)
    with closing(Base(path)) as opened, opened.reading() as reader:
        found = ClauseModel.from_arrays(reader.model("clauses")).connectives
    if output_format == "json":
        print(shared.as_json([entry._asdict() for entry in found]), end="")
    else:
        print(shared.as_table([Connective._fields, *found]), end="")
