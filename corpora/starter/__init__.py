"""The starter corpus: model-written pairs, so that ebmt can translate before it has a memory."""

from dataclasses import replace
from pathlib import Path

from corpora.memory import read_pairs
from corpora.pair import Pair

ORIGIN = "starter corpus (model-written)"
FOLDER = Path(__file__).parent
ENGLISH_TREES = FOLDER / "english-trees.xz"  # Shipped, so that the first run needs no network.


def starter_pairs() -> list[Pair]:
    pairs = read_pairs(sorted(FOLDER.glob("*.tsv")))
    return [replace(pair, origin=ORIGIN) for pair in pairs]
