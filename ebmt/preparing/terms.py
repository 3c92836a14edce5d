"""A glossary drawn from the aligned trees of the user's own pairs."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from typing import NamedTuple

from alignment.support.chunks import chunked
from alignment.trees.tree import TreePair
from corpora.provided import is_provided
from ebmt.preparing.term_spotting import Use, Wording, uses_in
from ebmt.runtime.locations import PathLike
from ebmt.runtime.progress import Advance, Progress, silent
from ebmt.starter import base_to_read
from storage.base import Base

_BATCH = 500  # Sentences read in one transaction.
_RENDERED_SHARE = 0.4  # Of a term's uses. A word that is mostly paraphrased or unsaid is no term.
_VARIANT_SHARE = 0.1  # Of the commonest rendering's count. Rarer ones are mostly wrong links.
_PLAIN_SHARE = 0.1  # Of a rendering's uses, for its singular or its lower case to be the headword.


class Rendering(NamedTuple):
    english: str
    sentences: int


@dataclass(frozen=True, slots=True)
class Term:
    """A Japanese noun with its renderings, commonest first. Counts are of distinct sentences."""

    japanese: str
    renderings: tuple[Rendering, ...]
    sentences: int  # All that have the term, however they render it.

    @property
    def english(self) -> str:
        return self.renderings[0].english

    @property
    def is_inconsistent(self) -> bool:
        return len(self.renderings) > 1


def terms(
    base: PathLike | None = None, *, min_count: int = 2, progress: Progress = silent
) -> list[Term]:
    """The terms of the user's pairs that have a rendering `min_count` times, commonest first."""
    uses = defaultdict[str, Counter[Use]](Counter)
    with closing(Base(base_to_read(base, progress))) as opened:
        for pair in _own_trees(opened, progress("Reading the trees")):
            for use in {use.japanese: use for use in uses_in(pair)}.values():
                uses[use.japanese][use] += 1
    found = filter(None, (_term(japanese, own, min_count) for japanese, own in uses.items()))
    return sorted(found, key=lambda term: (-term.renderings[0].sentences, term.japanese))


def _own_trees(base: Base, advance: Advance) -> Iterator[TreePair]:
    """Each distinct sentence once, read in short transactions so that no writer is held up."""
    with base.reading() as reader:
        own = (source for source in reader.all_sources() if not is_provided(source.pair))
        ids = list({(each.pair.japanese, each.pair.english): each.id for each in own}.values())
    for batch in chunked(ids, _BATCH):
        with base.reading() as reader:
            packed = reader.trees(batch)
        yield from map(TreePair.unpack, packed.values())
        advance(len(batch) / len(ids))


def _term(japanese: str, uses: Counter[Use], min_count: int) -> Term | None:
    by_key = defaultdict[str, Counter[Wording]](Counter)
    for use, count in uses.items():
        if use.english:
            by_key[use.english.key][use.english] += count
    ranked = sorted(by_key.values(), key=Counter.total, reverse=True)
    least = max(min_count, _VARIANT_SHARE * ranked[0].total()) if ranked else 0
    renderings = [
        Rendering(_headword(each), each.total()) for each in ranked if each.total() >= least
    ]
    if sum(each.sentences for each in renderings) < _RENDERED_SHARE * uses.total():
        return None
    return Term(japanese, tuple(renderings), uses.total())


def _headword(wordings: Counter[Wording]) -> str:
    """The form to list: singular and in lower case, where the memory often has it so."""
    for is_plain in (
        lambda each: not each.is_plural,
        lambda each: not each.is_first,
        lambda each: each.text.islower(),
    ):
        plain = Counter({each: count for each, count in wordings.items() if is_plain(each)})
        if plain.total() >= _PLAIN_SHARE * wordings.total():
            wordings = plain
    return wordings.most_common(1)[0][0].text
