"""A tree pair as the small flat arrays that the kernels read."""

import zlib
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from alignment.support.kernels import kernel
from alignment.trees.tree import Tree, TreePair
from alignment.words import classes
from alignment.words.lexical_features import KINDS, find_lexical_features
from alignment.words.order import english_order

LONGEST = 1000  # Tokens on a side. Time and memory grow with the product of the two lengths.

Records = Any  # A structured array. Kernels read its fields as attributes, which has no type.
Matrix = NDArray[np.float32]

_WORD = np.dtype(
    [
        ("key", np.uint32),  # A hash of its norm.
        ("place", np.int16),  # Its position when the sentence is in English order.
        ("phrase", np.int16),
        ("parent", np.int16),  # The parent of its phrase; one past the last for the root.
        ("head", np.int16),  # The token that heads its phrase.
        ("word_class", np.uint8),
        ("function", np.uint8),
    ]
)
_FEATURE = np.dtype([("j", "i2"), ("e", "i2"), ("kind", "u1"), ("strength", "f4")])
_KIND_COUNT = len(KINDS)


class Encoded(NamedTuple):
    japanese: Records  # _WORD
    english: Records  # _WORD
    lexical: Records  # _FEATURE

    @property
    def is_empty(self) -> bool:
        return not len(self.japanese)

    def lexical_planes(self) -> Matrix:
        """The strongest lexical feature of each kind. Shape: (Japanese, English, kinds)."""
        return _planes(self.lexical, len(self.japanese), len(self.english))


def encode(pair: TreePair) -> Encoded:
    """Encode a pair. One with an empty side, or too long to be a sentence, gets no words."""
    japanese, english = pair.japanese.tokens, pair.english.tokens
    if not (0 < len(japanese) <= LONGEST and 0 < len(english) <= LONGEST):
        return Encoded(np.zeros(0, _WORD), np.zeros(0, _WORD), np.zeros(0, _FEATURE))
    ours = [classes.JAPANESE_CLASSES.index(classes.japanese_class(token)) for token in japanese]
    theirs = [classes.ENGLISH_CLASSES.index(classes.english_class(token)) for token in english]
    return Encoded(
        _words(pair.japanese, np.argsort(english_order(pair.japanese)).tolist(), ours),
        _words(pair.english, range(len(english)), theirs),
        np.array(find_lexical_features(pair), _FEATURE),
    )


def word_key(norm: str) -> int:
    return zlib.crc32(norm.encode())


def _words(tree: Tree, places: Sequence[int], kinds: list[int]) -> Records:
    rows, owners = [], tree.owners()
    for token, place, owner, word_class in zip(tree.tokens, places, owners, kinds, strict=True):
        phrase = tree.phrases[owner]
        parent = phrase.parent % (len(tree.phrases) + 1)
        key = word_key(token.norm)
        rows.append((key, place, owner, parent, phrase.head, word_class, token.function))
    return np.array(rows, _WORD)


@kernel
def _planes(lexical: Records, rows: int, columns: int) -> Matrix:
    planes = np.zeros((rows, columns, _KIND_COUNT), np.float32)
    for each in lexical:
        planes[each.j, each.e, each.kind] = max(planes[each.j, each.e, each.kind], each.strength)
    return planes
