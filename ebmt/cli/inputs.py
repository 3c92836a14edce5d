"""What `translate` and `prompts` both take: texts, lines from stdin, or a file."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from ebmt.cli import shared

Texts = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="[TEXT]...", help="[default: lines from stdin]", callback=shared.readable
    ),
]
Source = Annotated[
    Path | None,
    typer.Option(
        "--input",
        "-i",
        help="Lines of text, or XLIFF, PO, JSON, HTML, Markdown, SRT, DOCX, XLSX, PPTX.",
    ),
]
Document = Annotated[
    bool, typer.Option("--document", help="Lines up to a blank one share context.")
]


def is_structured(source: Path) -> bool:
    from corpora.documents import is_document

    return is_document(source) and source.suffix.lower() != ".txt"


def lines_of(source: Path | None, encodings: dict[str, str]) -> Iterator[str]:
    from corpora.files import OTHER_FILES, UTF_8, decode_lines, read_lines

    if source:
        lines = read_lines(source, encodings)
    else:  # Not sys.stdin itself: Python aborts at exit if a thread is still waiting on that.
        stream = open(sys.stdin.fileno(), "rb", closefd=False)  # noqa: SIM115
        lines = decode_lines(stream, "stdin", encodings.get(OTHER_FILES, UTF_8))
    return (line.rstrip("\r\n") for line in lines)
