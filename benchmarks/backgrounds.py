"""Small memories over a background, and learning from added pairs.

    python benchmarks/backgrounds.py stacks CORPORA WORK [NAME]... [--background B] [--pairs N]
    python benchmarks/backgrounds.py online CORPORA WORK [NAME]... [--background B]
    python benchmarks/backgrounds.py latency CORPORA WORK [--added N]

Each folder NAME in CORPORA holds small.tsv and test.tsv. Bases are built into WORK, with no dev
set, unless they are there already.
"""

import re
import shutil
import time
from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Annotated

import typer
from sacrebleu import corpus_bleu, corpus_chrf

import ebmt
from alignment.lexicon.dictionary import load_dictionary
from alignment.lexicon.stemming import stem
from alignment.meaning.english import is_content
from alignment.trees.morphemes import tokens_of
from alignment.trees.tags import is_weighty
from corpora.memory import read_pairs
from corpora.pair import Pair
from ebmt.evaluation.metrics import translate_pairs

MEMORIES = ["office", "django", "postgres"]
Names = Annotated[list[str] | None, typer.Argument()]
app = typer.Typer()


@app.command()
def stacks(
    corpora: Path, work: Path, names: Names = None, background: str = "starter", pairs: int = 2000
) -> None:
    """Score each memory, and compare it with the best fuzzy match in each band of ten points."""
    bands: dict[int, list[tuple[str, str, str]]] = {60: [], 70: [], 80: []}
    for name in names or MEMORIES:
        base, test = built(corpora / name, work, background, pairs), rows(corpora / name)
        with ebmt.Translator(base) as translator, ebmt.Search(base) as search:
            outputs = [each.text for each in translate_pairs(translator, test)]
            for pair, output in zip(test, outputs, strict=True):
                for match in search.matches(pair.japanese, limit=1):
                    band = bands.get(match.percent // 10 * 10, [])
                    band.append((output, match.english, pair.english))
        print(name, scores(outputs, [pair.english for pair in test]), flush=True)
    for low, found in bands.items():
        if found:
            ours, matches, references = zip(*found, strict=True)
            both = f"{scores(ours, references)}, the match {scores(matches, references)}"
            print(f"{len(found)} matches of {low} to {low + 9}%: {both}")


@app.command()
def online(corpora: Path, work: Path, names: Names = None, background: str = "starter") -> None:
    """Translate each row in order, with and without adding its reference afterwards."""
    for name in names or MEMORIES:
        base, test = built(corpora / name, work, background), rows(corpora / name)
        with TemporaryDirectory() as folder:
            copy, learning = shutil.copy(base, folder), []
            with ebmt.Translator(copy) as translator, ebmt.Memory(copy) as memory:
                fixed = [each.text for each in translate_pairs(translator, test, context=False)]
                for pair in test:
                    learning.append(translator.translate(pair.japanese).text)
                    memory.add(pair.japanese, pair.english)
        references = [pair.english for pair in test]
        print(name, f"{scores(fixed, references)}, adding {scores(learning, references)}")
        print(name, "corrected terms:", kept_terms(test, learning, fixed), flush=True)


@app.command()
def latency(corpora: Path, work: Path, added: int = 3000, background: str = "starter") -> None:
    """CPU time on the office memory, before and after many pairs are added to it."""
    base, test = built(corpora / "office", work, background), rows(corpora / "office")
    many = list(read_pairs([corpora / "office" / "train.tsv.xz"]))[-added:]
    with TemporaryDirectory() as folder:
        copy = shutil.copy(base, folder)
        print("None added:", timings(copy, test[:50]), flush=True)
        with ebmt.Memory(copy) as memory:
            count, _ = memory.add_files([written(many, Path(folder, "many.tsv"))])
        print(f"{count:,} added:", timings(copy, test[50:100]))


def kept_terms(test: Sequence[Pair], learning: Sequence[str], fixed: Sequence[str]) -> str:
    """How often a corrected term is used later, with and without learning.

    The dictionary finds terms, so the aligner has no say. A word is corrected when the reference
    has one of its glosses and the base's output has not. It recurs in each later row whose
    reference has that gloss too, until one has another.
    """
    corrected: dict[str, str] = {}
    uses = []
    for pair, ours, other in zip(test, learning, fixed, strict=True):
        for word, term in glossed(pair):
            if corrected.get(word) == term:
                uses.append((term in stems(ours), term in stems(other)))
            elif term in stems(other):
                corrected.pop(word, None)
            else:
                corrected[word] = term
    kept, anyway = (sum(each[side] for each in uses) for side in range(2))
    return f"{kept} of {len(uses)} later occurrences; {anyway} without adding"


def glossed(pair: Pair) -> set[tuple[str, str]]:
    """Each weighty word with the stem of its gloss, where the English has exactly one of those."""
    found = set()
    for token in filter(is_weighty, tokens_of(pair.japanese)):
        glosses = (gloss.text.lower() for gloss in load_dictionary().lookup(token.norm))
        if len(used := set(map(stem, filter(is_content, glosses))) & stems(pair.english)) == 1:
            found.add((token.norm, used.pop()))
    return found


def stems(english: str) -> set[str]:
    return set(map(stem, re.findall("[A-Za-z]+", english)))


def timings(base: str, pairs: Sequence[Pair]) -> str:
    adds, translations = [], []
    with ebmt.Translator(base) as translator, ebmt.Memory(base) as memory:
        for pair in pairs:
            start = time.process_time()
            translator.translate(pair.japanese)
            translations.append(time.process_time() - start)
            memory.add(pair.japanese, pair.english)
            adds.append(time.process_time() - start - translations[-1])
    return (
        f"add {1000 * median(adds):.0f} ms, the next translation "
        f"{1000 * median(translations):.0f} ms, the first {translations[0]:.1f} s"
    )


def built(folder: Path, work: Path, background: str, pairs: int = 2000) -> Path:
    base = work / f"{folder.name}-{pairs}-{Path(background).stem}.ebmt"
    if not base.exists():
        work.mkdir(parents=True, exist_ok=True)
        memory = list(islice(read_pairs([folder / "small.tsv"]), pairs))
        file = written(memory, base.with_suffix(".tsv"))
        ebmt.build(file, base, background=background, cache=work / "parses")
    return base


def written(pairs: Sequence[Pair], path: Path) -> Path:
    path.write_text("".join(f"{p.japanese}\t{p.english}\t{p.document}\n" for p in pairs), "utf-8")
    return path


def rows(folder: Path) -> list[Pair]:
    return list(read_pairs([folder / "test.tsv"]))


def scores(outputs: Sequence[str], references: Sequence[str]) -> str:
    bleu, chrf = corpus_bleu(outputs, [references], force=True), corpus_chrf(outputs, [references])
    return f"{bleu.score:.1f} / {chrf.score:.1f}"


if __name__ == "__main__":
    app()
