"""The layout of sentences as arrays: one int32 row for each token."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from alignment.support.ranges import range_indices

# Columns of both languages.
WORD = 0  # Japanese: the hash that patterns match on. English: the vocabulary id.
FLAGS = 1
HEAD = 2  # The token that this one depends on, or -1.
PARTNER = 3  # The other bracket or quote of a pair, or -1.
LOW, HIGH = 4, 5  # The first and last token that it is linked to, or -1.
COST = 6  # Its lexical translation cost, in tenths of a nat.
# English only.
LINK = 7  # The Japanese token that it renders or, if unaligned, is affiliated with.
FRAME_TAG = 8  # What it shows of its clause: see `alignment.trees.frames`.
ENGLISH_WIDTH = 9
# Japanese only.
CATEGORY = 7  # What sort of constituent ends here: one bit of eight.
NORM, TAG, LABEL = 8, 9, 10  # Hashes: the word even if a literal, tag and form, relation.
VECTOR = 11  # Its row of GiNZA's word vectors, or -1.
JAPANESE_WIDTH = 12

# Flags.
CONTENT = 1
LITERAL = 2  # Japanese: a literal. English: the copy of one.
STARTS_PHRASE = 4
HEADS_PHRASE = 8
PRONOUN = 16  # Japanese.
CHAIN_VERB = 32  # A predicate that only a CAP may leave unsaid.
SAID = 64  # Japanese: linked to more than a preposition, article or punctuation.
STRAY = 128  # English: a number, code or bracket that no example may hold.
ENDS_SENTENCE = 256
CONTINUES = 512  # No span starts or ends before it: it is in a group or a construction.
WEIGHTY = 1024  # A word that no preposition can stand for: see `tags.is_weighty`.
GLOSS = 2048  # English: opens a parenthesis that the translator added.

# Categories.
FINITE, STEM, PUNCTUATION, CLAUSE_PARTICLE, GENITIVE, CASE, NOUN, OTHER = (1 << n for n in range(8))

LONGEST = 255  # No examples are cut from a sentence with more tokens.


class Bitext(NamedTuple):
    """Aligned sentence pairs, end to end. Token numbers in columns are within their sentence."""

    japanese: np.ndarray  # Shape: (tokens, JAPANESE_WIDTH).
    english: np.ndarray  # Shape: (words, ENGLISH_WIDTH).
    offsets: np.ndarray  # Shape: (sentences + 1, 2), into `japanese` and `english`.
    ids: np.ndarray  # Shape: (sentences,). Their ids in the base.
    weights: np.ndarray  # Shape: (sentences,). How much each counts.

    @classmethod
    def of(cls, pairs: Sequence[tuple[np.ndarray, np.ndarray]], ids: Sequence[int]) -> "Bitext":
        lengths = [(0, 0), *((len(japanese), len(english)) for japanese, english in pairs)]
        return cls(
            np.concatenate([np.empty((0, JAPANESE_WIDTH), np.int32), *(pair[0] for pair in pairs)]),
            np.concatenate([np.empty((0, ENGLISH_WIDTH), np.int32), *(pair[1] for pair in pairs)]),
            np.array(lengths, np.int64).cumsum(axis=0),
            np.array(ids, np.int64),
            np.ones(len(ids)),
        )

    def without(self, indices: Sequence[int]) -> "Bitext":
        if not indices:
            return self
        return self.only(np.setdiff1d(np.arange(len(self.ids)), indices))

    def only(self, indices: np.ndarray) -> "Bitext":
        starts = self.offsets[indices]
        lengths = self.offsets[indices + 1] - starts
        offsets = np.concatenate([np.zeros((1, 2), np.int64), lengths.cumsum(axis=0)])
        japanese = self.japanese[range_indices(starts[:, 0], lengths[:, 0])]
        english = self.english[range_indices(starts[:, 1], lengths[:, 1])]
        return Bitext(japanese, english, offsets, self.ids[indices], self.weights[indices])

    def pair(self, index: int) -> tuple[np.ndarray, np.ndarray]:
        start, end = self.offsets[index], self.offsets[index + 1]
        return self.japanese[start[0] : end[0]], self.english[start[1] : end[1]]
