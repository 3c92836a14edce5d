"""Parsing beside stock spaCy: speed, agreement with the float models, gold trees, cold start.

    python benchmarks/parsing.py CORPORA [--split dev] [--sentences 300]

CORPORA holds tatoeba/ and kyoto/, each with SPLIT.tsv, and pud/ with ja.conllu.xz and
en.conllu.xz. Speeds count processor time, so a second thread would gain nothing.
"""

import argparse
import lzma
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from functools import cache
from itertools import chain, islice
from pathlib import Path
from statistics import fmean, median
from typing import Any, NamedTuple

import spacy
from spacy.tokens import Doc
from threadpoolctl import threadpool_limits

from alignment.parsers import english_model, ginza, spacy_english
from alignment.trees.english import parse_english
from alignment.trees.japanese import parse_japanese
from alignment.trees.morphemes import words_of

Pairs = list[tuple[str, str]]
Sentences = list[list[str]]

WARM_UP = [("1月に会議を開いた。", "We held a meeting in January.")]
COLD_STARTS = {
    "import spaCy and load stock GiNZA": "import spacy; spacy.load('ja_ginza')",
    "parse one sentence": "from alignment.trees.japanese import *; parse_japanese(['猫が寝た。'])",
}


class Language(NamedTuple):
    code: str
    column: int
    model: Callable[[], str]
    parse: Callable[[Pairs], object]
    words: Callable[[str], list[str]]
    heads: Callable[[Sentences], list[int]]


LANGUAGES = [
    Language(
        "ja",
        0,
        lambda: "ja_ginza",
        lambda pairs: parse_japanese([japanese for japanese, _ in pairs]),
        lambda text: [word.text for word in words_of(text)],
        lambda sentences: [head for heads, _ in ginza.dependencies(sentences) for head in heads],
    ),
    Language(
        "en",
        1,
        english_model.locate,
        parse_english,
        lambda text: [text[start:end] for start, end in spacy_english.word_spans(text)],
        lambda sentences: [word.head for word in chain(*spacy_english.analyse(sentences))],
    ),
]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--split", default="test")
    parser.add_argument("--sentences", type=int, help="of each corpus (default: all)")
    options = parser.parse_args()
    for language in LANGUAGES:
        for corpus in ("tatoeba", "kyoto"):
            pairs = read_pairs(options.corpora / corpus / f"{options.split}.tsv", options.sentences)
            print(language.code, corpus, speed(language, pairs), agreement(language, pairs))
        gold = options.corpora / "pud" / f"{language.code}.conllu.xz"
        print(language.code, "pud", attachment(language, gold))
    for name, code in COLD_STARTS.items():
        print(f"cold process, {name}: {median(cold_seconds(code) for _ in range(3)):.2f} s")


def speed(language: Language, pairs: Pairs) -> str:
    """Text in, trees out, against the whole stock pipeline."""
    nlp = stock(language)
    ours = rate(language.parse, pairs)
    theirs = rate(lambda batch: list(nlp.pipe(pair[language.column] for pair in batch)), pairs)
    return f"({len(pairs)}): {ours:.0f} sentences/s, stock {theirs:.0f}, {ours / theirs:.1f}x;"


def agreement(language: Language, pairs: Pairs) -> str:
    sentences = [language.words(pair[language.column]) for pair in pairs]
    same = share_equal(language.heads(sentences), float_heads(language, sentences))
    return f"heads as in the float model {same:.2%}"


def attachment(language: Language, path: Path) -> str:
    """Unlabelled attachment on the treebank's own words, whose conventions are not the models'."""
    trees = list(read_trees(path))
    sentences = [[word for word, _ in tree] for tree in trees]
    gold = [head for _, head in chain(*trees)]
    ours = share_equal(language.heads(sentences), gold)
    theirs = share_equal(float_heads(language, sentences), gold)
    return f"({len(trees)}): heads right {ours:.2%}, float model {theirs:.2%}"


@cache
def stock(language: Language) -> Any:
    return spacy.load(language.model())


def float_heads(language: Language, sentences: Sentences) -> list[int]:
    nlp = stock(language)
    docs = [Doc(nlp.vocab, s, sent_starts=[i == 0 for i in range(len(s))]) for s in sentences]
    with nlp.select_pipes(enable=["tok2vec", "parser"]):
        return [word.head.i for doc in nlp.pipe(docs, batch_size=64) for word in doc]


def rate(parse: Callable[[Pairs], object], pairs: Pairs) -> float:
    parse(WARM_UP)
    start = time.process_time()
    parse(pairs)
    return len(pairs) / (time.process_time() - start)


def cold_seconds(code: str) -> float:
    """By the clock, because loading may wait for the disk."""
    start = time.perf_counter()
    subprocess.run([sys.executable, "-c", code], check=True)
    return time.perf_counter() - start


def share_equal(left: list[int], right: list[int]) -> float:
    return fmean(a == b for a, b in zip(left, right, strict=True))


def read_pairs(path: Path, limit: int | None) -> Pairs:
    with path.open(encoding="utf-8") as lines:
        rows = [line.rstrip("\n").split("\t") for line in islice(lines, limit)]
    return [(row[0], row[1]) for row in rows]


def read_trees(path: Path) -> Iterator[list[tuple[str, int]]]:
    """Each sentence's words with their heads, counted from 0. The root is its own head."""
    for block in lzma.decompress(path.read_bytes()).decode().strip().split("\n\n"):
        rows = [line.split("\t") for line in block.split("\n")]
        yield [(row[1], (int(row[6]) or int(row[0])) - 1) for row in rows if row[0].isdigit()]


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
