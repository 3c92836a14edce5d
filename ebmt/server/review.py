"""The page for correcting alignments and CAPs, and the calls behind it."""

from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any

from fastapi import APIRouter, Depends, HTTPException, Query, Request, Response
from fastapi import Path as InPath
from fastapi.responses import HTMLResponse
from msgspec import Struct, json

from alignment.phrases import phrase_links
from cap.marks import Mark, mark_of
from ebmt.runtime.locations import own_base
from ebmt.server import messages
from ebmt.starter import is_provided_base
from ebmt.workbench.corrections.ranking import Ranking
from ebmt.workbench.corrections.review import Review, StoredPair, copies_of
from ebmt.workbench.reports.aligned import AlignedTrees
from ebmt.workbench.reports.cap_list import listed_caps
from ebmt.workbench.reports.cap_page import page_row
from ebmt.workbench.reports.templates import render
from storage.corrections import Corrections, Verdict, pair_subject
from storage.queries.reader import Reader
from storage.queries.review import sentences_containing, trees_by_id

_PAGE = 100


class _Edit(Struct):
    links: dict[int, list[int]] = {}
    marks: dict[int, Mark] = {}


class _Judgement(Struct):
    caps: list[str]
    verdict: Verdict | None = None


class _Desk:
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

    def pairs(self, search: str, start: int) -> dict[str, Any]:
        ranking = self.ranking
        with self.review.base.reading() as reader:
            corrected = set(Corrections(reader).sentences())
            ids = ranking.ordered(sentences_containing(reader, search), corrected)
            sources = reader.sources(ids[start : start + _PAGE])
        rows = [
            {
                "sentence": sentence,
                "japanese": sources[sentence].pair.japanese,
                "english": sources[sentence].pair.english,
                "score": ranking.scores.get(sentence),
                "corrected": sentence in corrected,
            }
            for sentence in ids[start : start + _PAGE]
        ]
        return {"rows": rows, "total": len(ids)}

    def sentence(self, sentence: int) -> dict[str, Any]:
        with self.review.base.reading() as reader:
            if not (rows := trees_by_id(reader, [sentence])):
                raise HTTPException(404, "The base no longer has this pair. Load the page again.")
            return _shown(reader, StoredPair.of(rows[0]))

    def pair(self, pair: str) -> dict[str, Any]:
        with self.review.base.reading() as reader:
            return _shown(reader, copies_of(reader, pair)[0])

    def caps(self) -> list[dict[str, Any]]:
        with self.review.base.reading() as reader:
            return list(map(page_row, listed_caps(reader, rejected=True)))

    def _new_ranking(self, build: str) -> Ranking:
        with self.review.base.reading() as reader:
            return Ranking(reader)


def router(base: Callable[[], Path], *, writable: bool) -> APIRouter:
    routes, desk = APIRouter(prefix="/review"), _Desk(base)
    page = render("server/review.html", writable=writable)

    def change(kind: type[Struct]) -> Any:
        """The checked body of a request that writes."""

        async def read(request: Request) -> Struct:
            if not writable:
                raise HTTPException(403, "This server is read-only. Start it with --allow-writes.")
            return await messages.read(request, kind)

        return Depends(read)

    @routes.get("")
    def home() -> Response:
        return HTMLResponse(page)

    @routes.post("/ranking")
    def rank_more() -> Response:
        return _json({"done": desk.ranking.step(desk.review.base)})

    @routes.get("/pairs")
    def pairs(q: str = "", start: Annotated[int, Query(ge=0)] = 0) -> Response:
        return _json(desk.pairs(q, start))

    @routes.get("/sentences/{number}")
    def sentence(number: Annotated[int, InPath(ge=0, lt=1 << 63)]) -> Response:
        return _json(desk.sentence(number))

    @routes.post("/pairs/{pair}")
    def correct(pair: str, edit: Annotated[_Edit, change(_Edit)]) -> Response:
        desk.review.correct(pair, edit.links, edit.marks)
        return _json(desk.pair(pair))

    @routes.post("/pairs/{pair}/withdraw", dependencies=[change(_Edit)])
    def withdraw(pair: str) -> Response:
        desk.review.withdraw(pair)
        return _json(desk.pair(pair))

    @routes.get("/caps")
    def caps() -> Response:
        return _json(desk.caps())

    @routes.post("/caps")
    def judge(judgement: Annotated[_Judgement, change(_Judgement)]) -> Response:
        desk.review.judge(judgement.caps, judgement.verdict)
        judged = set(judgement.caps)
        return _json([row for row in desk.caps() if row["id"] in judged])

    return routes


def _open(path: Path) -> Review:
    """Open a base for review. The first correction to the starter base goes to the user's own."""
    return Review(None if not own_base().exists() and is_provided_base(path) else path)


def _shown(reader: Reader, pair: StoredPair) -> dict[str, Any]:
    trees = pair.trees
    return {
        "id": pair.id,
        "sentence": pair.sentence,
        "japanese": trees.japanese.text,
        "english": trees.english.text,
        "svg": AlignedTrees.of(trees).svg(),
        "links": phrase_links(trees),
        "marks": list(map(mark_of, trees.japanese.phrases)),
        "corrected": pair_subject(trees) in Corrections(reader).pairs,
    }


def _json(value: object) -> Response:
    return Response(json.encode(value), media_type="application/json")
