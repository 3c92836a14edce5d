"""The `get` commands."""

from pathlib import Path
from typing import Annotated

import typer

import ebmt
from ebmt.cli import shared
from ebmt.cli.shared import EnglishModel, Jobs

app = typer.Typer(name="get", help="Fetch what ebmt does not come with.", no_args_is_help=True)


@app.command()
def general(
    sources: Annotated[
        list[Path] | None,
        typer.Option("--from", help="Tatoeba's files, or any corpus, in place of the download."),
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Fetch it again if it is here.")] = False,
    jobs: Jobs = None,
    english_model: EnglishModel = None,
) -> None:
    """Fetch Tatoeba's sentences, and build the general background from them."""
    from corpora import tatoeba
    from ebmt.bases.general import general_origin

    with shared.progress_bars() as progress:
        built = ebmt.get_general(
            sources or (), force=force, jobs=jobs, english_model=english_model, progress=progress
        )
    print(f"The general background has {built.pairs:,} pairs, in {built.path}.")
    if general_origin(tatoeba.NAME) in built.origins:
        print(tatoeba.CREDIT)
    print("New bases are built over it. For an older one: `ebmt rebuild --background general`.")


@app.command()
def english(
    source: Annotated[
        Path | None,
        typer.Option("--from", help="A folder with the model's files, in place of the download."),
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Fetch it again if it is here.")] = False,
) -> None:
    """Fetch the English language model that --polish uses, from Hugging Face."""
    from ebmt.bases.english import CREDIT

    with shared.progress_bars() as progress:
        folder = ebmt.get_english(source, force=force, progress=progress)
    print(f"The English model is in {folder}. Use it with --polish.")
    if not source:
        print(CREDIT)
