"""Splitting a pair of paragraphs into pairs of sentences."""

import math
from collections.abc import Callable
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from corpora.text.markup import code_spans
from corpora.text.sentences import split_english, split_japanese

# (Japanese sentences, English sentences) in one pair, and the cost of choosing that shape.
_SHAPES = {(1, 1): 0.0, (2, 1): 2.0, (1, 2): 2.0, (3, 1): 4.0, (1, 3): 4.0}
_BAND = 20  # How far the two sides may drift apart, in sentences.


Place = tuple[int, int]  # So many Japanese and English sentences are behind it.


class _Run(NamedTuple):
    """The length and the code spans of a run of sentences."""

    length: int
    code: frozenset[str]


def sentence_pairs(japanese: str, english: str) -> list[tuple[str, str]]:
    """Pair up the sentences by length and shared code. A side of one sentence is left whole."""
    left = split_japanese(japanese)
    right = split_english(english) if len(left) > 1 else []
    path = _cheapest_path(left, right, len(english) / len(japanese)) if len(right) > 1 else []
    pairs = [("".join(left[i:k]), " ".join(right[j:n])) for (i, j), (k, n) in pairwise(path)]
    return pairs or [(japanese, english)]


def _cheapest_path(left: list[str], right: list[str], ratio: float) -> list[Place]:
    """The places where both sides are cut, from start to end; none if the shapes cannot fit."""
    ours, theirs = _runs(left, ""), _runs(right, " ")
    best: dict[Place, tuple[float, Place]] = {(0, 0): (0.0, (0, 0))}  # Cost, and the place before.
    for i in range(len(left)):
        middle = i * len(right) // len(left)
        for j in range(max(0, middle - _BAND), min(len(right), middle + _BAND)):
            for (down, across), price in _SHAPES.items() if (i, j) in best else ():
                cost = best[i, j][0] + price + _mismatch(ours(i, down), theirs(j, across), ratio)
                step = cost, (i, j)
                best[i + down, j + across] = min(step, best.get((i + down, j + across), step))
    path = [(len(left), len(right))] if (len(left), len(right)) in best else []
    while path and any(path[-1]):
        path.append(best[path[-1]][1])
    return path[::-1]


def _runs(sentences: list[str], space: str) -> Callable[[int, int], _Run]:
    @cache
    def run(first: int, size: int) -> _Run:
        text = space.join(sentences[first : first + size])
        return _Run(len(text), frozenset(text[start:end] for start, end in code_spans(text)))

    return run


def _mismatch(japanese: _Run, english: _Run, ratio: float) -> float:
    stretch = math.log((english.length + 10) / (japanese.length * ratio + 10))
    return 8 * stretch**2 + len(japanese.code ^ english.code)
