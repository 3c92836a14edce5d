"""The `verify` command."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

import ebmt
from corpora.text.direction import side_of, source_of
from ebmt.cli import reading, shared
from ebmt.cli.reading import Columns, Encodings, GlossaryColumns, GlossaryOption
from ebmt.cli.shared import BaseOption, TableOrJson

_SHOWN = 24  # Characters of a pair's source.

app = typer.Typer()


@app.command()
def verify(
    files: Annotated[list[Path], typer.Argument(help="Whatever `build` reads, drafts included.")],
    base: BaseOption = None,
    to: shared.To = None,
    glossary: GlossaryOption = None,
    glossary_columns: GlossaryColumns = "",
    encoding: Encodings = None,
    columns: Columns = None,
    output_format: TableOrJson = "table",
) -> None:
    """Check anyone's translations for changed meaning. Exits with 1 if it finds any."""
    skipped = Counter[str]()
    with shared.progress_bars() as progress:
        findings = ebmt.verify(
            files,
            base,
            glossary=reading.terms(glossary, encoding, glossary_columns),
            to=to,
            encoding=reading.by_file(encoding),
            columns=reading.by_file(columns),
            skipped=skipped,
            progress=progress,
        )
    names_files = len(files) > 1 or files[0].is_dir()
    print((_as_json if output_format == "json" else _as_table)(findings, names_files), end="")
    for reason, count in skipped.items():
        shared.say(f"Not checked, as {reason}: {count:,}.")
    kinds = Counter(finding.kind for finding in findings).most_common()
    counts = ", ".join(f"{kind} {count:,}" for kind, count in kinds)
    shared.say(f"Findings: {counts or 'none'}.")
    raise typer.Exit(int(bool(findings)))


def _as_json(findings: Sequence["ebmt.Finding"], names_files: bool) -> str:
    return shared.as_json(
        [
            {"line": each.line, "kind": each.kind, "message": each.message}
            | ({"file": each.pair.origin} if names_files else {})
            for each in findings
        ]
    )


def _as_table(findings: Sequence["ebmt.Finding"], names_files: bool) -> str:
    rows = [
        (
            f"{each.pair.origin}:{each.line}" if names_files else each.line,
            each.kind,
            source[:_SHOWN] + "…" * (len(source) > _SHOWN),
            each.message,
        )
        for each in findings
        for source in [side_of(each.pair, source_of(each.to))]
    ]
    return shared.as_table([("line", "kind", "source", "finding"), *rows]) if rows else ""
