"""The page for trying and correcting translations, and the call behind it."""

from importlib.resources import files

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse
from msgspec import Struct, json

from ebmt.server import messages
from ebmt.server.evidence import explained
from ebmt.server.service import Service

_ALTERNATIVES = 4


class _Explain(Struct):
    q: str


def router(service: Service) -> APIRouter:
    routes = APIRouter()
    template = files("ebmt.server").joinpath("page.html").read_text("utf-8")
    page = template.replace("<body>", "<body data-writable>") if service.writable else template

    @routes.get("/")
    async def home() -> Response:
        return HTMLResponse(page)

    @routes.post("/explain")
    async def explain(request: Request) -> Response:
        text = (await messages.read(request, _Explain)).q
        messages.check_length(text)
        found = await service.with_translator(lambda each: explained(each, text, _ALTERNATIVES))
        return Response(json.encode(found), media_type="application/json")

    return routes
