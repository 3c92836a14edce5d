"""A translation's words as the English model reads them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from alignment.meaning.english import plain
from alignment.trees.spacing import JOIN, gaps
from ebmt.models.english.model import PrefixTree
from ebmt.polishing.features import OF_WORD, Feature

# The model's tokens cut a contraction elsewhere than our words do, so it reads them in full.
_IN_FULL = {"n't": " not", "ca": " can", "wo": " will"}
_HEAD, _TAIL = 3, 2  # Of a longer word, such as a piece of code, it reads only these tokens.


class Reading(NamedTuple):
    """A word, or the end of the line, at one place in a prefix tree."""

    start: int  # The node that it follows.
    end: int
    counts: tuple[int, int, int]  # Its words, tokens and letters.


def spellings(texts: Sequence[str]) -> list[str]:
    """Each finished word with the space before it, then the end of the line."""
    spaced = zip(gaps(texts), texts, strict=True)
    return [*(_IN_FULL.get(plain(text)) or gap + text.strip(JOIN) for gap, text in spaced), "\n"]


def read(tree: PrefixTree, node: int, spelled: Sequence[str]) -> list[Reading]:
    """Extend the tree from `node` by these spellings."""
    found = []
    for text in spelled:
        tokens = tree.model.tokens(text)
        tokens = tokens[:_HEAD] + tokens[_HEAD:][-_TAIL:]
        counts = len(text.split()), len(tokens), sum(map(str.isalpha, text))
        found.append(Reading(node, node := tree.extend(node, tokens), counts))
    return found


def features_of(tree: PrefixTree, readings: Sequence[Reading]) -> np.ndarray:
    """Shape: (readings, features). The model runs here, so extend the tree in full first."""
    features = np.zeros((len(readings), len(Feature)))
    features[:, OF_WORD] = [(tree.log_probability(r.end, r.start), *r.counts) for r in readings]
    return features
