"""Exporting and importing corrections as a text file, for any editor."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import cast

from alignment.phrases import phrase_links
from alignment.trees.tree import Tree, TreePair
from cap.chains import verb_phrases
from cap.marks import Mark, mark_of
from corpora.errors import DataError
from corpora.files import read_lines
from ebmt.memory import Memory
from ebmt.runtime.progress import Advance
from ebmt.workbench.corrections.ranking import Ranking
from ebmt.workbench.corrections.review import (
    StoredPair,
    cap_ids,
    copies_of,
    edited,
    give_verdict,
    store,
)
from ebmt.workbench.reports.outline import depths, one_line, phrase_text
from storage.base import Base
from storage.corrections import Corrections, Verdict, cap_subject
from storage.queries.reader import Reader
from storage.queries.review import sentences_containing, trees_by_id
from storage.queries.writer import Writer
from storage.rows import digest

_HELP = """\
# Change what follows an "=", then run: ebmt corrections import THIS-FILE
#
#   J0 = E1 E2       the Japanese phrase J0 corresponds to these English phrases
#   J0 =             to none
#   J0 = E1 vp       and it is a VP; not-vp says that it is not
#   J0 = unsaid      it is a VP that has no counterpart
#   cap ID = reject  or a class (P, C, PC), or auto to go by the counts again
#
# Indentation after a "#" shows the trees. Pairs and CAPs that you leave alone stay as they are.
"""
_PAIR = re.compile(r"pair (\S+)(?: as (\S+))?")
_PHRASE = re.compile(r"J(\d{1,4}) ?=((?: ?E\d{1,4})*)(?: ?(vp|not-vp|unsaid))?")
_CAP = re.compile(r"cap (\w+) ?= ?(\S*)")


@dataclass
class _Block:
    """What the file says of one pair."""

    line: int
    pair: str
    exported_as: str | None  # A digest of its lines, which tells whether they were edited.
    links: dict[int, list[int]] = field(default_factory=dict)
    marks: dict[int, Mark] = field(default_factory=dict)


def write_sheet(base: Base, *, limit: int, search: str, advance: Advance) -> str:
    """The most doubtful pairs, the corrected pairs and the CAPs, of those that hold `search`."""
    with base.reading() as reader:
        found = sentences_containing(reader, search)
        ranking = Ranking(reader)
    ranking.score_all(base, found if limit else [], advance)
    with base.reading() as reader:
        corrections = Corrections(reader)
        corrected = set(corrections.sentences())
        doubtful = ranking.ordered(sorted(set(found) - corrected), ())[:limit]
        chosen = doubtful + sorted(corrected.intersection(found))
        stored = {row.sentence: StoredPair.of(row) for row in trees_by_id(reader, chosen)}
        pairs = {stored[each].id: stored[each] for each in chosen if each in stored}.values()
        blocks = ["\n".join(_pair_lines(pair, pair.sentence in corrected)) for pair in pairs]
        caps = "\n".join(_cap_lines(reader, corrections, set(found)))
    return "\n\n".join([_HELP, *blocks, caps]) + "\n"


def read_sheet(memory: Memory, path: Path, encoding: str = "utf-8-sig") -> tuple[int, int]:
    """Take in all of a file's corrections, or none. Returns how many pairs and CAPs changed."""
    blocks, verdicts = _parse(path, encoding)
    with memory.writing() as writer:
        pairs = caps = 0
        for block in blocks:
            with _at(path, block.line):
                pairs += _take(writer, block)
        known, standing = cap_ids(writer), Corrections(writer).verdicts
        for line, cap, verdict in verdicts:
            if verdict != standing.get(cap):
                with _at(path, line):
                    give_verdict(writer, known, cap, verdict)
                caps += 1
    return pairs, caps


def _pair_lines(pair: StoredPair, is_corrected: bool) -> Iterator[str]:
    japanese, english = pair.trees.japanese, pair.trees.english
    links, marks = _state(pair.trees)
    # A corrected pair has no digest, so that importing it into another base corrects that too.
    yield f"pair {pair.id}" + ("" if is_corrected else f" as {digest([links, marks])}")
    yield from (f"  # {one_line(tree.text)}" for tree in (japanese, english))
    yield from (f"  #  E{index:<3}{text}" for index, text in enumerate(_indented(english)))
    predicates = verb_phrases(japanese)
    for index, text in enumerate(_indented(japanese)):
        line = " ".join([f"J{index} =", *(f"E{target}" for target in links[index]), marks[index]])
        yield f"  {line:<18} # {text}" + " (VP)" * (index in predicates)


def _indented(tree: Tree) -> list[str]:
    levels = enumerate(depths(tree))
    return ["  " * depth + phrase_text(tree, index) for index, depth in levels]


def _cap_lines(reader: Reader, corrections: Corrections, sentences: set[int]) -> Iterator[str]:
    shown = (cap for cap in reader.caps() if not sentences.isdisjoint(cap.sentences))
    for subject, cap in {cap_subject(cap): cap for cap in shown}.items():
        about = one_line(f"{cap.child}{cap.middle}{cap.parent}, class {cap.context}: {cap.pattern}")
        yield f"cap {subject} = {corrections.verdicts.get(subject, ''):<6} # {about}"


def _state(pair: TreePair) -> tuple[dict[int, list[int]], dict[int, Mark]]:
    marks = map(mark_of, pair.japanese.phrases)
    return dict(enumerate(phrase_links(pair))), dict(enumerate(marks))


def _parse(path: Path, encoding: str) -> tuple[list[_Block], list[tuple[int, str, Verdict | None]]]:
    blocks, verdicts = list[_Block](), []
    for number, whole in enumerate(read_lines(path, encoding), 1):
        line = one_line(whole.partition("#")[0])
        if found := _PAIR.fullmatch(line):
            blocks.append(_Block(number, found[1], found[2]))
        elif (
            blocks and (found := _PHRASE.fullmatch(line)) and int(found[1]) not in blocks[-1].links
        ):
            blocks[-1].links[int(found[1])] = list(map(int, re.findall(r"\d+", found[2])))
            blocks[-1].marks[int(found[1])] = cast("Mark", found[3] or "")
        elif found := _CAP.fullmatch(line):
            verdict = None if found[2] == "auto" else cast("Verdict", found[2])
            verdicts += [(number, found[1], verdict)] if found[2] else []
        elif line:
            raise DataError(
                f"{path}:{number}: cannot read {line[:60]!r}. Under a pair, give each phrase one "
                "line such as `J0 = E1 E2` or `J0 = unsaid`; the top of the file lists the forms."
            )
    return blocks, verdicts


def _take(writer: Writer, block: _Block) -> bool:
    if block.exported_as == digest([block.links, block.marks]):
        return False
    copies = copies_of(writer, block.pair)
    trees = edited(copies[0].trees, block.links, block.marks)
    store(writer, copies, trees)
    return trees != copies[0].trees


@contextmanager
def _at(path: Path, line: int) -> Iterator[None]:
    try:
        yield
    except DataError as error:
        raise DataError(f"{path}:{line}: {error}") from error
