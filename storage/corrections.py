"""Corrections as a base stores them: hashes and numbers, so that a removed pair leaves no word.

A correction that was withdrawn stays as a null, so that no older copy of it can come back.
"""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping
from typing import Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from alignment.trees.tree import Tree, TreePair
from cap import Cap, unlink_unsaid
from cap.marks import Mark, mark_of, marked
from storage.queries.reader import Reader
from storage.queries.review import StoredTrees, trees_by_key
from storage.queries.writer import Writer
from storage.rows import TextKey, digest

PAIR, CAP = "pair", "cap"
Verdict = Literal["P", "C", "PC", "reject"]


class PairCorrection(Struct, frozen=True):
    """All of a pair's links and marks. Words go by their offsets, which outlast a new parser."""

    key: TextKey  # The sentence's `text_key`, to find it by.
    links: list[tuple[int, int]]
    marks: list[tuple[int, Mark]]

    @staticmethod
    def of(key: int, pair: TreePair) -> "PairCorrection":
        japanese, english = pair.japanese.tokens, pair.english.tokens
        links = [(japanese[j].start, english[e].start) for j, e in pair.links]
        marks = [(japanese[p.head].start, mark_of(p)) for p in pair.japanese.phrases if mark_of(p)]
        return PairCorrection(key, links, marks)

    def applied(self, pair: TreePair) -> TreePair:
        japanese, english, owners = pair.japanese, pair.english, pair.japanese.owners()
        links = {(_token_at(japanese, j), _token_at(english, e)) for j, e in self.links}
        marks = {owners[_token_at(japanese, offset)]: mark for offset, mark in self.marks}
        return TreePair(marked(japanese, marks), english, tuple(sorted(links)))


class Corrections:
    """Those of one base. Only `sentences` and `stored` need the reader to be still open."""

    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self.pairs = msgspec.convert(reader.corrections(PAIR), dict[str, PairCorrection])
        self.verdicts = msgspec.convert(reader.corrections(CAP), dict[str, Verdict])

    def pair(self, pair: TreePair) -> TreePair:
        return corrected(pair, self.pairs)

    def caps(self, caps: Iterable[Cap]) -> list[Cap]:
        """Without the rejected. A class that the user gave is all that generalises its CAP."""
        if not self.verdicts:
            return list(caps)
        return [
            replace(cap, context=verdict, by_class=False, any_parent=False) if verdict else cap
            for cap in caps
            if (verdict := self.verdicts.get(cap_subject(cap))) != "reject"
        ]

    def sentences(self) -> list[int]:
        """The ids of the stored sentences that were corrected."""
        return [row.sentence for row, _ in self.stored()]

    def stored(self) -> Iterator[tuple[StoredTrees, TreePair]]:
        for row in trees_by_key(self._reader, {each.key for each in self.pairs.values()}):
            if pair_subject(pair := TreePair.unpack(row.packed)) in self.pairs:
                yield row, pair


def corrected(pair: TreePair, corrections: Mapping[str, PairCorrection]) -> TreePair:
    """A freshly aligned pair as it is stored: corrected by the user, or else by its CAPs."""
    correction = corrections.get(pair_subject(pair)) if corrections else None
    return correction.applied(pair) if correction else unlink_unsaid(pair)


def apply_corrections(writer: Writer) -> None:
    """Bring the stored trees into line with the corrections."""
    corrections = Corrections(writer)
    for row, pair in corrections.stored():
        if (right := corrections.pair(pair)) != pair:
            writer.replace_trees(row.sentence, right.pack())


def pair_subject(pair: TreePair) -> str:
    return digest([pair.japanese.text, pair.english.text])


def cap_subject(cap: Cap) -> str:
    """CAPs that differ only in articles or number are one to the user."""
    how = cap.rendering
    english = how.child.lemma, how.link, how.parent.lemma, how.child_first
    return digest([cap.key, cap.child_noun.norm, cap.parent_noun.norm, *english])


def _token_at(tree: Tree, offset: int) -> int:
    return max(bisect_right(tree.tokens, offset, key=lambda token: token.start) - 1, 0)
