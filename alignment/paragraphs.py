"""Splitting a pair of paragraphs into pairs of sentences."""

import math

from corpora.markup import code_spans
from corpora.sentences import split_english, split_japanese

# (Japanese sentences, English sentences) in one pair, and the cost of choosing that shape.
_SHAPES = {(1, 1): 0.0, (2, 1): 2.0, (1, 2): 2.0, (3, 1): 4.0, (1, 3): 4.0}
_BAND = 20  # How far the two sides may drift apart, in sentences.


def sentence_pairs(japanese: str, english: str) -> list[tuple[str, str]]:
    """Pair up the sentences by length and shared code. A side of one sentence is left whole."""
    left = split_japanese(japanese)
    right = split_english(english) if len(left) > 1 else []
    if len(right) < 2:
        return [(japanese, english)]
    ratio = len(english) / len(japanese)
    best: dict[tuple[int, int], tuple[float, tuple[tuple[str, str], ...]]] = {(0, 0): (0.0, ())}
    for i in range(len(left)):
        middle = i * len(right) // len(left)
        for j in range(max(0, middle - _BAND), min(len(right), middle + _BAND)):
            if (i, j) not in best:
                continue
            cost, path = best.pop((i, j))
            for (down, across), price in _SHAPES.items():
                pair = "".join(left[i : i + down]), " ".join(right[j : j + across])
                step = (cost + price + _mismatch(*pair, ratio), (*path, pair))
                best[i + down, j + across] = min(step, best.get((i + down, j + across), step))
    whole = best.get((len(left), len(right)))
    return list(whole[1]) if whole else [(japanese, english)]


def _mismatch(japanese: str, english: str, ratio: float) -> float:
    code = [{text[slice(*span)] for span in code_spans(text)} for text in (japanese, english)]
    stretch = math.log((len(english) + 10) / (len(japanese) * ratio + 10))
    return 8 * stretch**2 + len(code[0] ^ code[1])
