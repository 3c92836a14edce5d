"""The starter corpus: model-written pairs, so that ebmt can translate before it has a memory."""

from dataclasses import replace
from pathlib import Path

from corpora.memory import read_pairs
from corpora.pair import Pair

ORIGIN = "starter corpus (model-written)"
FOLDER = Path(__file__).parent
_GENRES = (
    "business everyday news software conversation mail contracts notices interface manuals reports "
    "technical"
)
FILES = [FOLDER / f"{genre}.tsv" for genre in _GENRES.split()]
ENGLISH_TREES = FOLDER / "english-trees.xz"  # Shipped, so that the first run needs no network.


def starter_pairs() -> list[Pair]:
    pairs = read_pairs(FILES)
    return [replace(pair, origin=ORIGIN) for pair in pairs]
