"""The `translate` command."""

import sys
from pathlib import Path
from typing import Annotated, Literal

import typer

import ebmt
from ebmt.cli import inputs, reading, shared
from ebmt.cli.model_options import with_model
from ebmt.cli.reading import Encodings, GlossaryColumns, GlossaryOption
from ebmt.cli.shared import BaseOption, Caps
from ebmt.guiding.language_model import LanguageModel

app = typer.Typer()
_QUOTED = 24  # Characters of a segment that a warning shows.


@app.command()
@with_model()
def translate(
    texts: inputs.Texts = None,
    source: inputs.Source = None,
    target: Annotated[Path | None, typer.Option("--output", "-o", help="[default: stdout]")] = None,
    base: BaseOption = None,
    to: shared.To = None,
    output_format: Annotated[Literal["text", "jsonl"], typer.Option("--format")] = "text",
    explain: Annotated[
        bool, typer.Option("--explain", help="Show both trees and the example behind each piece.")
    ] = False,
    alternatives: Annotated[
        int, typer.Option(min=0, help="How many other translations to give.")
    ] = 0,
    polish: shared.Polish = False,
    caps: Caps = "general",
    glossary: GlossaryOption = None,
    glossary_columns: GlossaryColumns = "",
    document: inputs.Document = False,
    min_confidence: Annotated[
        float, typer.Option(min=0, max=1, help="Leave weaker translations out.")
    ] = 0.0,
    encoding: Encodings = None,
    jobs: Annotated[int, typer.Option(min=1, help="Cores to use on a long input.")] = 1,
    scheduler: shared.Scheduler = None,
    model: LanguageModel | None = None,
) -> None:
    """Translate arguments, lines from stdin, or a file."""
    from ebmt.cli.streaming import Style, batches, translated
    from ebmt.runtime.parallel import Workers

    if texts and source:
        raise typer.BadParameter("give texts or --input, not both.")
    if model and scheduler:
        raise typer.BadParameter("a model's requests go from this machine: leave --scheduler out.")
    workers = Workers(1 if model else jobs, scheduler)
    style = Style(output_format == "jsonl", explain, alternatives, min_confidence)
    is_structured = source is not None and inputs.is_structured(source)
    if is_structured and (target is None or style.is_detailed or scheduler):
        raise typer.BadParameter("this file is translated into one like it: give only --output.")
    terms = reading.terms(glossary, encoding, glossary_columns)
    with shared.progress_bars() as progress:
        translator = ebmt.Translator(
            base, caps=caps, glossary=terms, to=to, polish=polish, model=model, progress=progress
        )
    read = glossary, Path(model.replies) if model and model.replies else None
    with translator:
        if source and target and is_structured:
            shared.check_output(target, *read)
            filled = translator.translate_file(
                source,
                target,
                encoding=reading.by_file(encoding),
                min_confidence=min_confidence,
                warn=_warn,
            )
            shared.say(
                f"{target}: {filled.translated:,} translated, {filled.kept:,} kept as they were, "
                f"{filled.left_empty:,} left for you."
            )
            return
        with shared.output(target, source, *read) as write:
            lines = texts or inputs.lines_of(source, reading.by_file(encoding))
            work = batches(lines, document=document, streams=not (texts or source), slow=polish)
            for text, warnings in translated(translator, work, style, workers):
                write(text)
                print(warnings, end="", file=sys.stderr)


def _warn(translation: "ebmt.Translation") -> None:
    """Print a document segment's warnings under its first words, as it has no line number."""
    from ebmt.cli.streaming import stderr_warnings, warning_lines

    if translation.left and len(translation.warnings) == 1:  # These are only counted.
        return
    source = " ".join(translation.source.split())
    place = source[:_QUOTED] + "…" * (len(source) > _QUOTED)
    print(warning_lines(f'"{place}"', stderr_warnings(translation)), end="", file=sys.stderr)
