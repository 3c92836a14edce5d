"""Make the fitted numbers that ship with the source: default weights and confidence.

    python benchmarks/fit_defaults.py CORPORA WORK

It uses the bases that benchmarks/translation.py builds into WORK. The prior of tuning is the mean
of what the large bases were tuned to. A base too small to tune gets the weights and confidence
that suit the dev splits of four small memories together; news and kyoto are left out of those,
to check them on. That search starts from the weights of the other two large bases.
"""

import json
from contextlib import closing
from pathlib import Path

import numpy as np
import typer

from corpora.memory import read_pairs
from ebmt.building.tuning.dev_set import dev_sentences, fit_confidence
from ebmt.building.tuning.expected_bleu import FIXED, Tuner
from ebmt.generator.features.weights import WEIGHTS_FILE, named_weights, weight_vector
from ebmt.runtime.parallel import all_cores
from ebmt.translating.confidence import COEFFICIENTS_FILE
from storage.base import Base

LARGE = "tatoeba", "news", "kyoto", "pydocs"
SMALL = "office", "django", "postgres", "tatoeba"
_PASSES = 2  # Tuning stays near where it starts, and small bases need other weights.


def main(corpora: Path, work: Path) -> None:
    tuned = {name: _tuned(work / f"{name}.ebmt") for name in LARGE}
    prior, untuned = np.mean(list(tuned.values()), axis=0), (tuned["tatoeba"] + tuned["pydocs"]) / 2
    prior[FIXED], untuned[FIXED] = weight_vector({})[FIXED], weight_vector(None)[FIXED]
    sentences = []
    for name in SMALL:
        with closing(Base(work / f"{name}-small.ebmt")) as base:
            sentences += dev_sentences(base, list(read_pairs([corpora / name / "dev.tsv"])))
    tuner = Tuner(sentences, all_cores())
    for _ in range(_PASSES):
        untuned = tuner.tune(untuned, lambda share: None)
    coefficients, bleu = fit_confidence(sentences, untuned)
    _write(WEIGHTS_FILE, {"prior": named_weights(prior), "untuned": named_weights(untuned)})
    _write(COEFFICIENTS_FILE, {name: round(slope, 4) for name, slope in coefficients.items()})
    print(f"BLEU {bleu:.2f} on the {len(sentences):,} dev sentences of the small memories")


def _tuned(path: Path) -> np.ndarray:
    with closing(Base(path)) as base, base.reading() as reader:
        return weight_vector(reader.setting("weights"))


def _write(path: Path, numbers: object) -> None:
    path.write_text(json.dumps(numbers, indent=1) + "\n")


if __name__ == "__main__":
    typer.run(main)
