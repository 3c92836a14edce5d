"""Exporting and importing corrections as a text file, for any editor."""

import re
from collections import defaultdict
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
from corpora.files import UTF_8, read_lines
from ebmt.memory import Memory
from ebmt.runtime.progress import Advance
from ebmt.workbench.corrections.ranking import Ranking
from ebmt.workbench.corrections.review import StoredPair, copies_of, edited, store
from ebmt.workbench.corrections.verdicts import judging
from ebmt.workbench.reports.cap_list import Listed, layers_of, listed_caps
from ebmt.workbench.reports.outline import depths, one_line, phrase_text
from storage.base import Base
from storage.corrections import CAP, Corrections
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
#   pattern ID = reject  with all its CAPs; auto restores it
#
# Indentation after a "#" shows the trees. Pairs and CAPs that you leave alone stay as they are.
"""
_PAIR = re.compile(r"pair (\S+)(?: as (\S+))?")
_PHRASE = re.compile(r"J(\d{1,4}) ?=((?: ?E\d{1,4})*)(?: ?(vp|not-vp|unsaid))?")
_CAP = re.compile(r"(cap|pattern) (\w+) ?= ?(\S*)")
_Verdict = tuple[int, str, str, str | None]  # A line, "cap" or "pattern", an id, and the verdict.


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
        corrected = set(Corrections(reader).sentences())
        doubtful = ranking.ordered(sorted(set(found) - corrected), ())[:limit]
        chosen = doubtful + sorted(corrected.intersection(found))
        stored = {row.sentence: StoredPair.of(row) for row in trees_by_id(reader, chosen)}
        pairs = {stored[each].id: stored[each] for each in chosen if each in stored}.values()
        blocks = ["\n".join(_pair_lines(pair, pair.sentence in corrected)) for pair in pairs]
    with layers_of(base) as layers:
        caps = "\n".join(_cap_lines(listed_caps(layers), set(found) if search else None))
    return "\n\n".join([_HELP, *blocks, caps]) + "\n"


def read_sheet(memory: Memory, path: Path, encoding: str = UTF_8) -> tuple[int, int]:
    """Take in all of a file's corrections, or none. Returns how many pairs and CAPs changed."""
    blocks, verdicts = _parse(path, encoding)
    blocks = [each for each in blocks if each.exported_as != digest([each.links, each.marks])]
    with judging(memory, rewrites=bool(blocks)) as judge:
        pairs = caps = 0
        for block in blocks:
            with _at(path, block.line):
                pairs += _take(judge.writer, block)
        before = Corrections(judge.writer)
        standing = {**before.verdicts, **dict.fromkeys(before.patterns, "reject")}
        for line, kind, subject, verdict in verdicts:
            if verdict != standing.get(subject):
                with _at(path, line):
                    (judge.cap if kind == CAP else judge.pattern)(subject, verdict)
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


def _cap_lines(caps: list[Listed], sentences: set[int] | None) -> Iterator[str]:
    """Each pattern, with those of its CAPs that one of the sentences shows, or with all."""
    by_pattern = defaultdict(list)
    for each in caps:
        if sentences is None or any(source.id in sentences for source in each.sources):
            by_pattern[each.pattern_id].append(each)
    for pattern, own in by_pattern.items():
        verdict = "reject" if own[0].pattern_is_rejected else ""
        yield f"pattern {pattern} = {verdict:<6} # {one_line(own[0].cap.pattern)}"
        for each in own:
            cap = each.cap
            about = one_line(f"{cap.child}{cap.middle}{cap.parent} → {cap.english}")
            yield f"cap {each.id} = {each.verdict or '':<10} #   {about}, class {cap.context}"


def _state(pair: TreePair) -> tuple[dict[int, list[int]], dict[int, Mark]]:
    marks = map(mark_of, pair.japanese.phrases)
    return dict(enumerate(phrase_links(pair))), dict(enumerate(marks))


def _parse(path: Path, encoding: str) -> tuple[list[_Block], list[_Verdict]]:
    blocks, verdicts = list[_Block](), list[_Verdict]()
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
            verdict = None if found[3] == "auto" else found[3]
            verdicts += [(number, found[1], found[2], verdict)] if found[3] else []
        elif line:
            raise DataError(
                f"{path}:{number}: cannot read {line[:60]!r}. Under a pair, give each phrase one "
                "line such as `J0 = E1 E2` or `J0 = unsaid`; the top of the file lists the forms."
            )
    return blocks, verdicts


def _take(writer: Writer, block: _Block) -> bool:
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
