"""What the review page shows of a base. Pairs and CAPs go by ids that outlast a rebuild."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from pathlib import Path
from typing import Any, Literal

from fastapi import HTTPException

from alignment.phrases import phrase_links
from cap.marks import mark_of
from ebmt.runtime.locations import own_base
from ebmt.starter import is_provided_base
from ebmt.workbench.corrections.ranking import Ranking
from ebmt.workbench.corrections.review import Review, StoredPair, find_by_id
from ebmt.workbench.reports.cap_list import layers_of, listed_caps
from ebmt.workbench.reports.cap_page import page_row, pictures_of
from storage.corrections import Corrections, pair_subject, waiting_for_rebuild
from storage.queries.reader import Reader
from storage.queries.review import sentences_containing, trees_by_id
from storage.rows import digest

Shown = Literal["all", "corrected", "uncorrected"]

_PAGE = 100


class Desk:
    """The review's state: the base, which may give way to another, and its last build's ranking."""

    def __init__(self, base: Callable[[], Path]) -> None:
        self._base = base
        self._review_of = lru_cache(1)(_open)
        self._ranking_of = lru_cache(1)(self._new_ranking)

    @property
    def review(self) -> Review:
        return self._review_of(self._base())

    @property
    def ranking(self) -> Ranking:
        with self.review.base.reading() as reader:
            build = reader.setting("build")
        return self._ranking_of(build)

    def pairs(self, search: str, show: Shown, start: int) -> dict[str, Any]:
        ranking = self.ranking
        with self.review.base.reading() as reader:
            corrected = set(Corrections(reader).sentences())
            ids = sentences_containing(reader, search)
            if show != "all":
                ids = [each for each in ids if (each in corrected) == (show == "corrected")]
            page = ranking.ordered(ids, corrected)[start : start + _PAGE]
            stored, state = _stored(reader, page), _state(reader)
        rows = [
            _texts(stored[each])
            | {"score": ranking.scores.get(each), "corrected": each in corrected}
            for each in page
        ]
        return {"rows": rows, "total": len(ids), **state}

    def pair(self, pair: str) -> dict[str, Any]:
        """One of the user's pairs, or else of the background's, which can only be looked at."""
        with self.review.base.reading() as reader:
            state = _state(reader)
            if own := find_by_id(reader, pair):
                subject = pair_subject(own[0].trees)
                is_corrected = subject in Corrections(reader).pairs
                waits = subject in waiting_for_rebuild(reader)
                is_lent = is_provided_base(self.review.base.path)
                flags = {"corrected": is_corrected, "waits": waits, "lent": is_lent}
                return _shown(own[0]) | state | flags
        with layers_of(self.review.base) as layers:
            if -1 in layers:
                with layers[-1].reading() as reader:
                    if lent := find_by_id(reader, pair):
                        return _shown(lent[0]) | state | {"lent": True}
        raise HTTPException(400, "The base no longer has this pair. Choose another.")

    def caps(self) -> list[dict[str, Any]]:
        with layers_of(self.review.base) as layers:
            caps, addresses = listed_caps(layers), dict[int, str]()
            for sign, base in layers.items():
                ids = {sign * source.id for each in caps for source in each.sources}
                with base.reading() as reader:
                    addresses |= {sign * n: pair.id for n, pair in _stored(reader, ids).items()}
        return [page_row(each, addresses.get) for each in caps]

    def _new_ranking(self, build: str) -> Ranking:
        with self.review.base.reading() as reader:
            return Ranking(reader)


def _open(path: Path) -> Review:
    """Open a base for review. The first verdict on a provided CAP starts the user's own base."""
    return Review(None if not own_base().exists() and is_provided_base(path) else path)


def _stored(reader: Reader, sentences: Iterable[int]) -> dict[int, StoredPair]:
    return {row.sentence: StoredPair.of(row) for row in trees_by_id(reader, sentences)}


def _state(reader: Reader) -> dict[str, Any]:
    return {"build": reader.setting("build"), "waiting": len(waiting_for_rebuild(reader))}


def _texts(pair: StoredPair) -> dict[str, Any]:
    return {"id": pair.id, "japanese": pair.trees.japanese.text, "english": pair.trees.english.text}


def _shown(pair: StoredPair) -> dict[str, Any]:
    links, marks = phrase_links(pair.trees), list(map(mark_of, pair.trees.japanese.phrases))
    drawn = {"pictures": pictures_of(pair.trees), "version": digest([links, marks])}
    return _texts(pair) | drawn | {"links": links, "marks": marks}
