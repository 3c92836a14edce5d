"""Alignment error rate against the links that people made for `kyoto-links`.

    python benchmarks/word_alignment.py ../shared/corpora           # score on test
    python benchmarks/word_alignment.py ../shared/corpora --fit     # refit the weights on dev

The aligner learns from `kyoto` train and the text of the split. It never sees the test links. Its
tokens differ from the annotators', so links are carried over by character offsets.
"""

import argparse
import lzma
import time
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from alignment.sentences.paragraphs import sentence_pairs
from alignment.support.cache import cache_dir
from alignment.support.chunks import chunked
from alignment.trees.parsing import ParseCache, parse_pairs
from alignment.trees.tree import Links, Tree, TreePair
from alignment.words import align_corpus
from alignment.words.batches import Batch
from alignment.words.encoding import encode
from alignment.words.features import Candidates, find_candidates
from alignment.words.fitting import fit
from alignment.words.link_classifier import WEIGHTS, save_networks
from alignment.words.training import learn_lexicon

Grid = NDArray[np.bool_]

TINY_CORPUS, FITTING_CORPUS, PARSE_BATCH = 10, 20_000, 2000


class Gold(NamedTuple):
    packed: bytes
    japanese: Grid  # (our tokens, their tokens): which overlap.
    english: Grid
    links: Grid  # (their Japanese tokens, their English tokens)


def read_gold(path: Path) -> Iterator[Gold]:
    lines = path.read_text("utf-8").splitlines()
    rows = [[field.split(" ") for field in line.split("\t")] for line in lines]
    parses = parse_pairs([("".join(japanese), " ".join(english)) for japanese, english, _ in rows])
    for (japanese, english, written), packed in zip(rows, parses, strict=True):
        pair = TreePair.unpack(packed)
        links = [tuple(map(int, link.split("-"))) for link in written if link]
        yield Gold(
            packed,
            overlaps(pair.japanese, japanese, gap=0),
            overlaps(pair.english, english, gap=1),
            grid(links, len(japanese), len(english)),
        )


def overlaps(tree: Tree, words: list[str], *, gap: int) -> Grid:
    lengths = np.array([len(word) for word in words])
    ends = np.cumsum(lengths + gap) - gap
    return np.array([(ends - lengths < token.end) & (token.start < ends) for token in tree.tokens])


def grid(links: Sequence[tuple[int, ...]], rows: int, columns: int) -> Grid:
    linked = np.zeros((rows, columns), np.bool_)
    for link in links:
        linked[link] = True
    return linked


def read_train(path: Path, limit: int | None, parses: Path) -> list[bytes]:
    with lzma.open(path, "rt", encoding="utf-8", newline="\n") as lines:
        rows = (line.split("\t") for line in islice(lines, limit))
        texts = [pair for row in rows for pair in sentence_pairs(row[0].strip(), row[1].strip())]
    cache = ParseCache(parses)
    found = cache.find(texts)
    for batch in chunked([pair for pair in texts if pair not in found], PARSE_BATCH):
        cache.put(batch, parsed := parse_pairs(batch))
        found |= zip(batch, parsed, strict=True)
    return [found[pair] for pair in texts]


def error_rate(golds: Sequence[Gold], found: Sequence[Links]) -> str:
    """Every link of the annotators counts as sure."""
    right = ours = theirs = 0
    for gold, links in zip(golds, found, strict=True):
        carried = (
            gold.japanese.T @ grid(links, len(gold.japanese), len(gold.english)) @ gold.english
        )
        right += (carried & gold.links).sum()
        ours += carried.sum()
        theirs += gold.links.sum()
    error = 1 - 2 * right / (ours + theirs)
    return f"error rate {error:.1%}, precision {right / ours:.1%}, recall {right / theirs:.1%}"


def first_pass(golds: Sequence[Gold], train: Sequence[bytes]) -> list[Candidates]:
    packed = [*(gold.packed for gold in golds), *train]
    lexicon, [counted] = learn_lexicon([Batch.of(map(encode, map(TreePair.unpack, packed)))])
    return list(islice(map(find_candidates, counted.pairs, counted.counts(lexicon)), len(golds)))


def truth(gold: Gold, candidates: Candidates) -> Grid:
    """The annotators' links on our tokens. Of hongan, - and ji, only the likeliest part has one."""
    counts = gold.japanese.astype(int) @ gold.links @ gold.english.T
    links = 2 * counts >= np.outer(gold.japanese.sum(1), gold.english.sum(1))
    for word in np.flatnonzero(gold.english.sum(0) > 1):
        parts = np.flatnonzero(gold.english[:, word])
        links[:, parts] &= parts == parts[candidates.probs[:, parts].argmax(1), None]
    return links


def refit(golds: list[Gold], train: Sequence[bytes]) -> None:
    """Show each pair within a tiny, a small and a large corpus, so that the weights serve all."""
    tiny = [golds[at : at + TINY_CORPUS] for at in range(0, len(golds), TINY_CORPUS)]
    examples = [candidates for few in tiny for candidates in first_pass(few, [])]
    examples += first_pass(golds, []) + first_pass(golds, train)
    save_networks(fit(examples, list(map(truth, golds * 3, examples))), WEIGHTS)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpora", type=Path, help="the folder that holds kyoto and kyoto-links")
    parser.add_argument("--fit", action="store_true", help="rewrite the shipped weights")
    parser.add_argument("--pairs", type=int, help="use only so many pairs of kyoto train")
    parser.add_argument("--parses", type=Path, default=cache_dir() / "parses", help="their cache")
    options = parser.parse_args()
    split, limit = ("dev", FITTING_CORPUS) if options.fit else ("test", None)
    golds = list(read_gold(options.corpora / "kyoto-links" / f"{split}.tsv"))
    path = options.corpora / "kyoto" / "train.tsv.xz"
    train = read_train(path, options.pairs or limit, options.parses)
    if options.fit:
        refit(golds, train)
        return
    started = time.process_time()
    links = list(align_corpus([*train, *(gold.packed for gold in golds)])[1])
    print(f"{len(links):,} pairs in {time.process_time() - started:.0f} s on one core")
    print(error_rate(golds, links[len(train) :]))


if __name__ == "__main__":
    main()
