"""The look-up of Translate Toolkit's tmserver, by which Weblate reads a translation memory."""

from pathlib import PurePath
from typing import Any

from fastapi import APIRouter
from starlette.convertors import PathConvertor, register_url_convertor

from corpora.text.direction import side_of, source_of
from ebmt.server import messages
from ebmt.server.directions import known_target
from ebmt.server.service import Service


class _AnyText(PathConvertor):
    regex = "(?s:.*)"  # Line breaks as well as slashes.


register_url_convertor("any_text", _AnyText())


def router(service: Service) -> APIRouter:
    routes = APIRouter(prefix="/tmserver")

    @routes.get("/{key}/{source}/{target}/unit/{text:any_text}")  # Its clients have no key field.
    @routes.get("/{source}/{target}/unit/{text:any_text}")
    def look_up(source: str, target: str, text: str) -> list[dict[str, Any]]:
        messages.check_length(text)
        if (to := known_target(source, target)) is None:
            return []
        return [
            {
                "source": side_of(match, source_of(to)),
                "target": side_of(match, to),
                "context": PurePath(match.pair.origin).name,
                "quality": match.percent,
            }
            for match in service.search().matches(text, to=to)
        ]

    return routes
