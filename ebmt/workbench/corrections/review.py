"""Correcting the links, marks and CAPs of a base."""

import re
from collections.abc import Collection, Iterable, Mapping
from typing import Literal, NamedTuple, get_args

import msgspec

from alignment.phrases import content_tokens, phrase_links, relinked
from alignment.trees.tree import Tree, TreePair
from cap import unlink_unsaid
from cap.marks import Mark, mark_of, marked
from corpora.errors import DataError
from ebmt.memory import Memory
from ebmt.workbench.corrections.verdicts import judging
from storage.corrections import PAIR, PairCorrection, Verdict, note_waiting, pair_subject
from storage.queries.reader import Reader
from storage.queries.review import StoredTrees, trees_by_key
from storage.queries.writer import Writer
from storage.rows import text_key

_PAIR_ID = re.compile("([0-9a-f]{12})-([0-9a-f]{16})")


class StoredPair(NamedTuple):
    """A stored sentence pair."""

    sentence: int
    key: int
    trees: TreePair

    @staticmethod
    def of(row: StoredTrees) -> "StoredPair":
        return StoredPair(row.sentence, row.key, TreePair.unpack(row.packed))

    @property
    def id(self) -> str:
        """An id made from the texts alone, so the same after a rebuild and in another base."""
        return f"{self.key:012x}-{pair_subject(self.trees)}"


class Review(Memory):
    """A memory whose alignments and CAPs can be corrected. Phrases are numbered from 0."""

    def find(self, japanese: str) -> list[StoredPair]:
        """The stored sentences with this Japanese."""
        with self.base.reading() as reader:
            return [StoredPair.of(row) for row in trees_by_key(reader, [text_key(japanese)])]

    def correct(
        self,
        pair: str,
        links: Mapping[int, Collection[int]] | None = None,
        marks: Mapping[int, Mark] | None = None,
    ) -> None:
        """Give Japanese phrases their English phrases and their marks. The rest is confirmed."""
        with self.rewriting() as writer:
            copies = copies_of(writer, pair)
            store(writer, copies, edited(copies[0].trees, links or {}, marks or {}))

    def link(self, pair: str, japanese: int, english: int, *, linked: bool = True) -> None:
        """Link or unlink two phrases. The others keep the links that they have by now."""
        with self.rewriting() as writer:
            copies = copies_of(writer, pair)
            now = set(dict(enumerate(phrase_links(copies[0].trees))).get(japanese, ()))
            links = {japanese: now | {english} if linked else now - {english}}
            store(writer, copies, edited(copies[0].trees, links, {}))

    def withdraw(self, pair: str) -> None:
        """Withdraw a pair's correction, and align it again."""
        aligner = self.aligner()
        with self.rewriting() as writer:
            copies = copies_of(writer, pair)
            bare = TreePair(marked(copies[0].trees.japanese, {}), copies[0].trees.english)
            _replace(writer, copies, unlink_unsaid(bare.linked(aligner.align(bare))), None)

    def judge(self, caps: Iterable[str], verdict: Verdict | None) -> None:
        """Reject CAPs or give them a class, by their ids. None leaves them to the counts again."""
        with judging(self) as judge:
            for cap in caps:
                judge.cap(cap, verdict)

    def judge_patterns(self, patterns: Iterable[str], verdict: Literal["reject"] | None) -> None:
        """Reject whole patterns, by their ids, with any CAPs found later. None restores them."""
        with judging(self) as judge:
            for pattern in patterns:
                judge.pattern(pattern, verdict)


def copies_of(reader: Reader, pair: str) -> list[StoredPair]:
    """Every stored sentence with this id. A corpus may repeat a pair."""
    if copies := find_by_id(reader, pair):
        return copies
    raise DataError(f"the base has no pair {pair}. List its pairs again.")


def find_by_id(reader: Reader, pair: str) -> list[StoredPair]:
    parts = _PAIR_ID.fullmatch(pair)
    rows = trees_by_key(reader, [int(parts[1], 16)]) if parts else []
    return [each for each in map(StoredPair.of, rows) if each.id == pair]


def edited(
    pair: TreePair, links: Mapping[int, Collection[int]], marks: Mapping[int, Mark]
) -> TreePair:
    """The pair with these edits. Marking a VP unsaid unlinks it; linking it removes that mark."""
    for source in {*links, *marks}:
        _check(pair.japanese, "J", source, is_linked=bool(links.get(source)))
        for target in links.get(source, ()):
            _check(pair.english, "E", target, is_linked=True)
        if marks.get(source, "") not in get_args(Mark):
            raise DataError(f"{marks[source]} is not a mark. Use vp, not-vp or unsaid.")
        if marks.get(source) == "unsaid" and links.get(source):
            raise DataError(f"J{source} is both unsaid and linked. Remove the one or the other.")
    kept = {
        index: mark_of(phrase)
        for index, phrase in enumerate(pair.japanese.phrases)
        if not (mark_of(phrase) == "unsaid" and links.get(index))
    }
    unsaid = {source: () for source, mark in marks.items() if mark == "unsaid"}
    new_links = relinked(pair, {**links, **unsaid}).links
    return TreePair(marked(pair.japanese, {**kept, **marks}), pair.english, new_links)


def store(writer: Writer, copies: list[StoredPair], trees: TreePair) -> None:
    _replace(writer, copies, trees, PairCorrection.of(copies[0].key, trees))


def _replace(
    writer: Writer, copies: list[StoredPair], trees: TreePair, correction: PairCorrection | None
) -> None:
    writer.correct(PAIR, pair_subject(trees), msgspec.to_builtins(correction))
    if trees != copies[0].trees and copies[0].sentence <= writer.setting("last_built"):
        note_waiting(writer, pair_subject(trees))
    for copy in copies:
        writer.replace_trees(copy.sentence, trees.pack())


def _check(tree: Tree, side: str, phrase: int, *, is_linked: bool) -> None:
    if not 0 <= phrase < len(tree.phrases):
        last = len(tree.phrases) - 1
        raise DataError(f"the pair has no phrase {side}{phrase}. Use {side}0 to {side}{last}.")
    if is_linked and not content_tokens(tree, phrase):
        raise DataError(f"{side}{phrase} has no content word to link. Choose another phrase.")
