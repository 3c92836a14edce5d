"""Two things that a tree tells about its translation: what changes places, and what goes unsaid."""

from typing import NamedTuple

import numpy as np

from alignment.examples import columns as c
from alignment.examples.columns import Bitext
from alignment.examples.counting import pair_of
from alignment.examples.hashing import mix
from alignment.kernels import kernel
from ebmt.models import context as x
from ebmt.models import linear
from ebmt.models.context import trait

_SIBLINGS = 4  # How many siblings to its right a phrase is compared with.
_MOST_TOKENS = 1_500_000  # More training text adds time and next to no accuracy.

# A template lists what one feature looks at: (which token of the pair, its neighbour, a column).
_W, _T, _L, _K = c.NORM, c.TAG, c.LABEL, c.CATEGORY
_ORDER_TEMPLATES = [
    [(0, x.SELF, _T), (1, x.SELF, _T)],
    [(0, x.SELF, _W)],
    [(1, x.SELF, _W)],
    [(0, x.SELF, _W), (1, x.SELF, _T)],
    [(0, x.SELF, _T), (1, x.SELF, _W)],
    [(0, x.SELF, _W), (1, x.SELF, _W)],
    [(0, x.ENDING, _W), (1, x.ENDING, _W)],
    [(0, x.ENDING, _W), (0, x.SELF, _L), (1, x.SELF, _L)],
    [(0, x.ENDING, _W), (0, x.ENDING_2, _W), (1, x.SELF, _K)],
    [(0, x.ENDING, _W), (1, x.SELF, _W)],
    [(0, x.ENDING, _W), (0, x.SELF, _W)],
    [(0, x.ENDING, _W), (0, x.SELF, _T), (1, x.SELF, _T)],
    [(0, x.ENDING, _W), (0, x.CHILD_ENDING, _W), (1, x.SELF, _K)],
    [(0, x.ENDING, _W), (1, x.ENDING, _W), (1, x.PARENT, _W)],
    [(0, x.ENDING, _W), (1, x.AFTER, _W), (1, x.AFTER_2, _W)],
    [(0, x.ENDING, _W), (1, x.FIRST_CHILD_ENDING, _W), (1, x.CHILD_ENDING, _W)],
    [(0, x.ENDING, _W), (1, x.CLOSER, _W), (1, x.CLOSER_2, _W)],
    [(0, x.AFTER, _W), (0, x.AFTER_2, _W), (0, x.BEFORE, _K)],
    [(0, x.BEFORE, _T), (1, x.SELF, _W), (1, x.AFTER, _W)],
]
_SILENCE_TEMPLATES = [
    [(0, x.SELF, _T)],
    [(0, x.SELF, _W)],
    [(0, x.SELF, _W), (0, x.BEFORE, _W)],
    [(0, x.SELF, _W), (0, x.AFTER, _W)],
    [(0, x.SELF, _W), (0, x.BEFORE, _T), (0, x.AFTER, _T)],
    [(0, x.SELF, _T), (0, x.BEFORE, _W), (0, x.AFTER, _W)],
    [(0, x.SELF, _W), (0, x.PARENT, _W)],
    [(0, x.SELF, _W), (0, x.HEAD, _W)],
    [(0, x.SELF, _W), (0, x.CHILD, _W)],
    [(0, x.SELF, _W), (0, x.SELF, _L), (0, x.ENDING, _W)],
]


def _padded(templates: list[list[tuple[int, int, int]]]) -> np.ndarray:
    return np.array([(template * 3)[:3] for template in templates], np.int64)


_ORDER, _SILENCE = _padded(_ORDER_TEMPLATES), _padded(_SILENCE_TEMPLATES)


class StructureModel(NamedTuple):
    """Weights for `linear`."""

    order: np.ndarray  # Whether two related tokens change places.
    silence: np.ndarray  # Whether a token has no link.

    @classmethod
    def train(cls, bitext: Bitext) -> "StructureModel":
        stride = len(bitext.japanese) // _MOST_TOKENS + 1
        swaps, swapped, tokens, unlinked = _training_data(bitext, stride)
        return cls(linear.train(swaps, swapped, 2), linear.train(tokens, unlinked, 2))


