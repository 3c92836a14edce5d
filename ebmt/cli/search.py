"""The `search` command."""

import sys
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from ebmt.cli import shared
from ebmt.cli.shared import BaseOption, TableOrJson

if TYPE_CHECKING:
    from ebmt.search import Match, Occurrence, Span

app = typer.Typer()


@app.command()
def search(
    text: Annotated[str, typer.Argument(help="A sentence, or a phrase in either language.")],
    base: BaseOption = None,
    to: Annotated[
        Literal["en", "ja"] | None,
        typer.Option(help="Match the Japanese (en) or the English (ja). [default: by the script]"),
    ] = None,
    limit: Annotated[int, typer.Option(min=1, help="How many of each kind to show.")] = 10,
    min_percent: Annotated[int, typer.Option(min=0, max=100, help="The weakest match.")] = 60,
    output_format: TableOrJson = "table",
    with_background: shared.WithBackground = False,
) -> None:
    """Find fuzzy matches in your pairs, and see how a phrase was translated."""
    from ebmt.search import Search

    with (
        shared.progress_bars() as progress,
        Search(base, with_background=with_background, progress=progress) as memory,
    ):
        matches = memory.matches(text, limit=limit, min_percent=min_percent, to=to)
        concordance = memory.concordance(text, limit=limit)
    if output_format == "json":
        found = {"matches": [*map(asdict, matches)], "concordance": [*map(asdict, concordance)]}
        print(shared.as_json(found), end="")
    elif matches or concordance:
        print(*_lines(matches, concordance), sep="\n")
    else:
        shared.say(f"None of your pairs holds this, or matches it by {min_percent}% or more.")


def _lines(matches: Sequence["Match"], concordance: Sequence["Occurrence"]) -> Iterator[str]:
    yield from ["Fuzzy matches"] * bool(matches)
    for match in matches:
        yield f"{match.percent:4}%  {_shown(match.japanese)}  <{_shown(match.pair.place)}>"
        yield f"       {_shown(match.english)}"
        if match.japanese != match.pair.japanese:
            yield f"       part of: {_shown(match.pair.japanese)}"
    yield from ["\n" * bool(matches) + "Concordance"] * bool(concordance)
    for number, each in enumerate(concordance, 1):
        place = _shown(each.pair.place)
        yield f"{number:4}.  {_shown(each.japanese, each.japanese_spans)}  <{place}>"
        yield f"       {_shown(each.english, each.english_spans)}"


def _shown(text: str, spans: Sequence["Span"] = ()) -> str:
    """A text on one line, its spans in reverse video on a terminal, and in brackets elsewhere."""
    text = shared.CONTROLS.sub(" ", text)
    for start, end in reversed(spans):
        part = text[start:end]
        marked = typer.style(part, bold=True, reverse=True) if sys.stdout.isatty() else f"⟦{part}⟧"
        text = text[:start] + marked + text[end:]
    return text
