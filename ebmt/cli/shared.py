"""Options and output that several commands share."""

import json
import logging
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from corpora.errors import DataError
from ebmt.runtime.progress import Advance, Progress
from ebmt.runtime.settings import CapSetting

CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f]")  # Stored text must not drive the terminal.


def readable(given: str | list[str] | None) -> str | list[str] | None:
    """Checks texts from the command line, where Python lets undecodable bytes through."""
    try:
        "".join(given or ()).encode()
    except UnicodeError:
        raise typer.BadParameter("this is not UTF-8 text. Set your terminal to UTF-8.") from None
    return given


BaseOption = Annotated[
    Path | None,
    typer.Option("--base", "-b", help="The example base. [default: yours, or general, or starter]"),
]
Caps = Annotated[CapSetting, typer.Option(help="Which CAPs may leave a predicate unsaid.")]
EnglishModel = Annotated[str | None, typer.Option(help="A folder with spaCy's en_core_web_sm.")]
Jobs = Annotated[int | None, typer.Option(min=1, help="Cores to use. [default: all]")]
Polish = Annotated[
    bool, typer.Option("--polish", help="Let the model of `ebmt get english` choose the wording.")
]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Send the work to a trusted Dask cluster.")
]
TableOrJson = Annotated[Literal["table", "json"], typer.Option("--format")]
To = Annotated[
    Literal["en", "ja"] | None,
    typer.Option(help="The target language. [default: what XLIFF or PO declares, or else en]"),
]
WithBackground = Annotated[
    bool, typer.Option("--with-background", help="Take in the background's pairs too.")
]


@contextmanager
def progress_bars() -> Iterator[Progress]:
    """Bars on a terminal's stderr, or else a line for each stage. Nothing until a stage starts."""
    with ExitStack() as stack:
        bars: list[Any] = []

        def start(stage: str) -> Advance:
            if not sys.stderr.isatty():
                say(f"{stage}...")
                return lambda share: None
            if not bars:
                bars.append(stack.enter_context(_bars()))
            task = bars[0].add_task(stage, total=0.999)
            return lambda share: bars[0].advance(task, share)

        yield start


def _bars() -> Any:
    from rich import progress
    from rich.console import Console

    columns = "{task.description}", progress.BarColumn(), progress.TimeElapsedColumn()
    return progress.Progress(*columns, console=Console(stderr=True), redirect_stdout=False)


@contextmanager
def output(
    path: Path | None, *inputs: Path | None, mode: int = 0o666
) -> Iterator[Callable[[str], object]]:
    """A function that writes to stdout, or to a file that appears only if all goes well."""
    if path is None:
        yield lambda text: print(text, end="", flush=True)
        return
    from corpora.atomic import atomic_write

    check_output(path, *inputs)
    with atomic_write(path, mode) as stream:
        yield lambda text: stream.write(text.encode(errors="replace"))


def check_output(path: Path, *inputs: Path | None) -> None:
    """Refuse to write over a base, or over a file that the command reads."""
    from storage.base import refuse_as_output

    refuse_as_output(path)
    if any(each and each.is_file() and path.exists() and path.samefile(each) for each in inputs):
        raise DataError(f"{path}: this is an input file. Give the output another name.")


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


class _Sayer(logging.Handler):
    """Writes to stderr as it is at the time, since the progress bars replace it."""

    def emit(self, record: logging.LogRecord) -> None:
        say(record.getMessage())


def say_what_is_read() -> None:
    """Show what the readers of files report, such as the columns that they took."""
    log = logging.getLogger("corpora")
    log.handlers = [_Sayer()]
    log.setLevel(logging.INFO)


def as_json(value: Any, indent: int | None = 2) -> str:
    return json.dumps(value, ensure_ascii=False, indent=indent) + "\n"


def as_table(rows: Sequence[Sequence[object]]) -> str:
    """Columns that line up in a terminal, where a Japanese character is two wide."""
    from rich.cells import cell_len

    cells = [[" ".join(CONTROLS.sub(" ", str(cell)).split()) for cell in row] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]
    lines = (
        "  ".join(
            cell + " " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True)
        )
        for row in cells
    )
    return "".join(line.rstrip() + "\n" for line in lines)
