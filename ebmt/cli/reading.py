"""Options for how a user's files are read: their encodings, their columns, and the glossary."""

import codecs
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from corpora.files import OTHER_FILES, UTF_8

if TYPE_CHECKING:
    from ebmt.models.glossary import Terms


def _known_encoding(name: str) -> str:
    try:
        "".encode(name)  # Which also refuses codecs that are not for text, such as base64.
        return UTF_8 if codecs.lookup(name).name == "utf-8" else name
    except LookupError:
        raise typer.BadParameter(f"no encoding is called {name}.") from None


def _known_encodings(given: list[str] | None) -> list[str]:
    return [f"{path}={_known_encoding(name)}" for path, name in by_file(given).items()]


def _column_names(given: list[str] | None) -> list[str] | None:
    if any(
        len(names.replace("，", ",").split(",")) not in (2, 3) for names in by_file(given).values()
    ):
        raise typer.BadParameter("name the Japanese column, then the English, as in B,C.")
    return given


Encoding = Annotated[
    str, typer.Option(help="Of text files, such as shift_jis.", callback=_known_encoding)
]
Encodings = Annotated[
    list[str] | None,
    typer.Option(
        metavar="[PATH=]NAME",
        help="Of text files, such as cp932, or of one file or folder. [default: utf-8]",
        callback=_known_encodings,
    ),
]
Columns = Annotated[
    list[str] | None,
    typer.Option(
        metavar="[PATH=]JA,EN",
        help="The columns of tables, by label, letter or number.",
        callback=_column_names,
    ),
]
GlossaryOption = Annotated[
    Path | None,
    typer.Option("--glossary", help="Terms to use or to avoid: TBX, a table or OmegaT's."),
]
GlossaryColumns = Annotated[
    str, typer.Option(metavar="JA,EN", show_default=False, help="The glossary's columns.")
]


def by_file(given: list[str] | None) -> dict[str, str]:
    """Values of an option that is given as VALUE for all files, or as PATH=VALUE."""
    settings = (each.rpartition("=") for each in given or ())
    return {_expanded(path) or OTHER_FILES: value for path, _, value in settings}


def terms(glossary: Path | None, encoding: list[str] | None, columns: str) -> "Terms":
    if glossary is None:
        return {}
    from corpora.glossary import read_glossary

    return read_glossary(glossary, encoding=by_file(encoding), columns=columns)


def _expanded(path: str) -> str:
    """Expand a leading ~, which not every shell does inside an option's value."""
    return str(Path(path).expanduser()) if path.startswith("~/") else path
