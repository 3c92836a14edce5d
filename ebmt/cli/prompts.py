"""The `prompts` command."""

from pathlib import Path
from typing import Annotated

import typer

import ebmt
from ebmt.cli import reading, shared
from ebmt.cli.inputs import Document, Source, Texts, is_structured, lines_of
from ebmt.cli.model_options import with_model
from ebmt.cli.reading import Encodings, GlossaryColumns, GlossaryOption
from ebmt.cli.shared import BaseOption, Caps
from ebmt.guiding.language_model import LanguageModel

app = typer.Typer()


@app.command()
@with_model(server=False, replies=False)
def prompts(
    texts: Texts = None,
    source: Source = None,
    target: Annotated[Path | None, typer.Option("--output", "-o", help="[default: stdout]")] = None,
    base: BaseOption = None,
    to: shared.To = None,
    caps: Caps = "general",
    glossary: GlossaryOption = None,
    glossary_columns: GlossaryColumns = "",
    document: Document = False,
    encoding: Encodings = None,
    model: LanguageModel | None = None,
) -> None:
    """Write a model's requests as OpenAI batch JSONL, whose output `translate --replies` takes."""
    from corpora.private import FILE_MODE
    from ebmt.cli.streaming import batches

    if texts and source:
        raise typer.BadParameter("give texts or --input, not both.")
    if model is None:
        raise typer.BadParameter("give --model, the name that your batch service knows.")
    terms = reading.terms(glossary, encoding, glossary_columns)
    encodings = reading.by_file(encoding)
    with shared.progress_bars() as progress:
        translator = ebmt.Translator(
            base, caps=caps, glossary=terms, to=to, model=model, progress=progress
        )
    with translator, shared.output(target, source, glossary, mode=FILE_MODE) as write:
        if source and is_structured(source):
            rows = ebmt.file_prompts(translator, source, encoding=encodings)
        else:
            work = batches(texts or lines_of(source, encodings), document=document, streams=False)
            rows = ebmt.prompts(translator, (each for batch in work for each in batch))
        written = 0
        for row in rows:
            write(shared.as_json(row, indent=None))
            written += 1
    shared.say(f"{written:,} request{'s' * (written != 1)}. Exact matches and repeats need none.")
