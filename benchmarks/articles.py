"""Measure article alignment on documents that were damaged at random.

    python benchmarks/articles.py accuracy CORPUS...       1:1 precision and recall
    python benchmarks/articles.py memory CORPUS            peak memory for two long documents
    python benchmarks/articles.py rows CORPUS              finding the misaligned rows of a corpus
    python benchmarks/articles.py bleu TRAIN DEV TEST      a base from documents, and from the truth
    python benchmarks/articles.py fit CORPUS               the weights of the confidence model

A corpus has `japanese TAB english TAB document` rows, in the order of their documents.
"""

import random
import time
import tracemalloc
from collections.abc import Iterator, Sequence
from itertools import groupby, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np
import typer

import ebmt
from alignment.sentences import CONFIDENT, align_documents, misaligned_rows
from alignment.sentences.aligner import Document, bounds_of, encode_documents, two_passes
from alignment.sentences.evidence import Evidence
from alignment.sentences.lattice import likely_pairs
from alignment.sentences.terms import japanese_tokens
from alignment.trees.tree import Tree, TreePair
from corpora.memory import read_pairs, write_pairs
from corpora.pair import Pair
from corpora.text.sentences import split_english, split_japanese

REMOVED, MERGED = 0.2, 0.1

Links = set[tuple[int, int]]  # A Japanese and an English sentence of one document.
Lines = dict[tuple[int, ...], str]  # By the rows that they were made from.

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


class Damaged(NamedTuple):
    name: str
    sentences: Document
    truth: Links
    intact: list[Pair]  # The rows that are whole on both sides.


def damage(pairs: Sequence[Pair], seed: int, harm: float = 1) -> list[Damaged]:
    rng = random.Random(seed)
    documents = groupby(pairs, lambda pair: pair.document)
    return [_damage_document(name, list(rows), rng, harm) for name, rows in documents]


def _damage_document(name: str, rows: list[Pair], rng: random.Random, harm: float) -> Damaged:
    ours = _damage_side([row.japanese for row in rows], "、", rng, harm)
    theirs = _damage_side([row.english for row in rows], ", ", rng, harm)
    japanese = [(key, text) for key, line in ours.items() for text in split_japanese(line)]
    english = [(key, text) for key, line in theirs.items() for text in split_english(line)]
    here, there = _places(japanese), _places(english)
    shared = [key for key in here if key in there]
    equal = [key for key in shared if len(here[key]) == len(there[key])]
    return Damaged(
        name,
        ([text for _, text in japanese], [text for _, text in english]),
        {link for key in equal for link in zip(here[key], there[key], strict=True)},
        [rows[key[0]] for key in shared if len(key) == 1],
    )


def _damage_side(texts: list[str], comma: str, rng: random.Random, harm: float) -> Lines:
    """A merge puts a comma for the full stop, so that splitting sentences cannot undo it."""
    lines: Lines = {}
    for row, text in enumerate(texts):
        if rng.random() < harm * REMOVED:
            continue
        if lines and rng.random() < harm * MERGED:
            rows, before = lines.popitem()
            lines[*rows, row] = before.rstrip("。.!?！？") + comma + text
        else:
            lines[row,] = text
    return lines


def _places(sentences: list[tuple[tuple[int, ...], str]]) -> dict[tuple[int, ...], list[int]]:
    runs = groupby(range(len(sentences)), lambda place: sentences[place][0])
    return {key: list(places) for key, places in runs}


def by_all_evidence(documents: list[Document]) -> Iterator[Links]:
    for matches in align_documents(documents):
        yield {
            (japanese[0], english[0])
            for japanese, english, score in matches
            if len(japanese) == len(english) == 1 and score >= CONFIDENT
        }


def by_length(documents: list[Document]) -> Iterator[Links]:
    """The same lattice and length model, with no words and no anchors."""
    for document in documents:
        odds = Evidence(encode_documents([document])).of_length
        spans, _ = likely_pairs(*map(len, document), np.empty((0, 2), int), odds, 1)
        yield {(i, j) for i, below, j, beside in spans.tolist() if below - i == beside - j == 1}


def tally(damaged: list[Damaged], found: Iterator[Links]) -> np.ndarray:
    """How many 1:1 pairs are right, how many were found, and how many there are."""
    both = zip(damaged, found, strict=True)
    return np.sum([(len(d.truth & links), len(links), len(d.truth)) for d, links in both], axis=0)


def _rates(right: int, found: int, true: int) -> str:
    return f"precision {right / found:.1%}, recall {right / true:.1%} of {true:,}"


def _read(corpus: Path, limit: int | None = None) -> list[Pair]:
    return list(islice(read_pairs([corpus]), limit))


