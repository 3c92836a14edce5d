"""Make the default weights and confidence of --polish.

    python benchmarks/fit_polish.py CORPORA BASE...

Each BASE is named after its folder in CORPORA, as office-small.ebmt or news.ebmt. The defaults move
to what suits the dev splits of all of them together. A run is one round, from the present defaults.
"""

import json
from contextlib import closing
from pathlib import Path

import typer

from corpora.memory import read_pairs
from ebmt.building.tuning.dev_set import dev_sentences
from ebmt.building.tuning.polish import fitted, trial_of
from ebmt.models.english.model import fetched_model
from ebmt.polishing.features import DEFAULTS_FILE
from ebmt.polishing.polisher import Polisher
from storage.base import Base


def main(corpora: Path, bases: list[Path], rows: int = 200) -> None:
    polisher, trials = Polisher(fetched_model()), []
    for path in bases:
        pairs = list(read_pairs([corpora / path.stem.partition("-")[0] / "dev.tsv"]))
        with closing(Base(path)) as base:
            sentences = dev_sentences(base, pairs[:: -max(1, len(pairs) // rows)][:rows])
        for each in sentences:
            weights, coefficients = each.generator.weights, each.generator.loaded.confidence
            trials += filter(None, [trial_of(polisher, each, weights, coefficients)])
    DEFAULTS_FILE.write_text(json.dumps(fitted(trials, polisher.weights), indent=1) + "\n")
    print(f"Fitted on {len(trials):,} dev sentences")


if __name__ == "__main__":
    typer.run(main)
