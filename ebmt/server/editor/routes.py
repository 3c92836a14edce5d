"""The editor's page, and the calls behind it."""

import mimetypes
from functools import partial
from pathlib import Path
from typing import Any

import msgspec
from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles

from corpora.provided import PROVIDED
from ebmt.server import messages
from ebmt.server.editor import jobs, lookups
from ebmt.server.editor.confirming import Confirmation, Desk, Taught
from ebmt.server.editor.drafts import Batch, drafts
from ebmt.server.editor.uploads import uploaded
from ebmt.server.messages import MAX_UPLOAD, UPLOADS, reply
from ebmt.server.service import Service

_STATIC = Path(__file__).with_name("static")

mimetypes.add_type("text/javascript", ".js")  # Windows' registry may call it plain text.
static = StaticFiles(directory=_STATIC)  # These tell nothing of the base, and need no key.


def router(service: Service) -> APIRouter:
    routes, desk = APIRouter(), Desk(service)

    @routes.get("/")
    async def home() -> Response:
        return FileResponse(_STATIC / "index.html")

    @routes.get("/editor/status")
    def status() -> dict[str, Any]:
        with service.search().base.reading() as reader:
            origins = reader.origins()
        return {
            "writable": service.writable,
            "model": service.model and service.model.name,
            "pairs": sum(n for origin, n in origins.items() if not origin.startswith(PROVIDED)),
            "max_upload": MAX_UPLOAD,
        }

    @routes.post("/editor/drafts")
    async def draft(request: Request) -> Response:
        asked = await messages.read(request, Batch)
        messages.check_length(*(row.source for row in asked.rows))
        return reply(await service.with_translator(partial(drafts, asked, service.search())))

    @routes.post("/editor/concordance")
    async def concordance(request: Request) -> Response:
        phrase = (await messages.read(request, messages.Text)).q
        messages.check_length(phrase)
        return reply(await run_in_threadpool(lookups.concordance, service.search(), phrase))

    @routes.post("/editor/confirm")
    async def confirm(request: Request) -> Response:
        asked = await messages.read(request, Confirmation)
        messages.check_length(asked.source, asked.target)
        return reply(await service.with_memory(partial(desk.confirm, asked)))

    @routes.post("/editor/undo")
    async def undo(request: Request) -> Response:
        asked = await messages.read(request, Taught)
        messages.check_length(asked.source)
        return reply(await service.with_memory(lambda _, memory: desk.undo(memory, asked)))

    @routes.post(UPLOADS + "open")
    async def open_file(request: Request) -> Response:
        async with uploaded(request) as (path, encoding, to, _):
            base = service.search().base
            return reply(await run_in_threadpool(jobs.opened, path, encoding, to, base))

    @routes.post(UPLOADS + "fill")
    async def fill_file(request: Request) -> Response:
        async with uploaded(request) as (path, encoding, to, given):
            try:
                segments = msgspec.json.decode(given, type=list[jobs.Translated])
            except msgspec.DecodeError as error:
                raise HTTPException(400, f"Invalid request: {error}.") from None
            content = await run_in_threadpool(jobs.filled, path, encoding, to, segments)
        return Response(content, media_type="application/octet-stream")

    @routes.post(UPLOADS + "memory")
    async def add_memory(request: Request) -> dict[str, Any]:
        if not service.writable:
            raise HTTPException(403, "Learning is off. Start the server with --allow-writes.")
        async with uploaded(request) as upload:
            added, skipped = await service.with_memory(
                lambda _, memory: memory.add_files([upload.path], encoding=upload.encoding)
            )
        return {"added": added, "skipped": skipped}

    return routes