@kernel
def predict(
    model: StructureModel, japanese: np.ndarray, near: np.ndarray, others: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Log probabilities for one sentence.

    The first, of shape (tokens + 1, tokens + 1, 2), sums those of staying and of swapping over all
    related pairs (p, q) with p and q below its first two indices, so that any two spans are scored
    in constant time. The second, of shape (tokens, 2), is of having a link and of having none.
    `others` has further opinions, as rows of p, q and the two log probabilities.
    """
    size, pairs = len(japanese), _related(japanese, near)
    scores = linear.log_probabilities(model.order, _features(japanese, near, pairs, _ORDER), 2)
    sums = np.zeros((size + 1, size + 1, 2), np.float32)
    for side in range(2):
        for row in range(len(pairs)):
            sums[pairs[row, 0] + 1, pairs[row, 1] + 1, side] = scores[row, side]
        for row in others:
            sums[int(row[0]) + 1, int(row[1]) + 1, side] += row[2 + side]
        for p in range(1, size + 1):
            across = 0.0
            for q in range(1, size + 1):
                across += sums[p, q, side]
                sums[p, q, side] = across + sums[p - 1, q, side]
    alone = _features(japanese, near, _each(size), _SILENCE)
    return sums, linear.log_probabilities(model.silence, alone, 2)


@kernel
def _each(size: int) -> np.ndarray:
    pairs = np.zeros((size, 3), np.int64)
    for token in range(size):
        pairs[token, 0] = token
    return pairs


@kernel
def _related(japanese: np.ndarray, near: np.ndarray) -> np.ndarray:
    """Rows of (left token, right token, relation): within a phrase, child and parent, siblings."""
    pairs, count = np.empty((len(japanese) * (_SIBLINGS + 2), 3), np.int64), 0
    for p in range(len(japanese)):
        head, siblings = near[p, x.HEAD], 0
        for q in range(p + 1, len(japanese)):
            relation = -1
            if near[q, x.HEAD] == head:
                relation = 0 if p == head else 1 if q == head else 2 if q == p + 1 else -1
            elif p == head and q == near[q, x.HEAD]:
                if q == near[p, x.PARENT]:
                    relation = 3 if near[q, x.CHILD] == p else 4
                elif near[q, x.PARENT] == near[p, x.PARENT] and siblings < _SIBLINGS:
                    relation, siblings = 5, siblings + 1
            if relation >= 0 and count < len(pairs):
                pairs[count, 0], pairs[count, 1], pairs[count, 2] = p, q, relation
                count += 1
    return pairs[:count]


@kernel
def _features(
    japanese: np.ndarray, near: np.ndarray, pairs: np.ndarray, templates: np.ndarray
) -> np.ndarray:
    """Shape: (pairs, templates)."""
    features = np.empty((len(pairs), len(templates)), np.int32)
    for row in range(len(pairs)):
        for number in range(len(templates)):
            key = mix(number, pairs[row, 2] << 8)
            for part in range(3):
                which, neighbour = templates[number, part, 0], templates[number, part, 1]
                token = near[pairs[row, which], neighbour]
                key = mix(key, trait(japanese, token, templates[number, part, 2]))
            features[row, number] = key & 0x3FFFFFFF
    return features


@kernel
def _training_data(bitext: Bitext, stride: int) -> tuple[np.ndarray, ...]:
    room = len(bitext.japanese) // stride * 2 + 1000
    swaps, swapped = np.empty((room, len(_ORDER)), np.int32), np.empty(room, np.int64)
    tokens, unlinked = np.empty((room, len(_SILENCE)), np.int32), np.empty(room, np.int64)
    pair_count = token_count = 0
    for index in range(0, len(bitext.ids), stride):
        japanese = pair_of(bitext, index)[0]
        near = x.neighbours(japanese)
        pairs = _related(japanese, near)
        features = _features(japanese, near, pairs, _ORDER)
        for row in range(len(pairs)):
            left, right = japanese[pairs[row, 0], c.HIGH], japanese[pairs[row, 1], c.HIGH]
            if min(left, right) >= 0 and left != right and pair_count < room:
                for column in range(len(_ORDER)):
                    swaps[pair_count, column] = features[row, column]
                swapped[pair_count], pair_count = left > right, pair_count + 1
        features = _features(japanese, near, _each(len(japanese)), _SILENCE)
        for row in range(min(len(japanese), room - token_count)):
            for column in range(len(_SILENCE)):
                tokens[token_count, column] = features[row, column]
            unlinked[token_count], token_count = japanese[row, c.LOW] < 0, token_count + 1
    return swaps[:pair_count], swapped[:pair_count], tokens[:token_count], unlinked[:token_count]
