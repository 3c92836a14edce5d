"""The `add`, `remove` and `export` commands."""

from pathlib import Path
from typing import Annotated

import typer

import ebmt
from corpora.errors import DataError
from ebmt.cli import reading, shared
from ebmt.cli.reading import Columns, Encodings
from ebmt.cli.shared import BaseOption, EnglishModel

app = typer.Typer()
_Text = Annotated[str | None, typer.Argument(show_default=False, callback=shared.readable)]


@app.command()
def add(
    japanese: _Text = None,
    english: _Text = None,
    files: Annotated[
        list[Path] | None, typer.Option("--input", "-i", help="A memory to add whole.")
    ] = None,
    base: BaseOption = None,
    encoding: Encodings = None,
    columns: Columns = None,
    english_model: EnglishModel = None,
) -> None:
    """Learn a pair, or a file of pairs, at once."""
    if japanese and english is None and not files and Path(japanese).suffix:
        files, japanese = [Path(japanese)], None
    if (japanese is not None) if files else (english is None):
        raise typer.BadParameter("give the Japanese and its English, or a file.")
    with (
        shared.progress_bars() as progress,
        ebmt.Memory(base, english_model=english_model, progress=progress) as memory,
    ):
        if files:
            count, skipped = memory.add_files(
                files, encoding=reading.by_file(encoding), columns=reading.by_file(columns)
            )
            for reason, number in skipped.items():
                shared.say(f"Skipped {number:,}: {reason}.")
        else:
            memory.add(japanese or "", english or "")
            count = 1
    print(f"Added {_pairs(count)} to {memory.base.path}.")


@app.command()
def remove(
    japanese: _Text = None,
    english: _Text = None,
    origin: Annotated[
        Path | None, typer.Option(help="Remove all the pairs that came from this file.")
    ] = None,
    base: BaseOption = None,
) -> None:
    """Stop using a pair or sentence with this Japanese (and English), or a whole file."""
    if (japanese is None) == (origin is None):
        raise typer.BadParameter("give the Japanese of a pair, or --origin.")
    with shared.progress_bars() as progress, ebmt.Memory(base, progress=progress) as memory:
        count = memory.remove_origin(origin) if origin else memory.remove(japanese or "", english)
    if not count:
        remedy = "`ebmt info` lists the origins" if origin else "`ebmt search` shows a pair whole"
        raise DataError(f"{memory.base.path}: no pair matches {origin or japanese}. {remedy}.")
    print(f"Removed {_pairs(count)}. `ebmt rebuild` erases the text from the file.")


@app.command()
def export(
    output: Annotated[Path, typer.Option("--output", "-o", help="A .tmx or .tsv file.")],
    base: BaseOption = None,
    force: Annotated[
        bool, typer.Option("--force", help="Replace even a file that the base was made from.")
    ] = False,
    with_background: shared.WithBackground = False,
) -> None:
    """Write your pairs to a file."""
    with shared.progress_bars() as progress, ebmt.Memory(base, progress=progress) as memory:
        count = memory.export(output, force=force, with_background=with_background)
    shared.say(f"Wrote {_pairs(count)} to {output}.")
    if (companion := Path(f"{output}.corrections")).exists():
        shared.say(f"Keep {companion.name} beside it: `build` and `add` read both.")


def _pairs(count: int) -> str:
    return f"{count:,} pair{'s' * (count != 1)}"
