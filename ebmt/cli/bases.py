"""The `build`, `rebuild` and `info` commands."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

import ebmt
from ebmt.cli import reading, shared
from ebmt.cli.reading import Columns, Encodings
from ebmt.cli.shared import BaseOption, EnglishModel, Jobs, TableOrJson

if TYPE_CHECKING:
    from ebmt.bases.description import Info

app = typer.Typer()
_WORST_SHOWN = 5
_RATIO = typer.Option(
    min=1, help="How many times commoner a CAP's fragment must be to be its context."
)


def _background(default: str) -> Any:
    return typer.Option(
        metavar="none|starter|general|BASE",
        help=f"What supplies grammar and fills gaps. [default: {default}]",
    )


@app.command()
def build(
    corpora: Annotated[
        list[Path] | None, typer.Argument(help="Translation memories, or folders of them.")
    ] = None,
    documents: Annotated[
        tuple[Path, Path] | None,
        typer.Option(metavar="JA EN", help="Two text files or folders to align, as `align` does."),
    ] = None,
    base: Annotated[
        Path | None, typer.Option("--base", "-b", help="Where to put it. [default: your own base]")
    ] = None,
    dev: Annotated[
        Path | None, typer.Option(help="Pairs to tune on. [default: the corpus's own]")
    ] = None,
    background: Annotated[
        str | None, _background("general once it is fetched, or else starter")
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace an existing base.")] = False,
    encoding: Encodings = None,
    columns: Columns = None,
    ratio: Annotated[float, _RATIO] = 2.0,
    jobs: Jobs = None,
    scheduler: shared.Scheduler = None,
    cache: Annotated[Path | None, typer.Option(help="Keep parses here for later builds.")] = None,
    english_model: EnglishModel = None,
) -> None:
    """Make an example base from translation memories, or from translated documents."""
    if not (corpora or documents):
        raise typer.BadParameter("give a translation memory, or --documents JA EN.")
    with shared.progress_bars() as progress:
        built = ebmt.build(
            corpora or [], base, documents=documents, dev=dev, background=background, force=force,
            encoding=reading.by_file(encoding), columns=reading.by_file(columns),
            ratio=ratio, jobs=jobs, scheduler=scheduler, cache=cache, english_model=english_model,
            progress=progress,
        )  # fmt: skip
    print(_table(built), end="")


@app.command()
def rebuild(
    base: BaseOption = None,
    background: Annotated[str | None, _background("the one that it has")] = None,
    ratio: Annotated[float | None, _RATIO] = None,
    jobs: Jobs = None,
) -> None:
    """Fold added, removed and corrected pairs into the counts and models."""
    with shared.progress_bars() as progress:
        built = ebmt.rebuild(base, background=background, ratio=ratio, jobs=jobs, progress=progress)
    print(_table(built), end="")


@app.command()
def info(base: BaseOption = None, output_format: TableOrJson = "table") -> None:
    """Describe a base."""
    with shared.progress_bars() as progress:
        found = ebmt.info(base, progress=progress)
    print(shared.as_json(asdict(found)) if output_format == "json" else _table(found), end="")


def _table(base: "Info") -> str:
    classes = ", ".join(f"{context} {count:,}" for context, count in base.caps.items())
    reasons = ", ".join(f"{count:,} {reason}" for reason, count in base.skipped.items())
    tuning = "on {sentences:,} sentences, BLEU {bleu}".format(**base.tuning) if base.tuning else ""
    weights = {origin: f", weight {weight:.2f}" for origin, weight in base.weights.items()}
    rows = [
        ("base", f"{base.path} ({base.bytes / 1e6:,.0f} MB, format {base.format})"),
        ("pairs kept", f"{base.pairs:,} ({base.sentences:,} sentences)"),
        ("pairs skipped", f"{sum(base.skipped.values()):,}" + f" ({reasons})" * bool(reasons)),
        *_misaligned(base),
        ("background", _background_row(base)),
        ("examples", f"{base.examples:,}"),
        ("CAPs", f"{sum(base.caps.values()):,} ({classes})"),
        ("tuned", tuning or "no: that needs 100 different sentences, in the corpus or in --dev"),
        *[
            ("from", f"{origin}: {count:,}{weights.get(origin, '')}")
            for origin, count in base.origins.items()
        ],
        *[("changed", f"{base.pending:,} sentences since the last build")] * bool(base.pending),
        ("made with", ", ".join(f"{name} {version}" for name, version in base.versions.items())),
    ]
    return shared.as_table(rows)


def _background_row(base: "Info") -> str:
    if base.background is None:
        return "none"
    state = "MISSING: `ebmt check` says how to get it" if base.background_missing else None
    return f"{base.background} ({state or base.background_file})"


def _misaligned(base: "Info") -> list[tuple[str, str]]:
    if not base.misaligned:
        return []
    count = f"{len(base.misaligned):,} (kept; `ebmt info --format json` lists all)"
    worst = base.misaligned[:_WORST_SHOWN]
    return [("seem misaligned", count), *[("", "{origin}:{line}".format(**row)) for row in worst]]
