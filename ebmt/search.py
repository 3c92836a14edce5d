"""Looking things up in the user's own pairs: fuzzy matches, and a concordance."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import groupby
from typing import TypeVar

from rapidfuzz import process

from alignment.trees.tree import Links, Tree, TreePair
from corpora.pair import Pair
from corpora.provided import PROVIDED
from corpora.text.direction import Language, checked, likely_target, source_of
from corpora.text.languages import ENGLISH, JAPANESE
from corpora.text.normalisation import normalise
from corpora.text.script import has_japanese, narrow
from ebmt.backgrounds import opened_background
from ebmt.models.background import as_lent
from ebmt.models.fuzzy_match import fuzzy_score, percent_of
from ebmt.models.units import UnitCache, Units, compared
from ebmt.runtime.locations import PathLike
from ebmt.runtime.progress import Progress, silent
from ebmt.starter import base_to_read
from storage.base import Base, BaseHolder
from storage.queries import searching
from storage.queries.reader import Reader

Span = tuple[int, int]  # Characters [start, end).


@dataclass(frozen=True, slots=True)
class Match:
    """A stored text like the one sought: a pair, or a sentence of a longer pair."""

    percent: int  # The share of characters that need no edit. Only an exact match has 100.
    japanese: str
    english: str
    pair: Pair


@dataclass(frozen=True, slots=True)
class Occurrence:
    """A sentence that holds a phrase. The spans are the phrase and what is aligned with it."""

    japanese: str
    english: str
    japanese_spans: tuple[Span, ...]
    english_spans: tuple[Span, ...]
    pair: Pair


Found = TypeVar("Found", Match, Occurrence)


class Search(BaseHolder):
    """Searches one base, and sees each change to it at once. Threads may share it.

    Only `with_background` finds pairs that are not the user's: those of the background, and of the
    starter or general corpus. The user's then come first among equals.
    """

    def __init__(
        self,
        base: PathLike | None = None,
        *,
        with_background: bool = False,
        progress: Progress = silent,
    ) -> None:
        self.base = Base(base_to_read(base, progress))
        self._layers = [_Layer(self.base, () if with_background else PROVIDED)]
        if with_background and (below := opened_background(self.base, progress)):
            self._layers.append(_Layer(below, ()))

    def matches(
        self, japanese: str, *, limit: int = 10, min_percent: int = 60, to: Language | None = None
    ) -> list[Match]:
        """The closest stored texts by edit distance. Among equals, added and later ones first.

        The text may be English instead: with `to="ja"`, or with no `to` if it has no Japanese.
        """
        side = source_of(checked(to) if to else likely_target(japanese))
        found = _stacked(
            *(each.matches(japanese, side, limit, min_percent) for each in self._layers)
        )
        return _first_distinct(sorted(found, key=lambda match: -match.percent), limit)

    def concordance(self, phrase: str, *, limit: int = 10) -> list[Occurrence]:
        """The latest sentences with this phrase, in either language. Case and width are ignored."""
        found = _stacked(*(layer.concordance(phrase, limit) for layer in self._layers))
        return _first_distinct(found, limit)

    def close(self) -> None:
        for layer in self._layers:
            layer.base.close()


def _stacked(own: list[Found], lent: Iterable[Found] = ()) -> list[Found]:
    return own + [replace(each, pair=as_lent(each.pair)) for each in lent]


class _Layer:
    """The search of one file, less the pairs whose origins start with one of `hidden`."""

    def __init__(self, base: Base, hidden: tuple[str, ...]) -> None:
        self.base, self._hidden = base, hidden
        self._units = {side: UnitCache(side, hidden) for side in (JAPANESE, ENGLISH)}

    def matches(self, text: str, side: Language, limit: int, min_percent: int) -> list[Match]:
        with self.base.reading() as reader:
            ranked = _ranked(self._units[side].current(reader), compared(text, side), min_percent)
            return _first_distinct(_matches(reader, ranked), limit)

    def concordance(self, phrase: str, limit: int) -> list[Occurrence]:
        if not (words := narrow(normalise(phrase)).split()):
            return []
        pattern = _pattern(words)
        with self.base.reading() as reader:
            index = self._units[JAPANESE].current(reader)
            units = zip(index.ids, index.texts, strict=True)
            pairs = {pair for (pair, _), text in units if pattern.search(text)}
            if not has_japanese(phrase):
                english = searching.english_with(reader, words, without_origins=self._hidden)
                pairs |= {pair for pair, text in english.items() if pattern.search(text)}
            latest = sorted(pairs, reverse=True)
            return _first_distinct(_occurrences(reader, latest, pattern), limit)


def _ranked(index: Units, text: str, min_percent: int) -> list[tuple[int, int, int]]:
    """The percentage, pair and sentence of each match, the closest first and then the latest."""
    cutoff = max(0, min_percent - 1) / 100  # Loose, so that no rounding error loses a match.
    found = process.extract(text, index.texts, scorer=fuzzy_score, score_cutoff=cutoff, limit=None)
    scored = ((percent_of(share), *index.ids[row]) for _, share, row in found)
    return sorted((each for each in scored if each[0] >= min_percent), reverse=True)


def _matches(reader: Reader, ranked: list[tuple[int, int, int]]) -> Iterator[Match]:
    """Among equally close ones, added pairs come first, and then those with the latest dates."""
    for _, group in groupby(ranked, lambda each: each[0]):
        equals = list(group)
        standing = searching.standing_of(reader, [pair for _, pair, _ in equals])
        for each in sorted(equals, key=lambda each: standing[each[1]], reverse=True):
            yield _match(reader, *each)


def _match(reader: Reader, percent: int, pair: int, sentence: int) -> Match:
    whole = reader.pair(pair)
    part = whole if sentence == searching.WHOLE else reader.sources([sentence])[sentence].pair
    return Match(percent, part.japanese, part.english, whole)


def _first_distinct(found: Iterable[Found], limit: int) -> list[Found]:
    """The first `limit` distinct results. A memory may hold one pair many times."""
    distinct: dict[tuple[str, str], Found] = {}
    for each in found:
        if len(distinct) == limit:
            break
        distinct.setdefault((each.japanese, each.english), each)
    return list(distinct.values())


def _pattern(words: list[str]) -> re.Pattern[str]:
    """A phrase's regex. A Latin one must start a word: "cat" finds "cats", but not "locate"."""
    start = "(?<![a-z])" if re.match("[A-Za-z]", words[0]) else ""
    return re.compile(start + r"\s+".join(map(re.escape, words)), re.IGNORECASE)


