"""What each part of the generator is worth. BASE is one that benchmarks/translation.py built.

python benchmarks/studies.py clauses BASE TEST      each clause method switched off
python benchmarks/studies.py classifiers BASE TEST  accuracy on projected labels
python benchmarks/studies.py trust BASE TEST        brackets, numbers, confidence, close matches
python benchmarks/studies.py learning BASE TEST     adding each reference after translating it
"""

import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import typer
from rapidfuzz import process
from sacrebleu import corpus_bleu, corpus_chrf, sentence_chrf
from scipy.stats import spearmanr

import ebmt
from alignment.examples.columns import LINK
from alignment.examples.encoding import encode_pair
from alignment.literals import quantity_faults
from alignment.trees.english_clauses import word_labels
from alignment.trees.frames import DECISIONS
from alignment.trees.parsing import parse_pairs
from alignment.trees.tree import TreePair
from alignment.words import Aligner
from corpora.memory import read_pairs
from corpora.pair import Pair, documents_of
from corpora.text.script import bracket_pairs, narrow
from ebmt.evaluation.clause_checks import clause_checks, term_consistency
from ebmt.evaluation.metrics import translate_pairs
from ebmt.models.clauses.beam import STARTS
from ebmt.models.clauses.projection import project
from ebmt.models.fuzzy_match import fuzzy_score
from ebmt.models.loaded_base import LoadedBase
from storage.base import Base

app = typer.Typer()
# The weights that switch each method off.
SWITCHES = {
    "all on": {},
    "no frames": {"frame": -1000.0}
    | dict.fromkeys("mood modal polarity voice subject object possessive complementiser".split(), 0)
    | dict.fromkeys(["ending", "opening", "verb_first", "verbless", "repeated"], 0),
    "no tense": {"tense": 0, "aspect": 0},
    "no connectives": {"connective": 0},
    "no context": {},
}


def _scores(texts: list[str], pairs: list[Pair]) -> str:
    if not texts:
        return "no sentences"
    references = [[pair.english for pair in pairs]]
    bleu, chrf = corpus_bleu(texts, references, force=True), corpus_chrf(texts, references)
    return f"BLEU {bleu.score:.2f} chrF {chrf.score:.2f}"


@contextmanager
def _weights_changed(path: Path, changes: dict[str, float]) -> Iterator[None]:
    base = Base(path)
    with base.writing() as writer:
        tuned = writer.setting("weights")
        writer.set("weights", (tuned or {}) | changes)
    try:
        yield
    finally:
        with base.writing() as writer:
            writer.set("weights", tuned)


@app.command()
def clauses(base: Path, test: Path) -> None:
    """The other weights are not tuned again."""
    pairs = list(read_pairs([test]))
    for name, changes in SWITCHES.items():
        with _weights_changed(base, changes):
            found = translate_pairs(ebmt.Translator(base), pairs, context=name != "no context")
        texts, rows = [each.text for each in found], iter(found)
        checks = clause_checks([p.japanese for p in pairs], texts, [p.english for p in pairs])
        checks["term consistency"] = term_consistency(
            [next(rows) for _ in document] for document in documents_of(pairs)
        )
        print(name, _scores(texts, pairs), {check: each.percent for check, each in checks.items()})


@app.command()
def classifiers(base: Path, test: Path) -> None:
    """Accuracy, that of always giving the commonest label, and F for not being the unmarked one."""
    with Base(base).reading() as reader:
        known, aligner = LoadedBase(reader), Aligner.from_arrays(reader.model("aligner"))
    gold, guessed = [], []
    for packed in parse_pairs([(pair.japanese, pair.english) for pair in read_pairs([test])]):
        pair = TreePair.unpack(packed)
        pair, labels = pair.linked(aligner.align(pair)), word_labels(pair.english)
        links = encode_pair(pair, known.vocabulary, labels)[1][:, LINK].tolist()
        gold.append(project(pair, labels, links, None).labels)
        values = known.clauses.plan([pair.japanese])[0].values
        guessed.append(np.stack([each.argmax(1) for each in np.split(values, STARTS[1:-1], 1)], 1))
    for name, truth, guess in zip(DECISIONS, np.vstack(gold).T, np.vstack(guessed).T, strict=True):
        truth, guess = truth[truth >= 0], guess[truth >= 0]
        f = (
            2
            * ((truth == guess) & (truth > 0)).sum()
            / max(1, (truth > 0).sum() + (guess > 0).sum())
        )
        majority = np.bincount(truth).max() / len(truth)
        print(f"{name}: {(truth == guess).mean():.1%}, majority {majority:.1%}, F {f:.2f}")


@app.command()
def trust(base: Path, test: Path) -> None:
    pairs = list(read_pairs([test]))
    found = translate_pairs(ebmt.Translator(base), pairs)
    print("brackets pair up:", np.mean([_lone(each.text) <= _lone(each.source) for each in found]))
    print("numbers keep their values:", np.mean([_keeps_numbers(each) for each in found]))
    chrf = [
        sentence_chrf(f.text, [pair.english]).score for f, pair in zip(found, pairs, strict=True)
    ]
    print("confidence, rank correlation:", spearmanr([f.confidence for f in found], chrf).statistic)
    with Base(base).reading() as reader:
        stored = [source.pair for source in reader.all_sources()]
    choices = [pair.japanese for pair in stored]
    close = {
        n: stored[match[2]].english
        for n, pair in enumerate(pairs)
        if (
            match := process.extractOne(
                pair.japanese, choices, scorer=fuzzy_score, score_cutoff=0.75
            )
        )
    }
    near = [pairs[n] for n in close]
    print(
        f"{len(close)} with a match of 75% or more:", _scores([found[n].text for n in close], near)
    )
    print("the match itself:", _scores(list(close.values()), near))


def _lone(text: str) -> int:
    """Brackets and double quotes with no partner."""
    marks = [mark for mark in narrow(text) if mark in '()[]{}「」『』“”"']
    return len(marks) - 2 * len(bracket_pairs(marks))


def _keeps_numbers(translation: ebmt.Translation) -> bool:
    """No quantity of the source is lost or changed, and none is added."""
    return translation.exact or not quantity_faults(translation.source, translation.text)


@app.command()
def learning(base: Path, test: Path) -> None:
    pairs = list(read_pairs([test]))
    print(
        "fixed:",
        _scores(
            [each.text for each in translate_pairs(ebmt.Translator(base), pairs, context=False)],
            pairs,
        ),
    )
    with TemporaryDirectory(dir=base.parent) as scratch:
        copy = shutil.copy(base, scratch)
        texts, times = [], []
        with ebmt.Translator(copy) as translator, ebmt.Memory(copy) as memory:
            for pair in pairs:
                texts.append(translator.translate(pair.japanese).text)
                start = time.perf_counter()
                with suppress(ebmt.DataError):  # A row with no Japanese is no pair.
                    memory.add(pair.japanese, pair.english)
                times.append(1000 * (time.perf_counter() - start))
    print("learning:", _scores(texts, pairs))
    print(
        "adding a pair, median and 99th percentile in ms:", np.percentile(times, [50, 99]).round()
    )


if __name__ == "__main__":
    app()
