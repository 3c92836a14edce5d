"""The page for correcting alignments and CAPs, and the calls behind it."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, HTTPException, Query, Request, Response
from fastapi.responses import HTMLResponse
from msgspec import Struct

from cap.marks import Mark
from ebmt.server import messages
from ebmt.server.review.desk import Desk, Shown
from ebmt.workbench.reports.templates import render
from storage.corrections import Verdict


class _Edit(Struct):
    """One step, and not a pair's whole state, so that it undoes nothing done in another tab."""

    link: tuple[int, int, bool] | None = None  # Two phrases, and whether they correspond.
    marks: dict[int, Mark] = {}
    seen: str | None = None  # The pair's `version` on the page.


class _Judgement(Struct):
    ids: list[str]
    verdict: Verdict | None = None


class _PatternJudgement(Struct):
    ids: list[str]
    verdict: Literal["reject"] | None = None


def router(base: Callable[[], Path], *, writable: bool) -> APIRouter:
    routes, desk = APIRouter(prefix="/review"), Desk(base)
    page = render("server/review/page.html", writable=writable)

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
        return messages.reply({"done": desk.ranking.step(desk.review.base)})

    @routes.get("/pairs")
    def pairs(q: str = "", show: Shown = "all", start: Annotated[int, Query(ge=0)] = 0) -> Response:
        return messages.reply(desk.pairs(q, show, start))

    @routes.get("/pairs/{pair}")
    def one_pair(pair: str) -> Response:
        return messages.reply(desk.pair(pair))

    @routes.post("/pairs/{pair}")
    def correct(pair: str, edit: Annotated[_Edit, change(_Edit)]) -> Response:
        was_changed = edit.seen not in (None, desk.pair(pair)["version"])
        if edit.link:
            desk.review.link(pair, *edit.link[:2], linked=edit.link[2])
        if edit.marks or not edit.link:
            desk.review.correct(pair, marks=edit.marks)
        return messages.reply(desk.pair(pair) | {"was_changed": was_changed})

    @routes.post("/pairs/{pair}/withdraw", dependencies=[change(_Edit)])
    def withdraw(pair: str) -> Response:
        desk.review.withdraw(pair)
        return messages.reply(desk.pair(pair))

    @routes.get("/caps")
    def caps() -> Response:
        return messages.reply(desk.caps())

    @routes.post("/caps")
    def judge(judgement: Annotated[_Judgement, change(_Judgement)]) -> Response:
        desk.review.judge(judgement.ids, judgement.verdict)
        return messages.reply(desk.caps())

    @routes.post("/patterns")
    def judge_patterns(
        judgement: Annotated[_PatternJudgement, change(_PatternJudgement)],
    ) -> Response:
        desk.review.judge_patterns(judgement.ids, judgement.verdict)
        return messages.reply(desk.caps())

    return routes
