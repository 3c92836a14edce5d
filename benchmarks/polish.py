"""Quality, speed and memory with and without --polish.

    python benchmarks/polish.py BASE TEST [--rows N] [--output FILE]

The rows of a document share their context, as in `ebmt eval`. Speed is in processor time, after a
first sentence. FILE gets each row's Japanese, both translations, and its reference.
"""

import resource
import time
from pathlib import Path

import numpy as np
import typer
from sacrebleu import corpus_bleu, corpus_chrf, sentence_chrf

import ebmt
from corpora.memory import read_pairs
from ebmt.evaluation.metrics import translate_pairs


def main(base: Path, test: Path, rows: int | None = None, output: Path | None = None) -> None:
    pairs = list(read_pairs([test]))[:rows]
    references, columns = [pair.english for pair in pairs], []
    for polish in (False, True):
        with ebmt.Translator(base, polish=polish) as translator:
            translator.translate("猫が会議で寝た。")
            start = time.process_time()
            found = translate_pairs(translator, pairs)
            rate = len(pairs) / (time.process_time() - start)
        columns.append(texts := [each.text for each in found])
        scores = [sentence_chrf(t, [r]).score for t, r in zip(texts, references, strict=True)]
        print(
            f"{base.stem}, {len(pairs)} rows, {'polished' if polish else 'plain'}:",
            f"BLEU {corpus_bleu(texts, [references], force=True).score:.1f},",
            f"chrF {corpus_chrf(texts, [references]).score:.1f},",
            f"{sum(len(each.warnings) for each in found)} warnings,",
            f"confidence r {np.corrcoef(scores, [each.confidence for each in found])[0, 1]:.2f},",
            f"{rate:.1f} rows/s,",
            f"peak {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10} MB",
            flush=True,
        )
    if output:
        table = zip((pair.japanese for pair in pairs), *columns, references, strict=True)
        output.write_text("".join("\t".join(row) + "\n" for row in table), "utf-8")


if __name__ == "__main__":
    typer.run(main)