def _occurrences(
    reader: Reader, pairs: list[int], pattern: re.Pattern[str]
) -> Iterator[Occurrence]:
    for identifier in pairs:
        pair = reader.pair(identifier)
        for trees in map(TreePair.unpack, searching.trees_of(reader, identifier)):
            japanese, english = trees.japanese, trees.english
            if spans := _spans(japanese, pattern):
                aligned = _aligned(spans, japanese, english, trees.links)
                yield Occurrence(japanese.text, english.text, spans, aligned, pair)
            elif spans := _spans(english, pattern):
                backwards = tuple((right, left) for left, right in trees.links)
                aligned = _aligned(spans, english, japanese, backwards)
                yield Occurrence(japanese.text, english.text, aligned, spans, pair)


def _spans(tree: Tree, pattern: re.Pattern[str]) -> tuple[Span, ...]:
    return tuple(found.span() for found in pattern.finditer(narrow(tree.text)))


def _aligned(spans: tuple[Span, ...], tree: Tree, other: Tree, links: Links) -> tuple[Span, ...]:
    """The other tree's words that are linked to these spans. Neighbours make one span."""
    linked = {
        there
        for here, there in links
        if any(
            start < tree.tokens[here].end and tree.tokens[here].start < end for start, end in spans
        )
    }
    firsts = sorted(token for token in linked if token - 1 not in linked)
    lasts = sorted(token for token in linked if token + 1 not in linked)
    return tuple(
        (other.tokens[first].start, other.tokens[last].end)
        for first, last in zip(firsts, lasts, strict=True)
    )
