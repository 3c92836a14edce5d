"""Thin commands over the library. They exit with 0, or 1 for bad data, or 2 for a wrong call."""

import os
import signal
import sys

import typer

from corpora.errors import DataError
from ebmt.cli import (
    align,
    bases,
    caps,
    check,
    connectives,
    get,
    mcp,
    memory,
    preparing,
    prompts,
    review,
    scoring,
    search,
    serve,
    shared,
    translate,
    verify,
)
from ebmt.runtime.heap import collect_rarely

_INTERRUPTED = 128 + signal.SIGINT

app = typer.Typer(
    help="Translate Japanese into English from your own past translations.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
for module in (
    translate, prompts, verify, bases, get, check, memory, search, caps, connectives, scoring,
    align, review, preparing, serve, mcp,
):  # fmt: skip
    app.add_typer(module.app)


def main() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Our matrices are too small to share out.
    collect_rarely()
    shared.say_what_is_read()
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(encoding="utf-8", errors="replace")  # type: ignore[union-attr]
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # Clean up, as after Ctrl-C.
    try:
        app(prog_name="ebmt")
    except DataError as error:
        sys.exit(f"ebmt: {error}")
    except OSError as error:
        sys.exit(f"ebmt: {error}. Check the path, its permissions and the free space.")
    except MemoryError:
        sys.exit("ebmt: out of memory. Use fewer --jobs or a smaller input, or free some memory.")
    except SystemExit as stop:
        if stop.code == _INTERRUPTED:
            print("ebmt: interrupted. No file was left half written.", file=sys.stderr)
        raise
