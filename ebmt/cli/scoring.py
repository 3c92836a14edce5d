"""The `eval` command."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import ebmt
from ebmt.cli import reading, shared
from ebmt.cli.model_options import with_model
from ebmt.cli.reading import Columns, Encodings, GlossaryColumns, GlossaryOption
from ebmt.cli.shared import BaseOption, Caps, EnglishModel, TableOrJson
from ebmt.guiding.language_model import LanguageModel
from ebmt.runtime.settings import CapSetting

if TYPE_CHECKING:
    from ebmt.evaluation.metrics import Evaluation

app = typer.Typer()


@app.command("eval")
@with_model()
def evaluate(
    test: Annotated[Path, typer.Argument(help="Pairs that the base was not built from.")],
    base: BaseOption = None,
    polish: shared.Polish = False,
    caps: Caps = "general",
    glossary: GlossaryOption = None,
    glossary_columns: GlossaryColumns = "",
    against: Annotated[
        Path | None,
        typer.Option(help="Compare with another system's output, a line for each pair."),
    ] = None,
    against_base: Annotated[Path | None, typer.Option(help="Compare with another base.")] = None,
    against_caps: Annotated[
        CapSetting | None, typer.Option(help="Compare with another CAP setting.")
    ] = None,
    context: Annotated[
        bool, typer.Option(help="Let the rows of one document share context.")
    ] = True,
    encoding: Encodings = None,
    columns: Columns = None,
    output_format: TableOrJson = "table",
    english_model: EnglishModel = None,
    model: LanguageModel | None = None,
) -> None:
    """Score translations with BLEU, chrF and TER, or compare two systems by paired bootstrap."""
    if against and (against_base or against_caps):
        raise typer.BadParameter("compare with a file or with another setting, not both.")
    terms = reading.terms(glossary, encoding, glossary_columns)
    with shared.progress_bars() as progress:
        translator = ebmt.Translator(
            base, caps=caps, glossary=terms, polish=polish, model=model, progress=progress
        )
    other: Path | ebmt.Translator | None = against
    if against_base or against_caps:
        other = ebmt.Translator(
            against_base or base,
            caps=against_caps or caps,
            glossary=terms,
            polish=polish,
            model=model,
        )
    found = ebmt.evaluate(
        translator,
        test,
        against=other,
        context=context,
        encoding=reading.by_file(encoding),
        columns=reading.by_file(columns),
        english_model=english_model,
    )
    report = {name: value for name, value in asdict(found).items() if name != "outputs"}
    print(shared.as_json(report) if output_format == "json" else _table(found), end="")


def _table(found: "Evaluation") -> str:
    compares = found.scores["BLEU"].other is not None
    rows = [["metric", "score", *["95%", "other", "p"] * compares, "signature"]]
    for name, each in found.scores.items():
        more = (
            [f"±{each.interval:.2f}", f"{each.other:.2f}", f"{each.p_value:.3f}"]
            if compares
            else []
        )
        rows.append([name, f"{each.score:.2f}", *more, each.signature])
    checks = [
        (name, f"{each.percent:.1f}%", f"of {each.cases:,}")
        for name, each in found.checks.items()
        if each.cases
    ]
    heading = f"{found.sentences:,} sentences, translated by {found.system}"
    return f"{heading}\n{shared.as_table(rows)}\n{shared.as_table(checks)}"
