"""The `trees`, `corrections export` and `corrections import` commands."""

from pathlib import Path
from typing import Annotated, Literal

import typer

import ebmt
from corpora.errors import DataError
from corpora.private import FILE_MODE
from ebmt.cli import reading, shared
from ebmt.cli.reading import Encoding, Encodings, GlossaryColumns, GlossaryOption
from ebmt.cli.shared import BaseOption, Caps

app = typer.Typer()
corrections = typer.Typer(help="Correct alignments and CAPs in a text file.", no_args_is_help=True)
app.add_typer(corrections, name="corrections")
_Output = Annotated[Path | None, typer.Option("--output", "-o", help="[default: stdout]")]


@app.command()
def trees(
    text: Annotated[
        str, typer.Argument(help="The Japanese of a stored pair, or any to translate.")
    ],
    base: BaseOption = None,
    output_format: Annotated[
        Literal["svg", "conllu"] | None,
        typer.Option("--format", help="[default: svg for an output named so, or else conllu]"),
    ] = None,
    output: _Output = None,
    caps: Caps = "general",
    glossary: GlossaryOption = None,
    glossary_columns: GlossaryColumns = "",
    encoding: Encodings = None,
) -> None:
    """Show the two trees of a pair or of a translation, with their links."""
    from ebmt.workbench.reports.aligned import translation_trees
    from ebmt.workbench.reports.conllu import as_conllu
    from ebmt.workbench.reports.drawing import as_svg

    terms = reading.terms(glossary, encoding, glossary_columns)
    with (
        shared.progress_bars() as progress,
        ebmt.Translator(base, caps=caps, glossary=terms, progress=progress) as translator,
    ):
        found = translation_trees(translator.translate(text), translator.base.path)
    if not found:
        raise DataError("the text has no Japanese, so it has no trees. Give a Japanese sentence.")
    is_svg = (output_format or (output and output.suffix.lower()[1:])) == "svg"
    with shared.output(output, glossary, mode=FILE_MODE) as write:
        write(as_svg(found) if is_svg else as_conllu(found))


@corrections.command("export")
def export_sheet(
    base: BaseOption = None,
    output: _Output = None,
    limit: Annotated[int, typer.Option(min=0, help="How many of the most doubtful pairs.")] = 50,
    search: Annotated[str, typer.Option(help="Only the pairs that hold this text.")] = "",
) -> None:
    """Write the doubtful pairs, the corrected ones and the CAPs to a file for editing."""
    from ebmt.workbench.corrections.sheet import write_sheet

    with shared.output(output, mode=FILE_MODE) as write:
        with shared.progress_bars() as progress, ebmt.Memory(base, progress=progress) as memory:
            text = write_sheet(memory.base, limit=limit, search=search, advance=progress("Scoring"))
        write(text)


@corrections.command("import")
def import_sheet(file: Path, base: BaseOption = None, encoding: Encoding = "utf-8") -> None:
    """Take in the edits to such a file: all of them, or none."""
    from ebmt.workbench.corrections.sheet import read_sheet

    with shared.progress_bars() as progress, ebmt.Memory(base, progress=progress) as memory:
        pairs, caps = read_sheet(memory, file, encoding)
    print(f"Corrected in {memory.base.path}: pairs {pairs:,}, CAPs {caps:,}.")
