"""The `serve` command."""

import gc
import re
from importlib.util import find_spec
from typing import TYPE_CHECKING, Annotated

import typer

from corpora.errors import DataError
from ebmt.cli import reading, shared
from ebmt.cli.model_options import with_model
from ebmt.cli.reading import Encodings, GlossaryColumns, GlossaryOption
from ebmt.cli.shared import BaseOption, Caps, EnglishModel
from ebmt.guiding.language_model import LanguageModel

if TYPE_CHECKING:
    from fastapi import FastAPI

app = typer.Typer()


def _fit_for_a_path(key: str | None) -> str | None:
    if key is not None and not re.fullmatch(r"[\w.~-]+", key, re.ASCII):
        raise typer.BadParameter("use only letters, digits and - _ . ~, as it may go in a URL.")
    return key


def _whole_origins(origins: list[str] | None) -> list[str]:
    found = [origin.lower().rstrip("/") for origin in origins or ()]
    if not all(re.fullmatch(r"[\w+.-]+://[^/*\s]+", origin) for origin in found):
        raise typer.BadParameter("name each site in full, such as https://cat.example.com.")
    return found


@app.command()
@with_model(replies=False)
def serve(
    base: BaseOption = None,
    host: Annotated[str, typer.Option(help="Any but loopback needs an API key.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes a free one.")] = 5000,
    api_key: Annotated[
        str | None,
        typer.Option(envvar="EBMT_API_KEY", callback=_fit_for_a_path, help="Clients must give it."),
    ] = None,
    allow_writes: Annotated[
        bool, typer.Option("--allow-writes", help="Let clients add and correct pairs.")
    ] = False,
    allow_host: Annotated[
        list[str] | None, typer.Option(help="A name by which clients reach the server.")
    ] = None,
    allow_origin: Annotated[
        list[str] | None,
        typer.Option(callback=_whole_origins, help="A site whose pages may call the server."),
    ] = None,
    polish: shared.Polish = False,
    caps: Caps = "general",
    glossary: GlossaryOption = None,
    glossary_columns: GlossaryColumns = "",
    encoding: Encodings = None,
    english_model: EnglishModel = None,
    model: LanguageModel | None = None,
) -> None:
    """Serve a page, the LibreTranslate API, a tmserver look-up and OmegaT's Apertium call."""
    if not all(map(find_spec, ("fastapi", "python_multipart", "uvicorn"))):
        raise DataError("the server's libraries are missing. Install ebmt with its [server] extra.")
    from ebmt.server.app import create_app
    from ebmt.server.guards import Access
    from ebmt.server.listening import Address
    from ebmt.server.service import Service

    address = Address(host, port)
    if api_key is None and not address.is_loopback:
        raise typer.BadParameter(f"other machines can reach {host}: set EBMT_API_KEY or --api-key.")
    access = Access(api_key, (host, *(allow_host or ())), tuple(allow_origin or ()))

    def load() -> "FastAPI":
        with shared.progress_bars() as progress:
            service = Service(
                base,
                polish=polish,
                caps=caps,
                glossary=reading.terms(glossary, encoding, glossary_columns),
                model=model,
                writable=allow_writes,
                english_model=english_model,
                progress=progress,
            )
        shared.say(f"Loaded {service.base()}{'' if allow_writes else ', read-only'}.")
        served = create_app(service, access)
        gc.freeze()  # Or each full collection would hold up a request for a tenth of a second.
        return served

    address.serve(load, lambda url: shared.say(f"Listening on {url}"))
