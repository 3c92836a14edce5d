"""The `mcp` command."""

from functools import partial
from importlib.util import find_spec
from typing import Annotated

import typer

from corpora.errors import DataError
from ebmt.cli import reading
from ebmt.cli.reading import Encodings, GlossaryColumns, GlossaryOption
from ebmt.cli.shared import BaseOption, Caps, EnglishModel

app = typer.Typer()


@app.command()
def mcp(
    base: BaseOption = None,
    allow_writes: Annotated[
        bool, typer.Option("--allow-writes", help="Let the assistant add pairs.")
    ] = False,
    caps: Caps = "general",
    glossary: GlossaryOption = None,
    glossary_columns: GlossaryColumns = "",
    encoding: Encodings = None,
    english_model: EnglishModel = None,
) -> None:
    """Let an assistant use the memory, by the Model Context Protocol on stdin and stdout."""
    if not find_spec("mcp"):
        raise DataError("the MCP library is missing. Install ebmt with its [mcp] extra.")
    from ebmt.server.mcp_tools import create_server
    from ebmt.server.service import Service
    from storage.base import Base

    if base:  # A wrong path should fail where the user set it up, and not in a conversation.
        Base(base).close()
    terms = reading.terms(glossary, encoding, glossary_columns)
    load = partial(Service, base, caps=caps, glossary=terms, english_model=english_model)
    create_server(load, writable=allow_writes).run()
