"""The one call that OmegaT's Apertium connector makes."""

from typing import Any

from fastapi import APIRouter

from ebmt.server import messages
from ebmt.server.directions import required_target
from ebmt.server.service import Service


def router(service: Service) -> APIRouter:
    routes = APIRouter()

    @routes.get("/translate")
    async def translate(q: str, langpair: str) -> dict[str, Any]:
        source, _, target = langpair.partition("|")
        messages.check_length(q)
        to = required_target(source, target, q)
        found = await service.with_translator(lambda each: each.into(to).translate(q))
        data: dict[str, Any] = {"translatedText": found.text}
        if found.warnings:
            data["warnings"] = [fault._asdict() for fault in found.warnings]
        return {"responseStatus": 200, "responseData": data}

    return routes
