"""Encoding one chunk of aligned sentences: its arrays, CAP observations and clause labels.

A worker does this with no knowledge of the other chunks. `corpus` joins the results.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import cap
from alignment.examples.columns import LINK, Bitext
from alignment.examples.encoding import encode_pair
from alignment.trees.english_clauses import word_labels
from alignment.trees.tree import Links, TreePair
from ebmt.models.clauses.projection import Projected, project
from storage.corrections import PairCorrection, corrected

TaggedWord = tuple[str, str, bool]  # Its text, its tag, and whether it opens a sentence.


class Aligned(NamedTuple):
    """An aligned sentence pair, as it is sent to a worker."""

    id: int
    packed: bytes  # Its trees, with no links yet.
    links: Links
    fold: int  # That it is held out with, for tuning; or 0.
    teaches_clauses: bool
    follows: bool  # Its clause features include the sentence before.


class Part(NamedTuple):
    """An encoded chunk of the corpus."""

    bitext: Bitext  # Its English words are indices into `words`.
    words: list[TaggedWord]
    observations: list[cap.Observation]
    clauses: dict[int, Projected]  # By fold.


class _Opener(str):
    """A sentence's first word, which is truecased once the vocabulary is known."""


class _Words(dict[TaggedWord, int]):
    """A chunk's own word numbering. The vocabulary is not known until every chunk is encoded."""

    def id(self, word: str, tag: str) -> int:
        return self.setdefault((str(word), tag, isinstance(word, _Opener)), len(self))

    def truecase(self, word: str) -> str:
        return _Opener(word)


def encode_chunk(
    corrections: Mapping[str, PairCorrection], chunk: Sequence[Aligned]
) -> tuple[list[bytes], Part]:
    """A chunk's packed trees, with their links and corrections, and its encoding."""
    packed, encoded, words, observations = [], [], _Words(), []
    clauses = defaultdict[int, list[Projected]](list)
    for sentence in chunk:
        pair = corrected(TreePair.unpack(sentence.packed).linked(sentence.links), corrections)
        labels = word_labels(pair.english)
        packed.append(pair.pack())
        encoded.append(encode_pair(pair, words, labels))
        observations += cap.observe(pair, sentence.id)
        if sentence.teaches_clauses:
            before = clauses[sentence.fold][-1].before if sentence.follows else None
            links = encoded[-1][1][:, LINK].tolist()
            clauses[sentence.fold].append(project(pair, labels, links, before))
    bitext = Bitext.of(encoded, [sentence.id for sentence in chunk])
    return packed, Part(
        bitext,
        list(words),
        observations,
        {fold: Projected.joined(some) for fold, some in clauses.items()},
    )
