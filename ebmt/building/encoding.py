"""What one chunk of aligned sentences shows: its arrays, its CAPs and its clauses.

A worker does this with no knowledge of the other chunks. `corpus` joins the results.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

import cap
from alignment.english_clauses import word_labels
from alignment.examples.columns import LINK, Bitext
from alignment.examples.encoding import encode_pair
from alignment.spacing import first_word
from alignment.tree import Links, TreePair
from ebmt.clauses.projection import Projected, project
from ebmt.corrections.records import PairCorrection, corrected


class Aligned(NamedTuple):
    """A sentence on its way to a worker."""

    id: int
    packed: bytes  # Its trees, with no links yet.
    links: Links
    teaches_clauses: bool
    has_context: bool  # Its clauses are seen in the light of the sentence before.


class Part(NamedTuple):
    """A chunk of the corpus."""

    bitext: Bitext  # Its English words are places in `words`.
    words: list[tuple[str, str]]  # Each with its tag.
    openers: np.ndarray  # The rows of the English that hold a sentence's first word.
    observations: dict[int, list[cap.Observation]]  # By sentence id, where there are any.
    clauses: dict[int, Projected]


class _Words(dict[tuple[str, str], int]):
    """Stands in for the vocabulary, which is not known until every chunk has been seen."""

    def id(self, word: str, tag: str) -> int:
        return self.setdefault((word, tag), len(self))

    def usual_case(self, word: str) -> str:
        return word


def encode_chunk(
    corrections: Mapping[str, PairCorrection], chunk: Sequence[Aligned]
) -> tuple[list[bytes], Part]:
    """The trees as they are to be stored, and all else that is wanted of them."""
    words, observations, clauses = _Words(), {}, dict[int, Projected]()
    packed, encoded, firsts = [], [], []
    for sentence in chunk:
        pair = corrected(TreePair.unpack(sentence.packed).linked(sentence.links), corrections)
        labels = word_labels(pair.english)
        packed.append(pair.pack())
        encoded.append(encode_pair(pair, words, labels))
        firsts.append(first_word(pair.english))
        if seen := cap.observe(pair, sentence.id):
            observations[sentence.id] = seen
        if sentence.teaches_clauses:
            before = clauses[sentence.id - 1].before if sentence.has_context else None
            clauses[sentence.id] = project(pair, labels, encoded[-1][1][:, LINK].tolist(), before)
    bitext = Bitext.of(encoded, [sentence.id for sentence in chunk])
    openers = (bitext.offsets[:-1, 1] + firsts)[np.array(firsts) >= 0]
    return packed, Part(bitext, list(words), openers, observations, clauses)