@app.command()
def accuracy(corpora: list[Path], seeds: int = 10, harm: float = 1, baseline: bool = True) -> None:
    """`harm` scales the damage; at 0 the documents are whole."""
    for corpus in corpora:
        trials = [damage(_read(corpus), seed, harm) for seed in range(seeds)]
        for method in (by_all_evidence, by_length) if baseline else (by_all_evidence,):
            total = sum(tally(trial, method([d.sentences for d in trial])) for trial in trials)
            print(f"{corpus} {method.__name__}: {_rates(*total)}")


@app.command()
def memory(corpus: Path) -> None:
    """The peak of Python's and numpy's allocations, once a first run has filled the caches."""
    rows = [Pair(pair.japanese, pair.english) for pair in _read(corpus, 28_000)]
    for size in (5000, 10_000, 20_000):
        [whole] = damage(rows[: int(size / (1 - REMOVED) / (1 - MERGED))], 0)
        started = time.process_time()
        counts = tally([whole], by_all_evidence([whole.sentences]))
        seconds = time.process_time() - started
        tracemalloc.start()
        align_documents([whole.sentences])
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        sizes = " x ".join(f"{len(side):,}" for side in whole.sentences)
        print(f"{sizes} sentences: {peak / 1e6:.0f} MB, {seconds:.1f} s, {_rates(*counts)}")


@app.command()
def rows(corpus: Path, limit: int | None = None) -> None:
    """Every fiftieth row is given the English of the next."""
    pairs = _read(corpus, limit)
    wrong = set(range(0, len(pairs) - 1, 50))
    packed = [
        TreePair(
            Tree(pair.japanese, tuple(japanese_tokens(pair.japanese)), ()),
            Tree(pairs[row + (row in wrong)].english, (), ()),
        ).pack()
        for row, pair in enumerate(pairs)
    ]
    started = time.process_time()
    found = misaligned_rows([TreePair.unpack(trees)] for trees in packed).keys()
    print(
        f"{corpus}: {len(found & wrong) / len(wrong):.0%} of {len(wrong):,} wrong rows reported, "
        f"and {len(found - wrong) / (len(pairs) - len(wrong)):.2%} of the others; "
        f"{time.process_time() - started:.1f} s"
    )


@app.command()
def bleu(
    train: Path,
    dev: Path,
    test: Path,
    limit: int | None = None,
    seed: int = 0,
    cache: Path | None = None,
    jobs: int | None = None,
) -> None:
    damaged = damage(_read(train, limit), seed)
    with TemporaryDirectory() as name:
        folder = Path(name)
        write_pairs((pair for each in damaged for pair in each.intact), folder / "true.tsv")
        sources = {
            "documents": {"corpora": [], "documents": _write_documents(damaged, folder)},
            "true pairs": {"corpora": [folder / "true.tsv"]},
        }
        for label, source in sources.items():
            base = folder / f"{label}.ebmt"
            built = ebmt.build(**source, base=base, dev=dev, cache=cache, jobs=jobs)
            with ebmt.Translator(base) as translator:
                scores = ebmt.evaluate(translator, test).scores
            figures = ", ".join(f"{metric} {each.score:.2f}" for metric, each in scores.items())
            print(f"from {label}: {built.pairs:,} pairs, {figures}", flush=True)


def _write_documents(damaged: list[Damaged], folder: Path) -> tuple[Path, Path]:
    folders = folder / "ja", folder / "en"
    for side, target in enumerate(folders):
        target.mkdir()
        for number, each in enumerate(damaged):
            text = "\n".join(each.sentences[side])
            (target / f"{number:06}.txt").write_text(text, encoding="utf-8")
    return folders


@app.command()
def fit(corpus: Path, seeds: int = 20) -> None:
    """By logistic regression, on other seeds than those that `accuracy` uses."""
    from scipy.optimize import minimize

    features, labels = [], []
    for seed in range(1000, 1000 + seeds):
        damaged = damage(_read(corpus), seed)
        documents = [each.sentences for each in damaged]
        found, measured = two_passes(documents)
        single = found.is_single()
        features.append(measured[single])
        numbers = found.documents[single]
        places = found.spans[single, ::2] - bounds_of(documents)[numbers]
        labels += [
            1 if tuple(place) in damaged[number].truth else -1
            for number, place in zip(numbers, places, strict=True)
        ]
    signed = np.vstack(features) * np.array(labels)[:, None]
    best = minimize(lambda w: np.logaddexp(0, -signed @ w).sum() + w @ w / 2, signed[0] * 0)
    print(best.x.round(2).tolist())


if __name__ == "__main__":
    app()
