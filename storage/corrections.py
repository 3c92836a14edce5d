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
from cap.rejections import JudgedCaps, Rejection, slots_of
from storage.queries.reader import Reader
from storage.queries.review import StoredTrees, trees_by_key
from storage.queries.writer import Writer
from storage.rows import TextKey, digest

PAIR, CAP, PATTERN = "pair", "cap", "pattern"
Verdict = Literal["P", "C", "PC", "reject"]

_WAITING = "waiting_corrections"  # A setting: a build's id, and the pairs changed since it.


class RejectedPattern(Struct, frozen=True):
    """A rejected pattern. Its CAPs are rejected one by one too: a rebuild may regroup them."""

    caps: list[str]  # Those that had no verdict, and so are restored with the pattern.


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
    """The corrections of one base. Only `sentences` and `stored` need the reader still open."""

    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self.pairs = msgspec.convert(reader.corrections(PAIR), dict[str, PairCorrection])
        self.verdicts = msgspec.convert(reader.corrections(CAP), dict[str, Verdict])
        self.patterns = msgspec.convert(reader.corrections(PATTERN), dict[str, RejectedPattern])

    def pair(self, pair: TreePair) -> TreePair:
        return corrected(pair, self.pairs)

    def caps(self, caps: Iterable[Cap]) -> list[Cap]:
        """The CAPs with the context classes that the user gave, and without the rejected ones."""
        return list(self.judged(caps).standing)

    def judged(self, caps: Iterable[Cap]) -> JudgedCaps:
        if not (self.verdicts or self.patterns):
            return JudgedCaps(list(caps))
        standing, rejections = [], []
        for cap in map(self.classed, caps):
            is_whole = pattern_subject(cap) in self.patterns
            if is_whole or self.verdicts.get(cap_subject(cap)) == "reject":
                rejections.append(Rejection(cap, is_whole))
            else:
                standing.append(cap)
        return JudgedCaps(standing, rejections)

    def classed(self, cap: Cap) -> Cap:
        """The CAP with any context class that the user gave, which then alone generalises it."""
        verdict = self.verdicts.get(cap_subject(cap))
        if verdict is None or verdict == "reject":
            return cap
        return replace(cap, context=verdict, by_class=False, any_parent=False)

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


def waiting_for_rebuild(reader: Reader) -> list[str]:
    """The subjects of the built-in pairs whose links or marks have changed since the build."""
    build, subjects = reader.setting(_WAITING) or (None, [])
    return subjects if build == reader.setting("build") else []


def note_waiting(writer: Writer, subject: str) -> None:
    subjects = sorted({*waiting_for_rebuild(writer), subject})
    writer.set(_WAITING, [writer.setting("build"), subjects])


def pair_subject(pair: TreePair) -> str:
    return digest([pair.japanese.text, pair.english.text])


def cap_subject(cap: Cap) -> str:
    """The hash that identifies a CAP to the user. Articles and number do not count."""
    how = cap.rendering
    english = how.child.lemma, how.link, how.parent.lemma, how.child_first
    return digest([cap.key, cap.child_noun.norm, cap.parent_noun.norm, *english])


def pattern_subject(cap: Cap) -> str:
    """The hash that identifies a pattern, shared by all the CAPs that generalise to it."""
    how, (child, parent) = cap.rendering, slots_of(cap)
    ends = (
        child or [cap.child_noun.norm, how.child.lemma],
        parent or [cap.parent_noun.norm, how.parent.lemma],
    )
    return digest([cap.key, *ends, how.link, how.child_first])


def distinct_caps(caps: Iterable[Cap]) -> list[Cap]:
    """One CAP for each subject, with the sentences of all that have it."""
    found: dict[str, Cap] = {}
    for cap in caps:
        first = found.get(subject := cap_subject(cap), cap)
        found[subject] = replace(first, sentences=tuple(sorted({*first.sentences, *cap.sentences})))
    return list(found.values())


def _token_at(tree: Tree, offset: int) -> int:
    return max(bisect_right(tree.tokens, offset, key=lambda token: token.start) - 1, 0)
